"""The two cheap measures, against counting."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.cards import HOLDINGS, best_hand, read_cards
from pokerlib.strength.standing import outs, standings

deals = st.lists(st.integers(0, 51), min_size=5, max_size=6, unique=True)


@given(deals)
def test_a_standing_is_hand_strength_but_for_the_blocked_cards(cards):
    hand, board = cards[:2], tuple(cards[2:])
    exact = pl.hand_strength(hand, board, lookahead=1).hs
    assert standings(board)[HOLDINGS.index(hand)] == pytest.approx(exact, abs=0.045)


def test_before_the_flop_the_best_standings_are_the_best_per_cent():
    best = pl.Range("15%").weights > 0
    assert standings(())[best].min() > standings(())[~best].max()
    assert standings(()).mean() == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("hand", "board", "count"),
    [
        ("6h5h", "3h4cJh", 15),
        ("AhKh", "Jh7h2c3s", 9),
        ("9c8d", "7h6s2c", 8),
        ("Ac2d", "3h4sKc", 4),
        ("9c7d", "Jh8s5c", 8),
        ("AcKd", "9h8s7c6d", 0),  # the board's own draw
        ("AcKd", "9h8h3h2h", 0),
        ("AhKh", "9h8h3h", 0),  # made already
        ("6h5h", "3h4cJh9s9d", 0),
    ],
)
def test_outs(hand, board, count):
    assert outs(read_cards(board))[HOLDINGS.index(read_cards(hand))] == count


@given(st.lists(st.integers(20, 51), min_size=5, max_size=5, unique=True))
def test_outs_on_a_flop_are_the_cards_that_make_a_straight_or_a_flush(cards):
    def is_made(held):
        ranks, suits = {c // 4 for c in held}, np.bincount([c % 4 for c in held])
        return suits.max() >= 5 or any(ranks >= {*range(low, low + 5)} for low in range(9))

    if best_hand(cards).category not in ("straight", "flush", "straight flush"):
        counted = sum(is_made([*cards, card]) for card in range(52) if card not in cards)
        assert outs(tuple(cards[2:]))[HOLDINGS.index(cards[:2])] == counted
