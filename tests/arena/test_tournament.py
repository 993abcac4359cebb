"""Tournaments: chips, prizes, the button and the blinds; and the figures of a series."""

import math
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import pokerlib as pl
from pokerlib.arena import Field, Series, Structure
from pokerlib.arena._tournament import course, placed
from pokerlib.arena.series import Entry
from pokerlib.games import CALL, FOLD
from pokerlib.players import player

QUICK = Structure(seats=4, stack=100, hands_a_level=1, prizes=[2, 2])


def pusher(state, holdings):
    return [state.sized(math.inf)], [1]


def folder(state, holdings):
    return [FOLD if state.to_call else CALL], [1]


def record(prizes, structure=None, seed=0):
    return Series("bot", np.reshape(prizes, (-1, 1)) * 1.0, 0, structure or Structure(), seed)


def test_the_papers_structure_and_record():
    rules, series = Structure(), record([2] * 137 + [0] * 69)
    assert (rules.seats, rules.stack, rules.big_blind(1)) == (10, 1500, 20)
    assert series.profits.sum() == pytest.approx(26.8)
    assert (round(series.roi, 3), series.cash_rate) == (0.108, 137 / 206)
    assert record([2] * 6 + [0] * 4).roi == pytest.approx(0)
    wilson = stats.binomtest(137, 206).proportion_ci(method="wilson")
    assert series.interval == pytest.approx(np.array(wilson) / 0.6 - 1, abs=1e-6)


def test_unequal_prizes_have_students_interval():
    prizes = [5, 0, 3, 2, 0, 0, 5, 0] * 10
    series = record(prizes, Structure(prizes=[5, 3, 2], buy_in=1))
    expected = stats.t.interval(0.95, 79, np.mean(prizes) - 1, stats.sem(prizes))
    assert series.interval == pytest.approx(expected, abs=1e-3)


def test_a_lead_is_paired():
    first, second = record([2, 2, 0, 2, 0] * 10), record([2, 0, 0, 0, 0] * 10)
    gaps = np.array([0, 2, 0, 2, 0] * 10) / 1.2
    lead, interval = first.lead_over(second)
    assert lead == pytest.approx(first.roi - second.roi)
    assert interval == pytest.approx(stats.t.interval(0.95, 49, lead, stats.sem(gaps)), abs=1e-3)
    assert first.lead_over(first)[0] == 0
    for unpaired in record([2] * 50, seed=1), record([2]), record([2] * 50, QUICK), 0.1:
        with pytest.raises(pl.PokerError):
            first.lead_over(unpaired)


