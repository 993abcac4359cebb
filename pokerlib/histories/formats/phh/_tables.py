"""Cuts a PHH file into hands, so that `tomllib` parses each alone and a bad one costs no other."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from pokerlib._errors import PokerError
from pokerlib.histories.account import MOST_HAND, check_length

Fields: TypeAlias = dict[str, Any]

_HAND_KEYS = "variant", "starting_stacks", "actions"
_HAND_KEY = re.compile(rf"""(?m:^|[{{,.])[ \t]*+["']?(?:{"|".join(_HAND_KEYS)})["']?[ \t]*+=""")

# These look at the text with a line end before it, which is quicker to find than a line start.
_NAME = r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\[\],\n]){1,200}+"""
_HEADER = rf"[ \t]*+\[{{1,2}}(?P<name>{_NAME})\]{{1,2}}[ \t]*+(?:#.*)?$"
_INLINE_HAND = r"""(?=[ \t]*+["']?[^\W_][\w"'-]*+[ \t]*+=[ \t]*+\{.*\bvariant\b)"""
_STRAY_LINE = r"""(?:(?<=\n\n)[^\s#"'\]=][^=\n]*+|```\w*+)$"""  # prose, or a damaged header
_ARRAY_GOES_ON = r"(?:\s|#.*+)*+[\],]"  # so a line such as [1] was a row of that array
_SURE_BORDER = re.compile(rf"\n(?:{_HEADER}(?!{_ARRAY_GOES_ON})|{_INLINE_HAND})", re.MULTILINE)
_POSSIBLE_BORDER = re.compile(rf"\n(?:{_HEADER}|{_STRAY_LINE})", re.MULTILINE)
_KEY = re.compile(r"\n[ \t]*+([A-Za-z0-9_]++)[ \t]*+=")
_STRING_OR_COMMENT = re.compile(
    r"""(?P<long>(?s:'{3}.*?(?:'{3,5}|\Z)|"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)))"""
    r"""|'[^'\n]*+'?|"(?:\\.|[^"\n])*+"?|#.*"""
)


class Table(NamedTuple):
    """One hand's fields, or why they cannot be parsed."""

    place: int
    name: str
    fields: Fields | PokerError


class _Border(NamedTuple):
    """Where a hand may start."""

    place: int
    body: int  # where the text after its line starts
    header: str | None  # None for a stray line


class _Span(NamedTuple):
    """The text of a table, or of single hands joined end to end."""

    place: int
    name: str
    start: int
    end: int


def tables(text: str) -> Iterator[Table]:
    """Each hand in the text."""
    outline = "\n" + without_long_strings(text)
    for place, name, start, end in _spans(text, outline):
        if _is_toml(text[start:end]):
            yield from _hands(text[start:end], place, name)
            continue
        starts = [start, *_repeated_keys(text, outline, start, end)]
        for low, high in pairwise([*starts, end]):
            yield from _hands(text[low:high], place if low == start else low, name)


def _hands(text: str, place: int, name: str) -> Iterator[Table]:
    """The hand that the text is; or those that it holds as inline tables or under dotted keys."""
    try:
        fields = _own_fields(text)
        inner = [Table(place, key, hand) for key, hand in _nested_hands(fields)]
    except PokerError as error:
        yield Table(place, name, error)
        return
    if _is_hand(fields) or (not inner and (fields or name)):
        yield Table(place, name, fields)
    yield from inner


def _is_hand(fields: Fields) -> bool:
    return any(key in fields for key in _HAND_KEYS)


def _nested_hands(fields: Fields) -> Iterator[tuple[str, Fields]]:
    """The hands at any depth, except in a user's own fields, which start with an underscore."""
    waiting = [*reversed(fields.items())]
    while waiting:
        key, value = waiting.pop()
        if key.startswith("_"):
            continue
        if isinstance(value, list):
            waiting += [(key, item) for item in reversed(value) if isinstance(item, dict)]
        elif isinstance(value, dict) and _is_hand(value):
            yield key, value
        elif isinstance(value, dict):
            waiting += reversed(value.items())


def without_long_strings(text: str) -> str:
    """The text with its strings of many lines blanked out, since they may hold anything."""
    if "'''" not in text and '"""' not in text:
        return text
    return _STRING_OR_COMMENT.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    string = found[0]
    if not found["long"] or not string.endswith(string[:3], 3):
        return string
    # One that was never closed runs on through other hands, to where the next is opened.
    ends_at_an_opening = string.rstrip(string[0]).rstrip(" \t").endswith(("=", "[", ","))
    if ends_at_an_opening and _HAND_KEY.search(string):
        return string
    return " " * len(string)


def _borders(text: str, outline: str) -> Iterator[_Border]:
    """The tables' starts; and between two of them, if that is not TOML, any doubtful lines."""
    sure = [_Border(0, 0, "")]
    for found in _SURE_BORDER.finditer(outline):
        body = found.end() if found["name"] else found.start()
        sure.append(_Border(found.start(), body, found["name"] or ""))
    ends = [border.place for border in sure[1:]] + [len(outline)]
    for border, end in zip(sure, ends, strict=True):
        yield border
        doubtful = [*_POSSIBLE_BORDER.finditer(outline, border.body, end)]
        if doubtful and not _is_toml(text[border.body : end]):
            yield from (_Border(line.start(), line.end(), line["name"]) for line in doubtful)


def _spans(text: str, outline: str) -> list[_Span]:
    borders = [*_borders(text, outline)]
    ends = [border.place for border in borders[1:]] + [len(outline)]
    spans: list[_Span] = []
    for (place, body, header), end in zip(borders, ends, strict=True):
        name = (header or "").strip("\"' ")
        is_users = bool(spans) and "._" in f".{name}"
        if name.isdigit() or (_HAND_KEY.search(outline, body, end) and not is_users):
            spans.append(_Span(place, name, body, end))
        elif header and spans:  # a table of the user's own fields, within a hand
            spans[-1] = spans[-1]._replace(end=end)
        elif header is None and (outline[place + 1] == "[" or _KEY.search(outline, body, end)):
            spans.append(_Span(place, "", place, end))  # what is left of a hand
    return spans


def _repeated_keys(text: str, outline: str, start: int, end: int) -> Iterator[int]:
    """Where a field comes again, another hand starts: as in single hands joined end to end."""
    inner = _POSSIBLE_BORDER.search(outline, start, end)
    seen: set[str] = set()
    for key in _KEY.finditer(outline, start, end):
        nested = inner and key.start() > inner.start() and key[1] != "variant"
        if key[1] in seen and not nested:
            seen.clear()
            # What spoils the hand before, after its last blank line, is part of the next.
            blank = outline.rfind("\n\n", start, key.start())
            spoilt = blank > start and not _is_toml(text[start : key.start()])
            start = blank + 1 if spoilt and _is_toml(text[start:blank]) else key.start()
            yield start
        seen.add(key[1])


def _is_toml(text: str) -> bool:
    if len(text) > MOST_HAND:
        return False
    try:
        _parsed(text)
    except PokerError:
        return False
    return True


def _own_fields(text: str) -> Fields:
    """One hand's fields, even if a blank line and the wreck of the next header follow them."""
    check_length(text)
    try:
        return _parsed(text)
    except PokerError:
        own, _, rest = text.rstrip().rpartition("\n\n")
        if not _HAND_KEY.search(own) or _KEY.search(f"\n{rest}") or not _is_toml(own):
            raise
        return _parsed(own)


@lru_cache(maxsize=1)  # a hand is parsed to find its end, and then asked for
def _parsed(text: str) -> Fields:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = re.sub(r" \(at line .*", "", str(error))  # it counts from the hand, not the file
        raise PokerError(f"it is cut short, or is not TOML: {cause}") from None
