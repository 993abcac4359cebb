"""For each pair of holdings, the number of run-outs that each one wins."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import Weights
from pokerlib.cards.showdown import EVERY, on_boards, run_outs, unseen
from pokerlib.cards.standard import HAS_CARD, HIGH, LOW
from pokerlib.cards.tables import Values
from pokerlib.strength._flop import flop_wins
from pokerlib.strength.preflop import preflop_wins

Indices: TypeAlias = NDArray[np.intp]
Counts: TypeAlias = NDArray[np.int32]
Board: TypeAlias = tuple[int, ...]

_BLOCK = 1 << 20  # numbers in a working array
_FEW_PAIRS = 4000  # past this, count the whole flop, which then serves any other ranges


def apart(mine: Indices, theirs: Indices) -> NDArray[np.bool_]:
    """Whether two holdings can be dealt together: `[mine, theirs]`."""
    if len(mine) < len(HAS_CARD):
        return ~(HAS_CARD[LOW[mine]] | HAS_CARD[HIGH[mine]]).take(theirs, axis=1)
    has = HAS_CARD[:, theirs]
    return ~(has[LOW[mine]] | has[HIGH[mine]])


def count_run_outs(board: Board, dead: Board, more: int, players: int = 2) -> int:
    """The number of run-outs once the players have their cards."""
    return math.comb(52 - len(board) - len(dead) - 2 * players, more)


def in_every_holding(holdings: Indices) -> list[int]:
    """The cards that a range is sure to hold."""
    return np.flatnonzero(HAS_CARD[:, holdings].all(axis=1)).tolist()


def is_tabled(board: Board, dead: Board, more: int) -> bool:
    """Whether every pair of holdings is counted at once, in a time that no range changes."""
    return (len(board), more) == (3, 2) or (not board and not dead and more == 5)


@cache
def every_match_up() -> Weights:
    """Wins and ties `[mine, theirs]` before the flop, kept whole for wide ranges. It is 28 MB."""
    wins = preflop_wins(EVERY, EVERY).astype(np.float64)
    return np.stack([wins, apart(EVERY, EVERY) * float(count_run_outs((), (), 5)) - wins - wins.T])


def pair_wins(
    board: Board, dead: Board, more: int, mine: Indices, theirs: Indices
) -> tuple[Counts, Counts]:
    """Wins and losses `[mine, theirs]` after `more` cards; both 0 for a pair that shares a card."""
    if is_tabled(board, dead, more) and not board:
        return preflop_wins(mine, theirs), preflop_wins(theirs, mine).T
    if is_tabled(board, dead, more) and len(mine) * len(theirs) > _FEW_PAIRS:
        every = every_flop_win(board, dead)
        return every[mine][:, theirs].astype(np.int32), every[theirs][:, mine].T.astype(np.int32)
    deck = unseen(board, dead, in_every_holding(mine), in_every_holding(theirs))
    boards = run_outs(board, deck, more)
    wins, losses = (np.zeros((len(mine), len(theirs)), dtype=np.int32) for _ in range(2))
    same = np.array_equal(mine, theirs)
    for values in valued(boards, mine if same else np.concatenate([mine, theirs])):
        ours, others = values[:, : len(mine)], values[:, -len(theirs) :]
        wins += count_wins(ours, others)
        if not same:
            losses += count_wins(others, ours).T
    possible = apart(mine, theirs)
    return wins * possible, (wins.T if same else losses) * possible


def every_flop_win(board: Board, dead: Board) -> NDArray[np.int16]:
    """Wins `[mine, theirs]` on a flop. The last eight flops are kept."""
    return _flop(tuple(sorted(board)), tuple(sorted(dead)))


@lru_cache(maxsize=8)
def _flop(board: Board, dead: Board) -> NDArray[np.int16]:
    return flop_wins(board, dead) * every_apart()


@cache
def every_apart() -> NDArray[np.bool_]:
    """`apart`, for every pair of holdings."""
    return apart(EVERY, EVERY)


def valued(boards: NDArray[np.uint8], holdings: Indices, width: int = 0) -> Iterator[Values]:
    """The holdings' values on the boards, a block of boards at a time."""
    step = min(max(_BLOCK // max(len(holdings), width), 1), 1 << 15)
    for start in range(0, len(boards), step):
        yield on_boards(boards[start : start + step], holdings)


def count_wins(ours: Values, theirs: Values) -> Counts:
    """`[i, j]`: the boards on which our holding i beats their j. A value of 0 sits a board out."""
    if ours.shape[1] > theirs.shape[1]:  # NumPy is quickest along the longer side
        return count_wins(*(np.where(v > 0, 8000 - v, v) for v in (theirs, ours))).T
    theirs = (theirs - 1).view(np.uint16)  # 0 wraps round to a value that nothing beats
    ours = np.maximum(ours - 1, 0).view(np.uint16)
    boards, (left, right) = len(ours), (ours.shape[1], theirs.shape[1])
    wins = np.zeros((left, right), dtype=np.int32)
    if right < 64:
        rows = np.ascontiguousarray(theirs.T)
        for i, row in enumerate(np.ascontiguousarray(ours.T)):
            wins[i] = [np.count_nonzero(won) for won in row > rows]
        return wins
    for start in range(0, boards, 255):  # as many as a byte can count
        mine, others = ours[start : start + 255], theirs[start : start + 255, None]
        step = max(_BLOCK // (2 * len(mine) * right), 1)
        for i in range(0, left, step):
            won = mine[:, i : i + step, None] > others
            wins[i : i + step] += won.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return wins
