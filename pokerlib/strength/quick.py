"""Equity against a range in about a millisecond, for bots.

It is exact before the flop, on the turn and on the river. On the flop it deals 48 run-outs, chosen
by the board alone, in which each card comes about twice: every player sees the same figures.
"""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from pokerlib.cards import HOLDINGS, Weights
from pokerlib.cards.showdown import EVERY, on_boards, run_outs, unseen
from pokerlib.cards.standard import CLASS_OF, HIGH, LOW
from pokerlib.cards.tables import Values
from pokerlib.strength.pairs import (
    Board,
    Indices,
    apart,
    count_run_outs,
    count_wins,
    every_apart,
    every_flop_win,
    every_match_up,
)
from pokerlib.strength.preflop import preflop_wins, symmetry

Places = tuple[Indices, Indices, Weights, Indices]

_FEW = 6  # up to this many holdings, compare each with the range; past it, rank all at once
_VALUES = 7463
_ONES = np.ones(len(EVERY))


def quick_equity(board: Board, rows: Indices = EVERY, weights: Weights | None = None) -> Weights:
    """The equity of these holdings against a range, by default uniform. NaN for no deal."""
    board = tuple(sorted(board))
    if weights is None and (len(rows) > _FEW or not board):
        return _against_random(board)[rows]
    return _equity(board, rows, _ONES if weights is None else weights)


def exact_equity(board: Board, rows: Indices, weights: Weights) -> Weights:
    """`quick_equity` with every run-out of a flop counted, which takes several times as long."""
    if len(board) != 3:
        return quick_equity(board, rows, weights)
    if 0 < len(rows) <= _FEW:
        counts = [_compared_exactly(tuple(sorted(board)), row) for row in rows.tolist()]
        return _ratio(*(np.array(counts) @ weights).T)
    wins, live = every_flop_win(board, ()), HOLDINGS.without(board)
    deals = every_apart() @ (weights * live) * live * count_run_outs(board, (), 2)
    return _ratio((deals + wins @ weights - weights @ wins) / 2, deals)[rows]


def against_groups(
    board: Board, rows: Indices, weights: Weights, groups: Indices, size: int
) -> Weights:
    """Pots won and deals, `[group, row]`, against each of `size` groups within a weighted range.

    Two holdings that share no card are one deal, so a holding that blocks nothing has the
    group's whole weight.
    """
    board = tuple(sorted(board))
    if len(rows) > _FEW:
        order = np.argsort(groups, kind="stable")
        ends = np.searchsorted(groups[order], np.arange(size + 1))
        pairs = _every_pair(board)
        parts = [order[start:end] for start, end in pairwise(ends)]
        return np.stack([weights[part] @ pairs[:, part] for part in parts], axis=1)[..., rows]
    found = np.zeros((2, size, len(rows)))
    for place, row in enumerate(rows.tolist()):
        for part, against in enumerate(_per_deal(*_compared(board, row))):
            found[part, :, place] = np.bincount(groups, against * weights, size)
    return found


def _per_deal(pots: Weights, deals: Weights) -> Weights:
    return np.stack([pots / np.maximum(deals, 1), deals > 0])


@lru_cache(maxsize=2)
def _every_pair(board: Board) -> Weights:
    """Pots won and deals, `[theirs, ours]`, as `_per_deal` counts them. It is 28 MB."""
    if not board:
        return _every_pair_before_the_flop()
    values = _values(board)
    live = (values > 0).astype(np.float32)
    wins, deals = count_wins(values, values), live.T @ live * every_apart()
    return _per_deal((deals + (wins.T - wins) * every_apart()) / 2, deals)


@cache
def _every_pair_before_the_flop() -> Weights:
    pots, deals = _before_the_flop(EVERY)
    return _per_deal(pots.T, deals)


@lru_cache(maxsize=32)
def _against_random(board: Board) -> Weights:
    if board:
        return _equity(board, EVERY, _ONES)
    return _ratio(*_before_the_flop(symmetry()[1]) @ _ONES)[CLASS_OF]


def _equity(board: Board, rows: Indices, weights: Weights) -> Weights:
    if 0 < len(rows) <= _FEW:
        return _ratio(*np.array([_compared(board, row) @ weights for row in rows.tolist()]).T)
    return _ratio(*(ranked(_places(board), weights) if board else _tabled(weights))[:, rows])


def _ratio(pots: Weights, deals: Weights) -> Weights:
    """Rounded, so that one holding alone gets the figure that it gets among all."""
    shares = np.divide(pots, deals, out=np.full(len(pots), np.nan), where=deals > 0)
    return shares.round(9).clip(0, 1)


def _before_the_flop(rows: Indices) -> Weights:
    """Pots won and deals, `[row, holding]`."""
    deals = apart(rows, EVERY) * float(count_run_outs((), (), 5))
    return np.stack([(deals + preflop_wins(rows, EVERY) - preflop_wins(EVERY, rows).T) / 2, deals])


