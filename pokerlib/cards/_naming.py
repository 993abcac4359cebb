"""Names a hand, and finds the five cards that make it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib._errors import PokerError
from pokerlib.cards.evaluator import evaluate
from pokerlib.cards.standard import DECK, Written, read_cards
from pokerlib.cards.tables import CATEGORIES, five_card_hands
from pokerlib.wording import shown

_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_NAMES = (
    "{first} high",
    "pair of {firsts}",
    "two pair, {firsts} and {fourths}",
    "three {firsts}",
    "{first}-high straight",
    "{first}-high flush",
    "full house, {firsts} full of {fourths}",
    "four {firsts}",
    "{first}-high straight flush",
)


@dataclass(frozen=True, order=True)
class BestHand:
    """The best five cards of a hand, in the order that they count. Hands compare by `value`."""

    value: int
    name: str = field(compare=False)
    category: str = field(compare=False)
    cards: tuple[int, ...] = field(compare=False)

    def __repr__(self) -> str:
        return f"{self.name} ({' '.join(DECK.text([card]) for card in self.cards)})"


def best_hand(cards: Written) -> BestHand:
    """The best five of five to seven cards, with their name.

    >>> best_hand("Ah2c 3d4s5h9cJd")
    five-high straight (5h 4s 3d 2c Ah)
    """
    read = read_cards(cards)
    value = int(evaluate(read))
    fives = list(combinations(read, 5))
    kind, ranks = five_card_hands()[value - 1]
    five = sorted(fives[evaluate(fives).argmax()], key=lambda card: ranks.index(card // 4))
    first, fourth = _WORDS[ranks[0]], _WORDS[ranks[3]]
    name = _NAMES[kind].format(first=first, firsts=f"{first}s", fourths=f"{fourth}s")
    if value == len(five_card_hands()):
        name = "royal flush"
    return BestHand(value, name.replace("sixs", "sixes"), CATEGORIES[kind], tuple(five))


@cache
def _kinds() -> NDArray[np.int8]:
    return np.array([kind for kind, _ in five_card_hands()], np.int8)


def category(values: ArrayLike) -> NDArray[np.int8]:
    """The category of each value from `evaluate`, as a place in `CATEGORIES`."""
    kinds = _kinds()
    try:
        found = np.asarray(values)
    except ValueError:
        raise PokerError(f"values must make a regular array, not {shown(values)}") from None
    if found.dtype.kind not in "iu" or ((found < 1) | (found > len(kinds))).any():
        raise PokerError(f"a hand's value is an integer from 1 to 7,462, not {shown(values)}")
    return kinds[found - 1]
