"""A fair rival for `Adaptive`: its model, its search and its first guess, but no prior.

It fits the model's weights by maximum likelihood, summing over the cards that were not shown.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from pokerlib.cards import Cards, Weights
from pokerlib.games import Decision, State
from pokerlib.players.adaptive.bot import search
from pokerlib.players.adaptive.model import HOLDING_FEATURES, NOISE, Answer, Model, yes
from pokerlib.players.adaptive.posterior import Evidence, Posterior
from pokerlib.players.protocols import Shown
from pokerlib.solvers.values import best

REFIT = 10  # hands between fits, each of which starts from the last
STEPS = 4  # of Fisher scoring in a fit
DAMPING = 0.5  # shortens a step, but does not move the point that the steps lead to


@dataclass(frozen=True, eq=False)
class MaximumLikelihood:
    """Heads-up, takes the best action against the likeliest strategy."""

    model: Model = field(default_factory=lambda: Posterior.blank().style.model)
    hands: tuple[Evidence, ...] = ()
    name: ClassVar[str] = "maximum likelihood"

    def learn(self, state: State, seat: int, shown: Shown) -> MaximumLikelihood:
        """The player after one more hand."""
        hands, model = (*self.hands, Evidence.of(state, 1 - seat, shown)), self.model
        if len(hands) % REFIT == 0:
            for _ in range(STEPS):
                model = improved(model, hands)
        return replace(self, model=model, hands=hands)

    def __call__(self, state: State, holdings: Cards) -> Decision:
        actions, values = search(state, holdings, lambda seat: self.model)
        return actions, best(values, state.pot)


def improved(model: Model, hands: tuple[Evidence, ...]) -> Model:
    """The model after one step up the likelihood of these hands."""
    seen: list[list[tuple[Answer, Weights]]] = [[] for _ in model.weights]
    for hand in hands:
        for answer, range_ in zip(hand.answers, hand.ranges(model), strict=True):
            seen[answer.question].append((answer, range_))
    return Model(tuple(map(_step, model.weights, seen)))


def _step(weights: Weights, seen: list[tuple[Answer, Weights]]) -> Weights:
    if not seen:
        return weights
    situations = np.array([answer.situation for answer, _ in seen])
    said_yes = np.array([answer.yes for answer, _ in seen])
    ranges, holdings = np.array([each for _, each in seen]), HOLDING_FEATURES[:, : weights.shape[1]]
    chances = yes(situations @ weights @ holdings.T)
    slopes = (chances - NOISE / 2) * (1 - NOISE / 2 - chances) / (1 - NOISE)
    mean = (ranges * chances).sum(axis=1)
    spread = np.sqrt(mean * (1 - mean))
    gradients = situations[:, :, None] * ((ranges * slopes) @ holdings)[:, None]
    gradients = gradients.reshape(len(seen), -1) / spread[:, None]
    information = gradients.T @ gradients + DAMPING * np.eye(weights.size)
    step = np.linalg.solve(information, (said_yes - mean) / spread @ gradients)
    return weights + step.reshape(weights.shape)
