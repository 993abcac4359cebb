"""The learners, against Bayes' rule worked out deal by deal."""

import random

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.arena.dealing import Deal, learned, play
from pokerlib.games import CALL, FOLD, State, raise_to
from pokerlib.learning import BayesianLearner, FrequencyLearner, dirichlet_prior, type_prior
from pokerlib.players import Style, player
from pokerlib.solvers import BestResponse, exploitability

GAME = pl.one_card_high()
MOUSE, JACKAL, BLUFFER = player("Mouse"), player("Jackal"), Style(6, 8, bluff=0.5)
START = State.start(GAME)
BET = START.after(raise_to(2))
RAISED = BET.after(raise_to(4))


def chances(policy, state, card):
    """One card's chance of each action on the menu."""
    actions, table = policy(state, np.array([[card]], dtype=np.int32))
    own = dict(zip(actions, np.asarray(table)[0], strict=True))
    return np.array([own.get(action, 0) for action in state.actions])


def likelihood(policy, state, seat, card, noise):
    total = 1.0
    for before, action in state.replay():
        if before.seat == seat:
            noisy = (1 - noise) * chances(policy, before, card) + noise / len(before.actions)
            total *= noisy[before.actions.index(action)]
    return total


def anything(state, holdings):
    return state.actions, np.full((len(holdings), len(state.actions)), 1 / len(state.actions))


