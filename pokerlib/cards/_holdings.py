"""Every set of private cards that a player could have, in a fixed order."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import PokerError
from pokerlib.cards.deck import Cards, Deck, Weights
from pokerlib.wording import shown

MOST_HOLDINGS = 2000  # exact values keep a table of every pair of holdings


@dataclass(frozen=True)
class Holdings:
    """The holdings after private deals of the given sizes.

    Order within a deal is ignored. Order between deals is kept, since a player remembers it.

    >>> len(Holdings(Deck.numbered(11), (1,))), len(Holdings(Deck.numbered(11), (1, 1)))
    (11, 110)
    """

    deck: Deck
    deals: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self) > MOST_HOLDINGS:
            raise PokerError(
                f"a deck of {len(self.deck):,} cards gives {len(self):,} holdings, and the limit "
                f"is {MOST_HOLDINGS:,}: use a smaller deck or fewer private cards"
            )

    def __len__(self) -> int:
        left, count = len(self.deck), 1
        for size in self.deals:
            count *= math.comb(max(left, 0), size)
            left -= size
        return count

    @property
    def cards(self) -> Cards:
        """The cards of each holding: one row a holding."""
        return _cards(len(self.deck), self.deals)

    @property
    def labels(self) -> list[str]:
        """Each holding as it is written."""
        return [self.deck.text(self._written(row)) for row in self.cards.tolist()]

    def _written(self, row: list[int]) -> list[int]:
        return row[::-1] if len(self.deals) == 1 else row

    def index(self, cards: int | Iterable[int]) -> int:
        """The place of one holding."""
        row = self.deck._checked(cards)
        if len(row) != sum(self.deals) or len(set(row)) < len(row):
            count = sum(self.deals)
            raise PokerError(f"a holding is {count} different card(s), not {shown(cards)}")
        return int(self._rows(np.array([row], dtype=np.int32))[0])

    def _rows(self, cards: Cards) -> NDArray[np.intp]:
        """The place of each row of cards."""
        if self.deals == (1,):
            return cards[:, 0].astype(np.intp)
        every, parts, start = self.cards, [], 0
        for size in self.deals:
            parts.append(np.sort(cards[:, start : start + size], axis=1))
            start += size
        digits = len(self.deck) ** np.arange(start, dtype=np.int64)[::-1]
        return np.searchsorted(every @ digits, np.hstack(parts) @ digits)

    def without(self, cards: int | Iterable[int]) -> NDArray[np.bool_]:
        """Which holdings have none of these cards."""
        unseen = np.ones(len(self.deck), dtype=np.bool_)
        unseen[self.deck._checked(cards)] = False
        return np.logical_and.reduce([unseen[column] for column in self.cards.T])

    @property
    def _compatible(self) -> Weights:
        """1 where two holdings share no card, else 0."""
        return _compatible(len(self.deck), self.deals)


@lru_cache(maxsize=64)
def _cards(deck_size: int, deals: tuple[int, ...]) -> Cards:
    rows: list[tuple[int, ...]] = [()]
    for size in deals:
        rows = [
            row + dealt
            for row in rows
            for dealt in combinations([c for c in range(deck_size) if c not in row], size)
        ]
    cards = np.array(rows, dtype=np.int32)
    cards.flags.writeable = False
    return cards


@lru_cache(maxsize=4)
def _compatible(deck_size: int, deals: tuple[int, ...]) -> Weights:
    cards = _cards(deck_size, deals)
    apart = np.ones((len(cards), len(cards)), dtype=np.bool_)
    for mine in cards.T:
        for theirs in cards.T:
            apart &= mine[:, None] != theirs
    table = apart.astype(np.float64)
    table.flags.writeable = False
    return table
