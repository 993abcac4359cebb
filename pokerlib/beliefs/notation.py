"""Reads a hold'em range from text. `docs/ranges.md` lists every form."""

from __future__ import annotations

import csv
import re
import sys
import warnings
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, lru_cache
from types import FrameType

import numpy as np
from numpy.typing import NDArray

from pokerlib._data import FOLDER
from pokerlib._errors import PokerError
from pokerlib.cards import CLASSES, Weights, read_cards
from pokerlib.cards.standard import CLASS_OF, CLASS_SIZES, HIGH, LOW, RANKS, holding_index, plain
from pokerlib.wording import shown

MOST_TEXT, MOST_PARTS = 100_000, 100
MOST_WEIGHT = 1e100  # so that no sum of weights overflows

_NUMBER = r"(?:\d{1,30}(?:\.\d{0,400})?|\.\d{1,400})(?:e[-+]?\d{1,3})?"
_CARD = r"(?:10|[2-9tjqka])[cdhs]"
_SHARE = rf"(?P<share>{_NUMBER})\s*%"
_TOKEN = re.compile(
    rf"""
    (?P<group>{_NUMBER}\s*%?)\s*\( | \[\s*(?P<bracket>{_NUMBER})\s*%?\s*\]
    | (?P<close>\) | \[\s*/\s*(?P<closes>{_NUMBER})?\s*%?\s*\])
    | (?P<hands>
        {_CARD}[\s,]*{_CARD}(?!\w) | any\s+two(?:\s+cards)? | (?P<top>(?:top\s+)?{_NUMBER}\s*%)
        | [^\s,;:@()\[\]+-]+ (?:\s*\+ | (?:-\s* | \s-\s)[^\s,;:@()\[\]+]+)?
      ) (?:\s*(?P<sign>[:@])\s*(?P<weight>[^\s,;()\[\]%]*(?:\s*%)?))?
    | [^\s,;]+
    """,
    re.VERBOSE | re.IGNORECASE,
)
# "…, and 10% any two": from here on, a part of a mixture.
_MIXED = re.compile(
    rf"(?:\band\s|(?<![^\s,;])(?=[\d.]{{1,20}} ?% +(?:any|random)))\s*{_SHARE}[ ]+"
    r"(?!or\b|and\b)(?:of )?(?=\w)",
    re.IGNORECASE,
)
# Where a comma may be a decimal point: AA:0,55 and AA@12,55 and 22,5%.
_DECIMAL_COMMA = re.compile(
    r"(?:: ?0|@ ?\d{1,3}),\d{1,9}(?![\w.(+@:-])|(?<![\w.-])\d{1,3},\d{1,9} ?%"
)
_AFTER_AT = re.compile(rf"@\s*(?P<number>{_NUMBER})(?P<percent>\s*%)?", re.IGNORECASE)
_QUOTES = str.maketrans('"“”', "   ")  # as a spreadsheet puts round its cells
_CLASS = re.compile(r"([2-9TJQKA])([2-9TJQKAX])([SO]?)")
_JOINS = ("or", "and")
_FORMS = "write hands like AKs, QQ+, A2s-A5s, AhKh, Ax, 15% or random"

Members = NDArray[np.bool_]


def read_weights(text: str) -> Weights:
    """One weight for each holding. A later mention of a holding sets its weight."""
    weights = _read(text)
    warn_if_doubtful(text)
    return weights


def warn_if_doubtful(text: str) -> None:
    """Warn of a weight such as `AA@0.5`. Whatever remembers a reading calls this each time."""
    message = doubt(text)
    if message:
        warnings.warn(message, stacklevel=_users_level())


@lru_cache(maxsize=256)
def doubt(text: str) -> str | None:
    """Both readings of the first weight after `@` that could be a fraction, if there is one."""
    for weight in _AFTER_AT.finditer(plain(text)):
        number = weight["number"]
        if not weight["percent"] and 0 < float(number) <= 1:
            share = float(number) / 100
            return (
                f"'@{number}' in a range is read as {number}%, a weight of {share:g}, "
                f"but some programs mean a weight of {number}: write '@{number}%' for the first "
                f"or ':{number}' for the second"
            )
    return None


