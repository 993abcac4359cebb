"""The stored bounds are those that the code gives, and no bot is left out."""

from dataclasses import asdict

import pytest

import pokerlib as pl
from experiments import stored
from experiments.local_best_response import NAME, PREFLOP, ROWS, SLICE, TURN, Row, chosen
from pokerlib.players.registry import bots_for

STORED = stored(NAME)["rows"]


@pytest.mark.slow
@pytest.mark.parametrize("key", STORED)
def test_a_row_starts_as_it_did(key):
    row = Row(**STORED[key]["design"])
    assert row.key == key
    assert row.play(SLICE).bb_per_100 == pytest.approx(STORED[key]["slice"], abs=0.02)


def test_each_planned_row_was_played_as_planned():
    assert [STORED[row.key]["design"] for row in ROWS] == [asdict(row) for row in ROWS]


def test_every_bot_has_a_bound_from_the_preflop_and_from_the_turn():
    wanted = [Row(bot, street, 0) for bot in bots_for(pl.holdem()) for street in (PREFLOP, TURN)]
    assert [row.key for row in wanted if row.key not in STORED] == []


@pytest.mark.parametrize(
    ("key", "known", "margin"),
    [
        ("always-call; none; 200; pre-flop", 0, 0),
        ("always-call; two; 200; pre-flop", 3400, 50),
        ("always-call; two; 200; turn", 4900, 40),
        ("frequentist; two; 100; turn", 1178, 172),
        ("bayesian; two; 100; turn", 716, 151),
        ("ehs (learns=False); five; 100; turn", 132, 48),
        ("pros; five; 100; turn", 67, 44),
        ("pros; five; 100; pre-flop", 183, 83),
    ],
)
def test_it_agrees_with_the_paper_and_with_an_independent_program(key, known, margin):
    ours = STORED[key]["bb_per_100"]
    both = (margin**2 + (STORED[key]["interval"][1] - ours) ** 2) ** 0.5
    assert abs(ours - known) < 1.4 * both  # 95% for the eight at once


def test_a_command_names_planned_rows_or_makes_new_ones():
    assert chosen([]) == ROWS
    assert chosen(["tight"]) == [row for row in ROWS if row.bot == "tight"]
    words = ["ehs", "--set", "reads=false", "--streets", "1", "3", "--hands", "8"]
    assert chosen(words) == [Row("ehs", street, 8, {"reads": False}) for street in (1, 3)]
    with pytest.raises(SystemExit):
        chosen(["ehs", "--streets", "1"])
