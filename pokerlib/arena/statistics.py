"""Win rates and their intervals."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np

from pokerlib.cards import Weights
from pokerlib.estimates import Z95

Rate: TypeAlias = tuple[str, float, tuple[float, float]]  # a name, bb/100 and its interval


def wilson(wins: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    centre = (wins + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * math.sqrt(wins * (trials - wins) / max(trials, 1) + Z95**2 / 4)
    margin /= trials + Z95**2
    return centre - margin if wins else 0.0, centre + margin if wins < trials else 1.0


def margin_of(runs: Weights) -> Weights:
    """Half the 95% interval of the mean of independent runs, one a row."""
    if len(runs) < 2:
        return np.full(runs.shape[1:], np.inf)
    return _student(len(runs) - 1) * runs.std(axis=0, ddof=1) / np.sqrt(len(runs))


def _student(freedom: int) -> float:
    """What replaces 1.96 when the spread comes from few runs: Student's t, by Fisher's series."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z95 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def rates_text(rates: list[Rate], hands: int, seed: int) -> str:
    """A table of win rates, for a terminal."""
    width = max(len(name) for name, _, _ in rates)
    lines = [
        f"{n:{width}}  {r:+9,.1f} bb/100  ({lo:+,.1f} to {hi:+,.1f})" for n, r, (lo, hi) in rates
    ]
    return "\n".join([*lines, f"{hands:,} hands, seed {seed}, 95% intervals"])
