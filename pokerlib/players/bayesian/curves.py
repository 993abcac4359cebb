"""Jain and Mishra's three betting curves."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError, number, one_of
from pokerlib.beliefs.ranges import checked_numbers
from pokerlib.cards import Weights
from pokerlib.players._odds import break_even
from pokerlib.players.one_card.styles import NOVICES


def _within(name: str, values: ArrayLike, low: float, high: float) -> Weights:
    """Numbers within the bounds, rounding aside. NaN, for a holding that cannot be dealt, stays."""
    found = checked_numbers(name, values)
    outside = (found < low - 1e-6) | (found > high + 1e-6)
    if outside.any():
        raise PokerError(f"{name} must be from {low} to {high}, not {found[outside][0]}")
    return found


@dataclass(frozen=True)
class BettingCurves:
    """The chances of folding, calling and raising, by d: a hand's EHS less the pot odds.

    The paper gives no constants, so these come from the meaning of each. The fold curve is at a
    half where a call breaks even (`f2` = 0). The raise curve is at a half where an unopened pot
    is an even chance (`f1` = 0.5). The call curve peaks midway (`fc` = −0.25). With `a` = 20, a
    curve climbs from 12% to 88% across 0.2 of d.
    """

    a: float = 20.0
    f1: float = 0.5
    f2: float = 0.0
    fc: float = -0.25

    def __post_init__(self) -> None:
        number("a", self.a, 0, 200)
        for name in "f1", "f2", "fc":
            number(name, getattr(self, name), -1, 1)

    @classmethod
    def against(cls, style: str) -> BettingCurves:
        """The constants for an opponent of one of Burns's four styles.

        Bet 0.05 sooner against the tight, who fold more, and 0.05 later against the loose. Fold
        0.05 later against the aggressive, whose bets mean less, and as much sooner otherwise.
        """
        style = one_of("style", style, NOVICES)
        f1 = 0.45 if style in ("Mouse", "Lion") else 0.55
        f2 = 0.05 if style in ("Lion", "Jackal") else -0.05
        return cls(f1=f1, f2=f2, fc=round((f2 - f1) / 2, 2))

    def heights(self, d: ArrayLike) -> Weights:
        """The curves as the paper prints them, `[…, (fold, call, raise)]`. They do not sum to 1."""
        d = _within("d", d, -1, 1)
        fold = 1 / (1 + np.exp(self.a * (d + self.f2)))
        bet = 1 / (1 + np.exp(-self.a * (d - self.f1)))
        return np.stack([fold, np.exp(-20 * (d + self.fc) ** 2), bet], axis=-1)

    def probabilities(self, ehs: ArrayLike, cost: float, pot: float) -> Weights:
        """The curves scaled to sum to 1. When checking is free, what would fold checks.

        >>> BettingCurves().probabilities(0.5, cost=5, pot=15).round(2).tolist()
        [0.01, 0.99, 0.01]
        """
        heights = self.heights(_within("ehs", ehs, 0, 1) - break_even(cost, pot))
        if not cost:
            heights[..., 1] += heights[..., 0]
            heights[..., 0] = 0
        return heights / heights.sum(axis=-1, keepdims=True)
