"""Sklansky's Systems, each heuristic of Schuijtvlot's two bots, and the push table."""

import math

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.games import CALL, FOLD, decide
from pokerlib.players import Moshman, Sklansky, System, key_number, push_range
from tests.players.spots import chances, spot

BLINDS = {"blinds": (50, 100)}
MOSHMAN = Moshman().for_prizes([2] * 5)


def played(bot, state, action=None):
    """The holdings that take an action, by default the all-in."""
    actions, table = decide(bot, state)
    action = action or state.sized(math.inf)
    return table[:, actions.index(action)].tolist() if action in actions else hands("")


def hands(text):
    return pl.Range(text).weights.tolist() if text else [0.0] * 1326


def test_the_basic_system():
    listed = "22+, A2s+, AKo, KQs, QJs, JTs, T9s, 98s, 87s, 76s, 65s, 54s"
    assert played(System(), spot(seats=6)) == hands(listed)
    assert played(System(), spot(CALL, seats=6)) == hands(listed)


@pytest.mark.parametrize("bot", [System(), System(key_number=True), Sklansky(), MOSHMAN], ids=str)
def test_against_a_raise_only_aces_kings_and_ace_king_suited(bot):
    assert played(bot, spot(300, stacks=[900] * 7, **BLINDS)) == hands("AA, KK, AKs")
    assert played(bot, spot(900, stacks=[900] * 7, **BLINDS), CALL) == hands("AA, KK, AKs")


def test_the_key_number():
    assert key_number(spot(CALL, CALL, stacks=[3000] * 6, **BLINDS)) == 180
    assert key_number(spot(stacks=[3010] * 5, ante=10, **BLINDS)) == 3000 / 200 * 4
    # The big blind has nobody left to act, and counts one.
    assert key_number(spot(FOLD, CALL, stacks=[3000] * 3, **BLINDS)) == 40


@pytest.mark.parametrize("state", [spot(FOLD), spot(CALL, CALL), "AA"], ids=str)
def test_no_key_number_without_a_turn_before_the_flop(state):
    with pytest.raises(pl.PokerError):
        key_number(state)


@pytest.mark.parametrize(
    ("key", "added", "not_yet"),
    [
        (400, "AsAh", "KsKh"),
        (200, "KsKh", "QsQh AsKs"),
        (150, "QsQh AsKh", "JsJh AsQs"),
        (100, "JsJh TsTh AsQh KsQh", "9s9h AsJs"),
        (80, "2s2h As2s 5s4s", "4s3s As2h Ks2s 7s5s"),
        (60, "As2h Ks2s 3s2s 4s2s QsTs", "KsJh Ks2h"),
        (40, "Ks2h", "Qs9s 5s2s"),
        (20, "7s2s Qs9s", "QsJh"),
    ],
)
def test_each_band_includes_its_lower_limit(key, added, not_yet):
    def pushes(stack, hand):
        return FOLD not in chances(System(True), spot(stacks=[stack] * 2, **BLINDS), hand)

    assert all(pushes(150 * key, hand) for hand in added.split())
    assert not any(pushes(150 * key, hand) for hand in not_yet.split())
    assert all(pushes(150 * key - 1, hand) for hand in not_yet.split())


def test_under_twenty_any_two_cards():
    assert played(System(True), spot(stacks=[2999] * 2, **BLINDS)) == hands("random")


@pytest.mark.parametrize("bot", [Sklansky(), MOSHMAN], ids=str)
def test_above_ten_big_blinds_only_aces_and_kings_push(bot):
    assert played(bot, spot(stacks=[1001] * 10, **BLINDS)) == hands("KK+")
    assert played(bot, spot(300, stacks=[1001] * 10, **BLINDS)) == hands("KK+")


def test_sklansky_then_uses_the_key_number_and_never_limps():
    state = spot(stacks=[1000] * 10, **BLINDS)
    assert played(Sklansky(), state) == played(System(True), state) != hands("KK+")
    assert played(Sklansky(), spot(stacks=[5000] * 10, **BLINDS), CALL) == hands("")


@pytest.mark.parametrize(
    ("before", "stack", "cell"),
    [((), 1000, (10, 7)), ((FOLD,) * 5, 450, (5, 2)), ((CALL, *[FOLD] * 5), 800, (8, 2))],
)
def test_moshman_reads_the_table_by_stack_and_position(before, stack, cell):
    state = spot(*before, stacks=[stack] * 8, **BLINDS)
    assert played(MOSHMAN, state) == push_range(*cell).weights.tolist()


@pytest.mark.parametrize(
    ("ours", "waits"), [(950, True), (650, True), (550, False), (250, False)], ids=str
)
def test_moshman_waits_on_the_bubble_in_fourth_place_or_better(ours, waits):
    state = spot(stacks=[900, 800, ours, 700, 600, 500], **BLINDS)
    assert (chances(MOSHMAN, state, "AsAh") == {FOLD: 1}) == waits
    for restless in Moshman(), Moshman(waits=False).for_prizes([2] * 5), Moshman().for_prizes([2]):
        assert FOLD not in chances(restless, state, "AsAh")


def test_moshman_limps_with_a_pair_only_while_deep_and_unraised():
    assert played(MOSHMAN, spot(CALL, stacks=[3000] * 9, **BLINDS), CALL) == hands("22-QQ")
    assert played(MOSHMAN, spot(200, stacks=[3000] * 9, **BLINDS), CALL) == hands("")
    assert played(MOSHMAN, spot(stacks=[1000] * 9, **BLINDS), CALL) == hands("")


def test_moshman_moves_in_on_a_flopped_set_and_nothing_else():
    flop, turn = spot(CALL, CALL), spot(CALL, CALL, CALL, CALL)  # K 9 4, then 2
    assert chances(MOSHMAN, flop, "9s9d") == {flop.sized(math.inf): 1}
    for state, hand in (flop, "QsQd"), (flop, "Ks9s"), (turn, "2h2d"):
        assert chances(MOSHMAN, state, hand) == {CALL: 1}
    assert chances(MOSHMAN, flop.after(flop.sized(1)), "QsQd") == {FOLD: 1}
    assert chances(Sklansky(), flop, "9s9d") == {CALL: 1}


def test_under_a_limit_a_push_keeps_raising():
    state = spot(20, 30, limit="fixed")
    assert chances(System(), state, "2s2h") == {state.sized(math.inf): 1}


@pytest.mark.parametrize("stack", [2, 5, 10])
@pytest.mark.slow
def test_heads_up_the_table_is_the_equilibrium_but_for_marginal_hands(stack):
    gaps = push_range(stack, 1).weights - pl.push_fold(stack).push.weights
    assert np.abs(gaps).mean() < 0.02


def test_the_table_narrows_with_more_to_act_and_with_more_chips():
    widths = np.array([[push_range(s, n).combinations for n in (1, 3, 9)] for s in (4, 10)])
    assert (np.diff(widths, axis=0) < 0).all()
    assert (np.diff(widths, axis=1) < 0).all()


@pytest.mark.parametrize(
    "wrong",
    [
        lambda: push_range(11, 1),
        lambda: push_range(5, 0),
        lambda: push_range(2.5, 1),
        lambda: System("yes"),
        lambda: Moshman(waits="no"),
        lambda: decide(System(), pl.State.start(pl.kuhn())),
    ],
)
def test_bad_input(wrong):
    with pytest.raises(pl.PokerError):
        wrong()
