"""A Sphinx extension that keeps Python's own machinery out of the API reference."""

from __future__ import annotations

import inspect
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.inspect import stringify_signature

STOCK = "Alias for field number"  # what a named tuple says of each field


def public_signature(
    app: Sphinx, what: str, name: str, obj: Any, options: object, written: str | None, returns: str
) -> tuple[str, str] | None:
    """A class's signature without its private parameters."""
    if what != "class" or not written or not ("(_" in written or ", _" in written):
        return None
    whole = inspect.signature(obj)
    public = [p for p in whole.parameters.values() if not p.name.startswith("_")]
    return stringify_signature(whole.replace(parameters=public), show_annotation=False), returns


def drop_stock_text(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """A field with no description of its own gets none."""
    if lines and lines[0].startswith(STOCK):
        lines.clear()


def setup(app: Sphinx) -> dict[str, Any]:
    """Register with Sphinx."""
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", public_signature)
    app.connect("autodoc-process-docstring", drop_stock_text)
    return {"parallel_read_safe": True}
