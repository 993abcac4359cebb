"""The style sheets of the views: the library's own, and those that an application adds."""

from __future__ import annotations

import re
from pathlib import Path

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"[^{}]+\{(?:[^{}]|\{[^{}]*\})*\}")  # an @media block counts as one
_CLASS = re.compile(r"\.(pk-[\w-]+)")

_folders = {Path(__file__).with_name("_css")}


def add_sheets(folder: Path) -> None:
    """Style views with the `.css` files of this folder too."""
    _folders.add(folder)


def css() -> str:
    """Every sheet, in the order of the files' names."""
    sheets = [sheet for folder in sorted(_folders) for sheet in folder.glob("*.css")]
    sheets.sort(key=lambda sheet: sheet.name)
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def rules_for(classes: set[str]) -> str:
    """On one line, the rules that name none of our classes but these."""
    rules = _RULE.findall(_COMMENT.sub("", css()))
    needed = [rule for rule in rules if classes.issuperset(_CLASS.findall(rule))]
    return " ".join(" ".join(needed).split())
