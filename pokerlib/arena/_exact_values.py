"""AIVAT's values in a small game: what each pair of holdings wins if two policies play on."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from pokerlib.arena._showdowns import outcomes, whole_holdings
from pokerlib.cards import Weights
from pokerlib.games import Policy, State, decide

MOST_STATES = 5000
MOST_CELLS = 1_000_000  # a cell is a pair of holdings in a state
MOST_ACTIONS = 100


class _TooLargeError(Exception):
    pass


class ExactValues:
    """Seat 0's value `[their holding, seat 1's]` in each state; 0 where cards collide.

    It holds every state of a fixed-limit game, and otherwise those that the policies can reach.
    It is empty if they are too many.
    """

    def __init__(self, policies: Sequence[Policy], start: State) -> None:
        self._holdings = whole_holdings(start.game)
        self._room = min(MOST_STATES, MOST_CELLS // len(self._holdings) ** 2)
        self._tables: dict[object, Weights] = {}
        try:
            self._fill(policies, start)
        except _TooLargeError:
            self._tables.clear()

    def __contains__(self, state: State) -> bool:
        return bool(self._tables) and _key(state) in self._tables

    def __getitem__(self, state: State) -> Weights:
        return self._tables[_key(state)]

    def _fill(self, policies: Sequence[Policy], state: State) -> Weights:
        self._room -= 1
        if self._room < 0 or len(state.history) > MOST_ACTIONS:
            raise _TooLargeError
        if state.over:
            table = self._at_the_end(state)
        elif state.cards_due:
            table = self._before_a_deal(policies, state)
        else:
            table = self._before_an_action(policies, state)
        self._tables[_key(state)] = table
        return table

    def _at_the_end(self, state: State) -> Weights:
        if len(state.live) == 2:
            return min(state.paid) * outcomes(state.game, state.board).astype(np.float64)
        possible = self._holdings.without(state.board)
        return state.payoffs()[0] * self._holdings._compatible * np.outer(possible, possible)

    def _before_a_deal(self, policies: Sequence[Policy], state: State) -> Weights:
        unseen = [card for card in range(len(state.game.deck)) if card not in state.board]
        due, private = state.game.streets[state.street].board, 2 * sum(self._holdings.deals)
        total = np.zeros((len(self._holdings), len(self._holdings)))
        for cards in combinations(unseen, due):
            total += self._fill(policies, state.deal(cards))
        return total / math.comb(len(unseen) - private, due)

    def _before_an_action(self, policies: Sequence[Policy], state: State) -> Weights:
        dealt = state.holdings
        possible = dealt.without(state.board)
        actions, table = decide(policies[state.actor], state, dealt.cards[possible])
        chances = np.zeros((len(dealt), len(actions)))
        chances[possible] = table
        chances = np.repeat(chances, len(self._holdings) // len(dealt), axis=0)
        total = np.zeros((len(self._holdings), len(self._holdings)))
        menu = state.actions if state.game.betting.limit == "fixed" else ()
        for action, column in zip(actions, chances.T, strict=True):
            if column.any() or action in menu:
                after = self._fill(policies, state.after(action))
                total += after * (column if state.actor else column[:, None])
        for action in menu:
            if action not in actions:  # a learner, or a player who is not known, may yet take it
                self._fill(policies, state.after(action))
        return total


def _key(state: State) -> object:
    """The actions and the public cards, whatever their order within a street."""
    ends = (board for _, board in state.game._dealt)
    return state.history, tuple(frozenset(state.board[start:end]) for start, end in pairwise(ends))
