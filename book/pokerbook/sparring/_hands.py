"""How a sparring partner sizes up its cards: a percentile, a kind of made hand, and outs."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import CATEGORIES, HOLDINGS, Cards, category, evaluate
from pokerlib.cards.standard import CLASS_OF, holding_rows
from pokerlib.strength import starting_hands

# Kinds of made hand. A pair counts only if it uses a private card. An overpair counts as top pair,
# and a monster is three of a kind or better.
NOTHING, ACE_HIGH, WEAK_PAIR, TOP_PAIR, TWO_PAIR, MONSTER = range(6)
# The outs of three draws.
GUTSHOT, OPEN_ENDED, FLUSH_DRAW = 4, 8, 9

ACE = 12
STRAIGHT = [name.lower() for name in CATEGORIES].index("straight")
RANKS, SUITS = np.divmod(HOLDINGS.cards, 4)
RANK_BITS = 1 << np.arange(13)


class Hands(NamedTuple):
    """What a partner knows of each holding."""

    #: The share of holdings that it beats now, a tie counting half. Before the flop, by equity.
    percentile: NDArray[np.float32]
    #: From `NOTHING` to `MONSTER`. Before the flop, a pocket pair is a `WEAK_PAIR`.
    made: NDArray[np.int8]
    #: The cards that would complete a straight or a flush; none before the flop or on the river.
    outs: NDArray[np.int8]


def judge(board: tuple[int, ...], holdings: Cards) -> Hands:
    """Size up some holdings. One that shares a card with the board is the worst of all."""
    rows = holding_rows(np.asarray(holdings))
    percentile, made, outs = _every_holding(tuple(sorted(board)))
    return Hands(percentile[rows], made[rows], outs[rows])


@lru_cache(maxsize=4096)
def _every_holding(board: tuple[int, ...]) -> Hands:
    count = len(HOLDINGS)
    hands = Hands(np.zeros(count, np.float32), np.zeros(count, np.int8), np.zeros(count, np.int8))
    if not board:
        hands.percentile[:] = _percentiles(starting_hands().equity[CLASS_OF, 0])
        hands.made[RANKS[:, 0] == RANKS[:, 1]] = WEAK_PAIR
        return hands
    possible = ~np.isin(HOLDINGS.cards, board).any(axis=1)
    cards = HOLDINGS.cards[possible]
    values = evaluate(np.hstack([cards, np.tile(board, (len(cards), 1))]))
    percentile, categories = _percentiles(values), category(values)
    # A straight or better that everybody has is worth nothing, unless it is about the best.
    own = (categories > categories.min()) | (percentile > 0.95)
    complete = (categories >= STRAIGHT) & own
    hands.percentile[possible] = percentile
    hands.made[possible] = np.where(complete, MONSTER, _pairs(board)[possible])
    if len(board) < 5:
        hands.outs[possible] = np.where(categories >= STRAIGHT, 0, _outs(board)[possible])
    return hands


def _percentiles(values: NDArray[np.number]) -> NDArray[np.float64]:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[places] / len(values)


def _pairs(board: tuple[int, ...]) -> NDArray[np.integer]:
    """The kind of each holding, straights and flushes aside."""
    ranks = np.array(board) // 4
    matches = np.bincount(ranks, minlength=13)[RANKS]
    pocket, hit = RANKS[:, 0] == RANKS[:, 1], matches.any(axis=1)
    top = ranks.max()
    kinds = {
        MONSTER: (pocket & hit) | (matches >= 2).any(axis=1),
        TWO_PAIR: matches.all(axis=1),
        TOP_PAIR: (top == RANKS).any(axis=1) | (pocket & (RANKS[:, 0] > top)),
        WEAK_PAIR: hit | pocket,
        ACE_HIGH: (RANKS == ACE).any(axis=1),
    }
    return np.select(list(kinds.values()), list(kinds), NOTHING)


def _outs(board: tuple[int, ...]) -> NDArray[np.integer]:
    """The cards that would give each holding a straight or a flush that the board lacks."""
    ranks, suits = np.divmod(board, 4)
    shared = np.bitwise_or.reduce(RANK_BITS[ranks])
    held = shared | RANK_BITS[RANKS[:, 0]] | RANK_BITS[RANKS[:, 1]]
    fills = _straights()[held[:, None] | RANK_BITS] & ~_straights()[shared | RANK_BITS]
    filling_ranks = fills.sum(axis=1)
    suited = SUITS[:, :1] == SUITS[:, 1:]
    of_suit = np.bincount(suits, minlength=4)[SUITS] + 1 + suited
    flush_draw = (of_suit == 4).any(axis=1)
    return np.where(flush_draw, FLUSH_DRAW + 3 * filling_ranks, 4 * filling_ranks)


@cache
def _straights() -> NDArray[np.bool_]:
    """Whether each set of ranks, written as 13 bits, holds a straight."""
    wheel = 1 << ACE | 0b1111
    runs = np.array([wheel, *(0b11111 << lowest for lowest in range(9))])
    found: NDArray[np.bool_] = (np.arange(1 << 13)[:, None] & runs == runs).any(axis=1)
    return found
