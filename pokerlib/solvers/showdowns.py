"""The opponents' possible cards in a hold'em lookahead, and how each deal would end."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from pokerlib.cards import Weights
from pokerlib.cards.evaluator import sums, values
from pokerlib.cards.showdown import HOLDING_KEYS, HOLDING_MASKS, made_hands
from pokerlib.cards.standard import HIGH, LOW
from pokerlib.games import State
from pokerlib.games.pots import pots
from pokerlib.strength.exact import joint_deals
from pokerlib.strength.pairs import Board, Indices, apart, count_run_outs, pair_wins
from pokerlib.strength.sampling import Dealer

Utility: TypeAlias = Callable[[Any], Any]  # of net chips, one number or an array

_BY_MASK = np.argsort(HOLDING_MASKS)


class HeadsUp:
    """One opponent. A deal is one of their holdings, and every run-out is counted."""

    def __init__(
        self,
        seat: int,
        board: Board,
        rows: Indices,
        ranges: Mapping[int, Weights],
        most: int | None = None,
    ) -> None:
        ((self.other, weights),) = ranges.items()
        self.seat, self.board, self.rows = seat, board, rows
        theirs, self.reach = _thinned(weights, board, most)
        self.holdings = {self.other: theirs}

    @cached_property
    def possible(self) -> Weights:
        """1 where our holding and theirs share no card: `[row, deal]`."""
        return apart(self.rows, self.holdings[self.other]).astype(np.float64)

    @cached_property
    def _outcomes(self) -> Weights:
        """The chances of a win, a tie and a loss: `[outcome, row, deal]`."""
        more = 5 - len(self.board)
        wins, losses = pair_wins(self.board, (), more, self.rows, self.holdings[self.other])
        ways = count_run_outs(self.board, (), more)
        return np.stack([wins, self.possible * ways - wins - losses, losses]) / ways

    def by_holding(self, reach: Weights) -> Weights:
        """A weight for each deal, as a weight for each of the 1,326 holdings."""
        return np.asarray(np.bincount(self.holdings[self.other], reach, len(LOW)), np.float64)

    def outcomes(self, reach: Weights) -> Weights:
        """The weight that each of our holdings beats, ties and loses to: `[outcome, row]`."""
        return self._outcomes @ reach

    def mass(self, reach: Weights) -> Weights:
        """The weight that each of our holdings leaves possible."""
        return self.possible @ reach

    def totals(self, state: State, reach: Weights, utility: Utility) -> Weights:
        """Our utility if the rest is checked down, summed over the weighted deals."""
        if len(state.paid) == 2:
            nets = [min(state.paid), 0, -min(state.paid)]
        else:  # those who folded have left chips in the pot
            ended, ours = state._replace(over=True), np.arange(len(state.paid)) == self.seat
            nets = [ended.payoffs((ours * sign).tolist())[self.seat] for sign in (1, 0, -1)]
        return utility(np.array(nets, dtype=np.float64)) @ self.outcomes(reach)

    def equity(self, state: State, reach: Weights) -> Weights:
        """Our share of the pot at a showdown, summed likewise."""
        return np.array([1, 0.5, 0]) @ self.outcomes(reach)


def _thinned(weights: Weights, board: Board, most: int | None) -> tuple[Indices, Weights]:
    """About `most` holdings, spread evenly from weak to strong, and weighted to stand for all."""
    support = np.flatnonzero(weights)
    if most is None or len(support) <= most:
        return support, weights[support]
    support = support[np.argsort(made_hands(board)[support], kind="stable")]
    # A tenth is spread evenly, in case our own cards rule out all the likely holdings.
    wanted = 0.9 * weights[support] / weights.sum() + 0.1 / len(support)
    chance = np.minimum(most * wanted, 1)
    chosen = np.diff(np.floor(np.cumsum(chance) + 0.499), prepend=0) > 0
    return support[chosen], (weights[support] / chance)[chosen]


def _smoothed(weights: Weights) -> Weights:
    """The range to draw from: a tenth is spread evenly, if two cards could rule out most of it."""
    by_card = np.bincount(LOW, weights, 52) + np.bincount(HIGH, weights, 52)
    if np.sort(by_card)[-2:].sum() < 0.9 * weights.sum():
        return weights
    return 0.9 * weights + 0.1 * weights.sum() * (weights > 0) / np.count_nonzero(weights)


class Multiway:
    """Several opponents. A deal is all their cards and the rest of the board."""

    def __init__(
        self, state: State, rows: Indices, ranges: Mapping[int, Weights], most: int
    ) -> None:
        self.seat = state.actor
        supports = [np.flatnonzero(weights) for weights in ranges.values()]
        self.exact = len(state.board) == 5 and math.prod(map(len, supports)) <= most
        if self.exact:
            weights = [w[support] for w, support in zip(ranges.values(), supports, strict=True)]
            places, self.reach = joint_deals(supports, weights)
            dealt = list(np.concatenate(supports)[places])
            board = sums(np.array([state.board], dtype=np.uint8))
            keys, masks = (np.repeat(part, len(self.reach)) for part in board)
        else:
            rng = np.random.default_rng([*state.board, *state.paid])
            drawn = [_smoothed(weights) for weights in ranges.values()]
            dealer = Dealer(drawn, state.board, (), 0)
            keys, masks, hands, weight = dealer.deal(rng, most)
            self.reach = np.ones(most) if weight is None else weight
            cards = (np.broadcast_to(hands[player][1], most) for player in range(len(ranges)))
            dealt = [_BY_MASK[np.searchsorted(HOLDING_MASKS[_BY_MASK], own)] for own in cards]
            for true, smoothed, own in zip(ranges.values(), drawn, dealt, strict=True):
                self.reach = self.reach * (true[own] / smoothed[own])

        def made(holdings: Any) -> Any:
            return values(keys + HOLDING_KEYS[holdings], masks | HOLDING_MASKS[holdings])

        self.holdings = dict(zip(ranges, dealt, strict=True))
        self.made = {seat: made(holdings) for seat, holdings in self.holdings.items()}
        self.ours = np.array([made(row) for row in rows])
        used = np.bitwise_or.reduce([masks, *(HOLDING_MASKS[own] for own in dealt)])
        self.possible = (HOLDING_MASKS[rows, None] & used == 0).astype(np.float64)

    def mass(self, reach: Weights) -> Weights:
        """The weight that each of our holdings leaves possible."""
        return self.possible @ reach

    def _winners(self, seats: list[int], deals: Indices) -> tuple[Any, Any, Any]:
        """Whether we have the best hand, how many share it, and how many of them sit before us."""
        ours = self.ours[:, deals]
        best, sharing, before = np.ones(ours.shape, dtype=np.bool_), 1, 0
        for seat in seats:
            if seat != self.seat:
                theirs = self.made[seat][deals]
                best &= ours >= theirs
                sharing = sharing + (ours == theirs)
                before = before + (ours == theirs) * (seat < self.seat)
        return best, sharing, before

    def totals(self, state: State, reach: Weights, utility: Utility) -> Weights:
        """Our utility if the rest is checked down, summed over the weighted deals."""
        deals = np.flatnonzero(reach)
        net = np.full((len(self.ours), len(deals)), -float(state.paid[self.seat]))
        for chips, claimants in pots(state.paid, state.live):
            if self.seat in claimants:
                best, sharing, before = self._winners(claimants, deals)
                net += best * (float(chips) // sharing + (before == 0) * (float(chips) % sharing))
        return (utility(net) * self.possible[:, deals]) @ reach[deals]

    def equity(self, state: State, reach: Weights) -> Weights:
        """Our share of the pot at a showdown, summed likewise."""
        best, sharing, _ = self._winners(list(state.live), np.arange(len(reach)))
        return (best / sharing * self.possible) @ reach
