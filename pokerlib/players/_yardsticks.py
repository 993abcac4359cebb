"""Three players who never look at their cards, for any game."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pokerlib.cards import Cards
from pokerlib.games import CALL, Decision, Policy, State


@dataclass(frozen=True)
class _Yardstick:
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


#: Always check or call; always make the least raise, or call where none is legal; any action.
YARDSTICKS: dict[str, Policy] = {
    name: _Yardstick(name) for name in ("always-call", "always-raise", "random")
}
