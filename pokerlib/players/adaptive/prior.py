"""What the bot believes before the first hand: plain, sensible play, give or take a great deal.

The prior is hierarchical. Weights that act everywhere are wide, those for one kind of situation or
holding are narrower, and those for one kind of holding in one kind of situation are narrowest. So
a habit seen anywhere is first expected everywhere, until the evidence sets a situation apart.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from pokerlib.cards import Weights
from pokerlib.players.adaptive.model import (
    HOLDING,
    SITUATION,
    SIZE_HOLDING,
    SIZE_SITUATION,
    STEPS,
)

# The log-odds that we expect, by feature of the situation and then of the holding.
_STAYS = {
    "always": {"any": 1.0, "strength": 3.3, "draw": 2.8},
    "pre-flop": {"any": 0.7},
    "price": {"any": -1.5},
    "stake": {"any": -1.4},
    "overbet": {"any": -0.6},
    "re-raise": {"any": -0.7},
    "crowd": {"any": -1.5},
}
_RAISES = {
    "always": {"any": -1.3, "strength": 1.6, "weak": 1.9, "draw": 1.6},
    "facing": {"any": -2.0, "strength": 0.2},
    "unraised": {"any": 0.3},
    "pre-flop": {"any": 2.2},
    "raised pre-flop": {"any": -1.6},
    "pre-flop stake": {"any": -0.3},
    "stake": {"any": -0.4},
    "re-raise": {"any": -0.5},
    "lead": {"any": 0.6},
    "crowd": {"any": -0.8},
}
_LARGER = (2.2, 1.7, 0.6, 0.1, -0.7, -0.4)  # at each step of size

# Standard deviations. That of a weight is the product of those of its features.
SITUATION_SPREAD = {"always": 1.3, "pre-flop": 1.0, "post-flop": 0.8, "facing": 1.0, "unraised": 1}
OTHER_SITUATIONS = 0.6
HOLDING_SPREAD = {"any": 1.0, "strength": 0.55, "weak": 0.9, "draw": 0.9}
OTHER_HOLDINGS = 0.7
SHARED_STEP, OWN_STEP = 1.0, 1.8
#: Some players keep to their thresholds far more strictly than others, which scales every weight.
STRICTNESS = 0.5


class Normal(NamedTuple):
    """A normal distribution over one question's weights."""

    mean: Weights  # `[situation feature, holding feature]`
    covariance: Weights  # of those weights in one row


@cache
def prior() -> tuple[Normal, Normal, Normal]:
    """The prior for each question."""
    situations = np.array([SITUATION_SPREAD.get(name, OTHER_SITUATIONS) for name in SITUATION])
    holdings = np.array([HOLDING_SPREAD.get(name, OTHER_HOLDINGS) for name in HOLDING])
    spread = np.outer(situations, holdings)

    larger = np.zeros((1 + STEPS, SIZE_SITUATION, SIZE_HOLDING))
    larger[1:, 0, 0] = _LARGER
    steps = np.array([SHARED_STEP] + [OWN_STEP] * STEPS)
    size_spread = np.multiply.outer(steps, spread[:SIZE_SITUATION, :SIZE_HOLDING])
    return (
        _normal(_table(_STAYS), spread),
        _normal(_table(_RAISES), spread),
        _normal(larger.reshape(-1, SIZE_HOLDING), size_spread),
    )


def _table(named: dict[str, dict[str, float]]) -> Weights:
    table = np.zeros((len(SITUATION), len(HOLDING)))
    for situation, row in named.items():
        for holding, weight in row.items():
            table[SITUATION.index(situation), HOLDING.index(holding)] = weight
    return table


def _normal(mean: Weights, spread: Weights) -> Normal:
    return Normal(mean, np.diag(spread.ravel() ** 2) + STRICTNESS**2 * np.outer(mean, mean))
