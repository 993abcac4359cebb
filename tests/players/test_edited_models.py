"""A model that a user edits is read afresh: no posterior outlives the policy behind it."""

from dataclasses import dataclass

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.beliefs import read_range
from pokerlib.games import CALL
from pokerlib.players import Bayesian, EVTree, Frequentist

START = pl.State.start(pl.holdem())
RAISED = START.after(START.sized(1.0))
SETTINGS = {}


@pl.bot
def pairs(state, cards):
    is_pair = cards[0] // 4 == cards[1] // 4
    return state.sized(1.0) if is_pair and cards[0] // 4 >= SETTINGS["lowest"] else CALL


def function(state, holdings):
    return pairs(state, holdings)


@dataclass(frozen=True, kw_only=True)
class Subclass(Frequentist):
    def __call__(self, state, holdings):
        return pairs(state, holdings)


@pytest.mark.parametrize("model", [pairs, function, Subclass()])
@pytest.mark.parametrize(
    "reader", [EVTree, lambda model: EVTree({START.seat: model}), lambda m: Bayesian(model=m)]
)
def test_a_belief_follows_the_global_that_its_model_reads(reader, model):
    same = reader(model)
    for lowest, aces in (12, 1), (11, 1 / 2), (0, 1 / 13):
        SETTINGS["lowest"] = lowest
        expected = read_range(RAISED, START.seat, model, noise=1e-6)
        assert expected.chance("AA") == pytest.approx(aces, abs=1e-3)
        assert same.belief(RAISED, START.seat) == expected
        assert reader(model).belief(RAISED, START.seat) == expected


def test_so_does_a_belief_about_a_library_player_that_holds_such_a_model():
    model, state = Bayesian(model=pairs), RAISED.after(CALL)
    beliefs = []
    for lowest in 12, 0:
        SETTINGS["lowest"] = lowest
        beliefs.append(EVTree(model).belief(state, RAISED.seat))
        assert beliefs[-1] == read_range(state, RAISED.seat, model, noise=1e-6)
    assert not np.allclose(beliefs[0].weights, beliefs[1].weights)


def test_an_ev_tree_names_its_model():
    assert EVTree().model_name == "frequentist"
    assert EVTree({0: pairs, 2: Bayesian()}).model_name == "pairs in seat 0, bayesian in seat 2"
