"""The learner who keeps outcomes, and the imitator who keeps frequencies."""

import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.arena.dealing import Deal, learned, play
from pokerlib.cards import read_cards
from pokerlib.games import CALL, FOLD, State, decide, raise_to
from pokerlib.players import CaseBase, CaseLearner, Casper
from pokerlib.players.cases.case_based import stored_cases
from tests.players.spots import chances, spot

DRAW, TURN, RAISE = "8h7h", [*[CALL] * 4, 20], raise_to(40)
HERE = spot(*TURN, limit="fixed")  # 20 to call, into a pot of 40
MISS, HIT = "Kh9h4c2sJd", "Kh9h4c2s3h"
LOST, WON = ([CALL, CALL, CALL], MISS), ([CALL, CALL, 20, CALL], HIT)
STOLE, CAUGHT, FOLDED = ([40, FOLD], MISS), ([40, CALL, CALL, CALL], MISS), ([FOLD], MISS)


def after(*endings, **options):
    """A learner that has held the draw against a pair of kings, with these endings."""
    learner = CaseLearner(**options)
    for actions, board in endings:
        end = spot(*TURN, *actions, board=board, limit="fixed")
        shown = {1: read_cards(DRAW)} | ({0: read_cards("KsQs")} if len(end.live) > 1 else {})
        learner = learner.learn(end, 1, shown)
    return learner


def test_the_learner_starts_at_random_among_legal_plays():
    fresh = CaseLearner()
    assert chances(fresh, HERE, DRAW) == dict.fromkeys([FOLD, CALL, RAISE], 1 / 3)
    assert chances(fresh, spot(CALL, limit="fixed"), DRAW) == {CALL: 0.5, raise_to(20): 0.5}
    assert chances(fresh, spot(1000), DRAW) == {FOLD: 0.5, CALL: 0.5}


def test_it_keeps_each_outcome_in_pots_from_that_decision_on():
    base = after(LOST, LOST, WON, STOLE, FOLDED).base
    assert base.similar(HERE, DRAW) == {
        "fold": (1, 0),
        "call": (3, pytest.approx((-20 - 20 + 60) / 40 / 3)),
        "raise": (1, 1),
    }
    assert (base.preflop, base.postflop) == (5, 5 + 5 + 3)


@pytest.mark.parametrize(
    ("endings", "best"), [((LOST, STOLE), RAISE), ((WON, STOLE), CALL), ((LOST, CAUGHT), FOLD)]
)
def test_with_enough_cases_it_takes_the_best_result(endings, best):
    assert chances(after(*endings, enough=1), HERE, DRAW) == {best: 1}
    assert len(chances(after(*endings, endings[0], enough=2), HERE, DRAW)) == 3


def test_cases_count_only_for_similar_hands():
    learner = after(LOST, STOLE, enough=1)
    assert chances(learner, HERE, "8h6h") == {RAISE: 1}
    assert len(chances(learner, HERE, "KsKd")) == 3


def test_learning_leaves_the_old_player_as_it_was():
    old = after(LOST)
    new = old.learn(spot(FOLD), 1, {1: read_cards(DRAW)})
    assert (len(old.base), len(new.base)) == (4, 5)
    assert len(after(LOST, learns=False).base) == 0
    assert pickle.loads(pickle.dumps(new)).base == new.base


def test_what_it_learns_at_the_table_is_what_the_records_hold():
    game = pl.holdem(limit="fixed")
    rules = {"game": game, "duplicate": False, "all_in_equity": False, "progress": False}
    hands = pl.match("loose", "random", hands=40, keep=40, **rules).records
    learner = CaseLearner()
    for hand in hands:
        seat = hand.names.index("loose")
        shown = {s: hand.cards[s] for s in {seat, *hand.state.live}}
        learner = learner.learn(hand.state, seat, shown)
    assert learner.base == CaseBase.from_hands(hands, ["loose"])
    assert len(learner.base) > 40


