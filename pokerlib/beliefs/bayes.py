"""Bayes' rule over holdings, and the likelihood that a policy gives it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib._errors import PokerError, instance, number, whole
from pokerlib.beliefs.ranges import Range
from pokerlib.cards import Weights
from pokerlib.games import Action, Policy, State, decide

# A noise floor too small to move any value, which still gives a surprise a meaning.
TRACE = 1e-12

#: Each holding's chance of an action in a state, or None if the action says nothing.
Likelihood: TypeAlias = Callable[[State, Action], Weights | None]


def update(prior: Range, likelihood: ArrayLike) -> Range:
    """Bayes' rule: weigh each holding by how likely it was to act this way."""
    posterior = instance("the prior", prior, Range).scaled(likelihood)
    if prior.total and not posterior.total:
        raise PokerError(
            "no holding in the range would act this way: "
            "give the likelihood a noise floor, such as noise=0.01"
        )
    return posterior.normalised()


def posterior(prior: Range, moves: Iterable[tuple[State, Action]], likelihood: Likelihood) -> Range:
    """Bayes' rule over one player's moves. If none says anything, it is `prior` itself."""
    belief = prior
    for before, action in moves:
        chances = likelihood(before, action)
        if chances is not None:
            belief = update(belief._grown(before.holdings), chances)
    return belief


def with_noise(chances: NDArray[Any], noise: float, ways: Any = 1, out_of: Any = 1) -> Weights:
    """The noise floor: the chances of a player who, with chance `noise`, ignores their cards.

    They then take the action in `ways` cases `out_of` so many.
    """
    return (1 - noise) * chances + noise * ways / out_of


def likelihood(model: Policy, state: State, action: Action, noise: float = 0.0) -> Weights:
    """Each holding's chance of taking this action, if the player follows `model`.

    A bet of a size that the model never makes is read as its nearest size, by ratio.
    `noise` is the chance that the player ignores the model and picks among folding, calling and
    raising at random. Above zero, no action can empty a range.
    """
    noise = number("noise", noise, 0, 1)
    if not instance("state", state, State).allows(action):
        raise state._refusal(action)
    actions, table = decide(model, state)
    used = [actions[column] for column in np.flatnonzero(table.any(axis=0))]
    seen = nearest_raise(state, action, state, used) or action
    column = table[:, actions.index(seen)] if seen in actions else np.zeros(len(table))
    bounds = state.raise_bounds
    kinds = len(state._passive(bounds)) + (bounds is not None)
    return with_noise(column, noise, out_of=kinds)


def nearest_raise(
    state: State, action: Action, known: State, offered: Sequence[Action]
) -> Action | None:
    """The one bet-size translation: of the raises offered in a known state, the nearest by ratio.

    Sizes are compared as shares of each state's pot. A fold or a call is itself.
    """
    if action.kind != "raise":
        return action

    def log_share(where: State, raise_: Action) -> float:
        return math.log((raise_.to - where.level) / max(where.pot + where.to_call, 1))

    seen = log_share(state, action)
    raises = [other for other in offered if other.kind == "raise"]
    if known is state and action in raises:
        return action
    return min(raises, key=lambda other: abs(log_share(known, other) - seen), default=None)


def read_range(state: State, seat: int, model: Policy, noise: float = 0.0) -> Range:
    """The posterior over one seat's holdings, given the board and all that the seat has done.

    Remove your own cards with `Range.without`.
    """
    seat = whole("seat", seat, 0, len(instance("state", state, State).stacks) - 1)
    noise = number("noise", noise, 0, 1)
    moves = ((before, action) for before, action in state.replay() if before.seat == seat)
    belief = posterior(Range.uniform(state.game), moves, partial(likelihood, model, noise=noise))
    return belief._grown(state.holdings).without(state.board).normalised()


def predict(belief: Range, model: Policy, state: State) -> dict[Action, float]:
    """The chance of each next action: the model's table, averaged over the range."""
    if instance("belief", belief, Range).holdings != instance("state", state, State).holdings:
        raise PokerError(f"the range is not over the holdings of {state}")
    actions, table = decide(model, state)
    chances = belief.without(state.board).normalised().weights @ table
    return dict(zip(actions, chances.tolist(), strict=True))