def rising(state, holdings):
    """Bolder with a higher card, and bolder still when it pairs the board."""
    ranks = holdings[:, 0] // len(state.game.deck.suits)
    pairs = np.isin(ranks, [card // len(state.game.deck.suits) for card in state.board])
    table = (1.0 + ranks + 3 * pairs)[:, None] ** np.arange(len(state.actions))
    return state.actions, table / table.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("forget", [0, 0.1])
@pytest.mark.parametrize(
    ("game", "types"),
    [
        (GAME, [MOUSE, JACKAL, BLUFFER]),
        (pl.kuhn(), [Style(1, 2), anything, rising]),
        (pl.leduc(), [Style(1, 2), anything, rising]),
    ],
    ids=["one card high", "kuhn", "leduc"],
)
def test_the_type_posterior_is_bayes_rule_with_folds_summed_over(game, types, forget):
    prior, noise, rng = np.array([0.5, 0.2, 0.3]), 0.2, random.Random(1)
    learner = BayesianLearner(type_prior(game, types, [5, 2, 3], noise=noise), forget=forget)
    product, endings = np.ones(3), set()
    for hand in range(24):
        seat, deal = hand % 2, Deal.shuffled(game, 2, rng)
        state = play([anything, anything], State.start(game), deal, rng)
        learner = learned(learner, state, seat, deal)
        unseen = set(range(len(game.deck))) - {*deal.holes[seat], *state.board}
        cards = deal.holes[1 - seat] if len(state.live) == 2 else unseen
        endings.add(len(state.live))
        fits = [sum(likelihood(t, state, 1 - seat, c, noise) for c in cards) for t in types]
        product = product ** (1 - forget) * fits
        assert np.log(learner.posterior) == pytest.approx(
            np.log(prior * product / (prior @ product))
        )
    assert endings == {1, 2}


def test_a_showdown_adds_one_count_to_each_decision_taken():
    learner = BayesianLearner(dirichlet_prior(GAME, strength=4))
    model = learner.learn(RAISED.after(CALL), 1, {0: (3,), 1: (9,)}).model
    assert chances(model, START, 3) == pytest.approx([2 / 5, 3 / 5])
    assert chances(model, RAISED, 3) == pytest.approx([2 / 5, 3 / 5])
    assert chances(model, START, 4) == pytest.approx([1 / 2, 1 / 2])
    assert chances(model, BET, 3) == pytest.approx([1 / 3] * 3)


def test_an_unseen_fold_is_shared_by_bayes_rule_and_is_near_the_exact_mixture():
    learner = BayesianLearner(dirichlet_prior(GAME, MOUSE, 2, noise=0.2))
    model = learner.learn(START.after(FOLD), 1, {1: (2,)}).model
    folds = np.where(np.arange(11) < 6, 0.9, 0.1)
    held = folds * (np.arange(11) != 2) / (folds.sum() - folds[2])
    exact = held * (2 * folds + 1) / 3 + (1 - held) * folds
    found = np.array([chances(model, START, card)[0] for card in range(11)])
    # A share of a count moves the mean the right way, but further than the mixture does.
    assert found == pytest.approx((2 * folds + held) / (2 + held))
    assert np.all(found >= exact - 1e-12)
    assert found == pytest.approx(exact, abs=0.003)


def test_the_dirichlet_mode_takes_one_from_each_count():
    learner = BayesianLearner(dirichlet_prior(GAME, strength=4), "mode")
    model = learner.learn(BET.after(CALL), 1, {0: (3,), 1: (9,)}).model
    assert chances(model, START, 3) == pytest.approx([1 / 3, 2 / 3])


def test_strategies_drawn_from_the_dirichlet_approach_its_update():
    learner = BayesianLearner(dirichlet_prior(GAME, strength=2, samples=4000, seed=1))
    model = learner.learn(BET.after(CALL), 1, {0: (3,), 1: (9,)}).model
    assert chances(model, START, 3) == pytest.approx([1 / 3, 2 / 3], abs=0.02)


def test_the_mean_is_over_plans_and_not_over_tables():
    types = [Style(0, 0), MOUSE]
    learner = BayesianLearner(type_prior(GAME, types, noise=1e-9))
    # Only the first type bets a 3, so a 3 that is raised always calls. The tables average a half.
    assert np.mean([chances(t, RAISED, 3)[1] for t in types]) == 0.5
    assert chances(learner.model, RAISED, 3)[1] == pytest.approx(1)

    def averaged(state, holdings):
        rows = [np.mean([chances(t, state, c) for t in types], axis=0) for c in holdings[:, 0]]
        return state.actions, np.array(rows)

    def worth(policy):
        return np.mean([pl.face_off(policy, t) for t in types])

    assert worth(learner) == pytest.approx(exploitability(learner.model, GAME))
    assert worth(learner) > worth(BestResponse(averaged)) + 0.01


def test_the_mode_is_the_likeliest_type_and_samples_follow_the_posterior():
    prior = type_prior(GAME, [MOUSE, JACKAL], [1, 3], noise=1e-9)
    assert chances(BayesianLearner(prior, "mode").model, START, 4)[1] == pytest.approx(1)
    drawn = [BayesianLearner(prior, "sample", seed=seed) for seed in range(200)]
    bets = [chances(learner.model, START, 4)[1] for learner in drawn]
    assert set(np.round(bets, 6)) == {0, 1}
    assert np.mean(bets) == pytest.approx(0.75, abs=0.09)
    assert bets == [chances(learner.model, START, 4)[1] for learner in drawn]


def test_the_frequentist_spreads_a_fold_evenly_or_ignores_it():
    for count_unseen, folds in (True, 0.6 / 1.1), (False, 0.5):
        learner = FrequencyLearner(GAME, count_unseen=count_unseen)
        model = learner.learn(START.after(FOLD), 1, {1: (2,)}).model
        found = [chances(model, START, card)[0] for card in (0, 2, 10)]
        assert found == pytest.approx([folds, 0.5, folds])


@pytest.mark.parametrize(
    "learner",
    [
        FrequencyLearner(GAME, strength=2, forget=0.5),
        BayesianLearner(dirichlet_prior(GAME, strength=2), forget=0.5),
    ],
)
def test_counts_fade_and_the_old_learner_is_unchanged(learner):
    later = learner.learn(BET.after(CALL), 1, {0: (3,), 1: (9,)})
    for count in 1, 0.5, 0.25:
        assert chances(later.model, START, 3)[1] == pytest.approx((1 + count) / (2 + count))
        later = later.learn(START.after(FOLD), 0, {0: (0,)})
    assert chances(learner.model, START, 3)[1] == 0.5


def test_a_type_with_no_prior_weight_stays_out():
    learner = BayesianLearner(type_prior(GAME, [MOUSE, JACKAL], [1, 0], noise=1e-9))
    for _ in range(50):
        learner = learner.learn(BET.after(CALL), 1, {0: (4,), 1: (9,)})
    assert learner.posterior.tolist() == [1, 0]


@pytest.mark.parametrize("game", [pl.kuhn(), pl.leduc()], ids=["kuhn", "leduc"])
def test_counting_learners_find_a_habit_in_other_games(game):
    start, rng = State.start(game), random.Random(1)
    for first in BayesianLearner(dirichlet_prior(game, strength=1)), FrequencyLearner(game):
        learner = first
        for _ in range(40):
            deal = Deal.shuffled(game, 2, rng)
            learner = learned(learner, play([Style(0, 0), learner], start, deal, rng), 1, deal)
        for card in range(len(game.deck)):
            assert chances(first.model, start, card)[-1] == pytest.approx(0.5)
            assert chances(learner.model, start, card)[-1] > 0.8


def test_a_learner_learns_during_a_match():
    prior = type_prior(GAME, [MOUSE, Style(0, 0)], [1e6, 1])
    learner, maniac = BayesianLearner(prior), Style(0, 0)
    learning, fixed = (
        pl.match(hero, maniac, hands=300, seed=1, game=GAME, progress=False)
        for hero in (learner, learner.response)
    )
    assert learning.bb_per_100 > fixed.interval[1]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: type_prior(GAME, []), "one or more policies"),
        (lambda: type_prior(GAME, ["Mouse"]), "must be a policy"),
        (lambda: type_prior(GAME, [MOUSE], [1, 2]), "a weight for each"),
        (lambda: type_prior(GAME, [MOUSE], [0]), "not all 0"),
        (lambda: type_prior(GAME, [MOUSE], [-1]), "a weight"),
        (lambda: type_prior(GAME, [MOUSE], 1), "weights"),
        (lambda: type_prior(GAME, [MOUSE], noise=0), "noise"),
        (lambda: type_prior("kuhn", [MOUSE]), "game"),
        (lambda: dirichlet_prior(GAME, strength=0), "strength"),
        (lambda: dirichlet_prior(GAME, samples=10**7), "the limit is"),
        (lambda: BayesianLearner([MOUSE]), "prior"),
        (lambda: BayesianLearner(dirichlet_prior(GAME), "median"), "median"),
        (lambda: BayesianLearner(dirichlet_prior(GAME), forget=2), "forget"),
        (lambda: BayesianLearner(dirichlet_prior(GAME)).posterior, "only a type_prior"),
        (lambda: FrequencyLearner(GAME, "Mouse"), "must be a policy"),
        (lambda: FrequencyLearner(GAME, strength=0), "strength"),
        (lambda: FrequencyLearner(GAME).learn(BET, 1, {1: (2,)}), "not over"),
        (lambda: FrequencyLearner(GAME).learn(BET.after(CALL), 2, {1: (2,)}), "seat"),
        (lambda: FrequencyLearner(GAME).learn(BET.after(CALL), 1, {0: (2,)}), "own cards"),
        (lambda: FrequencyLearner(GAME).learn(BET.after(CALL), 1, {1: (11,)}), "11"),
        (lambda: FrequencyLearner(GAME).learn(BET.after(CALL), 1, {1: 3}), "seat 1"),
        (lambda: FrequencyLearner(GAME).learn(BET.after(CALL), 1, {0: (2,), 1: (2,)}), "twice"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(pl.PokerError, match=words):
        call()
