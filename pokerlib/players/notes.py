"""What a bot remembers of its opponents from hand to hand."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Generic, Self, TypeVar

import numpy as np

from pokerlib.beliefs import Range
from pokerlib.cards import DECK
from pokerlib.cards.showdown import on_board
from pokerlib.games import Action, State
from pokerlib.players.reading import turns
from pokerlib.players.situation import big_blind, entry, is_costly_call, is_raised, is_short
from pokerlib.strength import income_rates, initial_weights, median_and_spread

KINDS = ("fold", "call", "raise")
PRIOR = 3  # imagined decisions of each kind, before any is seen
ENOUGH_SHOWN, MOST_SHOWN = 10, 100
ENOUGH_DECISIONS = 20

Counts = tuple[int, int, int]  # folds, calls and raises
Known = TypeVar("Known")


def _plus(counts: Counts, kind: str) -> Counts:
    folds, calls, raises = counts
    return folds + (kind == "fold"), calls + (kind == "call"), raises + (kind == "raise")


def _smoothed(count: int, total: int, kinds: int = 1) -> float:
    """The frequency of so many of the three kinds of action, starting from an even guess."""
    return (count + PRIOR * kinds) / (total + 3 * PRIOR)


@dataclass(frozen=True)
class Notes:
    """One opponent's folds, calls and raises, and the hands shown after a call or a raise."""

    preflop: Counts = (0, 0, 0)  # facing a bet
    postflop: Counts = (0, 0, 0)  # facing a bet
    unopened: Counts = (0, 0, 0)  # free to check, on any street
    # Three kinds of spot within `preflop`: unraised, with a deep or a short stack; a costly call.
    deep: Counts = (0, 0, 0)
    short: Counts = (0, 0, 0)
    costly: Counts = (0, 0, 0)
    called: tuple[str, ...] = ()
    raised: tuple[str, ...] = ()
    hands: int = 0
    entered: int = 0  # hands in which they chose to put chips in before the flop
    won: float = 0.0  # big blinds that we have won from them

    def after(
        self, moves: list[tuple[State, Action]], shown: tuple[int, ...] | None, won: float
    ) -> Notes:
        """The notes once they have made these moves in one more hand."""
        preflop, postflop, unopened = self.preflop, self.postflop, self.unopened
        deep, short, costly = self.deep, self.short, self.costly
        for before, (kind, _) in moves:
            if not before.to_call:
                unopened = _plus(unopened, kind)
            elif before.street:
                postflop = _plus(postflop, kind)
            else:
                preflop = _plus(preflop, kind)
                if is_raised(before):
                    if is_costly_call(before):
                        costly = _plus(costly, kind)
                elif is_short(before):
                    short = _plus(short, kind)
                else:
                    deep = _plus(deep, kind)
        called, raised, entered_by = self.called, self.raised, entry(moves)
        if shown and entered_by == "call":
            called = (*called, DECK.text(shown))[-MOST_SHOWN:]
        if shown and entered_by == "raise":
            raised = (*raised, DECK.text(shown))[-MOST_SHOWN:]
        totals = self.hands + 1, self.entered + (entered_by is not None), self.won + won
        return Notes(preflop, postflop, unopened, deep, short, costly, called, raised, *totals)

    @property
    def entry_frequency(self) -> float:
        """The share of hands dealt that they entered. Unlike a tracker's VPIP, it counts walks."""
        return _smoothed(self.entered, self.hands)

    @property
    def fold_to_bet(self) -> float:
        """How often they fold to a bet after the flop."""
        return _smoothed(self.postflop[0], sum(self.postflop))

    @property
    def raise_frequency(self) -> float:
        """The share of all their actions, checks and folds included, that are bets or raises."""
        spots = self.preflop, self.postflop, self.unopened
        return _smoothed(sum(raises for _, _, raises in spots), sum(map(sum, spots)))

    def frequency(self, state: State, kind: str) -> float:
        """How often the opponent does at least this much, in a spot of this sort."""
        if not state.to_call:
            return _smoothed(self.unopened[2], sum(self.unopened))
        counts = self.postflop if state.street else self.preflop
        at_least = counts[KINDS.index(kind) :]
        return _smoothed(sum(at_least), sum(counts), len(at_least))

    def opening_weights(self, state: State, kind: str) -> Range:
        """The range for a call or a raise before the flop, by the median and spread of such hands.

        Until enough have been shown, they are taken to be the best hands, as many as the opponent's
        frequency allows.
        """
        if kind in self._shown:
            return initial_weights(*self._shown[kind])
        rates = np.sort(income_rates())
        played = rates[-max(round(self.frequency(state, kind) * len(rates)), 2) :]
        return initial_weights(float(np.median(played)), float(played.std()))

    @cached_property
    def _shown(self) -> dict[str, tuple[float, float]]:
        hands = {"call": self.called, "raise": self.raised}
        return {
            k: median_and_spread(seen) for k, seen in hands.items() if len(seen) >= ENOUGH_SHOWN
        }

    @property
    def style(self) -> str | None:
        """Burns's style: tight if it folds to 40% of bets, aggressive if 30% of the rest raise."""
        folds, calls, raises = (sum(pair) for pair in zip(self.preflop, self.postflop, strict=True))
        if folds + calls + raises < ENOUGH_DECISIONS:
            return None
        tight = folds >= 0.4 * (folds + calls + raises)
        aggressive = raises + self.unopened[2] >= 0.3 * (calls + raises + sum(self.unopened))
        if tight:
            return "Lion" if aggressive else "Mouse"
        return "Jackal" if aggressive else "Elephant"


