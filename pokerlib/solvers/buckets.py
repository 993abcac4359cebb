"""Card abstraction: a player forgets their cards, and recalls only how strong they were."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from pokerlib.cards import HOLDINGS, Cards, Weights
from pokerlib.cards.showdown import HOLDING_MASKS, made_hands
from pokerlib.games import Game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.solvers._chance import Matrices, board_size, boards, check_cards, counted_chance
from pokerlib.solvers.tree import showdown_signs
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
            sums = [
                live @ showdown_signs(game.ranking, holdings, whole),
                live @ holdings._compatible,
            ]
            totals += (np.array(sums) * live).reshape(2, totals.shape[1], -1).sum(axis=2)
    edge = np.divide(
        totals[0], totals[1], out=np.full(totals.shape[1], np.nan), where=totals[1] > 0
    )
    return ((1 + edge) / 2).round(9)


class Buckets:
    """Each round splits every earlier set into buckets of about equal chance, weakest first.

    `edges[street][earlier set]` are the strengths at which a holding moves up a bucket.
    """

    def __init__(self, game: Game, edges: Sequence[Weights]) -> None:
        self.game, self.edges = game, list(edges)
        self.parents = [np.repeat(np.arange(len(e)), e.shape[1] + 1) for e in edges]

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        sets = np.zeros(len(holdings), dtype=np.intp)
        for each in range(street + 1):
            held = self.game.holdings(each)
            strength = strengths(self.game, each, board[: board_size(self.game, each)])
            rows = held._rows(holdings[:, : sum(held.deals)])
            sets = _split(sets, strength[rows], self.edges[each])
        return sets


def _split(sets: Indices, strength: Weights, edges: Weights) -> Indices:
    """Each holding's set on a street, from its set on the street before and its strength now."""
    bucket: Indices = (strength[:, None] > edges[sets]).sum(axis=1)
    return sets * (edges.shape[1] + 1) + bucket


def _edges(strength: Weights, buckets: int) -> Weights:
    """Cuts between distinct strengths, as near to equal shares as ties allow."""
    levels, counts = np.unique(strength, return_counts=True)
    cuts = np.arange(len(levels) - 1)
    if len(levels) > buckets:
        shares = np.cumsum(counts)[:-1] / len(strength)
        cuts = np.array([np.abs(shares - k / buckets).argmin() for k in range(1, buckets)], np.intp)
    between = (levels[cuts] + levels[cuts + 1]) / 2
    return np.pad(between, (0, buckets - 1 - len(between)), constant_values=2)  # above any equity


def _fitted(game: Game, buckets: Sequence[int], dealt: Sequence[Board]) -> Buckets:
    holdings, by_street = game.holdings(len(game.streets) - 1), []
    for board in dealt:
        own = [strengths(game, s, board[: board_size(game, s)]) for s in range(len(game.streets))]
        grown = np.array([np.repeat(each, len(holdings) // len(each)) for each in own])
        by_street.append(grown[:, holdings.without(board)])
    samples = np.hstack(by_street)
    sets, count, edges = np.zeros(samples.shape[1], dtype=np.intp), 1, []
    for strength, size in zip(samples, buckets, strict=True):
        cuts = [_edges(strength[sets == earlier], size) for earlier in range(count)]
        edges.append(np.array(cuts).reshape(count, size - 1))
        sets, count = _split(sets, strength, edges[-1]), count * size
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
        check_cards(game)
        infosets = _fitted(game, buckets, list(boards(game, last)))
        return infosets, counted_chance(game, infosets)
    rng = np.random.default_rng(seed)
    infosets = _fitted(game, buckets, list(_sampled_boards(min(samples, _FITTED), rng)))
    size = len(infosets.parents[last])
    joint, showdown = np.zeros((2, size * size))
    for board in _sampled_boards(samples, rng):
        live = np.flatnonzero(HOLDINGS.without(board))
        sets, made = infosets.of(last, board, HOLDINGS.cards[live]), made_hands(board)[live]
        pairs = (rng.random((2, _PAIRS)) * len(live)).astype(np.intp)
        shared_cards = HOLDING_MASKS[live[pairs[0]]] & HOLDING_MASKS[live[pairs[1]]]
        ours, theirs = pairs[:, shared_cards == 0]
        cells = sets[ours] * size + sets[theirs]
        np.add.at(joint, cells, 1.0)
        np.add.at(showdown, cells, np.sign(made[ours] - made[theirs]) * 1.0)
    joint, showdown = joint.reshape(size, size), showdown.reshape(size, size)
    return infosets, Matrices.summed_back(infosets, joint + joint.T, showdown - showdown.T)
