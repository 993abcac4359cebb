"""The EV tree panel: its arithmetic, and the names that it gives to plays."""

import numpy as np
import pytest

import pokerlib as pl
from pokerbook.shared.plays import BOARD, Habits, checked_to, choice, play
from pokerlib.cards import HOLDINGS
from pokerlib.games import CALL, FOLD, decide
from pokerlib.players import EVTree

RIVER = checked_to(BOARD)


def says(**values):
    return repr(pl.show("ev-tree").view(**values))


def test_a_hopeless_bluff_wins_the_pot_or_loses_the_bet():
    model = Habits(BOARD, 0.6, 0.3, 0.1)
    actions, table = decide(model, RIVER.after(RIVER.sized(1.0)))
    unseen = pl.Range("random").without(BOARD).without("6h5h").normalised().weights
    folds = unseen @ table[:, actions.index(FOLD)]
    assert f"Worth  −{150 * (1 - folds) - 50 * folds:.1f}" in says()


@pytest.mark.parametrize("dealt", [3, 4, 5])
def test_the_sliders_are_shares_of_holdings(dealt):
    state = checked_to(BOARD[:dealt])
    model, live = Habits(state.board, 0.6, 0.3, 0.2), HOLDINGS.cards[HOLDINGS.without(state.board)]
    checked_to_them = model(state.after(CALL), live)[1].mean(axis=0)
    bet_into = model(state.after(state.sized(1.0)), live)[1].mean(axis=0)
    assert np.allclose(checked_to_them, [0, 0.6, 0.4], atol=0.02)
    assert np.allclose(bet_into, [0.6, 0.31, 0.09], atol=0.02)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Bluff", {}),
        ("Check and fold", {"folds": 30}),
        ("Check-raise bluff", {"bluffs": 90}),
        ("Trap", {"hand": "9c9d"}),
        ("Value bet", {"hand": "KcJd"}),
        ("Thin bet", {"hand": "Ts9s"}),
        ("Check and call", {"hand": "KcJd", "bluffs": 60}),
        ("Semi-bluff", {"spot": "Flop", "folds": 30}),
        ("Fold", {"spot": "River, facing a bet"}),
        ("Call", {"spot": "River, facing a bet", "hand": "KcJd"}),
    ],
)
def test_plays(name, values):
    assert f"The play  {name}\n" in says(**values)


def test_nobody_bluffs_a_player_who_never_folds():
    plan = EVTree(Habits(BOARD, 0, 0, 0), noise=0).explain(RIVER, "6h5h")
    assert (play(plan), choice(plan).action) == ("Check", CALL)


@pytest.mark.parametrize(("hand", "cause"), [("6h", "two cards"), ("Kh5h", "Kh"), ("AA", "AA")])
def test_bad_hands(hand, cause):
    with pytest.raises(pl.PokerError, match=cause):
        says(hand=hand)
