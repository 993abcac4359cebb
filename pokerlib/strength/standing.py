"""Two measures of every holding that cost next to nothing: where it stands now, and its outs."""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pokerlib.beliefs.notation import ranking
from pokerlib.cards import Weights
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import CLASS_OF, HIGH, LOW
from pokerlib.strength.pairs import Board

_RANK_BITS = (1 << LOW // 4) | (1 << HIGH // 4)
_IN_SUIT = np.array([(suit == LOW % 4) * 1 + (suit == HIGH % 4) for suit in range(4)])


def percentiles(values: NDArray[np.integer]) -> Weights:
    """For each value, the share of the others below it, with ties as a half. 0 is no holding."""
    counts = np.bincount(values)
    counts[0] = 0
    below = counts.cumsum()
    return (below[values] - counts[values] / 2) / below[-1]


@lru_cache(maxsize=16)
def standings(board: Board) -> Weights:
    """Each holding's hand strength against a random hand, without the cards that it blocks.

    Before the flop, holdings stand in the order behind a range such as "15%".
    """
    values = made_hands(board) if board else (169 - np.argsort(ranking()))[CLASS_OF]
    shares = percentiles(values)
    shares.flags.writeable = False
    return shares


@cache
def _completing() -> NDArray[np.int32]:
    """For each set of ranks, the set of ranks that would give it a straight."""
    held = np.arange(1 << 13, dtype=np.int32)
    found, made = np.zeros_like(held), np.zeros(len(held), dtype=np.bool_)
    for straight in (0b1_0000_0000_1111, *(0b11111 << low for low in range(9))):
        missing = straight & ~held
        found |= missing * (np.bitwise_count(missing) == 1)
        made |= missing == 0
    return found * ~made


@lru_cache(maxsize=16)
def outs(board: Board) -> NDArray[np.int32]:
    """Each holding's cards to a straight or a flush that the board alone would not make."""
    if len(board) not in (3, 4):
        return np.zeros(len(LOW), dtype=np.int32)
    ranks = sum({1 << card // 4 for card in board})
    straights = np.bitwise_count(_completing()[_RANK_BITS | ranks] & ~_completing()[ranks])
    suited = _IN_SUIT + np.bincount([card % 4 for card in board], minlength=4)[:, None]
    flush = ((suited == 4) & (_IN_SUIT > 0)).any(axis=0)
    # With a flush draw, one card of each rank that makes a straight is already among the nine.
    cards = np.where(flush, 9 + 3 * straights, 4 * straights)
    return np.where(suited.max(axis=0) < 5, cards, 0).astype(np.int32)
