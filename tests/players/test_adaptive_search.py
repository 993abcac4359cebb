"""The adaptive bot's search, against slower ones that use the betting engine and real cards."""

import math

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.cards.standard import holding_rows
from pokerlib.games import CALL, State, raise_to
from pokerlib.players import Adaptive, EVTree
from pokerlib.players.adaptive import search
from pokerlib.players.adaptive.buckets import count, showdown, transition
from pokerlib.players.adaptive.model import SIZES
from pokerlib.strength.quick import against_groups, quick_equity

MODEL = Adaptive().model()
HANDS = np.array([read_cards(hand) for hand in ("KsJs", "QsTs", "AsTc", "6s5s", "Ad4d", "4c3c")])


def checked_to(board, game):
    state = State.start(game).after(game_raise(game)).after(CALL).deal(read_cards(board[:6]))
    for card in read_cards(board[6:]):
        state = state.after(CALL).after(CALL).deal([card])
    return state


def game_raise(game):
    return State.start(game).sized(1.0)


def both(state, sizes, horizon="round"):
    """Each action's value by `EVTree` with nothing merged, and by the quick search."""
    tree = EVTree(MODEL, sizes=sizes, branches=None, noise=0, horizon=horizon)
    actions, slow = tree.values(state, HANDS)
    menu = search.Menu(sizes, sizes, tuple(range(len(SIZES))), 8)
    belief = MODEL.belief(state, 1 - state.actor).weights
    quick = search.action_values(state, holding_rows(HANDS), actions, MODEL, belief, (menu,))
    return slow + state.paid[state.actor], quick


@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
@pytest.mark.parametrize("before", [None, 0.0, 0.5])
def test_on_the_river_it_agrees_with_the_whole_tree(limit, before, monkeypatch):
    monkeypatch.setattr(search, "RARE", 0)
    # With chips this fine, the engine's rounding of a bet does not matter.
    state = checked_to("Td9d6hQc2s", pl.holdem(limit=limit, blinds=(500, 1000), stack=12_000))
    if before is not None:
        state = state.after(state.sized(before) if before else CALL)
    slow, quick = both(state, (0.5, math.inf))
    np.testing.assert_allclose(quick, slow, atol=state.pot / 1000)


def test_on_the_turn_it_is_nearer_the_exact_search_than_checking_down_is():
    state = checked_to("Td9d6hQc", pl.holdem(stack=120))
    exact, quick = both(state, (math.inf,), "showdown")
    checked_down, _ = both(state, (math.inf,))
    assert np.abs(quick - exact).mean() < np.abs(checked_down - exact).mean() / 2
    assert np.abs(quick - exact).max() < state.pot / 10


@pytest.mark.parametrize("board", ["", "Td9d6hQc", "Td9d6hQc2s"])
@pytest.mark.parametrize("step", [1, 300])
def test_the_groups_of_a_range_add_up_to_its_equity(board, step):
    board, rng = tuple(read_cards(board)), np.random.default_rng(0)
    rows = np.flatnonzero(HOLDINGS.without(board))[::step]
    weights, groups = rng.random(len(HOLDINGS)), rng.integers(5, size=len(HOLDINGS))
    pots, deals = against_groups(board, rows, weights, groups, 5).sum(axis=1)
    np.testing.assert_allclose(pots / deals, quick_equity(board, rows, weights), atol=1e-6)


@pytest.mark.parametrize("street", range(3))
def test_buckets_share_a_pot_and_move_somewhere(street):
    np.testing.assert_allclose(transition(street).sum(axis=1), 1)
    np.testing.assert_allclose(showdown(street) + showdown(street).T, 1)
    assert showdown(street).shape == (count(street),) * 2


def test_a_fold_is_worth_nothing_and_a_call_of_an_all_in_its_equity():
    state = State.start(pl.holdem()).after(raise_to(1000))
    belief = MODEL.belief(state, 1).weights
    values = search.action_values(state, holding_rows(HANDS), state.actions, MODEL, belief)
    equity = quick_equity((), holding_rows(HANDS), belief)
    np.testing.assert_allclose(values, np.c_[0 * equity, 2000 * equity - 990], atol=1e-4)
