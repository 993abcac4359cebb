"""Hold'em by numbers: equity, hand strength and potential, and weight tables."""

from typing import TYPE_CHECKING

from pokerlib._lazy import lazily

if TYPE_CHECKING:
    from pokerlib.strength.equities import Equity, equity
    from pokerlib.strength.potential import Strength, all_strengths, hand_strength
    from pokerlib.strength.reweighting import (
        income_rates,
        initial_weights,
        median_and_spread,
        reweight,
        reweighting_factors,
    )
    from pokerlib.strength.starting import StartingHands, starting_hands
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = [
    "Equity",
    "StartingHands",
    "Strength",
    "all_strengths",
    "equity",
    "hand_strength",
    "income_rates",
    "initial_weights",
    "median_and_spread",
    "reweight",
    "reweighting_factors",
    "starting_hands",
]
