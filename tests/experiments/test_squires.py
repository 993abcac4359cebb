"""The stored duels: against an independent simulation, and against a fresh run."""

import pytest
from scipy.stats import chi2, norm

from experiments import stored
from experiments.squires import BATCH, SLICE, VARIANTS, Watched, courses, deciding, play
from pokerlib import State
from pokerlib.arena.dealing import Deal
from pokerlib.arena.duels import duel_game
from pokerlib.cards import read_cards
from pokerlib.games import CALL, FOLD, raise_to
from pokerlib.players import Frequentist

ROWS = stored("squires")["rows"]

# Whole percentages from a separate program, with at least 1,500 matches a row.
INDEPENDENT = {
    "control": (50, 50),
    "default": (62, 62),
    "every action": (60, 60),
    "author's program": (62, 62),
    "matched chips": (62, 66),
    "blind 50": (55, 55),
    "blind 100": (54, 54),
    "blind 400": (49, 49),
    "flatter": (55, 55),
    "backwards": (44, 44),
    "true policy": (72, 72),
}


def distance(name):
    """Standard errors between our figure and theirs, once their rounding is allowed for."""
    (low, high), row = INDEPENDENT[name], ROWS[name]
    rate = row["wins"] / row["matches"]
    gap = max((low - 0.5) / 100 - rate, rate - (high + 0.5) / 100, 0)
    return gap / (rate * (1 - rate) * (1 / row["matches"] + 1 / 1500)) ** 0.5


@pytest.mark.parametrize("name", INDEPENDENT)
def test_each_row_agrees_within_simultaneous_intervals(name):
    assert distance(name) < norm.isf(0.05 / 2 / len(INDEPENDENT))


def test_the_rows_agree_as_a_whole():
    assert sum(distance(name) ** 2 for name in INDEPENDENT) < chi2.isf(0.05, len(INDEPENDENT))


def test_matches_last_as_long_as_in_the_independent_simulation():
    lengths = {name: row["hands"] / row["matches"] for name, row in ROWS.items()}
    assert lengths["default"] == pytest.approx(9, rel=0.15)
    assert lengths["matched chips"] == pytest.approx(100, rel=0.3)


def test_every_variant_is_stored_in_full_on_seeds_of_its_own():
    assert ROWS.keys() == VARIANTS.keys() == INDEPENDENT.keys()
    for name, variant in VARIANTS.items():
        assert (ROWS[name]["matches"], ROWS[name]["unfinished"]) == (variant.matches, 0)
        batches = len(range(0, variant.matches, BATCH))
        assert ROWS[name]["seeds"] == [variant.seed + batch for batch in range(batches)]
    seeds = [seed for row in ROWS.values() for seed in row["seeds"]]
    assert len(set(seeds)) == len(seeds)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_a_slice_plays_the_same_again(name):
    assert courses(play(VARIANTS[name], SLICE)) == ROWS[name]["slice"]


def test_a_deciding_hand_is_judged_where_the_betting_ended():
    deal = Deal((read_cards("QdQc"), read_cards("8s8h")), read_cards("8d2c3h9sKd"))
    state = State.start(duel_game()).after(raise_to(2000)).after(CALL)
    while not state.over:
        state = deal.next_street(state)
    hand = deal.record("1", state, ["queens", "eights"], state.payoffs(deal.strengths(state)))
    assert set(+deciding(hand, "eights")) == {
        *("hands", "pre-flop", "all-in", "both above average", "first won"),
        *("second stronger", "second stronger, first above average"),
    }


@pytest.mark.parametrize(
    ("cards", "to", "answer", "counts"),
    [
        ("8s8h", 200, FOLD, {"faced": 1, "folded": 1}),
        ("8s8h", 200, CALL, {"faced": 1}),
        ("8s8h", 30, FOLD, {}),
        ("7s2h", 200, FOLD, {}),
    ],
)
def test_only_good_cards_that_meet_a_large_bet_are_counted(cards, to, answer, counts):
    state = State.start(duel_game()).after(raise_to(22)).after(raise_to(to)).after(answer)
    assert +Watched(Frequentist()).learn(state, 1, {1: read_cards(cards)}).counts == counts