BLANK = Notes()


@dataclass(frozen=True)
class ByPlace(Generic[Known]):
    """What is known of each opponent, by how many seats to our left they sit."""

    by_place: tuple[Known, ...] = ()
    #: The same without those whom the last hand left broke, for when the table has shrunk.
    survivors: tuple[Known, ...] = ()
    _: KW_ONLY
    #: What is known of a stranger.
    blank: Known

    def on(self, state: State, own: int, seat: int) -> Known:
        """What we know, sitting in `own`, of the player in `seat`."""
        seats = len(state.stacks)
        known = self.by_place if len(self.by_place) == seats - 1 else self.survivors
        return known[(seat - own) % seats - 1] if len(known) == seats - 1 else self.blank

    def updated(
        self, state: State, own: int, net: Sequence[int], after: Callable[[int, Known], Known]
    ) -> Self:
        """The same after a hand with these results, in which `after` updates each seat."""
        by_place, survivors = [], []
        for seat in (*range(own + 1, len(state.stacks)), *range(own)):
            by_place.append(after(seat, self.on(state, own, seat)))
            if state.stacks[seat] + state.paid[seat] + net[seat]:
                survivors.append(by_place[-1])
        return replace(self, by_place=tuple(by_place), survivors=tuple(survivors))


@dataclass(frozen=True)
class TableNotes(ByPlace[Notes]):
    """Notes on each opponent."""

    _: KW_ONLY
    blank: Notes = BLANK

    def after(self, state: State, own: int, shown: Mapping[int, tuple[int, ...]]) -> TableNotes:
        """The notes after a hand, given its last state and the cards shown down."""
        moves, net = turns(state), results(state, shown)
        # Each loser pays the winners in proportion to what they won.
        scale = (sum(chips for chips in net if chips > 0) or 1) * big_blind(state)

        def after(seat: int, notes: Notes) -> Notes:
            won = net[own] * abs(net[seat]) / scale if net[own] * net[seat] < 0 else 0.0
            return notes.after(moves[seat], shown.get(seat), won)

        return self.updated(state, own, net, after)


def results(state: State, shown: Mapping[int, tuple[int, ...]]) -> tuple[int, ...]:
    """Each seat's net chips in a finished hand. A hand that was not shown loses."""
    strengths = [0] * len(state.stacks)
    live = state.live
    for seat in live:
        if len(live) > 1 and seat in shown:
            (strengths[seat],) = on_board(state.board, [shown[seat]])
    return state.payoffs(strengths)
