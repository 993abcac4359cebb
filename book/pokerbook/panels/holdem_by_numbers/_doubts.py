"""A page shows no warnings, so a panel says when a range could be read in two ways."""

from __future__ import annotations

from pokerlib.beliefs.notation import doubt
from pokerlib.views import View, text


def doubts(*ranges: str) -> list[View]:
    """A sentence for each different doubt about these texts."""
    return [text(f"{message}.") for message in dict.fromkeys(map(doubt, ranges)) if message]