def _users_level() -> int:
    """The stack level of the first caller outside the library, so that a warning names its line."""
    level = 1
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__name__", "").startswith("pokerlib."):
        level, frame = level + 1, frame.f_back
    return level


@lru_cache(maxsize=256)
def _read(text: str) -> Weights:
    if len(text) > MOST_TEXT:
        raise PokerError(f"a range of {len(text):,} characters is past the limit of {MOST_TEXT:,}")
    lines = plain(text).translate(_QUOTES).splitlines()
    first, *rest = _MIXED.split(" ".join(";".join(lines).split()))
    weights = _listed(first)
    if rest:
        if len(rest) // 2 >= MOST_PARTS:
            raise PokerError(f"a mixture has at most {MOST_PARTS} parts, not {len(rest) // 2 + 1}")
        percents = [Decimal(share) for share in rest[::2]]
        if sum(percents) > 100:
            raise PokerError(f"the shares of a mixture add up to {sum(percents):.4g}%, past 100%")
        shares = [float(percent) / 100 for percent in (100 - sum(percents), *percents)]
        weights = mixed([weights, *map(_listed, rest[1::2])], shares)
    weights.flags.writeable = False
    return weights


def mixed(parts: list[Weights], shares: list[float]) -> Weights:
    """Weights that give each part its share of the probability. The largest is 1."""
    weights = np.zeros(len(parts[0]))
    for place, (part, share) in enumerate(zip(parts, shares, strict=True), 1):
        if share and not part.any():
            raise PokerError(f"part {place} of the mixture has no hands")
        scaled = part / (part.max() or 1)
        weights += share / (max(shares) or 1) * scaled / (scaled.sum() or 1)
    return weights / (weights.max() or 1)


def _listed(text: str) -> Weights:
    if comma := _DECIMAL_COMMA.search(text):
        raise PokerError(
            f"{shown(comma[0])} is unclear: write a decimal with a point, as in 0.5, "
            "or put a space after the comma"
        )
    weights = np.zeros(len(LOW))
    groups: list[tuple[re.Match[str], float]] = []
    before = None
    for token in _TOKEN.finditer(text):
        if before and not text[before.end() : token.start()].strip():
            _check_neighbours(before, token)
        before = token
        scale = groups[-1][1] if groups else 1.0
        if token["group"] or token["bracket"]:
            written = token["group"] or token["bracket"] + "%"
            groups.append((token, scale * _weight(written, token[0])))
        elif token["close"]:
            if not groups or not _closes(token, groups.pop()[0]):
                raise PokerError(f"{shown(token[0])} closes no weight such as 0.5( or [50]")
        elif not token["hands"]:
            raise PokerError(f"cannot read {shown(token[0])} in the range: {_FORMS}")
        elif token[0].lower() not in _JOINS:
            if token["sign"]:
                written = token["weight"]
                if token["sign"] == "@" and not written.endswith("%"):
                    written += "%"
                scale *= _weight(written, token[0])
            if not scale <= MOST_WEIGHT:
                raise PokerError(f"the weight of {shown(token[0])} is past {MOST_WEIGHT:g}")
            weights[_members(token["hands"])] = scale
    if groups:
        raise PokerError(f"{shown(groups[-1][0][0])} is never closed")
    return weights


def _check_neighbours(first: re.Match[str], second: re.Match[str]) -> None:
    """Refuse "50% AA" and "AA 50%", in which the percentage may be a weight or the best hands."""
    pair = first, second
    both_hands = all(token["hands"] and token[0].lower() not in _JOINS for token in pair)
    bare_percent = any(token["top"] and token[0][0] not in "tT" for token in pair)
    if both_hands and bare_percent:
        raise PokerError(
            f"{shown(f'{first[0]} {second[0]}')} is unclear: write AA:50% for a weight, "
            "'AA, 50%' to add the best hands, or 'AA and 50% KK' for a mixture"
        )


def _closes(closing: re.Match[str], opening: re.Match[str]) -> bool:
    if closing[0] == ")" or opening["group"]:
        return closing[0] == ")" and bool(opening["group"])
    return not closing["closes"] or float(closing["closes"]) == float(opening["bracket"])


