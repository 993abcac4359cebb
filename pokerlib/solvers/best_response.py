"""The policy that wins the most from a given model of the opponent."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pokerlib._errors import PokerError, flag
from pokerlib.beliefs import read_range
from pokerlib.beliefs.bayes import TRACE
from pokerlib.cards import Cards
from pokerlib.games import Decision, Policy, State
from pokerlib.games.policy import name_of
from pokerlib.solvers.tree import check_size
from pokerlib.solvers.values import tree_values
from pokerlib.wording import shown


def check_model(model: object) -> None:
    """Refuse a model that is not a policy, such as a bare name."""
    if not callable(model):
        raise PokerError(
            f"model must be a policy, such as player('Mouse') or Style(6, 8), not {shown(model)}"
        )


@dataclass(frozen=True)
class BestResponse:
    """Reads the opponent's range through `model`, then takes the best action on the menu.

    An action that the model rules out leaves the range as it was. Of equal actions it takes the
    most timid, or the boldest if `optimist`.
    """

    model: Policy
    optimist: bool = False

    def __post_init__(self) -> None:
        check_model(self.model)
        flag("optimist", self.optimist)

    @property
    def name(self) -> str:
        """What tables call it."""
        return f"Best response to {name_of(self.model)}"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        check_size(state)
        seat = state.actor
        belief = read_range(state, 1 - seat, self.model, noise=TRACE)
        node = tree_values(state, seat, self.model, belief=belief, optimist=self.optimist)
        return state.actions, np.asarray(node.probabilities)[state.holdings._rows(holdings)]
