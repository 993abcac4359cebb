"""AIVAT: scores a heads-up hand with most of its luck taken out, and with no bias.

The scorer sees the public cards and actions, and the cards of a player who is not known. Of a known
player it keeps only the range that their policy implies. A hand's score is the mean result over
those ranges, less its luck: for each deal and each action of a known player, the value after what
happened, less the mean value over all that could have happened. Each such term has a mean of zero,
whatever the values are. Good values only make the score steadier.

The method is that of Burch, Schmid, Moravčík, Morrill and Bowling (2018).
"""

from __future__ import annotations

import random
from collections.abc import Sequence

import numpy as np

from pokerlib._errors import PokerError, flag
from pokerlib.arena._exact_values import ExactValues
from pokerlib.arena._showdowns import Showdowns, showdowns_of
from pokerlib.arena.dealing import Deal, act, check_length, seated
from pokerlib.cards import Weights
from pokerlib.games import Action, Game, Policy, State, decide
from pokerlib.wording import shown

# While betting is to come, an edge at the showdown is worth this many times the chips now at stake.
LATER_BETS = 1.5


def known_players(aivat: object) -> tuple[bool, bool]:
    """Whether the first player is known, and whether the second is."""
    if not isinstance(aivat, str):
        return (flag("aivat", aivat),) * 2
    if aivat not in ("first", "second"):
        raise PokerError(f'aivat must be True, False, "first" or "second", not {shown(aivat)}')
    return aivat == "first", aivat == "second"


class Aivat:
    """The scorer of one match. Its values are fixed when it is made, before any hand is played."""

    def __init__(self, players: Sequence[Policy], known: Sequence[bool], game: Game) -> None:
        if len(players) != 2:
            raise PokerError(f"aivat is for two seats, and this table has {len(players)}")
        if game._posts and any(game._posts.dead):
            raise PokerError("aivat cannot score a game with dead blinds")
        self.known, self.start = tuple(known), seated(game, 2)
        # A player who is not known is never asked: the other's policy stands in for theirs.
        first, second = (players[place if known[place] else 1 - place] for place in (0, 1))
        #: By the place of the player in seat 0. They are empty unless the game is small.
        self.values = (
            ExactValues((first, second), self.start),
            ExactValues((second, first), self.start),
        )

    @property
    def is_exact(self) -> bool:
        """Whether no luck at all is left, so long as neither player changes."""
        return all(self.known) and all(self.start in values for values in self.values)

    def play(
        self,
        players: Sequence[Policy],
        order: Sequence[int],
        deal: Deal,
        rng: random.Random,
        sampler: random.Random,
    ) -> tuple[State, float]:
        """The last state of a hand, and seat 0's score in chips.

        :param players: by seat, as they stand for this hand.
        :param order: the place in the match of each seat's player.
        :param sampler: draws run-outs for the values, and must be independent of the play.
        """
        state, known = self.start, [self.known[place] for place in order]
        scorer = Scorer(self.values[order[0]], showdowns_of(state.game, sampler))
        for seat in 0, 1:
            if not known[seat]:
                scorer.see_holding(state, seat, deal.holes[seat])
        while not _betting_is_over(state):
            if state.seat is None:
                state = scorer.see_board(state, deal.next_street(state))
                continue
            check_length(players, state)
            policy, cards = players[state.seat], deal.holding(state, state.seat)
            choose = scorer.act if known[state.seat] else act
            state = state.after(choose(policy, state, cards, rng))
        score = scorer.value(state) - scorer.luck
        while not state.over:
            state = deal.next_street(state)
        return state, score


