"""The formats of hand history. Each is a module here that defines a `FORMAT`."""

from __future__ import annotations

from importlib import import_module

from pokerlib.histories.account import MOST_HAND, Format

_MODULES = [
    "phh",
    "pokerstars",
]

FORMATS: list[Format] = [import_module(f"{__name__}.{name}").FORMAT for name in _MODULES]


def format_of(text: str) -> Format | None:
    """The format whose sign comes first in the text."""
    for end in MOST_HAND, len(text):  # the start nearly always tells
        signs = [(form.sign.search(text, 0, end), form) for form in FORMATS]
        places = {form: sign.start() for sign, form in signs if sign}
        if places:
            return min(places, key=places.__getitem__)
    return None
