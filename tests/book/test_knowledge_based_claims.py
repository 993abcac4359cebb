"""The verdicts on Schuijtvlot's rules and formulas stay as they are, and follow the results."""

import runpy

import numpy as np
import pytest

import experiments
import pokerlib as pl
from pokerbook.site import SOURCES
from pokerlib.cards import read_cards
from pokerlib.views.grids import by_class

pytestmark = pytest.mark.slow

VERDICTS = {
    "easily beaten": "holds",
    "The System works": "holds",
    "One key number": "holds in part",
    "by roll-outs": "holds in part",
    "hand strength is HSⁿ": "holds",
    "with its potential": "holds",
    "hard to predict": "holds",
    "randomness is important": "does not hold",
    "McCurley": "does not hold",
}


@pytest.fixture(scope="module")
def module():
    return runpy.run_path(str(SOURCES / "book/pokerbook/replications" / "knowledge_based.py"))


def test_the_verdicts(module):
    rows = list(module["claims"]())
    assert len(rows) == len(VERDICTS)
    assert {words: row[2] for row in rows for words in VERDICTS if words in row[0]} == VERDICTS


def test_other_results_would_give_other_verdicts(module):
    stored = experiments.stored("profiles")
    stored["exploited"] = [row | {"interval": [-1, 3]} for row in stored["exploited"]]
    stored["six_seats"]["spreads"] = {"calm": 3.7}
    assert next(module["_fixed_rules"](stored))[2] == "does not hold"
    assert next(module["_mccurley"](stored))[2] == "holds"


def test_the_value_of_pushing_is_the_known_one_at_equilibrium(module):
    solved = pl.push_fold(stack=10)
    pushes, calls = by_class(solved.push.weights), by_class(solved.call.weights)
    for reply in calls, None:
        assert module["push_value"](pushes, reply, 10) == pytest.approx(-0.04537, abs=1e-3)


def test_against_one_opponent_the_deals_give_the_hand_strength(module):
    hand, board = list(read_cards("AdQc")), list(read_cards("3h4cJh"))
    found = module["ahead_of_all"](hand, board, 1, np.random.default_rng(0))
    assert found == pytest.approx(0.585106, abs=0.015)
