"""The formats of hand history. Each is a module here that defines a `FORMAT`."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterator
from importlib import import_module
from operator import itemgetter

from pokerlib.histories.account import MOST_HAND, Entry, Format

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


def entries(text: str) -> Iterator[Entry]:
    """Each hand in a file's text, which may be files of several formats joined end to end."""
    first = format_of(text)
    if first is None:
        return iter(())
    unquoted = first.unquoted(text)
    later = [_joined_on(text, unquoted, form) for form in FORMATS if form is not first]
    return heapq.merge(first.accounts(text), *later, key=itemgetter(0))


def _joined_on(text: str, unquoted: str, form: Format) -> Iterator[Entry]:
    """The format's hands, from the first paragraph in which its sign starts a line."""
    pattern = re.sub(r"^\(\?[a-z]+\)", "", form.sign.pattern)  # flags such as (?i) must come first
    sign = re.search(rf"\n[ \t]*(?:{pattern})", unquoted, form.sign.flags)
    if sign:
        blank = text.rfind("\n\n", 0, sign.start() + 1)
        start = blank + 2 if blank >= 0 else 0
        for place, account in form.accounts(text[start:]):
            yield start + place, account
