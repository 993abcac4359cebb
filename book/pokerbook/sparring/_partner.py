"""What turns a table of rules into a policy, and what the rules may ask about the betting."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerbook.sparring._hands import Hands, judge
from pokerlib.cards import Cards
from pokerlib.games import CALL, FOLD, Action, Decision, State
from pokerlib.games.texas_holdem import need_holdem

#: `FOLD`, which checks when that is free; `CALL`; or a bet or raise, as a share of the pot.
Play: TypeAlias = Action | float
#: One play, or the chances of several.
Mix: TypeAlias = Play | dict[Play, float]
#: Each holding follows the first rule whose condition it meets, and checks or folds if none.
Rules: TypeAlias = list[tuple[NDArray[np.bool_] | bool, Mix]]
Style: TypeAlias = Callable[[State, Hands], Rules]
Shown: TypeAlias = Mapping[int, tuple[int, ...]]

CHECK = CALL
LEAST, ALL_IN = 0.0, math.inf
FLOP, TURN, RIVER = 1, 2, 3
HANDS_BEFORE_CHANGE = 150


@dataclass(frozen=True)
class Partner:
    """A player with one style."""

    name: str
    description: str
    style: Style

    def __call__(self, state: State, holdings: Cards) -> Decision:
        return follow(self.style, state, holdings)


@dataclass(frozen=True)
class Changer:
    """A player who takes up a second style after 150 hands of a sitting."""

    name: str
    description: str
    first: Style
    second: Style
    played: int = 0

    def __call__(self, state: State, holdings: Cards) -> Decision:
        style = self.first if self.played < HANDS_BEFORE_CHANGE else self.second
        return follow(style, state, holdings)

    def learn(self, state: State, seat: int, shown: Shown) -> Changer:
        """The player one hand later."""
        return replace(self, played=self.played + 1)


def follow(style: Style, state: State, holdings: Cards) -> Decision:
    """The legal actions that a style's rules name, and each holding's chance of each."""
    need_holdem(state.game)
    rules = [*style(state, judge(state.board, holdings)), (True, FOLD)]
    columns: dict[Action, list[float]] = {}
    followed = np.zeros(len(holdings), np.intp)
    for row, (condition, mix) in reversed(list(enumerate(rules))):
        np.copyto(followed, row, where=condition)
        chances = mix if isinstance(mix, dict) else {mix: 1.0}
        for play, chance in chances.items():
            columns.setdefault(_action(state, play), [0.0] * len(rules))[row] += chance
    return tuple(columns), np.array(list(columns.values())).T.take(followed, axis=0)


def _action(state: State, play: Play) -> Action:
    if not isinstance(play, Action):
        return state.sized(float(play))
    return play if state.to_call else CHECK


def price(state: State) -> float:
    """The share of the final pot that a call would put in: a third, against a bet of the pot."""
    return state.to_call / (state.pot + state.to_call)


def blinds_to_call(state: State) -> float:
    """What a call costs, in big blinds."""
    return state.to_call / state.game.blinds[1]


def unraised(state: State) -> bool:
    """Whether nobody has bet or raised in this round, the blinds aside."""
    return state.level <= (0 if state.street else state.game.blinds[1])


def has_initiative(state: State) -> bool:
    """Whether the player to act made the hand's last bet or raise."""
    raisers = [move.seat for move in state.history if move.action.kind == "raise"]
    return bool(raisers) and raisers[-1] == state.seat
