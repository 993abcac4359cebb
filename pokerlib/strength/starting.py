"""The 169 starting hands against 1 to 9 opponents."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from pokerlib._data import FOLDER
from pokerlib._display import Drawn
from pokerlib._errors import PokerError
from pokerlib.beliefs.ranges import holdem_weights
from pokerlib.cards import CLASSES, Weights
from pokerlib.cards.standard import CLASS_OF
from pokerlib.wording import shown

STARTING_HANDS = FOLDER / "starting_hands.csv"
OPPONENTS = range(1, 10)


@dataclass(frozen=True, eq=False, repr=False)
class StartingHands(Drawn):
    """Tables `[class, opponents − 1]`, in the order of `CLASSES`. `table["AKs"]` is one row."""

    #: The share of the pot against random hands that all stay to the showdown.
    equity: Weights
    #: Its standard error. The column for one opponent is exact.
    stderr: Weights

    @property
    def income(self) -> Weights:
        """Income rate: what a hand nets for each bet when n opponents call, (n + 1)·equity − 1."""
        return (np.array(OPPONENTS) + 1) * self.equity - 1

    def __getitem__(self, hand: str) -> Weights:
        classes = np.unique(CLASS_OF[holdem_weights(hand) > 0])
        if len(classes) != 1:
            raise PokerError(f"{shown(hand)} is not one class, such as AA, AKs or AKo")
        return self.equity[classes[0]]

    def __iter__(self) -> Iterator[str]:
        return iter(CLASSES)

    def __repr__(self) -> str:
        return "<StartingHands: 169 classes against 1 to 9 opponents>"


@cache
def starting_hands() -> StartingHands:
    """The library's own table of starting hands.

    >>> round(float(starting_hands()["AA"][0]), 3)
    0.852
    """
    table = np.loadtxt(STARTING_HANDS, delimiter=",", skiprows=1, usecols=range(1, 19))
    table.flags.writeable = False
    return StartingHands(table[:, :9], table[:, 9:])
