"""Jain and Mishra's weight table: a range read by linear interpolation instead of a likelihood."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError, instance, number, whole
from pokerlib.beliefs import Range
from pokerlib.beliefs.ranges import checked_numbers, checked_weights
from pokerlib.cards import Weights
from pokerlib.cards.standard import CLASS_OF
from pokerlib.strength.starting import starting_hands
from pokerlib.wording import shown

FLOOR = 0.01


def reweighting_factors(strength: ArrayLike, mu: float, sigma: float) -> Weights:
    """(strength − μ + σ) / 2σ, kept from 0.01 to 1: a half at μ, the median hand for an action.

    >>> reweighting_factors([0.22, 0.6, 0.74], mu=0.6, sigma=0.2).round(2).tolist()
    [0.01, 0.5, 0.85]
    """
    above = checked_numbers("strength", strength) - number("mu", mu)
    sigma = number("sigma", sigma, 0)
    ramp = np.clip(above, -sigma, sigma) / sigma if sigma else np.sign(above)
    return np.clip((ramp + 1) / 2, FLOOR, 1)


def reweight(opening: Range, ehs: ArrayLike, mu: float, sigma: float) -> Range:
    """The weights after an action: each times its factor, and none below 0.01.

    Re-weight once in a betting round: after a second action, start again from the round's
    `opening` weights. A holding of weight 0, or with an `ehs` of NaN, cannot be held and gets 0.
    """
    instance("opening", opening, Range)
    factors = np.nan_to_num(reweighting_factors(ehs, mu, sigma))
    weights = opening.weights * checked_weights("ehs", factors, opening.holdings)
    floor = np.minimum(opening.weights, FLOOR) * (factors > 0)
    return Range(np.maximum(weights, floor), opening.holdings)


def income_rates(opponents: int = 1) -> Weights:
    """The income rate of each of the 1,326 holdings."""
    return starting_hands().income[CLASS_OF, whole("opponents", opponents, 1, 9) - 1]


def median_and_spread(hands: Iterable[str], opponents: int = 1) -> tuple[float, float]:
    """The median and standard deviation of the income rates of hands seen, such as "AKs"."""
    seen = list(hands) if isinstance(hands, Iterable) and not isinstance(hands, str) else []
    if not seen:
        raise PokerError(f"hands must list one or more, as in ['AKs', '99'], not {shown(hands)}")
    column = whole("opponents", opponents, 1, 9) - 1
    rates = [(opponents + 1) * starting_hands()[hand][column] - 1 for hand in seen]
    return float(np.median(rates)), float(np.std(rates))


def initial_weights(median: float, spread: float, opponents: int = 1) -> Range:
    """A range before the flop: a half at the median income rate, and 1 a spread above it."""
    median, spread = number("median", median), number("spread", spread, 0)
    return Range(reweighting_factors(income_rates(opponents), median, spread))
