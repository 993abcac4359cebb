"""The numbers in chapter 1's panels."""

import numpy as np
import pytest

import pokerlib as pl
from pokerbook.panels.one_card.grey_region import LEANS, losses


def words(**setting):
    return repr(pl.show("break-even").view(**setting))


@pytest.mark.parametrize(
    ("setting", "figures"),
    [
        ({}, ["2 : 4", "33.3%", "40%", "+0.40"]),
        ({"card": 2, "pot": 6}, ["2 : 8", "20.0%", " 0.00"]),
        ({"card": 0, "cost": 20}, ["20 : 22", "47.6%", "−20.00"]),
    ],
)
def test_the_price_of_a_call(setting, figures):
    assert [figure for figure in figures if figure not in words(**setting)] == []


@pytest.mark.parametrize(
    ("setting", "pessimist", "optimist"),
    [
        ({"card": 2}, "Fold.", "Fold."),
        ({"card": 4}, "Fold.", "Call."),
        ({"card": 5}, "Call.", "Call."),
        ({"card": 4, "margin": 5}, "Call.", "Call."),
        ({"card": 2, "pot": 6, "margin": 0}, "Fold.", "Call."),  # an exact tie
        ({"card": 3, "pot": 6, "margin": 10}, "Fold.", "Call."),  # the edge of the region
    ],
)
def test_temperament_decides_only_in_the_grey_region(setting, pessimist, optimist):
    assert pessimist in words(temperament="Pessimist", **setting)
    assert optimist in words(temperament="Optimist", **setting)


def test_a_pessimists_loss_by_hand():
    # Ten points either way: only the 4 and the 5 are ever folded wrongly.
    assert losses(2, 0)["Pessimist"][10] == pytest.approx((2 / 3 * 0.4 + 1 / 6 * 1.0) / 11)


@pytest.mark.parametrize(("cost", "lowest", "margin"), [(2, 0, 30), (2, 4, 20), (7, 9, 13)])
def test_losses_equal_a_count_of_every_deal_and_error(cost, lowest, margin):
    deals = [(mine, hers) for mine in range(11) for hers in range(lowest, 11) if mine != hers]
    gains = np.zeros(11)
    for mine, hers in deals:
        gains[mine] += (2 + cost if mine > hers else -cost) / len(deals)
    errors = np.linspace(-margin, margin, 20_001)[:, None]
    for name, lean in LEANS.items():
        calls = 10 * np.arange(11) + errors + lean * margin > 100 * cost / (2 + 2 * cost)
        expected = gains.clip(0).sum() - calls.mean(axis=0) @ gains
        assert losses(cost, lowest)[name][margin] == pytest.approx(expected, abs=1e-3)
