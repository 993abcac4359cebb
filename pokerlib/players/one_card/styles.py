"""Burns's threshold players, who look only at their own highest card."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from pokerlib._errors import PokerError, number, whole
from pokerlib.cards import Cards
from pokerlib.cards.deck import MOST_CARDS
from pokerlib.games import CALL, FOLD, Decision, State
from pokerlib.games.pared_down_poker import high_card
from pokerlib.players.situation import raises

#: The names of the four novice styles.
NOVICES = ("Mouse", "Lion", "Elephant", "Jackal")
#: The names of the four extreme styles.
EXTREMES = ("Folder", "Bettor", "Raiser", "Cheater")


def _raised(state: State) -> bool:
    """Whether this round's bet has been raised, if only by a short all-in."""
    blind_is_a_bet = state.street == 0 and state.game.blinds[1] > 0
    return raises(state) >= (1 if blind_is_a_bet else 2)


@dataclass(frozen=True)
class Style:
    """Makes or calls a bet with card `x` or better, and a raise with `y` or better.

    A card below `x` never plays, so a `y` below `x` acts as `x`. Where a check is allowed, the
    player checks instead of folding.

    :param size: the bet or raise as a share of the pot, where the game gives a choice; 0 is the
        least allowed.
    :param bluff: how often a card below `x` bets or raises anyway. A bluff folds to a raise.
    """

    x: int
    y: int
    size: float = field(default=0.0, kw_only=True)
    bluff: float = field(default=0.0, kw_only=True)
    name: str = field(default="", kw_only=True, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "x", whole("threshold X", self.x, 0, MOST_CARDS))
        object.__setattr__(self, "y", whole("threshold Y", self.y, 0, MOST_CARDS))
        object.__setattr__(self, "name", self.name or f"({self.x}, {self.y})")
        number("bluff", self.bluff, 0, 1)
        if self.size != np.inf:
            number("size", self.size, 0)

    def __call__(self, state: State, holdings: Cards) -> Decision:
        card = high_card(state.game.deck, holdings, state.board)
        low, high = card >= self.x, card >= max(self.x, self.y)
        opening, raised = not state.to_call, _raised(state)
        plays = high if raised else low
        raise_ = state.sized(self.size)
        bluffs = 0.0 if raised else self.bluff * ~low
        bets = (low if opening else high) + bluffs
        if raise_ == CALL:
            bets = np.zeros(len(card))
        if opening:
            passive = CALL if state.allows(CALL) else FOLD
            return (passive, raise_), np.stack([1 - bets, bets], axis=1)
        calls = plays * (1 - bets)
        table = np.stack([1 - calls - bets, calls, bets], axis=1)
        return ((FOLD, CALL), table[:, :2]) if raise_ == CALL else ((FOLD, CALL, raise_), table)


@dataclass(frozen=True)
class Cheater:
    """Sees the other card and plays only when ahead: the one player that is not a policy."""

    name: str = field(default="Cheater", init=False)

    def seeing(self, card: int) -> Style:
        """How it plays against this card."""
        return Style(card + 1, card + 1, name=self.name)

    def __call__(self, state: State, holdings: Cards) -> Decision:
        raise PokerError("the Cheater needs the other card, so it can play only in a face-off")
