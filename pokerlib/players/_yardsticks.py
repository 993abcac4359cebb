"""Three players who never look at their cards, for any game."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pokerlib.cards import Cards
from pokerlib.games import CALL, Decision, State


@dataclass(frozen=True)
class Yardstick:
    """By its name, it checks or calls; makes the least raise, if it may; or takes any action."""

    name: str

    def __call__(self, state: State, holdings: Cards) -> Decision:
        least = state.sized(0.0)
        if self.name == "random":
            # Folding, calling and raising are equally likely, and so is each size on the menu.
            kinds = [action.kind for action in state.actions]
            chances = [1 / len(set(kinds)) / kinds.count(kind) for kind in kinds]
            return state.actions, np.array(chances)
        calls = self.name == "always-call" and state.allows(CALL)
        return (CALL if calls else least,), np.ones(1)
