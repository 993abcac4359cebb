from math import exp

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokerlib import PokerError
from pokerlib.players import BettingCurves

constant, chips = st.floats(-1, 1), st.integers(0, 10**6)
curves = st.builds(BettingCurves, st.floats(0, 200), constant, constant, constant)
EHS = np.linspace(0, 1, 41)


def test_the_papers_formulas():
    found = BettingCurves(a=10, f1=0.4, f2=0.1, fc=-0.2)
    expected = np.array([1 / (1 + exp(4)), exp(-20 * 0.1**2), 1 / (1 + exp(1))])
    assert found.heights(0.3) == pytest.approx(expected)
    assert found.probabilities(0.55, cost=5, pot=15) == pytest.approx(expected / expected.sum())


@given(curves, chips, chips)
def test_any_curves_give_probabilities(curves, cost, pot):
    found = curves.probabilities(EHS, cost, pot)
    assert (found >= 0).all()
    assert found.sum(axis=1) == pytest.approx(1)


@given(curves, chips)
def test_no_fold_when_checking_is_free(curves, pot):
    found, heights = curves.probabilities(EHS, 0, pot), curves.heights(EHS)
    assert not found[:, 0].any()
    assert found[:, 2] == pytest.approx(heights[:, 2] / heights.sum(axis=1))


@pytest.mark.parametrize("style", ["Mouse", "Lion", "Elephant", "Jackal"])
def test_weak_hands_fold_middling_hands_call_and_strong_hands_raise(style):
    found = BettingCurves.against(style).probabilities([0, 0.5, 1], cost=5, pot=15)
    assert found.argmax(axis=1).tolist() == [0, 1, 2]


def test_bet_more_against_the_tight_and_fold_less_against_the_aggressive():
    mouse, lion, elephant = (
        BettingCurves.against(style).heights(0.2) for style in ("mouse", "Lion", "Elephant")
    )
    assert mouse[2] > elephant[2]
    assert lion[0] < mouse[0]


def test_a_holding_that_cannot_be_dealt_stays_nan():
    found = BettingCurves().probabilities([np.nan, 0.5], 5, 15)
    assert np.isnan(found).tolist() == [[True] * 3, [False] * 3]


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: BettingCurves(a=-1), "a must"),
        (lambda: BettingCurves(fc=2), "fc must"),
        (lambda: BettingCurves.against("Shark"), "'Shark'"),
        (lambda: BettingCurves().probabilities(55, 5, 15), "ehs must be from 0 to 1, not 55"),
        (lambda: BettingCurves().probabilities("high", 5, 15), "'high'"),
        (lambda: BettingCurves().probabilities(0.5, -5, 15), "cost"),
        (lambda: BettingCurves().heights([0, 50]), "not 50"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(PokerError, match=named):
        call()
