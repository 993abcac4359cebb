"""Players who model the opponent from hand to hand, and best-respond to the model."""

from __future__ import annotations

import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property

import numpy as np

from pokerlib._errors import PokerError, flag, instance, number, one_of
from pokerlib._runs import checked_seed
from pokerlib.cards import Cards, Weights
from pokerlib.games import Decision, Game, Policy, State
from pokerlib.games.game import checked_game
from pokerlib.learning.online.evidence import Totals, evidence
from pokerlib.learning.online.priors import Candidates, Prior
from pokerlib.solvers.best_response import check_model
from pokerlib.solvers.sequence_form import SequenceForm, exact_form
from pokerlib.solvers.table import TablePolicy, behaviour_of


class _Responder(ABC):
    """Plays the best response to a plan for each of the opponent's seats."""

    @property
    @abstractmethod
    def _form(self) -> SequenceForm: ...

    @abstractmethod
    def _believed(self, seat: int) -> Weights: ...

    @cached_property
    def response(self) -> Policy:
        """How it will play the next hand."""
        form = self._form
        behaviours = [
            player.best(form.gains(seat, self._believed(1 - seat)))[1]
            for seat, player in enumerate(form.players)
        ]
        return TablePolicy(form.layout, behaviours, "response")

    @property
    def model(self) -> Policy:
        """How it expects the opponent to play."""
        players = enumerate(self._form.players)
        behaviours = [player.behaviour(self._believed(seat)) for seat, player in players]
        return TablePolicy(self._form.layout, behaviours, "model")

    def __call__(self, state: State, holdings: Cards) -> Decision:
        return self.response(state, holdings)  # type: ignore[return-value]


@dataclass(frozen=True, eq=False)
class BayesianLearner(_Responder):
    """Keeps a posterior over the opponent's strategy, after Southey and others' "Bayes' Bluff".

    A hand that ends in a fold is weighed over every card that the opponent could have held.

    :param respond_to: the posterior's "mean", its "mode", or a fresh "sample" from it each hand.
        The mean is over whole plans: averaging the candidates' action tables would be wrong.
    :param forget: the share of its evidence that fades with each hand, back toward the prior.
    :param seed: for the samples.
    """

    prior: Prior
    respond_to: str = "mean"
    _: KW_ONLY
    forget: float = 0.0
    seed: int = 0
    _digest: int = field(default=0, repr=False)  # of the hands seen, to seed a sample
    _totals: Totals = field(default=(), repr=False)

    def __post_init__(self) -> None:
        instance("prior", self.prior, Prior)  # type: ignore[type-abstract]
        respond_to = one_of("respond_to", self.respond_to, ("mean", "mode", "sample"))
        object.__setattr__(self, "respond_to", respond_to)
        number("forget", self.forget, 0, 1)
        checked_seed(self.seed)

    @property
    def name(self) -> str:
        """What tables call it."""
        return f"bayesian-{self.respond_to}"

    @property
    def _form(self) -> SequenceForm:
        return self.prior._form

    @property
    def _so_far(self) -> Totals:
        return self._totals or self.prior._blank()

    @property
    def posterior(self) -> Weights:
        """The chance of each type of a `type_prior`."""
        if not (isinstance(self.prior, Candidates) and self.prior._linked):
            raise PokerError("only a type_prior has a list of chances: see `model` instead")
        return self.prior._posterior(self._so_far[0])

    def _believed(self, seat: int) -> Weights:
        return self.prior._plan(self._so_far, seat, self.respond_to, [self.seed, self._digest])

    def learn(
        self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]
    ) -> BayesianLearner:
        """The learner after a hand in `seat`, given its last state, its own cards and any shown."""
        seen = evidence(self._form, state, seat, shown)
        totals = tuple((1 - self.forget) * own for own in self._so_far)
        digest = zlib.crc32(f"{self._digest}{state.history}{sorted(shown.items())}".encode())
        if seen.sequences:
            totals = self.prior._added(totals, seen)
        return replace(self, _digest=digest, _totals=totals)


@dataclass(frozen=True, eq=False)
class FrequencyLearner(_Responder):
    """Counts how often the opponent takes each action with each card, and believes the counts.

    :param start: how it assumes that the opponent plays, until it has counts; uniform by default.
    :param strength: how many sightings of each decision that assumption is worth.
    :param count_unseen: whether an action with unseen cards counts, spread evenly over the cards
        that were possible. Otherwise only showdowns count, and it never sees a fold.
    :param forget: the share of its counts that fades with each hand.
    """

    game: Game
    start: Policy | None = None
    _: KW_ONLY
    strength: float = 1.0
    count_unseen: bool = True
    forget: float = 0.0
    _counts: Totals = field(default=(), repr=False)
    _assumed: Totals = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if self._counts:
            return
        number("strength", self.strength, 1e-6)
        number("forget", self.forget, 0, 1)
        flag("count_unseen", self.count_unseen)
        form = self._form
        if self.start is None:
            assumed = tuple(player.uniform for player in form.players)
        else:
            check_model(self.start)
            assumed = tuple(behaviour_of(self.start, form, seat) for seat in (0, 1))
        object.__setattr__(self, "_assumed", assumed)
        object.__setattr__(self, "_counts", tuple(np.zeros(p.size) for p in form.players))

    @property
    def name(self) -> str:
        """What tables call it."""
        return "frequency"

    @property
    def _form(self) -> SequenceForm:
        return exact_form(checked_game(self.game))

    def _believed(self, seat: int) -> Weights:
        player = self._form.players[seat]
        return player.plan(
            player.behaviour(self._counts[seat] + self.strength * self._assumed[seat])
        )

    def learn(
        self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]
    ) -> FrequencyLearner:
        """The learner after a hand in `seat`, given its last state, its own cards and any shown."""
        seen = evidence(self._form, state, seat, shown)
        counts = tuple((1 - self.forget) * own for own in self._counts)
        if seen.shown or self.count_unseen:
            counts = seen.counted(counts, seen.chances)
        return replace(self, _counts=counts)
