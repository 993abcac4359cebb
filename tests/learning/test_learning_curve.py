"""Learning curves: exact values, fair intervals, and learners that improve."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import stats

import pokerlib as pl
from pokerlib.arena import LearningCurve, learning_curve
from pokerlib.learning import BayesianLearner, type_prior
from pokerlib.players import Style, player
from pokerlib.solvers import exploitability

GAME = pl.one_card_high()
TYPES = type_prior(GAME, [player("Mouse"), player("Jackal")])


def curve(*players, **settings):
    return learning_curve(*players, progress=False, **settings)


def test_a_fixed_player_is_worth_its_face_off_and_the_switch_is_on_time():
    found = curve("Lion", {0: "Mouse", 3: "Jackal"}, hands=5, runs=2)
    values = [pl.face_off("Lion", "Mouse")] * 3 + [pl.face_off("Lion", "Jackal")] * 2
    assert found.mean == pytest.approx(values)
    assert found.interval == pytest.approx((np.mean(values),) * 2)


@pytest.mark.parametrize("runs", [2, 3, 4, 5, 6, 10, 30, 1000])
def test_the_interval_is_students_or_with_few_runs_wider(runs):
    values = np.random.default_rng(runs).normal(size=(runs, 3))
    found, means = LearningCurve(values, 0), values.mean(axis=1)
    t = stats.t.ppf(0.975, runs - 1)
    margins = np.array([found.interval[1] - found.average, *(found.mean - found.band[0])])
    ratios = margins / (t * np.array([stats.sem(means), *stats.sem(values)]))
    assert ratios.min() == pytest.approx(1, rel=2e-3)
    assert ratios.max() < (1.002 if runs == 1000 else 2)


@pytest.mark.parametrize("respond_to", ["mean", "mode", "sample"])
def test_a_learner_with_the_true_type_reaches_the_best_response(respond_to):
    found = curve(BayesianLearner(TYPES, respond_to), "Jackal", hands=80, runs=2)
    assert found.values[:, -1] == pytest.approx(50 / 220)


def test_forgetting_follows_a_switch_sooner():
    keeps, forgets = (
        curve(BayesianLearner(TYPES, forget=f), {0: "Jackal", 120: "Mouse"}, hands=170, runs=2)
        for f in (0, 0.2)
    )
    assert forgets.mean[-20:].mean() > keeps.mean[-20:].mean() + 0.02


@pytest.mark.parametrize("game", [pl.kuhn(), pl.leduc()], ids=["kuhn", "leduc"])
def test_the_true_type_is_found_in_other_games(game):
    timid = Style(3, 3)  # never bets, and never calls
    learner = BayesianLearner(type_prior(game, [Style(0, 0), timid], [99, 1]))
    found = curve(learner, timid, game, hands=12, runs=1)
    assert found.mean[0] < 0.9
    assert found.mean[-1] == pytest.approx(1)  # the ante, every hand
    assert found.mean[-1] == pytest.approx(exploitability(timid, game))


def test_the_seed_alone_decides_the_result():
    def values(**settings):
        return curve(BayesianLearner(TYPES, "sample"), "Lion", hands=12, runs=3, **settings).values

    with ThreadPoolExecutor(2) as executor:
        assert np.array_equal(values(seed=1), values(seed=1, executor=executor))
    assert not np.array_equal(values(seed=1), values(seed=2))


@pytest.mark.parametrize(
    ("opponent", "settings", "words"),
    [
        ({5: "Mouse"}, {}, "from hand 0"),
        ({0: "Mouse", -1: "Lion"}, {}, "a hand"),
        ("Moose", {}, "Moose"),
        ("Mouse", {"hands": 0}, "hands"),
        ("Mouse", {"runs": 0}, "runs"),
        ("Mouse", {"game": "kuhn"}, "game"),
        ((1, 2), {"game": pl.kuhn()}, "was made for"),
        (BayesianLearner(TYPES), {}, "only the first player"),
    ],
)
def test_bad_input(opponent, settings, words):
    with pytest.raises(pl.PokerError, match=words):
        curve(BayesianLearner(TYPES), opponent, **settings)
