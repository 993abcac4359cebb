"""The book's panels: a folder for each part, and in it a module for each panel."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path

from pokerlib.panels import Panel


@cache
def modules() -> dict[str, str]:
    """Each panel's module, by the panel's name."""
    files = Path(__file__).parent.glob("*/[!_]*.py")
    return {
        file.stem.replace("_", "-"): f"{__name__}.{file.parent.name}.{file.stem}" for file in files
    }


def load(name: str) -> Panel:
    """The panel of this name. Only its own module is imported."""
    return getattr(import_module(modules()[name]), name.replace("-", "_"))
