import numpy as np
import pytest

import pokerlib as pl
from pokerlib.cards import DECK, HOLDINGS, read_cards
from pokerlib.strength import all_strengths
from pokerlib.strength.quick import quick_equity, rough_equity

AGAINST = "TT+, AQs+, 76s:0.5, A5o:0.1"


def some_rows(board, count=8):
    possible = np.flatnonzero(HOLDINGS.without(board))
    return np.random.default_rng(1).choice(possible, count, replace=False)


@pytest.mark.parametrize("against", [None, AGAINST])
@pytest.mark.parametrize("text", ["", "3h4cJhJs", "3h4cJhJsAh"])
def test_it_is_exact_except_on_the_flop(text, against):
    board = read_cards(text)
    rows, weights = some_rows(board), against and pl.Range(against).weights
    hands = [DECK.text(cards) for cards in HOLDINGS.cards[rows].tolist()]
    exact = [pl.equity(hand, against or "random", board=text).equity[0] for hand in hands]
    assert quick_equity(board, rows, weights) == pytest.approx(exact, abs=1e-8)
    alone = [quick_equity(board, rows[[i]], weights)[0] for i in range(len(rows))]
    assert alone == pytest.approx(exact, abs=1e-8)


@pytest.mark.slow
@pytest.mark.parametrize(("against", "typical"), [("random", 0.02), (AGAINST, 0.03)])
def test_on_the_flop_it_is_within_a_few_points(against, typical):
    rng, errors = np.random.default_rng(0), []
    for _ in range(20):
        board = tuple(rng.choice(52, 3, replace=False).tolist())
        exact = all_strengths(board, against).ehs
        errors.append(quick_equity(board, weights=pl.Range(against).weights) - exact)
    assert np.nanmean(np.abs(errors)) < typical
    assert abs(np.nanmean(errors)) < 0.005


def test_the_order_of_the_flop_changes_nothing():
    board = read_cards("3h4cJh")
    np.testing.assert_array_equal(quick_equity(board), quick_equity(board[::-1]))


def test_there_is_no_figure_where_there_is_no_deal():
    board, only = read_cards("3h4cJhJs"), pl.Range("AsKs").weights
    possible = HOLDINGS.without(board + read_cards("AsKs"))
    np.testing.assert_array_equal(~np.isnan(quick_equity(board, weights=only)), possible)
    assert np.isnan(quick_equity(board, np.flatnonzero(~possible)[:3], only)).all()


@pytest.mark.parametrize("text", ["", "3h4cJh", "3h4cJhJs", "3h4cJhJsAh"])
def test_the_rough_figure_is_close(text):
    board = read_cards(text)
    assert np.nanmean(np.abs(rough_equity(board) - quick_equity(board))) < 0.02


def test_wide_ranges_before_the_flop_equal_the_sum_of_their_parts():
    first, second = np.random.default_rng(3).random((2, 1326))
    wide = pl.equity(pl.Range(first), pl.Range(second))
    parts = [
        pl.equity(pl.Range(first * (np.arange(1326) % 8 == part)), pl.Range(second))
        for part in range(8)
    ]
    for figure in "win", "tie", "equity":
        summed = sum(getattr(part, figure) * part.trials for part in parts)
        assert getattr(wide, figure) * wide.trials == pytest.approx(summed, rel=1e-10)