def test_casper_copies_the_frequencies_and_ignores_the_results():
    expected = pytest.approx({FOLD: 0.2, CALL: 0.6, RAISE: 0.2})
    for endings in (WON, WON, WON, CAUGHT, FOLDED), (LOST, LOST, LOST, STOLE, FOLDED):
        assert chances(Casper(after(*endings).base, enough=5), HERE, DRAW) == expected


def test_casper_looks_further_only_until_it_has_enough():
    end = spot(*TURN, FOLD, limit="fixed")
    base = after(STOLE).learn(end, 1, {1: read_cards("8c7d")}).base  # as weak, with no draw
    assert chances(Casper(base, enough=1), HERE, DRAW) == {RAISE: 1}
    assert chances(Casper(base, enough=2), HERE, DRAW) == {FOLD: 0.5, RAISE: 0.5}


def test_casper_with_no_case_checks_or_folds():
    assert chances(Casper(CaseBase()), HERE, DRAW) == {FOLD: 1}
    assert chances(Casper(CaseBase()), spot(CALL), DRAW) == {CALL: 1}


def test_the_stored_casper_opens_much_as_poki_does():
    state = spot(seats=6, limit="fixed")
    copy, original = (decide(who, state)[1] for who in (Casper(), pl.players.Poki()))
    assert np.abs(copy - original).mean() < 0.1
    assert chances(Casper(), state, "AsAd")[raise_to(20)] > 0.7
    assert chances(Casper(), state, "7c2d")[FOLD] > 0.9


@pytest.mark.parametrize("kind", [Casper, lambda: after(LOST, STOLE, enough=1)])
def test_one_holding_and_all_holdings_get_the_same_answer(kind):
    player, holdings = kind(), HERE.holdings.cards
    table = decide(player, HERE)[1]
    for row in range(0, len(holdings), 53):
        assert np.array_equal(decide(player, HERE, holdings[row : row + 1])[1][0], table[row])


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(
    st.sampled_from(["fixed", "pot", "no"]),
    st.lists(st.integers(1, 150), min_size=2, max_size=10),
    st.integers(0, 10**6),
)
def test_they_play_any_table_and_keep_a_case_for_each_turn(limit, stacks, seed):
    game, rng = pl.holdem(limit=limit), random.Random(seed)
    players = [(CaseLearner(), Casper())[seat % 2] for seat in range(len(stacks))]
    deal = Deal.shuffled(game, len(stacks), rng)
    end = play(players, State.start(game, stacks), deal, rng)
    for seat in range(0, len(stacks), 2):
        turns = sum(move.seat == seat for move in end.history)
        assert len(learned(players[seat], end, seat, deal).base) == turns


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: CaseLearner("cases.json"), "base"),
        (lambda: Casper([]), "base"),
        (lambda: CaseLearner(enough=0), "enough"),
        (lambda: Casper(size=-1), "size"),
        (lambda: CaseLearner(learns="no"), "learns"),
        (lambda: decide(Casper(), State.start(pl.kuhn())), "hold'em"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(pl.PokerError, match=words):
        call()


def test_a_learner_that_never_guesses_a_fold_still_folds_by_choice():
    assert chances(CaseLearner(guesses_fold=False), HERE, DRAW) == {CALL: 0.5, RAISE: 0.5}
    assert chances(after(LOST, CAUGHT, enough=1, guesses_fold=False), HERE, DRAW) == {FOLD: 1}


@pytest.mark.parametrize(
    ("seats", "limit", "teacher"),
    [(2, "fixed", "abstract"), (3, "fixed", "poki"), (2, "no", "poki")],
)
def test_the_game_decides_whom_the_stored_casper_copies(seats, limit, teacher):
    state = spot(seats=seats, limit=limit)
    for name in "abstract", "poki":
        pupil = decide(Casper(stored_cases(name)), state)[1]
        assert np.array_equal(decide(Casper(), state)[1], pupil) == (name == teacher)
