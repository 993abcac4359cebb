"""A deck. A card is an integer: its rank times the number of suits, plus its suit."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import PokerError, whole
from pokerlib.wording import shown

Cards: TypeAlias = NDArray[np.int32]
Weights: TypeAlias = NDArray[np.float64]

MOST_CARDS = 1000


@dataclass(frozen=True)
class Deck:
    """Every rank in every suit, lowest rank first."""

    ranks: tuple[str, ...]
    suits: tuple[str, ...] = ("",)

    @classmethod
    def numbered(cls, cards: int) -> Deck:
        """One card of each number from 0 to `cards` − 1."""
        return cls(tuple(map(str, range(whole("cards", cards, 2, MOST_CARDS)))))

    def __len__(self) -> int:
        return len(self.ranks) * len(self.suits)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)}: {self.text([0])} to {self.text([len(self) - 1])}>"

    def text(self, cards: Iterable[int]) -> str:
        """Cards as they are written."""
        suits = len(self.suits)
        names = (self.ranks[c // suits] + self.suits[c % suits] for c in self._checked(cards))
        return ("" if suits > 1 else " ").join(names)

    def _checked(self, cards: int | Iterable[int]) -> list[int]:
        listed = list(cards) if isinstance(cards, Iterable) else [cards]
        size = len(self)
        if all(type(card) is int and 0 <= card < size for card in listed):
            return listed
        if any(isinstance(card, str) for card in listed):
            hint = ": pl.cards.read_cards reads text" if size == 52 else ""
            raise PokerError(f"cards here are numbers, not {shown(cards)}{hint}")
        return [whole("a card", card, 0, size - 1) for card in listed]
