"""An opponent as their statistics describe them, and the base of the bots that keep such notes.

One who continues with a share of hands is taken to do so with the best of that share, except
for a quarter of the time, when their cards play no part.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np

from pokerlib._errors import number
from pokerlib.beliefs import Range
from pokerlib.beliefs.bayes import posterior, with_noise
from pokerlib.cards import Weights
from pokerlib.games import Action, State
from pokerlib.players.notes import Notes, TableNotes
from pokerlib.players.reading import UNIFORM, moves_of, reader_of
from pokerlib.players.situation import bets_to_call
from pokerlib.strength.reweighting import FLOOR
from pokerlib.strength.standing import standings

NOISE = 0.25


def shares(notes: Notes, state: State) -> tuple[float, float]:
    """The shares of hands that stay in, and that raise. Each further bet narrows them again."""
    raises = notes.frequency(state, "raise") ** max(state.raises, 1)
    stays = notes.frequency(state, "call") ** bets_to_call(state)
    return stays, min(raises, stays)


def likelihood(notes: Notes, state: State, action: Action) -> Weights:
    """Each holding's chance of this action: the worst hands fold, and the best raise."""
    stays, raises = shares(notes, state)
    if not state.raise_bounds:
        raises = 0.0
    bands = {"fold": (0, 1 - stays), "call": (1 - stays, 1 - raises), "raise": (1 - raises, 1)}
    low, high = bands[action.kind]
    standing = standings(state.board)
    return with_noise((low <= standing) & (standing <= high), NOISE, max(high - low, 1e-9))


@dataclass(frozen=True, kw_only=True)
class OpponentModeller:
    """Keeps statistics on each opponent, and from them a weight table in each hand.

    :param size: without a fixed limit, its bet or raise in pots.
    """

    size: float = 0.75
    _notes: TableNotes = field(default=TableNotes(), repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", number("size", self.size, 0))

    def learn(self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> Self:
        """The player after a hand in `seat`, given its last state and the cards shown down."""
        return replace(self, _notes=self._notes.after(state, seat, shown))

    def belief(self, state: State, seat: int) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards.

        With three or more seats, ask when it is this player's own turn.
        """
        own = reader_of(state, seat)
        return self._weight_table(state, own, seat).without(state.board).normalised()

    def _weight_table(self, state: State, own: int, seat: int) -> Range:
        notes = self._notes.on(state, own, seat)
        table = posterior(UNIFORM, moves_of(state, seat), partial(likelihood, notes))
        if table is UNIFORM:
            return table
        return Range(np.maximum(table.weights / table.weights.max(), FLOOR))
