"""Writes a hold'em range as short text that reads back to the same weights."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

import numpy as np

from pokerlib.cards import CLASSES, DECK, Weights
from pokerlib.cards.standard import CLASS_OF, HIGH, LOW, RANKS

_MEMBERS = {name: np.flatnonzero(place == CLASS_OF) for place, name in enumerate(CLASSES)}


def weighted(hands: str, weight: float) -> str:
    """A token with its weight, to the last digit."""
    if weight <= 1:
        return hands if weight == 1 else f"{hands}:{weight!r}".removesuffix(".0")
    percent = Decimal(repr(weight)).scaleb(2)
    return f"{hands}:{percent:f}%" if weight < 1e15 else f"{hands}:{percent:e}%"


def compact(weights: Weights) -> str:
    """Runs of whole classes, then single holdings."""
    # A range that is mostly of one weight is "random", with the rest as exceptions.
    levels, counts = np.unique(weights, return_counts=True)
    base = 0.0
    if levels[0] > 0 and counts.max() > len(weights) / 2:
        base = float(levels[counts.argmax()])
    whole, singles = {}, []
    for name, members in _MEMBERS.items():
        own = weights[members].tolist()
        if len(set(own)) == 1:
            whole[name] = own[0]
            continue
        for member, weight in zip(members[::-1], own[::-1], strict=True):
            if weight != base:
                singles.append(weighted(DECK.text([HIGH[member], LOW[member]]), weight))
    tokens = [weighted("random", base)] if base else []
    tokens += _runs([rank * 2 for rank in RANKS[::-1]], whole, base)
    for high in range(12, 0, -1):
        kinds = [[RANKS[high] + low + kind for low in RANKS[high - 1 :: -1]] for kind in "so"]
        suited, offsuit = (list(_runs(names, whole, base)) for names in kinds)
        both = {token.replace("s", "") for token in suited}
        both &= {token.replace("o", "") for token in offsuit}
        tokens += [t.replace("s", "") if t.replace("s", "") in both else t for t in suited]
        tokens += [t for t in offsuit if t.replace("o", "") not in both]
    return ", ".join(tokens + singles)


def _runs(names: list[str], whole: dict[str, float], base: float) -> Iterator[str]:
    for weight, members in groupby(names, whole.get):
        top, *rest = members
        if weight is not None and weight != base:
            if not rest:
                run = top
            elif top == names[0]:
                run = f"{rest[-1]}+"
            else:
                run = f"{top}-{rest[-1]}"
            yield weighted(run, weight)
