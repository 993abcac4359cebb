from collections import Counter
from itertools import combinations, combinations_with_replacement

import eval7
import numpy as np
import pytest

from pokerlib import PokerError
from pokerlib.cards import CATEGORIES, DECK, HOLDINGS, best_hand, category, evaluate, read_cards
from pokerlib.cards.showdown import on_board, on_boards, run_outs, unseen
from pokerlib.cards.tables import RANK_KEYS, SUIT_BITS, SUIT_KEYS

PEER = [eval7.Card(DECK.text([card])) for card in range(52)]
DECKS = {
    "full": np.arange(52),
    "two suits": np.flatnonzero(np.arange(52) % 4 < 2),  # many flushes
    "wheel": np.r_[0:20, 48:52],  # many straights, full houses and fours
}


def dealt(count, size, deck=DECKS["full"]):
    return np.random.default_rng(size).permuted(np.tile(deck, (count, 1)), axis=1)[:, :size]


def test_all_five_card_hands():
    values = evaluate(run_outs((), unseen(), 5))
    assert len(values) == 2_598_960
    assert np.flatnonzero(np.bincount(values)).tolist() == list(range(1, 7463))
    assert dict(zip(CATEGORIES, np.bincount(category(values)), strict=True)) == {
        "high card": 1_302_540,
        "pair": 1_098_240,
        "two pair": 123_552,
        "three of a kind": 54_912,
        "straight": 10_200,
        "flush": 5_108,
        "full house": 3_744,
        "four of a kind": 624,
        "straight flush": 40,
    }


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_same_order_as_eval7(size, deck):
    hands = dealt(20_000, size, DECKS[deck])
    theirs = [eval7.evaluate([PEER[card] for card in hand]) for hand in hands.tolist()]
    ours, theirs = (np.unique(v, return_inverse=True)[1] for v in (evaluate(hands), theirs))
    assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_key_sums_are_distinct_and_fit_their_bits(size):
    ranks = combinations_with_replacement(RANK_KEYS.tolist(), size)
    sums = [sum(keys) for keys in ranks if all(keys[i] != keys[i + 4] for i in range(size - 4))]
    assert len(set(sums)) == len(sums) == {5: 6175, 6: 18_395, 7: 49_205}[size]
    assert max(sums) < 1 << (32 - SUIT_BITS)
    flush_suit = {}  # a sum of suit keys need only tell which suit, if any, has five cards
    for keys in combinations_with_replacement(SUIT_KEYS.tolist(), size):
        suit = [key for key, count in Counter(keys).items() if count >= 5]
        assert flush_suit.setdefault(sum(keys), suit) == suit
    assert max(flush_suit) < 1 << SUIT_BITS


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("size", [3, 4, 5])
def test_shared_boards_give_the_values_of_single_hands(size, deck):
    boards = dealt(40, size, DECKS[deck]).astype(np.uint8)
    every, few = on_boards(boards), np.arange(0, 1326, 37)
    assert np.array_equal(on_boards(boards, few), every[:, few])
    for board, found in zip(boards, every, strict=True):
        live = ~np.isin(HOLDINGS.cards, board).any(axis=1)
        cards = HOLDINGS.cards[live]
        expected = evaluate(np.hstack([cards, np.tile(board, (len(cards), 1))]))
        assert np.array_equal(found[live], expected)
        assert not found[~live].any()
        assert on_board(board.tolist(), cards[::9].tolist()) == expected[::9].tolist()


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("7s5h4d3c2c", "seven high", "7s5h4d3c2c"),
        ("6s6h Kd9c2c 3d Jh", "pair of sixes", "6s6hKdJh9c"),
        ("3s3h 9d9c QcQd 2h", "two pair, queens and nines", "QcQd9d9c3s"),
        ("2s2h2d Ac Kd 9h", "three twos", "2s2h2dAcKd"),
        ("Ah2c 3d4s5h9cJd", "five-high straight", "5h4s3d2cAh"),
        ("Ah2c 3d4s5h6cJd", "six-high straight", "6c5h4s3d2c"),
        ("QhKcAd2s3h", "ace high", "AdKcQh3h2s"),
        ("2h4h6h8hTh Qh As", "queen-high flush", "QhTh8h6h4h"),
        ("6s6h6d KcKdKh As", "full house, kings full of sixes", "KcKdKh6s6h"),
        ("5s5h5d5c KcKd As", "four fives", "5s5h5d5cAs"),
        ("As2s3s4s5s 6d Ks", "five-high straight flush", "5s4s3s2sAs"),
        ("9sTsJsQsKsAs", "royal flush", "AsKsQsJsTs"),
    ],
)
def test_names(cards, name, five):
    best = best_hand(cards)
    assert (best.name, DECK.text(best.cards)) == (name, five)


def test_the_best_five_are_the_best_of_all_fives():
    for hand in dealt(100, 7, DECKS["wheel"]).tolist():
        best = best_hand(hand)
        assert set(best.cards) < set(hand)
        assert best.value == evaluate(best.cards) == evaluate(list(combinations(hand, 5))).max()
        assert best.category == CATEGORIES[category(best.value)]


def test_showdowns():
    assert best_hand("Ah2c 3d4s5h9cJd") > best_hand("KdKc 3d4s5h9cJd")
    assert best_hand("Ah2c 5c6d7h8s9c") == best_hand("3d2d 5c6d7h8s9c")


def test_a_batch_keeps_its_shape_in_any_layout():
    hands = dealt(12, 7)
    expected = [evaluate(DECK.text(hand)) for hand in hands]
    assert evaluate(np.asfortranarray(hands.astype(np.uint8))).tolist() == expected
    assert evaluate(hands.reshape(3, 4, 7)).tolist() == np.reshape(expected, (3, 4)).tolist()
    assert evaluate(hands[:0]).shape == (0,)


@pytest.mark.parametrize("text", ["10s", "ts", "T♠", "T♤", "T♠\ufe0f", "\ufeff TS\r\n", "Ｔｓ"])
def test_one_card_as_people_type_it(text):
    assert DECK.text(read_cards(text)) == "Ts"


@pytest.mark.parametrize("text", ["Ah Kh", "ah,kh", "AhKh", "[Ah Kh]", ["Ah", "Kh"], [50, 46]])
def test_two_cards_as_people_type_them(text):
    assert read_cards(text) == (50, 46)


@pytest.mark.parametrize(
    ("function", "bad", "named"),
    [
        (read_cards, "AhAh", "Ah is there twice"),
        (read_cards, "Ah junk", "'junk'"),
        (read_cards, "AK", "'AK'"),
        (read_cards, "1Ah0h", "'1Ah0h'"),
        (read_cards, b"23", "b'23'"),
        (read_cards, None, "None"),
        (read_cards, np.array(3), "3"),
        (read_cards, [52], "52"),
        (evaluate, "AhKh", "not 2"),
        (evaluate, [0, 1, 2, 3, 3], "2s is there twice"),
        (evaluate, [0, 1, 2, 3, 260], "260"),
        (evaluate, [0, 1, 2, 3, -1], "-1"),
        (evaluate, np.array([0, 1, 2, 3, 200], np.uint8), "200"),
        (evaluate, [0, 1, 2, 3, 4.5], "4.5"),
        (evaluate, [[0, 1, 2, 3, 4], [0, 1]], "same number"),
        (category, 0, "not 0"),
        (category, [[1], [1, 2]], "regular"),
    ],
)
def test_bad_cards_are_named(function, bad, named):
    with pytest.raises(PokerError, match=named):
        function(bad)
