"""The ways in which a hand can end after one more action of ours, and the chance of each."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pokerlib.cards import Weights
from pokerlib.cards.standard import CLASS_OF, CLASS_SIZES
from pokerlib.games import Action, State
from pokerlib.games.pots import shares
from pokerlib.players.reading import opponents_in_turn
from pokerlib.players.tournament.opponent_ranges import OpponentRanges
from pokerlib.strength.pairs import Indices
from pokerlib.strength.quick import class_match_ups, quick_equity

#: For each ending, the stacks that it leaves and its chance for each of our holdings.
Endings: TypeAlias = list[tuple[tuple[int, ...], Any]]
#: Against each seat, the equity of each of our holdings.
Equities: TypeAlias = dict[int, Any]

# With betting still to come we sometimes fold the winner, so equity is raised to this power.
REALISATION = 1.3
LIKELY = 0.5  # to call
_SIZES = CLASS_SIZES.astype(np.float64)
_LEAST_EQUITY = 1e-6  # so that the odds against us stay finite


class _Reply(NamedTuple):
    """How one player meets our bet."""

    usual: float  # the chance of a call, whatever we hold
    seat: int
    chance: Any  # the same for each of our holdings
    equity: Any  # ours, against the hands that call


class Outcomes:
    """One decision, for the holdings in `rows`. A tie counts as half a win and half a loss."""

    def __init__(self, state: State, rows: Indices, ranges: OpponentRanges) -> None:
        self.state, self.own = state, state.actor
        self.rows, self.ranges = rows, ranges
        self.others = opponents_in_turn(state)
        self.match_ups = class_match_ups().take(CLASS_OF[rows], axis=1)
        self.started = [sum(chips) for chips in zip(state.stacks, state.paid, strict=True)]

    def _against(self, weights: Weights) -> tuple[Any, Any]:
        """For each of our holdings, the weight of a range that can be dealt, and our equity."""
        if self.state.board:
            equity = quick_equity(self.state.board, self.rows, weights)
            return weights.sum(), np.nan_to_num(equity).clip(_LEAST_EQUITY, 1)
        sums = self.match_ups @ weights
        won, deals = sums.ravel().tolist() if len(self.rows) == 1 else sums  # floats are quicker
        return deals, won / deals

    def _stacks(self, paid: list[int], seats: list[int], winner: int) -> tuple[int, ...]:
        """The stacks if the winner has the best hand, and otherwise we have the worst."""
        strengths = [1] * len(paid)
        strengths[self.own], strengths[winner] = 0, 2
        parts = zip(self.started, paid, shares(paid, sorted(seats), strengths), strict=True)
        return tuple([started - put + won for started, put, won in parts])

    def _showdown(self, paid: list[int], equities: Equities, chance: Any) -> Endings:
        """Against several, the odds against us are the sum of the odds against us with each."""
        odds = {self.own: 1.0}
        may_fold = paid[self.own] < self.started[self.own] and len(self.state.board) < 5
        for seat, equity in equities.items():
            outplayed = may_fold and paid[seat] < self.started[seat]
            odds[seat] = 1 / (equity**REALISATION if outplayed else equity) - 1
        scale = chance / sum(odds.values())
        return [(self._stacks(paid, [*odds], seat), scale * own) for seat, own in odds.items()]

    def _matched(self, paid: list[int], seat: int, level: int) -> list[int]:
        paid = [*paid]
        paid[seat] += min(level - self.state.bets[seat], self.state.stacks[seat])
        return paid

    def _already_in(self, level: int) -> list[int]:
        state = self.state
        return [seat for seat in self.others if not state.stacks[seat] or state.bets[seat] >= level]

    def _reply(self, paid: list[int], seat: int, level: int) -> _Reply:
        stake = self._matched(paid, seat, level)[seat]
        pot = sum([chips if chips < stake else stake for chips in paid]) + stake - paid[seat]
        held = self.ranges.held(seat)
        calling = self.ranges.calling(seat, (stake - paid[seat]) / pot)
        calls, equity = self._against(calling)
        if self.state.board:
            return _Reply(calls / held.sum(), seat, calls / held.sum(), equity)
        usual = float((_SIZES @ calling) / (_SIZES @ held))
        return _Reply(usual, seat, calls / self._against(held)[0], equity)

    def _callers(self, paid: list[int], level: int) -> Iterator[tuple[Any, list[int], Equities]]:
        """Each set of players who may stay in: its chance, the chips paid, and our equities.

        Those behind call or fold in turn, from the least likely to call to the most. After one has
        called, those who were likely to call do so too, and the rest fold.
        """
        sure = self._already_in(level)
        equities = {seat: self._against(self.ranges.held(seat))[1] for seat in sure}
        replies = sorted(self._reply(paid, s, level) for s in self.others if s not in sure)
        unanswered: Any = 1.0
        for turn, first in enumerate(replies, 1):
            called, against = paid, dict(equities)
            for caller in first, *(later for later in replies[turn:] if later.usual > LIKELY):
                called = self._matched(called, caller.seat, level)
                against[caller.seat] = caller.equity
            yield unanswered * first.chance, called, against
            unanswered = unanswered * (1 - first.chance)
        yield unanswered, paid, equities

    def after(self, action: Action) -> Endings:
        """The endings of a call or a raise."""
        level = action.to or self.state.level
        callers = self._callers(self._matched([*self.state.paid], self.own, level), level)
        return [
            end for chance, paid, seats in callers for end in self._showdown(paid, seats, chance)
        ]

    def after_a_fold(self) -> Endings:
        """Whoever stays in is as likely as the others to win.

        Calls behind us count only against an all-in, where they may put a player out.
        """
        state, paid = self.state, [*self.state.paid]
        sure = self._already_in(state.level)
        ways: list[tuple[Any, list[int], Collection[int]]] = [(1.0, paid, sure or self.others[-1:])]
        if not all(state.stacks[seat] for seat in sure):
            ways = [*self._callers(paid, state.level)]
        return [
            (self._stacks(called, [*seats], winner), chance / len(seats))
            for chance, called, seats in ways
            for winner in seats
        ]