def _weight(written: str, token: str) -> float:
    digits = written.removesuffix("%").strip()
    if re.fullmatch(_NUMBER, digits, re.IGNORECASE):
        weight = float(Decimal(digits).scaleb(-2) if written.endswith("%") else digits)
        if weight <= 1 or (written.endswith("%") and np.isfinite(weight)):
            return weight
    raise PokerError(
        f"the weight in {shown(token)} must be a number from 0 to 1 or a percentage, "
        "as in AA:0.5 or AA:50%"
    )


@lru_cache(maxsize=2048)
def _members(token: str) -> Members:
    """The holdings that one token names."""
    word = "".join(token.upper().split())
    members = np.zeros(len(LOW), dtype=np.bool_)
    if word in ("RANDOM", "ANY", "ANYTWO", "ANYTWOCARDS", "XX"):
        return ~members
    if share := re.fullmatch(rf"(?:TOP)?{_SHARE}", word, re.IGNORECASE):
        return _best(float(share["share"]), token)
    if re.fullmatch(rf"{_CARD},*{_CARD}", word, re.IGNORECASE):
        members[holding_index(*read_cards(word))] = True
        return members
    for high, low, suits in _classes(word.replace("10", "T"), token):
        ranks = (high == HIGH // 4) & (low == LOW // 4)
        if suits:
            suited = LOW % 4 == HIGH % 4
            ranks &= suited if suits == "S" else ~suited
        members |= ranks
    return members


def _classes(word: str, token: str) -> Iterator[tuple[int, int, str]]:
    """Each class in a token: its high rank, its low rank, and "S", "O" or "" for both."""
    first, dash, last = word.removesuffix("+").partition("-")
    high, low, suits = _class(first, token)
    if low is None and first == word:  # Ax: an ace with any card of another rank
        yield from ((max(high, r), min(high, r), suits) for r in range(13) if r != high)
    elif low is None:
        raise PokerError(f"{shown(token)} cannot take + or -: name the kicker, as in A2s+")
    elif dash:
        high2, low2, suits2 = _class(last, token)
        if low2 is not None and suits == suits2 and high - low == high2 - low2:
            steps = range(min(high, high2), max(high, high2) + 1)
            yield from ((r, r - high + low, suits) for r in steps)
        elif low2 is not None and suits == suits2 and low < high == high2 > low2:
            yield from ((high, r, suits) for r in range(min(low, low2), max(low, low2) + 1))
        else:
            raise PokerError(
                f"the ends of {shown(token)} do not match: a run keeps its top card or its gap, "
                "and its s or o, as in 22-55, A2s-A5s or T9s-65s"
            )
    elif first == word:
        yield high, low, suits
    elif high == low:
        yield from ((r, r, "") for r in range(high, 13))
    else:
        yield from ((high, r, suits) for r in range(low, high))


def _class(word: str, token: str) -> tuple[int, int | None, str]:
    match = _CLASS.fullmatch(word)
    if match is None:
        lone = "a holding has two cards; " if re.fullmatch(_CARD, word, re.IGNORECASE) else ""
        raise PokerError(f"cannot read {shown(token)} in the range: {lone}{_FORMS}")
    first, second, suits = match.groups()
    if second == "X":
        return RANKS.index(first), None, suits
    if first == second and suits:
        raise PokerError(
            f"{shown(token)} is no hand: a pair is neither suited nor offsuit, so write {first * 2}"
        )
    low, high = sorted(map(RANKS.index, (first, second)))
    return high, low, suits


@cache
def ranking() -> NDArray[np.intp]:
    """The classes, by their equity against one random hand."""
    with (FOLDER / "starting_hands.csv").open(encoding="utf-8") as table:
        equity = {row["hand"]: float(row["equity_1"]) for row in csv.DictReader(table)}
    return np.argsort([-equity[name] for name in CLASSES], kind="stable")


def _best(percent: float, token: str) -> Members:
    """The whole classes that come nearest to this share of all holdings."""
    if percent > 100:
        raise PokerError(f"{shown(token)} is more than all hands: give 0% to 100%")
    sizes = np.concatenate([[0], np.cumsum(CLASS_SIZES[ranking()])])
    nearest = int(np.abs(sizes - percent / 100 * len(LOW)).argmin())
    count = max(nearest, 1) if percent > 0 else 0
    chosen = np.zeros(len(CLASSES), dtype=np.bool_)
    chosen[ranking()[:count]] = True
    return chosen[CLASS_OF]
