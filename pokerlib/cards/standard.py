"""The 52-card deck, how its cards are written, and its 1,326 two-card holdings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import PokerError, one_of, whole
from pokerlib.cards._holdings import Holdings
from pokerlib.cards.deck import Cards, Deck
from pokerlib.wording import shown

RANKS, SUITS = "23456789TJQKA", "cdhs"

#: The standard deck: 0 is the two of clubs, and 51 the ace of spades.
DECK = Deck(tuple(RANKS), tuple(SUITS))
#: The 1,326 holdings of hold'em, in the order of every range's weights.
HOLDINGS = Holdings(DECK, (2,))

Written: TypeAlias = str | Iterable[int | str]

_TYPOGRAPHY = str.maketrans("♣♦♥♠♧♢♡♤‐‒–—―−", "cdhscdhs------", "\ufe0e\ufe0f\ufeff\u200b\u2060")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])", re.IGNORECASE)


def plain(text: str) -> str:
    """Text as typed on any keyboard, with suit symbols as letters and dashes as hyphens."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def read_cards(cards: Written) -> tuple[int, ...]:
    """Different cards from text such as "AhKh", "ah, kh" or "10♠ 9♠", or from a list.

    >>> DECK.text(read_cards("10♠ ah"))
    'TsAh'
    """
    scalar = isinstance(cards, np.ndarray) and not cards.ndim
    if scalar or isinstance(cards, bytes | bytearray) or not isinstance(cards, Iterable):
        raise PokerError(f"cards are written like 'AhKh', not {shown(cards)}")
    found: list[int] = []
    for part in [cards] if isinstance(cards, str) else cards:
        named = _in_text(part) if isinstance(part, str) else [whole("a card", part, 0, 51)]
        for card in named:
            if card in found:
                raise PokerError(f"{DECK.text([card])} is there twice, and a deck has one")
            found.append(card)
    return tuple(found)


def _in_text(text: str) -> Iterable[int]:
    for word in re.findall(r"[^\s,;/|\[\]]+", plain(text)):
        if _CARD.sub("", word):
            raise PokerError(
                f"cannot read {shown(word)} as cards: a card is a rank (2–9, T, J, Q, K, A) "
                "and a suit (c, d, h, s), as in 'Ah'"
            )
        for rank, suit in _CARD.findall(word):
            yield RANKS.index(rank.upper().replace("10", "T")) * 4 + SUITS.index(suit.lower())


def read_apart(**groups: Written) -> list[tuple[int, ...]]:
    """Several named groups of cards, which may share none."""
    owners: dict[int, str] = {}
    read = [read_cards(cards) for cards in groups.values()]
    for name, cards in zip(groups, read, strict=True):
        for card in cards:
            if owners.setdefault(card, name) != name:
                raise PokerError(f"{DECK.text([card])} is in both '{owners[card]}' and '{name}'")
    return read


def holding_index(first: int, second: int) -> int:
    """The place of two different cards among the holdings."""
    low, high = (first, second) if first < second else (second, first)
    return low * (101 - low) // 2 + high - 1


def holding_rows(cards: Cards) -> NDArray[np.intp]:
    """`holding_index` for each row."""
    return HOLDING_OF[cards[:, 0], cards[:, 1]]


def _class_name(row: int, column: int) -> str:
    high, low = RANKS[12 - min(row, column)], RANKS[12 - max(row, column)]
    if row == column:
        return high + low
    return high + low + ("s" if row < column else "o")


#: The 169 classes in the order of the 13×13 grid, row by row: suited hands above the diagonal.
CLASSES = tuple(_class_name(row, column) for row in range(13) for column in range(13))

LOW, HIGH = (column.astype(np.intp) for column in np.triu_indices(52, 1))
#: The class of each holding, as a place in `CLASSES`.
CLASS_OF = np.where(
    LOW % 4 == HIGH % 4,
    (12 - HIGH // 4) * 13 + 12 - LOW // 4,
    (12 - LOW // 4) * 13 + 12 - HIGH // 4,
)
CLASS_OF.flags.writeable = False
#: `[card, card]`: the place of their holding.
HOLDING_OF = np.zeros((52, 52), dtype=np.intp)
HOLDING_OF[LOW, HIGH] = HOLDING_OF[HIGH, LOW] = np.arange(len(LOW))
CLASS_SIZES = np.bincount(CLASS_OF)
#: The first holding of each class, which stands for the rest wherever suits cannot matter.
ONE_OF_CLASS = np.unique(CLASS_OF, return_index=True)[1]
HAS_CARD = (np.arange(52)[:, None] == LOW) | (np.arange(52)[:, None] == HIGH)


def class_index(name: str) -> int:
    """The place in `CLASSES` of a class such as "AKs", in any case."""
    return CLASSES.index(one_of("the hand", name, CLASSES))
