"""Two players who simulate the rest of the hand: in the styles of Poki and of AKI-RealBot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pokerlib._errors import number, whole
from pokerlib._runs import checked_seed
from pokerlib.cards import Cards
from pokerlib.cards.standard import Written
from pokerlib.games import CALL, FOLD, Action, Decision, State
from pokerlib.games.policy import pure
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.habits import OpponentModeller
from pokerlib.players.notes import ENOUGH_DECISIONS, Notes
from pokerlib.players.protocols import StandIn
from pokerlib.players.reading import checked_hand, opponents
from pokerlib.players.rules.poki import Poki
from pokerlib.players.simulation.rollout import Rollout
from pokerlib.players.situation import big_blind

FOLDS_TOO_MUCH, CALLS_TOO_OFTEN = 0.6, 0.7  # of the bets that they face after the flop
WEAKEST_LOSS_RATE = 0.5  # big blinds a hand
PRIOR_HANDS = 50  # imagined at level, to shrink an opponent's loss rate


@dataclass(frozen=True, kw_only=True)
class Simulator(OpponentModeller):
    """Takes the action that wins the most in its trials. Each holding has trials of its own."""

    trials: int = 200
    seed: int = 0
    _searches: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "trials", whole("trials", self.trials, 2, 20_000))
        object.__setattr__(self, "seed", checked_seed(self.seed))

    @property
    def _formula(self) -> Poki:
        return Poki(size=self.size, _notes=self._notes)

    @property
    def stand_in(self) -> StandIn:
        """For a review of a hand: `Poki`, with the same notes."""
        return StandIn(self._formula)

    def values(self, state: State, hand: Written) -> dict[Action, float]:
        """The chips that it expects each action to win from here on, with these cards."""
        cards = checked_hand(state, hand)
        own, others = state.actor, opponents(state)
        tables = {seat: self._weight_table(state, own, seat).weights for seat in others}
        notes = {seat: self._notes.on(state, own, seat) for seat in others}
        found = Rollout(
            state, cards, tables, notes, self.trials, self.size, self._searches, self.seed
        ).values()
        if FOLD in found:
            found[FOLD] = self._fold_value(state)
        return found

    def _fold_value(self, state: State) -> float:
        return 0.0

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        passive = (FOLD, CALL) if state.to_call else (CALL,)
        actions = tuple(dict.fromkeys([*passive, state.sized(self.size)]))
        choices = np.zeros(len(holdings), dtype=np.intp)
        for place, cards in enumerate(holdings.tolist()):
            if set(cards).isdisjoint(state.board):
                values = self.values(state, cards)
                choices[place] = np.argmax([values[action] for action in actions])
        return actions, pure(choices, len(actions))


@dataclass(frozen=True, kw_only=True)
class PokiSim(Simulator):
    """`Poki` before the flop. After it, plays out a call and a raise, and rules for the rest.

    :param size: without a fixed limit, its bet or raise in pots.
    :param trials: deals played out for a decision.
    :param seed: with the cards and the chips paid, it fixes those deals.
    """

    name = "poki-sim"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        return super().__call__(state, holdings) if state.board else self._formula(state, holdings)


@dataclass(frozen=True, kw_only=True)
class AKI(Simulator):
    """Simulates on every street, tries all its own later actions, and folds less to weak players.

    :param size: without a fixed limit, its bet or raise in pots.
    :param trials: deals played out for a decision.
    :param seed: with the cards and the chips paid, it fixes those deals.
    :param discount: the big blinds taken off the value of a fold, against the weakest opponents.
        Half of that is for folding too much or calling too often, and half for losing to it.
    """

    name = "aki"
    discount: float = 0.5
    _searches: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "discount", number("discount", self.discount, 0, 100))

    def _fold_value(self, state: State) -> float:
        own = state.actor
        weakness = [_weakness(self._notes.on(state, own, seat)) for seat in opponents(state)]
        return 0.0 - self.discount * big_blind(state) * sum(weakness) / len(weakness)


def _weakness(notes: Notes) -> float:
    """From 0 to 1."""
    folds, calls, _ = notes.postflop
    faced = sum(notes.postflop)
    leaks = folds > FOLDS_TOO_MUCH * faced or calls > CALLS_TOO_OFTEN * faced
    losing = notes.won / (notes.hands + PRIOR_HANDS) / WEAKEST_LOSS_RATE
    leaking = 1 if leaks and faced >= ENOUGH_DECISIONS else 0
    return (leaking + min(max(losing, 0), 1)) / 2