def test_the_blinds_rise_on_schedule_and_then_double():
    rules = Structure()
    hands = 1, 10, 11, 21, 120, 121, 131
    assert [rules.big_blind(hand) for hand in hands] == [20, 20, 30, 50, 1500, 3000, 6000]
    assert rules.big_blind(10**6) == rules.big_blind(10**7)


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(["random", "always-call", "sklansky", "moshman"]), min_size=2, max_size=10
    ),
    st.lists(st.integers(0, 9), min_size=1, max_size=10),
    st.integers(1, 200),
    st.integers(0, 99),
)
def test_every_hand_keeps_the_chips_the_prizes_and_the_order_of_play(names, prizes, stack, number):
    seats, prizes = len(names), prizes[: len(names)]
    rules = Structure(seats=seats, stack=stack, big_blinds=[1, 15], hands_a_level=2, prizes=prizes)
    rounds = list(course([player(name) for name in names], rules, 1, number))
    ladder = [*prizes, *[0] * seats][:seats]
    for hand, now in enumerate(rounds, 1):
        assert sum(now.stacks) == seats * stack
        assert min(now.stacks) >= 0
        assert now.state.game.blinds == (rules.big_blind(hand) // 2, rules.big_blind(hand))
        paid = [prize for prize in now.prizes if prize is not None]
        assert sum(paid) == pytest.approx(sum(ladder[seats - len(paid) :]))
    assert None not in rounds[-1].prizes
    assert rounds[0].chairs[-1] == number % seats
    for before, now in pairwise(rounds):
        assert [p is None for p in before.prizes] == [chips > 0 for chips in before.stacks]
        clockwise = [(before.chairs[-1] + step) % seats for step in range(1, seats + 1)]
        button, *others = [chair for chair in clockwise if before.stacks[chair]]
        assert now.chairs == [*others, button]


def test_out_on_one_hand_the_larger_stack_finishes_higher_and_equal_stacks_share():
    assert placed({3: 100, 5: 300}, [2, 0]) == {3: 0, 5: 2}
    assert placed({0: 50, 1: 70, 2: 50, 4: 10}, [9, 6, 2, 1]) == {0: 4, 1: 9, 2: 4, 4: 1}


def test_nine_who_go_out_together_share_four_prizes():
    series = pl.double_or_nothing(pusher, 5, field=pusher, seed=1)
    assert series.hands == 5
    assert series.prizes.sum(axis=1) == pytest.approx(10)
    outright = [sorted(game) for game in series.prizes if (game == 2).sum() == 1]
    assert outright
    assert np.allclose(outright, [8 / 9] * 9 + [2])


def test_players_who_only_fold_still_finish():
    series = pl.double_or_nothing(folder, 2, field=folder, structure=QUICK)
    assert series.prizes.sum(axis=1).tolist() == [4, 4]


def test_two_bots_get_the_same_cards_and_the_same_opponents():
    entries = [Entry(player(name), Field(), Structure(), 5) for name in ("sklansky", "always-call")]
    assert entries[0]._table(3)[1:] == entries[1]._table(3)[1:] != entries[1]._table(4)[1:]
    for first, second in zip(*(entry.hands(3) for entry in entries), strict=False):
        dealt = dict(zip(first.chairs, first.deal.holes, strict=True))
        again = zip(second.chairs, second.deal.holes, strict=True)
        assert all(dealt.get(chair, cards) == cards for chair, cards in again)
        assert first.deal.board == second.deal.board


def test_a_prize_of_nothing_is_no_prize():
    padded = Structure(seats=4, stack=100, hands_a_level=1, prizes=[2, 2, 0])
    tables = [Entry(folder, Field(skill=1), rules, 0)._table(0) for rules in (QUICK, padded)]
    assert tables[0] == tables[1]


def test_each_chair_has_its_own_figures():
    series = pl.double_or_nothing("random", 6, field=["system"] * 3, structure=QUICK)
    assert np.mean([chair.roi for chair in series]) == pytest.approx(-1 / 6)
    assert [chair.name for chair in series] == ["random", "chair 1", "chair 2", "chair 3"]
    assert "random returns" in repr(series)
    assert "ROI of random" in series._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(
    "pool", [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(1, get_context("spawn"))]
)
def test_an_executor_changes_nothing(pool):
    alone = pl.double_or_nothing("icm", 13, structure=QUICK, seed=2, progress=False)
    with pool() as executor:
        shared = pl.double_or_nothing("icm", 13, structure=QUICK, seed=2, executor=executor)
    assert (shared.prizes.tolist(), shared.hands) == (alone.prizes.tolist(), alone.hands)


def test_an_interrupted_series_keeps_its_finished_games():
    turns = iter(range(30, -1, -1))

    def impatient(state, holdings):
        if not next(turns):
            raise KeyboardInterrupt
        return folder(state, holdings)

    cut = pl.double_or_nothing(impatient, 1000, structure=QUICK)
    assert 0 < cut.games < 30
    whole = pl.double_or_nothing(folder, cut.games, structure=QUICK)
    assert (cut.prizes.tolist(), cut.hands) == (whole.prizes.tolist(), whole.hands)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (lambda: Structure(seats=11), "seats"),
        (lambda: Structure(seats=4), "5 prizes for 4 seats"),
        (lambda: Structure(stack=0), "stack"),
        (lambda: Structure(big_blinds=[]), "big blind"),
        (lambda: Structure(big_blinds=[20, 0]), "big blind"),
        (lambda: Structure(hands_a_level=0), "hands_a_level"),
        (lambda: Structure(buy_in=0), "buy_in"),
        (lambda: Structure().big_blind(0), "hand"),
        (lambda: Field(looseness=2), "looseness"),
        (lambda: pl.double_or_nothing("nobody"), "nobody"),
        (lambda: pl.double_or_nothing("icm", 0), "games"),
        (lambda: pl.double_or_nothing("icm", seed=-1), "seed"),
        (lambda: pl.double_or_nothing("icm", field=["icm"] * 3), "9 players"),
        (lambda: pl.double_or_nothing("icm", structure={}), "Structure"),
        (lambda: pl.double_or_nothing("icm", executor=4), "executor"),
        (lambda: record([2])[10], "chair"),
    ],
)
def test_bad_input_is_named(wrong, cause):
    with pytest.raises(pl.PokerError, match=cause):
        wrong()
