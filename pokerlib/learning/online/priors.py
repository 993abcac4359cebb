"""Beliefs about an opponent's whole strategy."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pokerlib._errors import PokerError, number, whole
from pokerlib._runs import checked_seed
from pokerlib.beliefs.bayes import with_noise
from pokerlib.cards import Weights
from pokerlib.games import Game, Policy
from pokerlib.games.game import checked_game
from pokerlib.learning.online.evidence import Evidence, Totals
from pokerlib.solvers.best_response import check_model
from pokerlib.solvers.sequence_form import SequenceForm, exact_form
from pokerlib.solvers.table import behaviour_of
from pokerlib.wording import shown

MOST_NUMBERS = 30_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Prior(ABC):
    """A belief about how the opponent plays. Make one with `type_prior` or `dirichlet_prior`."""

    _form: SequenceForm

    @abstractmethod
    def _blank(self) -> Totals:
        """The totals before any hand. A hand adds to them, and forgetting scales them down."""

    @abstractmethod
    def _added(self, totals: Totals, seen: Evidence) -> Totals:
        """The totals after one more hand."""

    @abstractmethod
    def _plan(self, totals: Totals, seat: int, which: str, seed: list[int]) -> Weights:
        """The posterior's mean, mode or sample, as a plan for one of the opponent's seats."""

    def __repr__(self) -> str:
        return f"<Prior over strategies in {self._form.layout.tree.root.game.name}>"


@dataclass(frozen=True, eq=False, repr=False)
class Candidates(Prior):
    """A list of whole strategies. The totals are their log-likelihoods."""

    _plans: tuple[Weights, ...]  # for each seat, [candidate, sequence]
    _weights: Weights
    _linked: bool  # whether play in one seat is evidence about the other

    def _blank(self) -> Totals:
        return (np.zeros(len(self._weights)),) * 2

    def _added(self, totals: Totals, seen: Evidence) -> Totals:
        logs = np.log(self._plans[seen.seat][:, seen.sequences[-1]] @ seen.chances)
        return tuple(
            own + logs if self._linked or seat == seen.seat else own
            for seat, own in enumerate(totals)
        )

    def _posterior(self, logs: Weights) -> Weights:
        possible = self._weights > 0
        weights = self._weights * np.exp(np.minimum(logs - logs[possible].max(), 0))
        return weights / weights.sum()

    def _plan(self, totals: Totals, seat: int, which: str, seed: list[int]) -> Weights:
        weights, plans = self._posterior(totals[seat]), self._plans[seat]
        if which == "mean":
            return weights @ plans
        if which == "mode":
            return plans[(weights >= weights.max() * (1 - 1e-9)).argmax()]
        return plans[np.random.default_rng(seed).choice(len(weights), p=weights)]


@dataclass(frozen=True, eq=False, repr=False)
class Dirichlet(Prior):
    """Imagined counts of each action. The totals are the real ones."""

    _counts: Totals

    def _blank(self) -> Totals:
        return tuple(np.zeros(len(counts)) for counts in self._counts)

    def _added(self, totals: Totals, seen: Evidence) -> Totals:
        # A hand with unseen cards is shared among them by Bayes' rule.
        shares = seen.chances * self._plan(totals, seen.seat, "mean", [])[seen.sequences[-1]]
        return seen.counted(totals, shares / shares.sum())

    def _plan(self, totals: Totals, seat: int, which: str, seed: list[int]) -> Weights:
        counts, player = self._counts[seat] + totals[seat], self._form.players[seat]
        if which == "mode":  # with no count above 1, the mode is taken to be the mean
            counts = np.maximum(counts - 1, 1e-12 * counts)
        elif which == "sample":
            counts = np.random.default_rng(seed).gamma(counts)
        return player.plan(player.behaviour(counts))


def _form(game: Game, candidates: int) -> SequenceForm:
    form = exact_form(checked_game(game))
    numbers = candidates * sum(player.size for player in form.players)
    if numbers > MOST_NUMBERS:
        raise PokerError(
            f"{candidates:,} strategies of this game take {numbers:,} numbers, "
            f"and the limit is {MOST_NUMBERS:,}"
        )
    return form


def _noisy(policy: Policy, form: SequenceForm, seat: int, noise: float) -> Weights:
    check_model(policy)
    return with_noise(behaviour_of(policy, form, seat), noise, form.players[seat].uniform)


def type_prior(
    game: Game,
    types: Sequence[Policy],
    weights: Sequence[float] | None = None,
    *,
    noise: float = 0.02,
) -> Prior:
    """The opponent is one of these policies, each of which acts at random with chance `noise`."""
    if isinstance(types, str) or not isinstance(types, Sequence) or not types:
        raise PokerError(f"types must list one or more policies, not {shown(types)}")
    if weights is not None and not isinstance(weights, Iterable):
        raise PokerError(f"weights must list a number for each type, not {shown(weights)}")
    listed = [1.0] * len(types) if weights is None else weights
    chances = np.array([number("a weight", weight, 0) for weight in listed])
    if len(chances) != len(types) or not chances.any():
        raise PokerError(f"give a weight for each of the {len(types)} types, and not all 0")
    form, noise = _form(game, len(types)), number("noise", noise, 1e-9, 1)
    plans = (
        player.plan(np.array([_noisy(policy, form, seat, noise) for policy in types]))
        for seat, player in enumerate(form.players)
    )
    return Candidates(form, tuple(plans), chances / chances.sum(), True)


def dirichlet_prior(
    game: Game,
    centre: Policy | None = None,
    strength: float = 4.0,
    *,
    samples: int | None = None,
    noise: float = 0.1,
    seed: int = 0,
) -> Prior:
    """An independent Dirichlet for each decision: on average `centre` with `noise`, or uniform.

    `strength` is how many sightings of each decision the prior is worth. The update is exact for a
    showdown. For unseen cards the exact posterior is a mixture, which is replaced by one Dirichlet
    with its expected counts. With `samples`, the prior is instead that many strategies drawn from
    it and weighed exactly.
    """
    strength, noise = number("strength", strength, 0.01, 1e6), number("noise", noise, 1e-3, 1)
    drawn = 1 if samples is None else whole("samples", samples, 1)
    form = _form(game, drawn)
    counts = tuple(
        strength * (player.uniform if centre is None else _noisy(centre, form, seat, noise))
        for seat, player in enumerate(form.players)
    )
    if samples is None:
        return Dirichlet(form, counts)
    rng, plans = np.random.default_rng(checked_seed(seed)), []
    for player, own in zip(form.players, counts, strict=True):
        behaviours = player.behaviour(rng.gamma(own, size=(drawn, player.size)))
        behaviours += 1e-6 * (player.uniform - behaviours)  # so that nothing is impossible
        plans.append(player.plan(behaviours))
    return Candidates(form, tuple(plans), np.full(drawn, 1 / drawn), False)
