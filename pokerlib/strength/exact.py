"""Equity by counting every deal."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import Weights
from pokerlib.cards.showdown import HOLDING_MASKS, run_outs, unseen
from pokerlib.strength._grouped import grouped_showdowns
from pokerlib.strength.pairs import (
    Board,
    Indices,
    apart,
    count_run_outs,
    every_apart,
    every_flop_win,
    every_match_up,
    in_every_holding,
    is_tabled,
    pair_wins,
    valued,
)
from pokerlib.strength.sampling import score_showdowns

# What each step costs, in nanoseconds. Fixed figures, so that every machine decides alike.
_BOARD, _VALUE, _COMPARISON, _SHOWDOWN, _DEAL = 40, 8, 0.35, 1.5, 30
_GROUPED = 1.5e6  # all the boards of one deal before the flop, in groups
_WIDE = 250_000  # match-ups, past which a whole table is quicker than a part
_BUDGET = 1.2e9


def is_quick(ranges: Sequence[Weights], board: Board, dead: Board) -> bool:
    """Whether counting board by board takes no more than about a second."""
    return _cost([np.flatnonzero(weights) for weights in ranges], board, dead) <= _BUDGET


def _cost(supports: list[Indices], board: Board, dead: Board) -> float:
    """The time to count board by board, which is taken as none where a table answers."""
    more, sizes = 5 - len(board), [len(support) for support in supports]
    if len(sizes) == 2 and is_tabled(board, dead, more):
        return 0
    boards = math.comb(len(unseen(board, dead, *map(in_every_holding, supports))), more)
    deals = math.prod(sizes)
    each = _COMPARISON if len(sizes) == 2 else _SHOWDOWN * len(sizes)
    return boards * (_BOARD + _VALUE * sum(sizes) + each * deals) + _DEAL * deals * len(sizes)


def counted(ranges: Sequence[Weights], board: Board, dead: Board) -> tuple[float, Weights]:
    """The weight of all deals, and each player's weight of pots won, wins and ties, as rows."""
    supports = [np.flatnonzero(weights) for weights in ranges]
    weights = [own[support] for own, support in zip(ranges, supports, strict=True)]
    if not board and _GROUPED * math.prod(map(len, supports)) < _cost(supports, board, dead):
        return _in_groups(supports, weights, dead)
    if len(ranges) > 2:
        return _multiway(supports, weights, board, dead)
    if len(supports[0]) * len(supports[1]) >= _WIDE and is_tabled(board, dead, 5 - len(board)):
        won, lost, tied = _whole_table(ranges[0], ranges[1], board, dead)
    else:
        won, lost, tied = _heads_up(supports, weights, board, dead)
    totals = [[won + tied / 2, lost + tied / 2], [won, lost], [tied, tied]]
    return float(won + lost + tied), np.array(totals)


def _heads_up(
    supports: list[Indices], weights: list[Weights], board: Board, dead: Board
) -> list[float]:
    more = 5 - len(board)
    wins, losses = pair_wins(board, dead, more, supports[0], supports[1])
    ties = apart(*supports) * np.int32(count_run_outs(board, dead, more)) - wins - losses
    return [_weighed(counts, *weights) for counts in (wins, losses, ties)]


def _whole_table(first: Weights, second: Weights, board: Board, dead: Board) -> list[float]:
    if not board:
        wins, ties = every_match_up()
        return [wins @ second @ first, wins @ first @ second, ties @ second @ first]
    counts = every_flop_win(board, dead)
    won, lost = _weighed(counts, first, second), _weighed(counts, second, first)
    deals = _weighed(every_apart(), first, second) * count_run_outs(board, dead, 2)
    return [won, lost, max(deals - won - lost, 0.0)]


def _weighed(counts: NDArray[Any], mine: Weights, theirs: Weights) -> float:
    return float(np.einsum("ij,j->i", counts, theirs) @ mine)  # einsum makes no float copy


def joint_deals(supports: list[Indices], weights: list[Weights]) -> tuple[Indices, Weights]:
    """Every way to deal all the players at once, with its weight."""
    deals = np.zeros((0, 1), dtype=np.intp)  # [player, deal]: a place in the list of all supports
    used, chance, offset = np.zeros(1, dtype=np.uint64), np.ones(1), 0
    for support, own in zip(supports, weights, strict=True):
        deal, pick = np.nonzero(used[:, None] & HOLDING_MASKS[support] == 0)
        deals = np.vstack([deals[:, deal], pick + offset])
        used, chance = used[deal] | HOLDING_MASKS[support[pick]], chance[deal] * own[pick]
        offset += len(support)
    return deals, chance


def _in_groups(
    supports: list[Indices], weights: list[Weights], dead: Board
) -> tuple[float, Weights]:
    deals, chances = joint_deals(supports, weights)
    totals = np.zeros((3, len(supports)))
    for holdings, chance in zip(np.concatenate(supports)[deals.T], chances, strict=True):
        totals += chance * score_showdowns(*grouped_showdowns(holdings, dead))[1:4]
    return float(chances.sum()) * count_run_outs((), dead, 5, len(supports)), totals


def _multiway(
    supports: list[Indices], weights: list[Weights], board: Board, dead: Board
) -> tuple[float, Weights]:
    deals, chance = joint_deals(supports, weights)
    totals, more = np.zeros((3, len(supports))), 5 - len(board)
    if not len(chance):
        return 0.0, totals
    boards = run_outs(board, unseen(board, dead, *map(in_every_holding, supports)), more)
    for values in valued(boards, np.concatenate(supports), deals.size):
        hands = np.ascontiguousarray(values.T)[deals]  # [player, deal, board]
        best = (hands == hands.max(axis=0)) & (hands.min(axis=0) > 0)
        winners = best.sum(axis=0, dtype=np.int8)
        for sharing in range(1, winners.max() + 1):
            pots = (best & (winners == sharing)).sum(axis=2, dtype=np.int32) @ chance
            totals[0] += pots / sharing
            totals[1 if sharing == 1 else 2] += pots
    return float(chance.sum()) * count_run_outs(board, dead, more, len(supports)), totals
