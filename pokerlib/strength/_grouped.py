"""Counts every board for known hands before the flop, without dealing the boards one by one.

Flushes aside, a board is only its multiset of ranks. There are 6,175 of those, and each stands for
a product of binomials of real boards. A board allows a flush in one suit at most, and the best
flush depends on its cards of that suit alone. So, suit by suit, the boards on which that flush
beats every other hand are taken from their multisets and counted as flushes.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import Weights
from pokerlib.cards.standard import HIGH, LOW
from pokerlib.cards.tables import RANK_KEYS, Values, flush_values, rank_multisets, rank_values
from pokerlib.strength.pairs import Board, Indices

_CHOOSE = np.array([[math.comb(n, k) for k in range(5)] for n in range(5)], dtype=np.float64)
_RANK_BITS = 1 << np.arange(13)
_KEYS = RANK_KEYS.astype(np.intp)  # seven of them sum to less than 2²³


def grouped_showdowns(holdings: Indices, dead: Board) -> tuple[Values, Weights]:
    """`values[player, group]`, which are highest for a group's winners, and each group's boards."""
    low, high = LOW[holdings], HIGH[holdings]
    held = np.zeros((len(holdings), 52), dtype=np.bool_)
    held[np.arange(len(holdings)), [low, high]] = True
    in_deck = held.sum(axis=0) == 0
    in_deck[list(dead)] = False
    held_by_suit = held.reshape(-1, 13, 4).transpose(2, 0, 1)  # [suit, player, rank]
    deck_by_suit = in_deck.reshape(13, 4).T
    supply = deck_by_suit.sum(axis=0)

    keys, counts = _multisets()
    hand_keys = _KEYS[low // 4] + _KEYS[high // 4]
    # A sum past the table's end has five of a rank, and so stands for no boards.
    by_rank = rank_values(7).take(hand_keys[:, None] + keys, mode="clip")
    boards, best = _ways(supply, counts), by_rank.max(axis=0)
    values, sizes = [by_rank], [boards]
    for suited, in_suit in zip(held_by_suit, deck_by_suit, strict=True):
        for flushes, multisets, ways in _flush_boards(suited, in_suit, supply - in_suit):
            moved = ways * (flushes.max(axis=0)[:, None] > best.take(multisets))
            boards -= np.bincount(multisets.ravel(), moved.ravel(), len(boards))
            values.append(flushes)
            sizes.append(moved.sum(axis=1))
    return np.hstack(values), np.concatenate(sizes)


def _flush_boards(
    suited: NDArray[np.bool_], in_suit: NDArray[np.bool_], off_suit: Indices
) -> Iterator[tuple[Values, Indices, Weights]]:
    """The boards with three, four and five cards of one suit, where those can make a flush.

    Yields `flushes[player, suited cards]`, `multisets[suited cards, other ranks]`, and the ways
    to deal each choice of other ranks.
    """
    hands, gone = suited @ _RANK_BITS, ~in_suit @ _RANK_BITS
    for size in range(5 - int(suited.sum(axis=1).max()), 6):
        bits, others, multisets = _split_boards(size)
        rows = np.flatnonzero(bits & gone == 0)
        flushes = flush_values().take(hands[:, None] | bits[rows])
        yield flushes, multisets[rows], _ways(off_suit, others)


def _ways(supply: Indices, counts: Indices) -> Weights:
    """The ways to deal each column of `counts[rank]` from so many cards of each rank."""
    return _CHOOSE.take(5 * supply[:, None] + counts).prod(axis=0)


@cache
def _multisets() -> tuple[Indices, Indices]:
    """The key of each multiset of five ranks, in order, and `counts[rank, multiset]`."""
    keys, counts, _ = rank_multisets(5)
    order = np.argsort(keys)
    return keys[order], np.ascontiguousarray(counts[order].T, dtype=np.intp)


@cache
def _split_boards(size: int) -> tuple[Indices, Indices, Indices]:
    """The bits of `size` suited cards; the rank counts of the rest; each pairing's multiset."""
    bits = np.flatnonzero(np.bitwise_count(np.arange(1 << 13)) == size)
    rest = np.array(list(combinations_with_replacement(range(13), 5 - size)), dtype=np.intp)
    others = (rest == np.arange(13)[:, None, None]).sum(axis=2, dtype=np.intp)
    suited_keys = (bits[:, None] & _RANK_BITS > 0) @ _KEYS
    return bits, others, _multisets()[0].searchsorted(suited_keys[:, None] + _KEYS @ others)
