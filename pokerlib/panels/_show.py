"""Looks up the book's own panels, which live in `pokerbook`."""

from __future__ import annotations

from typing import Any

from pokerlib._errors import one_of
from pokerlib.panels._panel import Panel


def names() -> list[str]:
    """The names of the book's panels."""
    from pokerbook.panels import modules

    return sorted(modules())


def show(name: str, /, **values: Any) -> Panel:
    """One of the book's panels, live in a notebook. `values` sets where its controls start."""
    from pokerbook.panels import load

    return load(one_of("a panel's name", name, names())).starting_at(**values)
