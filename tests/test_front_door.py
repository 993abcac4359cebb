"""The calls that a reader tries next, after those in the README."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import pokerlib as pl
from pokerlib.learning import Fitted, type_prior
from pokerlib.players import Profile, key_number


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: pl.match("Mouse", "Lion"), "who plays One Card High"),
        (lambda: pl.face_off("bayesian", "Lion"), "who plays hold'em"),
        (lambda: pl.face_off("pros", "Lion"), "who plays hold'em"),
        (lambda: pl.match("mine.txt", "tight"), r"Profile\.load"),
        (lambda: pl.match(Path("mine"), "tight"), r"Profile\.load"),
        (lambda: pl.face_off(pl.solve(pl.kuhn()), "random", pl.kuhn()), r"its \.policy"),
        (lambda: pl.match(pl.push_fold(1), "random"), r"its \.policy"),
        (lambda: pl.duel("ehs", "ehs", executor=ProcessPoolExecutor), r"ProcessPoolExecutor\(\)"),
        (lambda: pl.duel("ehs", "ehs", stack=10**12), "to 500,000,000,000"),
        (lambda: pl.solve(pl.kuhn(), abstraction=3), "an Abstraction"),
        (lambda: pl.fit(pl.match("tight", "loose", hands=2).records), "keep="),
        (lambda: type_prior(pl.kuhn(), "Mouse"), "must list"),
        (lambda: key_number(pl.State.start(pl.kuhn())), "only hold'em"),
        (lambda: Fitted.load(None), "^a path is"),
        (lambda: Profile.load(""), "^a path is"),
    ],
)
def test_a_near_miss_is_told_what_would_work(call, advice):
    with pytest.raises(pl.PokerError, match=advice):
        call()


@pytest.mark.parametrize("game", [pl.one_card_high(), pl.holdem()])
def test_a_duel_seats_any_game_with_the_stack_given(game):
    for bout in pl.duel("random", "always-call", matches=3, game=game, stack=20).bouts:
        assert bout.chips[0] == 20
        assert abs(bout.chips[-1] - 20) > 10


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: pl.equity("AA", "KK", trials=1), "(1 trial,"),
        (lambda: pl.duel("random", "random", matches=1), "of 1 match against"),
        (lambda: pl.solve(pl.kuhn(), iterations=1), "by 1 iteration\n"),
        (lambda: pl.push_fold(stack=1), "value +0.0000"),
    ],
)
def test_the_smallest_results_read_well(call, text):
    assert text in f"{call()}\n"
