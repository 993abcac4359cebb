"""Jain and Mishra's program."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

import numpy as np

from pokerlib._errors import flag, instance, number
from pokerlib.beliefs import Range
from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import CLASS_OF, holding_rows
from pokerlib.games import CALL, FOLD, Decision, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.bayesian.curves import BettingCurves
from pokerlib.players.notes import TableNotes
from pokerlib.players.reading import (
    UNIFORM,
    aggressor,
    equity_against,
    moves_of,
    opponents,
    reader_of,
)
from pokerlib.strength import reweight, starting_hands
from pokerlib.strength.pairs import Indices
from pokerlib.strength.quick import rough_equity

SIGMA = 0.2


@dataclass(frozen=True)
class EHS:
    """Plays the betting curves, on its effective hand strength against a weight table.

    Each opponent's table starts from the hands that they have shown, and is re-weighted once in
    each round in which they put chips in. The threshold μ is 0.6 for an action taken a third of
    the time, and lower for a commoner one. With `reads` and `learns` off it is a plain curve
    player, which makes a quick and smooth model of an opponent.

    :param curves: its constants. By default they follow the type of the opponent.
    :param size: its bet or raise, in pots.
    :param reads: whether it keeps weight tables, or takes every opponent for a random hand.
    :param learns: whether it remembers opponents from hand to hand.
    """

    name = "ehs"
    curves: BettingCurves | None = None
    _: KW_ONLY
    size: float = 0.75
    reads: bool = True
    learns: bool = True
    _notes: TableNotes = field(default=TableNotes(), repr=False)

    def __post_init__(self) -> None:
        if self.curves is not None:
            instance("curves", self.curves, BettingCurves)
        number("size", self.size, 0)
        flag("reads", self.reads)
        flag("learns", self.learns)

    def learn(self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> EHS:
        """The player after a hand in `seat`, given its last state and the cards shown down."""
        if not self.learns:
            return self
        return replace(self, _notes=self._notes.after(state, seat, shown))

    def belief(self, state: State, seat: int) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards.

        With three or more seats, ask when it is this player's own turn.
        """
        own = reader_of(state, seat)
        return self._weight_table(state, own, seat).without(state.board).normalised()

    def _weight_table(self, state: State, own: int, seat: int) -> Range:
        """Billings's re-weighting, not Bayes' rule: once a round, and no weight falls to 0."""
        weights = UNIFORM
        if not self.reads:
            return weights
        notes = self._notes.on(state, own, seat)
        rounds: dict[int, tuple[State, str]] = {}  # the last raise of each, or the first call
        for before, action in moves_of(state, seat):
            if action.kind == "raise" or (before.to_call and before.street not in rounds):
                rounds[before.street] = before, action.kind
        for street, (before, kind) in rounds.items():
            if kind == "fold":
                continue
            if street:
                mu = 1 - (1 + SIGMA) * notes.frequency(before, kind)
                weights = reweight(weights, rough_equity(before.board), mu, SIGMA)
            else:
                weights = notes.opening_weights(before, kind)
        return weights

    def _strength(self, state: State, rows: Indices) -> Weights:
        ranges = [self._weight_table(state, state.actor, seat) for seat in opponents(state)]
        strength = equity_against(state, rows, ranges)
        if state.board or len(ranges) == 1:
            return strength
        # The starting-hand table, marked down by as much as the weight tables lower our equity.
        table = starting_hands().equity[CLASS_OF[rows]]
        return np.minimum(table[:, len(ranges) - 1] * strength / table[:, 0] ** len(ranges), 1)

    def _curves(self, state: State) -> BettingCurves:
        if self.curves is not None:
            return self.curves
        seat = aggressor(state)
        if seat is None:
            seat = opponents(state)[-1]
        style = self._notes.on(state, state.actor, seat).style
        return BettingCurves.against(style) if style else BettingCurves()

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        strength = self._strength(state, holding_rows(holdings))
        table = self._curves(state).probabilities(strength, state.to_call, state.pot)
        return (FOLD, CALL, state.sized(float(self.size))), table
