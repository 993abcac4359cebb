"""Squires's two players: one betting rule, with and without Bayes' rule."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pokerlib._errors import PokerError, flag, number, one_of
from pokerlib.beliefs import Range
from pokerlib.beliefs.bayes import posterior
from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import holding_rows
from pokerlib.games import CALL, FOLD, Action, Decision, Policy, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.reading import (
    UNIFORM,
    checked_seat,
    equity_against,
    likelihood_of,
    moves_of,
    opponents,
)
from pokerlib.strength.quick import rough_equity
from pokerlib.wording import shown


def _effective(state: State) -> int:
    """The most chips that the player to act can add and have matched."""
    seat = state.actor
    covered = max(state.bets[other] + state.stacks[other] for other in opponents(state))
    return max(min(state.stacks[seat], covered - state.bets[seat]), state.to_call)


def _desired_bet(state: State, equity: Weights, counted: str) -> Weights:
    """b = M·p / (1 − p), where M counts "all" of the pot or only the "matched" chips."""
    pot = state.pot
    if counted == "matched":
        pot = max(pot - state.to_call, state.game.blinds[1])
    return pot * equity / np.maximum(1 - equity, 1e-9)


@dataclass(frozen=True, kw_only=True)
class Frequentist:
    """Wants to add b = M·p / (1 − p) chips, with p its equity against a random hand.

    It folds if b is less than the call, calls if b is less than twice the call, and otherwise adds
    b, capped by the effective stack and moved to a legal amount.

    :param disguise: how often it calls or checks when it would bet.
    :param disguise_all_in: whether it also does so when the bet would be all-in.
    :param pot: what M counts: "all" chips in the pot, or only the "matched" ones, and at least the
        big blind.
    :param size: multiplies each bet, without changing when it bets.
    """

    name = "frequentist"
    disguise: float = 0.25
    disguise_all_in: bool = True
    pot: str = "all"
    size: float = 1.0

    def __post_init__(self) -> None:
        number("disguise", self.disguise, 0, 1)
        number("size", self.size, 0.01, 100)
        flag("disguise_all_in", self.disguise_all_in)
        object.__setattr__(self, "pot", one_of("pot", self.pot, ("all", "matched")))

    def belief(self, state: State, seat: int) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards."""
        return self._read(state, checked_seat(state, seat)).without(state.board).normalised()

    def _read(self, state: State, seat: int) -> Range:
        return UNIFORM

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        ranges = [self._read(state, seat) for seat in opponents(state)]
        equity = equity_against(state, holding_rows(holdings), ranges)
        desired = _desired_bet(state, equity, self.pot)
        cost, bounds, stack = state.to_call, state.raise_bounds, _effective(state)
        folds = desired < cost
        bets = np.flatnonzero(desired >= max(2 * cost, 1)) if bounds else np.zeros(0, np.intp)
        least, most = bounds or (0, 0)
        added = np.minimum(np.floor(desired[bets] * self.size), stack)
        totals = np.maximum(np.minimum(state.bets[state.actor] + added, most), least)
        sizes, column = np.unique(totals, return_inverse=True)
        may_disguise = self.disguise_all_in | (added < stack)
        undisguised = 1 - self.disguise * may_disguise
        table = np.zeros((len(desired), 2 + len(sizes)))
        table[:, 0], table[:, 1] = folds, ~folds
        table[bets, 1], table[bets, 2 + column] = 1 - undisguised, undisguised
        actions = (FOLD, CALL, *[Action("raise", int(to)) for to in sizes.tolist()])
        return (actions, table) if cost else (actions[1:], table[:, 1:])


@dataclass(frozen=True, kw_only=True)
class Bayesian(Frequentist):
    """The same rule, with p its equity against the opponent's range as their bets have revealed it.

    :param likelihoods: the chance of a bet that is over twice, near, and under half the one that
        a holding would want against a random hand.
    :param updates_on: "bets", which includes raises, or "all" actions.
    :param model: a policy to take the likelihood from, instead of those three steps. Every action
        then updates.
    :param noise: the noise floor of that policy's likelihood.
    """

    name = "bayesian"
    likelihoods: Sequence[float] = (0.1, 0.6, 0.3)
    updates_on: str = "bets"
    model: Policy | None = None
    noise: float = 1e-6

    def __post_init__(self) -> None:
        super().__post_init__()
        steps = self.likelihoods
        if (
            isinstance(steps, str)
            or not isinstance(steps, Sequence | np.ndarray)
            or len(steps) != 3
        ):
            raise PokerError(
                f"likelihoods are three chances (over, near, under), not {shown(steps)}"
            )
        if self.model is not None and not callable(self.model):
            raise PokerError(
                f"model must be a policy, such as Frequentist(), not {shown(self.model)}"
            )
        checked = tuple(number("a likelihood", step, 0, 1) for step in steps)
        object.__setattr__(self, "likelihoods", checked)
        object.__setattr__(
            self, "updates_on", one_of("updates_on", self.updates_on, ("bets", "all"))
        )
        number("noise", self.noise, 1e-12, 1)

    def likelihood(self, state: State, action: Action) -> Weights | None:
        """Each holding's chance of this action; None for an action that it does not update on."""
        if self.model is not None:
            return likelihood_of(self.model, self.noise)(state, action)
        if action.kind != "raise" and self.updates_on == "bets":
            return None
        return _three_steps(tuple(self.likelihoods), self.pot, state, action)

    def _read(self, state: State, seat: int) -> Range:
        return posterior(UNIFORM, moves_of(state, seat), self.likelihood)


@lru_cache(maxsize=32)
def _three_steps(steps: tuple[float, ...], pot: str, state: State, action: Action) -> Weights:
    """Squires's likelihood: whether the bet is over, near or under what each holding wants."""
    seat = state.actor
    equity = np.fmax(rough_equity(state.board), 0) ** len(opponents(state))
    stack = _effective(state)
    desired = np.minimum(_desired_bet(state, equity, pot), stack)
    added = min(state.after(action).paid[seat] - state.paid[seat], stack)
    # A step of 0 keeps a trace, so that a surprise never empties the range.
    over, near, under = (max(step, 1e-6) for step in steps)
    return np.where(added > 2 * desired, over, np.where(2 * added < desired, under, near))
