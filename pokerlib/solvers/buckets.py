"""Buckets of strength: views that forget the cards, and keep only how good they were each round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from pokerlib.cards import HOLDINGS, Cards, Weights
from pokerlib.cards.showdown import HOLDING_MASKS, made_hands
from pokerlib.games import Game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.solvers._chance import Matrices, board_size, boards, check_views, counted_chance
from pokerlib.solvers.tree import _showdowns
from pokerlib.strength.pairs import Board, Indices
from pokerlib.strength.quick import rough_equity

_PAIRS = 4000  # of holdings, on each sampled board
_FITTED = 2000  # sampled boards that set the buckets' edges


def strengths(game: Game, street: int, board: Board) -> Weights:
    """Each holding's equity against a random one; NaN if the board rules it out."""
    if is_holdem(game):
        return rough_equity(tuple(sorted(board)))
    return _exact_strengths(game, street, frozenset(board))


@lru_cache(maxsize=4096)
def _exact_strengths(game: Game, street: int, board: frozenset[int]) -> Weights:
    last, size = len(game.streets) - 1, board_size(game, street)
    holdings, totals = game.holdings(last), np.zeros((2, len(game.holdings(street))))
    for whole in boards(game, last):
        if board == set(whole[:size]):
            live = holdings.without(whole) * 1.0
            sums = [live @ _showdowns(game.ranking, holdings, whole), live @ holdings._compatible]
            totals += (np.array(sums) * live).reshape(2, totals.shape[1], -1).sum(axis=2)
    edge = np.divide(
        totals[0], totals[1], out=np.full(totals.shape[1], np.nan), where=totals[1] > 0
    )
    return ((1 + edge) / 2).round(9)


class Buckets:
    """Each round splits every earlier view into buckets of about equal chance, weakest first.

    `edges[street][earlier view]` are the strengths at which a holding moves up a bucket.
    """

    def __init__(self, game: Game, edges: Sequence[Weights]) -> None:
        self.game, self.edges = game, list(edges)
        self.parents = [np.repeat(np.arange(len(e)), e.shape[1] + 1) for e in edges]

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        views = np.zeros(len(holdings), dtype=np.intp)
        for each in range(street + 1):
            held = self.game.holdings(each)
            strength = strengths(self.game, each, board[: board_size(self.game, each)])
            rows = held._rows(holdings[:, : sum(held.deals)])
            views = _moved(views, strength[rows], self.edges[each])
        return views


def _moved(views: Indices, strength: Weights, edges: Weights) -> Indices:
    return views * (edges.shape[1] + 1) + (strength[:, None] > edges[views]).sum(axis=1)


def _edges(strength: Weights, buckets: int) -> Weights:
    """Cuts between distinct strengths, as near to equal shares as ties allow."""
    levels, counts = np.unique(strength, return_counts=True)
    cuts = np.arange(len(levels) - 1)
    if len(levels) > buckets:
        shares = np.cumsum(counts)[:-1] / len(strength)
        cuts = np.array([np.abs(shares - k / buckets).argmin() for k in range(1, buckets)], np.intp)
    between = (levels[cuts] + levels[cuts + 1]) / 2
    return np.pad(between, (0, buckets - 1 - len(between)), constant_values=2)


def _fitted(game: Game, buckets: Sequence[int], dealt: Sequence[Board]) -> Buckets:
    holdings, by_street = game.holdings(len(game.streets) - 1), []
    for board in dealt:
        own = [strengths(game, s, board[: board_size(game, s)]) for s in range(len(game.streets))]
        grown = np.array([np.repeat(each, len(holdings) // len(each)) for each in own])
        by_street.append(grown[:, holdings.without(board)])
    samples = np.hstack(by_street)
    views, count, edges = np.zeros(samples.shape[1], dtype=np.intp), 1, []
    for strength, size in zip(samples, buckets, strict=True):
        cuts = [_edges(strength[views == view], size) for view in range(count)]
        edges.append(np.array(cuts).reshape(count, size - 1))
        views, count = _moved(views, strength, edges[-1]), count * size
    return Buckets(game, edges)


def _sampled_boards(count: int, rng: np.random.Generator) -> Iterator[Board]:
    for _ in range(count):
        yield tuple(rng.permutation(52)[:5].tolist())


def bucketed(
    game: Game, buckets: Sequence[int], samples: int, seed: int
) -> tuple[Buckets, Matrices]:
    """The buckets and their chances: from every deal of a small game, or a sample of hold'em's."""
    last = len(game.streets) - 1
    if not is_holdem(game):
        check_views(game)
        views = _fitted(game, buckets, list(boards(game, last)))
        return views, counted_chance(game, views)
    rng = np.random.default_rng(seed)
    views = _fitted(game, buckets, list(_sampled_boards(min(samples, _FITTED), rng)))
    size = len(views.parents[last])
    joint, showdown = np.zeros((2, size * size))
    for board in _sampled_boards(samples, rng):
        live = np.flatnonzero(HOLDINGS.without(board))
        seen, made = views.of(last, board, HOLDINGS.cards[live]), made_hands(board)[live]
        pairs = (rng.random((2, _PAIRS)) * len(live)).astype(np.intp)
        ours, theirs = pairs[:, HOLDING_MASKS[live[pairs[0]]] & HOLDING_MASKS[live[pairs[1]]] == 0]
        cells = seen[ours] * size + seen[theirs]
        np.add.at(joint, cells, 1.0)
        np.add.at(showdown, cells, np.sign(made[ours] - made[theirs]) * 1.0)
    joint, showdown = joint.reshape(size, size), showdown.reshape(size, size)
    return views, Matrices.summed_back(views, joint + joint.T, showdown - showdown.T)
