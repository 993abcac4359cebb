"""`pokerlib play`, with scripted input."""

import io
import re

import pytest

from pokerlib import PokerError
from pokerlib._cli import main
from pokerlib._cli._terminal import read_action
from pokerlib.games import CALL, FOLD, State, holdem, raise_to
from tests.arena.opponents import NAMES

START = State.start(holdem())


@pytest.fixture
def play(monkeypatch, capsys):
    def run(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["play", "--seed", "0", *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("action", "spellings"),
    [
        (FOLD, ["f", "FOLD"]),
        (CALL, ["c", " Call ", "call 5"]),
        (raise_to(60), ["r 60", "r60", "raise to 60", "bet  60", "60"]),
        (raise_to(20), ["r", "min", "half"]),
        (raise_to(30), ["pot", "r pot"]),
        (raise_to(1000), ["a", "all-in", "All in", "allin", "r 1,000"]),
    ],
)
def test_input_is_forgiving(action, spellings):
    assert {read_action(START, typed) for typed in spellings} == {action}


@pytest.mark.parametrize("typed", ["check", "r 19", "r 1001", "r -60", "r 60.5", "0", "?!", ","])
def test_anything_else_names_the_legal_actions(typed):
    with pytest.raises(PokerError, match=r"fold \(f\), call 5 \(c\), raise to 20-1,000"):
        read_action(START, typed)


def test_all_in_is_a_call_when_covered_and_is_refused_past_the_limit():
    shoved = START.after(raise_to(1000))
    assert read_action(shoved, "all-in") == CALL
    for state, typed in (shoved, "r"), (State.start(holdem(limit="pot")), "all-in"):
        with pytest.raises(PokerError, match="not legal"):
            read_action(state, typed)


def test_a_mistake_asks_again_and_plays_nothing(play):
    out = play("r 5\n\nhelp\nf\nq\n")
    assert "'r 5' is not legal here" in out
    assert "leave the table" in out
    assert out.endswith("Your total is −5 after 1 hand.")


def test_a_bot_that_learns_your_habits_tells_you_them(play):
    out = play("f\nq\n", "--opponent", "adaptive", "--no-review")
    assert re.search(r"folds \d+% of hands before any raise \(\d+ to \d+\)", out)
    assert "It takes you for" not in play("f\nq\n", "--no-review")


def test_the_grid_marks_your_hand_and_the_bots_cards_stay_hidden(play):
    out = play("r 30\n")
    assert "[0.2]" in out
    assert "A 0.7 " in out
    assert "7h" not in out
    assert "the bot held 7h 7d" in play("f\n")
    assert "[0.2]" not in play("r 30\n", "--no-grid")
    assert "[0.2]" in play("r 30\ngrid\n", "--no-grid")


@pytest.mark.parametrize("name", NAMES)
def test_whole_hands_are_played_and_reviewed(play, name):
    out = play("c\n\n" * 40, "--opponent", name, "--limit", "fixed", "--hands", "2")
    assert out.count("the bot held") == 2
    assert "Your equity against its range" in out
    assert out.endswith("after 2 hands.")


def test_blinds_that_take_a_whole_stack_leave_no_choice(play):
    out = play("", "--stack", "5", "--hands", "1")
    assert "You had no choice to make." in out
    assert out.endswith("−5 after 1 hand.")


def test_ctrl_d_and_ctrl_c_end_cleanly(play, monkeypatch):
    def interrupt(question):
        raise KeyboardInterrupt

    assert play("").endswith("Your total is 0 after 0 hands.")
    monkeypatch.setattr("builtins.input", interrupt)
    assert play("").endswith("Your total is 0 after 0 hands.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--opponent shark", "bayesian, ev-tree"),
        ("--limit sky", "no, pot, fixed"),
        ("--hands 201", "from 1 to 200"),
        ("--seed -1", "--seed"),
        ("--blinds 20 10", "small blind"),
        ("--stack 0", "stack"),
    ],
)
def test_a_bad_option_gets_one_line(capsys, options, message):
    assert main(["play", *options.split()]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["r 60,5", "r 2,50", "r 1,0000", "r 6,0"])
def test_a_decimal_comma_is_not_read_as_a_larger_bet(typed):
    with pytest.raises(PokerError, match="is not an action"):
        read_action(START, typed)


def test_a_heading_does_not_count_a_hand_that_the_blinds_decide(play):
    said = play("", "--stack", "1", "--hands", "1")
    assert "Your total: 0 ==" in said
    assert "Your total is 0" not in said


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_pipe_in_any_encoding_keeps_the_minus_sign(monkeypatch, encoding):
    out = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\x81\xff\nf\n"), encoding))
    monkeypatch.setattr("sys.stdout", out)
    assert main(["play", "--seed", "0"]) == 0
    assert b"is not an action" in out.buffer.getvalue()
    assert "Your total is −5 after 1 hand." in out.buffer.getvalue().decode("utf-8")
