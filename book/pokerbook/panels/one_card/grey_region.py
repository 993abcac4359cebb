"""Chapter 1: what each temperament loses as its estimates get rougher."""

from __future__ import annotations

import numpy as np

from pokerbook.shared.one_card import CARDS
from pokerlib.cards import Weights
from pokerlib.games import CALL, FOLD, one_card_high
from pokerlib.panels import Slider, panel
from pokerlib.players import Style, break_even
from pokerlib.solvers import tree_values
from pokerlib.views import View, curves, stats

MARGINS = np.arange(31, dtype=np.int64)  # in percentage points
LEANS = {"Pessimist": -1, "Optimist": 1, "Face value": 0}  # margins added to the estimate


@panel(
    margin=Slider(0, int(MARGINS[-1]), 20, label="Margin, ± points"),
    cost=Slider(1, 20, 2, label="Bet to call"),
    lowest=Slider(0, CARDS - 2, 0, label="She bets from"),
)
def grey_region(margin: int, cost: int, lowest: int) -> list[View]:
    """The price of a temperament."""
    lost = losses(cost, lowest)
    return [
        stats({f"{name} loses": f"{round(chips[margin], 9):.3f}" for name, chips in lost.items()}),
        curves(
            MARGINS,
            lost,
            title="Chips lost a decision, compared with perfect calls",
            x_title="Margin of error, ± percentage points",
            y_title="Chips lost",
            x_rules={"your margin": margin},
            y_rules={"": 0},
        ),
    ]


def losses(cost: int, lowest: int) -> dict[str, Weights]:
    """Each temperament's exact loss at each margin, facing a bet from `lowest` or better.

    The caller's estimate ignores the bet, and has an error spread evenly over the margin.
    """
    root = tree_values(one_card_high(bet=cost), 1, Style(lowest, lowest))
    bet = root.state.actions[-1]
    facing = root.children[bet]
    gains = facing.children[CALL].values - facing.children[FOLD].values
    often = np.array([root.chances(card)[bet] for card in range(CARDS)])
    lead = np.round(100 * (np.linspace(0, 1, CARDS) - break_even(cost, facing.state.pot)), 9)
    margins = np.maximum(MARGINS, 1e-9)[:, None]  # no margin is the limit of a small one
    lost = {}
    for name, lean in LEANS.items():
        calls = np.clip((lead / margins + lean + 1) / 2, 0, 1)
        lost[name] = (np.maximum(gains, 0) - calls * gains) @ often / often.sum()
    return lost