@cache
def class_match_ups() -> Weights:
    """Pots won and deals before the flop, for one holding of a class against all of another."""
    return np.array(
        [[np.bincount(CLASS_OF, row) for row in part] for part in _before_the_flop(symmetry()[1])]
    )


def _tabled(weights: Weights) -> Weights:
    wins, ties = every_match_up()
    won, tied = wins @ weights, ties @ weights
    return np.stack([won + tied / 2, won + tied + weights @ wins])


@lru_cache(maxsize=16)
def _values(board: Board) -> Values:
    deck = unseen(board)
    if len(board) > 3:
        return on_boards(run_outs(board, deck, 5 - len(board)))
    pairs = np.random.default_rng(board).permuted([deck, deck], axis=1)[:, :48].reshape(-1, 2)
    return on_boards(np.hstack([np.full((len(pairs), 3), board, dtype=np.uint8), pairs]))


@lru_cache(maxsize=32)
def _compared(board: Board, row: int) -> Weights:
    """Pots won and deals, against each holding."""
    if not board:
        return _before_the_flop(np.array([row]))[:, 0]
    return _counted(_values(board), row)


@lru_cache(maxsize=8)
def _compared_exactly(flop: Board, row: int) -> Weights:
    deck = unseen(flop, HOLDINGS.cards[row].tolist())
    return _counted(on_boards(run_outs(flop, deck, 2)), row)


def _counted(values: Values, row: int) -> Weights:
    live = values[values[:, row] > 0]
    ours, counter = live[:, row, None], np.min_scalar_type(len(live))
    deals, below, level = (
        test.view(np.uint8).sum(axis=0, dtype=counter)
        for test in (live > 0, live < ours, live == ours)
    )
    # A holding that a run-out rules out has the value 0, and so is counted as below.
    return np.array([below - (len(live) - deals) + level / 2, deals]) * apart(
        np.array([row]), EVERY
    )


def _levels(values: Values) -> tuple[Indices, Indices]:
    """Equal values on one run-out are a level. Levels run upward, one run-out after another.

    Gives the level of each holding on each run-out, and the run-out of each level.
    """
    keys = values + np.arange(len(values), dtype=np.intp)[:, None] * _VALUES
    present = np.zeros(len(values) * _VALUES, dtype=np.bool_)
    present[keys] = True
    levels = np.flatnonzero(present)
    number = np.empty(len(present), dtype=np.int16)
    number[levels] = np.arange(len(levels))
    return number.take(keys, mode="wrap").astype(np.intp), levels // _VALUES


@lru_cache(maxsize=8)
def rough_equity(board: Board) -> Weights:
    """Every holding's equity against a random hand, as a player would guess another's.

    After the flop it is a mean percentile, which leaves out the cards that the holding blocks.
    That moves it by a point or two, and makes it four times as quick.
    """
    if not board:
        return _against_random(())
    values = _values(tuple(sorted(board)))
    level, run_out = _levels(values)
    sizes, dealt = np.bincount(level.ravel()), np.count_nonzero(values[0])
    below = sizes.cumsum() - sizes / 2 - (run_out + 1) * len(EVERY) + dealt
    # The holdings that a run-out rules out are its lowest level, and come to less than 0.
    pots = np.maximum(below, 0).take(level, mode="wrap").sum(axis=0)
    return _ratio(pots, (values > 0).sum(axis=0) * float(dealt))


@lru_cache(maxsize=4)
def _places(board: Board) -> Places:
    return places_of(_values(board))


def places_of(values: Values) -> Places:
    """Each holding's cell (level, card) for both cards; where it is live; each level's run-out."""
    level, run_out = _levels(values)
    return 52 * level + LOW, 52 * level + HIGH, (values > 0).astype(np.float64), run_out


def ranked(places: Places, weights: Weights) -> Weights:
    """Pots and deals for all holdings: the weight below each, less that which shares a card."""
    low, high, live, run_out = places
    held, size = (live * weights).ravel(), 52 * len(run_out)
    level = np.bincount(low.ravel(), held, size) + np.bincount(high.ravel(), held, size)
    level = level.reshape(-1, 52)
    ends = np.flatnonzero(np.diff(run_out, append=len(live)))
    total = np.add.reduceat(level, np.r_[0, ends[:-1] + 1])
    below = level / -2
    level[ends[:-1] + 1] -= total[:-1]  # so that the running sum starts again on each run-out
    below += level.cumsum(axis=0)
    # Every holding has two cards, and a row's share of the whole is split between its own two.
    below = (below @ np.full(52, 0.25))[:, None] - below
    total = total.sum(axis=1, keepdims=True) / 4 - total
    pots = np.einsum("kh,kh->h", below.take(low) + below.take(high), live)
    deals = np.einsum("kh,kh->h", total[:, LOW] + total[:, HIGH], live)
    own = live.sum(axis=0) * weights  # taken away once for each card, where once is right
    deals += own
    return np.stack([pots + own / 2, deals * (deals > 1e-13 * len(live) * weights.sum())])