class Scorer:
    """The ranges in one hand, and seat 0's luck so far.

    A range is over whole holdings, as if the private cards of later streets were dealt at once.
    """

    def __init__(self, exact: ExactValues, showdowns: Showdowns) -> None:
        self.exact, self.showdowns, self.holdings = exact, showdowns, showdowns.holdings
        self.ranges = [np.ones(len(self.holdings)), np.ones(len(self.holdings))]
        self.luck = 0.0
        # Values are reckoned for this known seat's holdings, which lets the next step reuse them.
        self._seat = 0

    def see_holding(self, start: State, seat: int, cards: tuple[int, ...]) -> None:
        """Look at the cards of the player who is not known."""
        self._seat = 1 - seat
        before = self.value(start)
        self.ranges[seat] = np.zeros(len(self.holdings))
        self.ranges[seat][self.holdings.index(cards)] = 1.0
        self.luck += self.value(start) - before

    def see_board(self, state: State, dealt: State) -> State:
        """Count the luck of some public cards, and give back the state in which they are out."""
        before = self.value(state)
        possible = self.holdings.without(dealt.board)
        self.ranges = [weights * possible for weights in self.ranges]
        if dealt.seat is not None and np.count_nonzero(self.ranges[dealt.seat]) > 1:
            self._seat = dealt.seat
        self.luck += self.value(dealt) - before
        return dealt

    def act(
        self, policy: Policy, state: State, cards: tuple[int, ...], rng: random.Random
    ) -> Action:
        """A known player's action, drawn from the very table that updates their range."""
        seat, dealt = state.actor, state.holdings
        own = self.ranges[seat].reshape(len(dealt), -1)  # [cards so far, cards to come]
        held = np.flatnonzero(own.any(axis=1))
        actions, table = decide(policy, state, dealt.cards[held])
        table = table / table.sum(axis=1, keepdims=True)
        row = table[np.searchsorted(held, dealt.index(cards))]
        chosen = rng.choices(range(len(actions)), row.tolist())[0]
        taken = np.flatnonzero(table.any(axis=0)).tolist()
        if len(taken) == 1:
            return actions[chosen]
        self._seat, deals = seat, self.showdowns.deals(self.ranges[1 - seat])
        mean = 0.0
        for column in taken:
            chances = np.zeros((len(dealt), 1))
            chances[held, 0] = table[:, column]
            reach = (own * chances).ravel()
            total = _dot(reach, self._totals(state.after(actions[column]), deals))
            mean += total / _dot(own.ravel(), deals)
            if column == chosen:
                self.ranges[seat], value = reach / reach.max(), total / _dot(reach, deals)
        self.luck += value - mean
        return actions[chosen]

    def value(self, state: State) -> float:
        """What a state is worth to seat 0, averaged over both ranges."""
        own, deals = self.ranges[self._seat], self.showdowns.deals(self.ranges[1 - self._seat])
        return _dot(own, self._totals(state, deals)) / _dot(own, deals)

    def _totals(self, state: State, deals: Weights) -> Weights:
        """Seat 0's value for each of one seat's holdings, summed over the other seat's range."""
        seat, other = self._seat, self.ranges[1 - self._seat]
        if len(state.live) == 1:
            return state.payoffs()[0] * deals
        if state in self.exact:
            return other @ self.exact[state] if seat else self.exact[state] @ other
        stake = -_stake(state) if seat else _stake(state)
        return stake * self.showdowns.leads(state.board, other)


def _betting_is_over(state: State) -> bool:
    return state.over or (state.seat is None and 0 in state.stacks)


def _stake(state: State) -> float:
    """The chips that the better hand can expect to win. It is exact once the betting is over.

    A deal does not change it, so the value before a deal is the mean of the values after it.
    """
    matched, most = min(state.paid), max(state.paid)
    if _betting_is_over(state):
        return matched
    # A bet counts as called as often as would stop a bluff from gaining.
    called = 2 * matched / (matched + most) if matched else 1.0
    stack = min(paid + behind for paid, behind in zip(state.paid, state.stacks, strict=True))
    return min(LATER_BETS * called * most, stack)


def _dot(first: Weights, second: Weights) -> float:
    return float(first @ second)
