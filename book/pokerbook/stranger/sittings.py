"""A learner against one opponent, a hand at a time, beside the truth about that opponent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from pokerlib.arena.aivat import Aivat
from pokerlib.arena.dealing import Deal, learned, stream
from pokerlib.cards import HOLDINGS
from pokerlib.games import FOLD, Action, Policy, State, decide, holdem
from pokerlib.players.adaptive.buckets import buckets
from pokerlib.players.adaptive.reads import HABITS, Habit, is_chance
from pokerlib.players.reading import moves_of

GAME = holdem()
#: A bet of this many pots is "about the pot". It lies midway between two of the model's sizes.
ABOUT_THE_POT = 0.91


class Played(NamedTuple):
    """One hand of a sitting."""

    bot: Any  # once it has learned from the hand
    opponent: Policy  # as they played it
    state: State
    seat: int  # the opponent's
    #: The bot's big blinds, by AIVAT with the opponent known. The bot itself is told nothing.
    won: float


def sitting(bot: Policy, opponent: Policy, seed: object) -> Iterator[Played]:
    """Hands without end, with the seats alternating. The cards depend on the seed alone."""
    scorer = Aivat((bot, opponent), (False, True), GAME)
    for number in count():
        rng, seat = stream(seed, "stranger", number), number % 2
        deal = Deal.shuffled(GAME, 2, rng)
        players, order = ((bot, opponent), (0, 1)) if seat else ((opponent, bot), (1, 0))
        state, chips = scorer.play(players, order, deal, rng, stream(seed, "luck", number))
        bot = learned(bot, state, 1 - seat, deal)
        yield Played(bot, opponent, state, seat, (chips if seat else -chips) / GAME.blinds[1])
        opponent = learned(opponent, state, seat, deal)


class Truth:
    """An opponent's true rates, over the spots so far, from their policy and their exact range."""

    def __init__(self) -> None:
        self._totals = np.zeros((len(HABITS), 2))  # by habit: times shown, and chances to show it

    def see(self, hand: Played) -> None:
        """Count the spots of one more hand."""
        weights = np.ones(len(HOLDINGS))
        for state, action in moves_of(hand.state, hand.seat):
            weights = weights * HOLDINGS.without(state.board)
            weights /= weights.sum()
            actions, table = decide(hand.opponent, state)
            for totals, habit in zip(self._totals, HABITS, strict=True):
                if is_chance(habit, state):
                    counted = weights * habit.holdings[buckets(state.board)]
                    totals += counted @ table @ _showing(habit, state, actions), counted.sum()
            weights = weights * table[:, actions.index(action)]

    def rates(self) -> dict[str, float]:
        """The rate of each habit that has had a chance, by its words."""
        pairs = zip(HABITS, self._totals.tolist(), strict=True)
        return {habit.words: shown / chances for habit, (shown, chances) in pairs if chances}


def _showing(habit: Habit, state: State, actions: Sequence[Action]) -> list[bool]:
    if habit.size is None:
        return [action == FOLD for action in actions]
    least = state.sized(ABOUT_THE_POT if habit.size else 0.0)
    return [action.to >= least.to for action in actions]
