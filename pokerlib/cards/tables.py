"""The evaluator's look-up tables, built on first use.

A hand's value runs from 1 (7-5-4-3-2) to 7,462 (a royal flush). Without a flush it depends on the
ranks alone, and each rank has a key such that no two hands of one size have the same sum.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Values: TypeAlias = NDArray[np.int16]

CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)

# The keys of Kenneth Shackleton's SKPokerEval. A test checks that their sums are distinct.
RANK_KEYS = np.array(
    [0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181], dtype=np.uint32
)
SUIT_KEYS = np.array([0, 1, 8, 57], dtype=np.uint32)  # seven of these sum to less than 2⁹
SUIT_BITS = 9

_RANK, _SUIT = np.divmod(np.arange(52), 4)
#: Both keys of each card in one number, which a hand adds up.
KEYS = RANK_KEYS[_RANK] << np.uint32(SUIT_BITS) | SUIT_KEYS[_SUIT]
#: A bit for each card, in 16 bits a suit.
MASKS = np.uint64(1) << (16 * _SUIT + _RANK).astype(np.uint64)


@cache
def five_card_hands() -> list[tuple[int, tuple[int, ...]]]:
    """Every distinct hand, weakest first: its category, and its ranks in the order they count."""

    def kickers(count: int, *used: int) -> list[tuple[int, ...]]:
        return sorted(combinations([r for r in range(12, -1, -1) if r not in used], count))

    straights = [tuple((top - i) % 13 for i in range(5)) for top in range(3, 13)]
    runs = {tuple(sorted(ranks, reverse=True)) for ranks in straights}
    singles = [ranks for ranks in kickers(5) if ranks not in runs]
    by_category = [
        singles,
        [(r, r, *rest) for r in range(13) for rest in kickers(3, r)],
        [(a, a, b, b, *rest) for a, b in kickers(2) for rest in kickers(1, a, b)],
        [(r, r, r, *rest) for r in range(13) for rest in kickers(2, r)],
        straights,
        singles,
        [(r, r, r, *rest, *rest) for r in range(13) for rest in kickers(1, r)],
        [(r, r, r, r, *rest) for r in range(13) for rest in kickers(1, r)],
        straights,
    ]
    return [(category, ranks) for category, hands in enumerate(by_category) for ranks in hands]


def _five(suited: bool) -> tuple[NDArray[np.intp], Values]:
    """The ranks and values of the five-card hands that are flushes, or that are not."""
    hands = five_card_hands()
    places = [i for i, (category, _) in enumerate(hands) if (category in (5, 8)) == suited]
    return np.array([hands[i][1] for i in places], np.intp), np.array(places, np.int16) + 1


@cache
def rank_multisets(size: int) -> tuple[NDArray[np.intp], NDArray[np.int8], Values]:
    """Each multiset of ranks: its key, its count of each rank, and its value."""
    if size == 5:
        ranks, values = _five(suited=False)
        counts = (ranks[:, :, None] == np.arange(13)).sum(axis=1, dtype=np.int8)
        return RANK_KEYS[ranks].sum(axis=1).astype(np.intp), counts, values
    # A hand is worth the best of the hands that are one card smaller.
    keys, counts, values = rank_multisets(size - 1)
    order = np.argsort(values)[::-1]
    hand, rank = np.nonzero(counts[order] < 4)
    hand = order[hand]
    keys, best = np.unique(keys[hand] + RANK_KEYS[rank].astype(np.intp), return_index=True)
    return keys, counts[hand[best]] + np.eye(13, dtype=np.int8)[rank[best]], values[hand[best]]


@cache
def rank_values(size: int) -> Values:
    """The value of `size` cards by the sum of their rank keys, flushes aside."""
    keys, _, values = rank_multisets(size)
    table = np.zeros(keys.max() + 1, dtype=np.int16)
    table[keys] = values
    return table


@cache
def flush_values() -> Values:
    """The value of the cards of one suit, by their 13 bits; 0 for fewer than five."""
    ranks, values = _five(suited=True)
    table = np.zeros(1 << 13, dtype=np.int16)
    table[(1 << ranks).sum(axis=1)] = values
    for bit in range(13):
        halves = table.reshape(-1, 2, 1 << bit)
        np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return table


@cache
def suit_shifts(size: int, least: int) -> NDArray[np.int8]:
    """By the sum of suit keys: where the bits of a suit with `least` cards start, or −1."""
    table = np.full(1 << SUIT_BITS, -1, dtype=np.int8)
    counts = np.indices((size + 1,) * 4).reshape(4, -1).T
    counts = counts[(counts.sum(axis=1) == size) & (counts.max(axis=1) >= least)]
    table[counts @ SUIT_KEYS.astype(np.intp)] = 16 * counts.argmax(axis=1)
    return table
