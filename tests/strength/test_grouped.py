"""Boards counted in groups of ranks must give just what dealing each of them gives."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.cards.showdown import run_outs, unseen
from pokerlib.strength import exact
from pokerlib.strength._grouped import grouped_showdowns
from pokerlib.strength.preflop import preflop_wins
from tests.strength import oracle

DECKS = st.permutations(range(52))
# With suits or ranks kept together, what is left is rich in flushes or in full houses.
ORDERS = st.sampled_from([lambda card: 0, lambda card: card % 4 // 2, lambda card: card // 24])


def winners(values, boards):
    """The number of boards won by each set of players."""
    sets = (1 << np.arange(len(values))) @ (values == values.max(axis=0))
    return np.bincount(sets, boards, 1 << len(values)).tolist()


def grouped(hands, dead=()):
    return winners(*grouped_showdowns(np.array([*map(HOLDINGS.index, hands)]), tuple(dead)))


def dealt(hands, dead=()):
    boards = run_outs((), unseen(*hands, dead), 5)
    return winners(np.array([oracle.values(np.uint8(hand), boards) for hand in hands]), None)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(DECKS, ORDERS, st.integers(2, 10), st.integers(5, 20), st.randoms(use_true_random=False))
def test_any_hands_with_many_dead_cards(deck, order, players, left, random):
    deck = sorted(deck, key=order)
    live, dead = deck[: 2 * players + left], deck[2 * players + left :]
    random.shuffle(live)
    hands = [live[2 * seat : 2 * seat + 2] for seat in range(players)]
    assert grouped(hands, dead) == dealt(hands, dead)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(DECKS)
def test_heads_up_against_the_stored_table(deck):
    hands = deck[:2], deck[2:4]
    rows = np.array([*map(HOLDINGS.index, hands)])
    (_, wins), (losses, _) = preflop_wins(rows, rows).tolist()
    assert grouped(hands) == [0, wins, losses, math.comb(48, 5) - wins - losses]


@pytest.mark.parametrize(
    ("hands", "dead"), [("AsKs QdQc", "2s"), ("AsKs QdJd 7h6h 9c8c 5s4s AcKh", "")]
)
def test_a_full_deck(hands, dead):
    hands, dead = [*map(read_cards, hands.split())], read_cards(dead)
    assert grouped(hands, dead) == dealt(hands, dead)


@pytest.mark.parametrize(
    "hands", [("AsKs, AhKh:0.3", "QsQh, KsKh:0.5"), ("AsKs", "AhKh", "AdKd:0.5, AsQs, 7s6s")]
)
def test_equity_counts_weighted_ranges_in_groups(hands, monkeypatch):
    dead = tuple(range(16))
    monkeypatch.setattr(exact, "_GROUPED", math.inf)
    expected = pl.equity(*hands, dead=dead)
    monkeypatch.undo()
    for board_by_board in "_multiway", "_heads_up":
        monkeypatch.delattr(exact, board_by_board)
    found = pl.equity(*hands, dead=dead)
    assert found.exact
    assert found.trials == pytest.approx(expected.trials, rel=1e-14)
    for figure in "equity", "win", "tie":
        assert getattr(found, figure) == pytest.approx(getattr(expected, figure), rel=1e-14)
