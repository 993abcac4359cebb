import math

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.cards.showdown import EVERY
from pokerlib.strength.pairs import count_wins, pair_wins
from tests.strength import oracle

FLOPS = ["3h4cJh", "Ks7d2c", "9h8h7h", "As2s3s", "QdQc5d", "8s8h2c", "5c5d5h"]


@pytest.mark.parametrize(
    ("hands", "board", "counts"),
    [
        (("AsAh", "KsKh"), "", (1_410_336, 292_660, 9_308)),
        (("AA", "KK"), "", (50_371_344, 10_986_372, 285_228)),
        (("AK", "random"), "2c3c", (159_167_583, 108_567_320, 6_233_737)),
        (("5s4h", "random"), "KsJhTh8h8c", (0, 731, 259)),
        (("Ah2c", "KdKc"), "3d4s5h9cJd", (1, 0, 0)),
        (("Ah2c", "3d2d"), "5c6d7h8s9c", (0, 0, 1)),
    ],
)
def test_known_wins_losses_and_ties(hands, board, counts):
    found = pl.equity(*hands, board=board)
    assert found.exact
    assert not found.stderr.any()
    assert found.trials == sum(counts)
    assert np.rint(np.r_[found.win, found.tie[0]] * found.trials).tolist() == list(counts)


@pytest.mark.parametrize(
    ("hands", "board", "equity"),
    [
        (("AA", "KK"), "", "0.8194605"),
        (("KcQc", "6c5c"), "", "0.636617"),
        (("88", "random"), "", "0.69"),
        (("AA", "22, QQ:0.01"), "", "0.822"),
        (("5s4h", "random"), "KsJhTh8h8c", "0.1308"),
        (("random", "random"), "3h4cJh", "0.500000000"),
    ],
)
def test_known_equities(hands, board, equity):
    assert f"{pl.equity(*hands, board=board).equity[0]:.{len(equity) - 2}f}" == equity


def assert_as_dealt(hands, board, dead):
    found = pl.equity(*hands, board=board, dead=dead)
    expected, deals = oracle.equity(hands, board, dead)
    assert found.exact
    assert found.trials == pytest.approx(deals)
    np.testing.assert_allclose([found.equity, found.win, found.tie], expected, atol=1e-12)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("shown", range(6))
def test_overlapping_weighted_ranges_on_every_size_of_board(players, shown):
    rng = np.random.default_rng([players, shown])
    deck = rng.permutation(52).tolist()
    gone = [30, 28, 24, 10, 1, 0][shown]  # dead cards keep the brute force short
    board, dead = deck[:shown], deck[52 - gone :]
    hands = []
    for player in range(players):
        weights = oracle.random_range(rng, 7 - players, deck[: shown + 14]).weights.copy()
        weights[HOLDINGS.index(deck[shown + 2 * player :][:2])] = 1  # so that some deal fits
        hands.append(pl.Range(weights))
    assert_as_dealt(hands, board, dead)


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["AsKs, AsQs:0.5", "KsKh, QsQh, AsAh"], "2s7s9d"),  # a card that one range is sure to hold
        (["AA", "AA"], "2s7s9s"),
        (["AKs", "AKs", "AKs", "AKs:0.5"], "2s7s9d3h"),
        ([rank + "c" + rank + "d" for rank in "23456789TJ"], "AsKs2s"),
    ],
)
def test_awkward_tables(hands, board):
    assert_as_dealt(hands, read_cards(board), ())


def test_a_wide_range_on_the_turn():
    rng = np.random.default_rng(0)
    hands = [oracle.random_range(rng, size) for size in (80, 3)]
    assert_as_dealt(hands, read_cards("9h8h7h7c"), read_cards("Th"))


@pytest.mark.parametrize(("board", "dead"), [("", ""), ("9h8h7h", ""), ("5c5d5h", "As2d")])
def test_wide_ranges_equal_the_sum_of_their_narrow_parts(board, dead):
    mine, theirs = np.random.default_rng(0).random((2, len(EVERY)))
    whole, *parts = (
        pl.equity(pl.Range(mine * part), pl.Range(theirs), board=board, dead=dead)
        for part in (1, *(np.arange(9)[:, None] == EVERY % 9))
    )
    assert whole.trials == pytest.approx(sum(part.trials for part in parts))
    for figure in "equity", "win", "tie":
        summed = sum(getattr(part, figure) * part.trials for part in parts)
        assert getattr(whole, figure) == pytest.approx(summed / whole.trials)


@pytest.mark.parametrize("dead", [0, 7])
@pytest.mark.parametrize("flop", [*FLOPS, 1, 2])
def test_a_collapsed_flop_equals_a_dealt_one(flop, dead):
    rng = np.random.default_rng([dead, *str(flop).encode()])
    board = read_cards(flop if flop in FLOPS else rng.permutation(52)[:3])
    dead = tuple(rng.permutation(sorted(set(range(52)) - set(board)))[:dead].tolist())
    live = EVERY[~np.isin(oracle.CARDS, board + dead).any(axis=1)]
    wins, losses = pair_wins(board, dead, 2, live, live)
    picks = rng.choice(len(live), 120, replace=False)
    boards = oracle.completed(board, dead, 2)
    made = np.full((len(picks), len(boards)), np.nan)  # NaN neither wins nor loses
    held = oracle.CARDS[live[picks]]
    for row, cards in zip(made, held, strict=True):
        fits = ~(boards[:, 3:, None] == cards).any(axis=(1, 2))
        row[fits] = oracle.values(cards, boards[fits])
    clash = (held[:, None, :, None] == held[None, :, None, :]).any(axis=(2, 3))
    expected = (made[:, None] > made).sum(axis=2) * ~clash
    assert np.array_equal(wins[np.ix_(picks, picks)], expected)
    assert np.array_equal(losses, wins.T)


@pytest.mark.parametrize(("left", "right"), [(1, 1), (3, 63), (5, 64), (90, 4), (70, 70)])
def test_count_wins(left, right):
    rng = np.random.default_rng(left)
    levels = np.array([0, 1, 2, 3000, 7461, 7462], dtype=np.int16)
    ours, theirs = rng.choice(levels, (600, left)), rng.choice(levels, (600, right))
    ours[:, 0], theirs[:, 0] = 7462, 1  # more wins than a byte holds
    expected = ((ours[:, :, None] > theirs[:, None]) & (theirs[:, None] > 0)).sum(axis=0)
    assert np.array_equal(count_wins(ours, theirs), expected)


@pytest.mark.parametrize("scale", [1e-200, 1e90])
@pytest.mark.parametrize("trials", [None, 2000])
def test_the_scale_of_a_range_changes_nothing(scale, trials):
    hands = [pl.Range(text) for text in ("AA, KK:0.5", "QQ, AKs:0.25", "JJ", "TT")]
    scaled = [pl.Range(hand.weights * scale) for hand in hands]
    found, expected = (pl.equity(*h, board="2c3d7h9s", trials=trials) for h in (scaled, hands))
    assert found.equity == pytest.approx(expected.equity)


def test_exact_wherever_that_is_quick():
    assert pl.equity("random", "random").trials == 1326 * 1225 * math.comb(48, 5)
    assert pl.equity("AsAh", "KsKh", "QsQh").exact
    assert not pl.equity("AA", "random", "random", precision=0.1).exact
    assert not pl.equity("AsAh", "KsKh", trials=10).exact


@pytest.mark.parametrize(
    ("hands", "options", "named"),
    [
        (["AcKd", "random"], {"board": "Ac7h2s"}, "Ac is on the board"),
        (["AcKd", "random"], {"dead": "Kd"}, "Kd is dead"),
        (["AsAh", "AsKs"], {}, "As is in hand 1"),
        (["AhAh", "KK"], {}, "Ah is there twice"),
        (["", "KK"], {}, "has no hands"),
        (["AA", None], {}, "None"),
        (["AA"], {}, "number of hands"),
        (["random"] * 11, {}, "not 11"),
        ([["AA", "KK"]], {}, "its own argument"),
        (["AA", "KK"], {"board": "2c3c4c5c6c7c"}, "not 6"),
        (["AA", "KK"], {"board": "2c3c4c", "dead": "2c"}, "2c is in both"),
        (["AA", "KK"], {"dead": range(44)}, "44 dead cards"),
        (["AA", "KK"], {"trials": 0}, "trials"),
        (["AA", "KK"], {"trials": 9, "precision": 0.1}, "not both"),
        (["AA", "KK"], {"precision": 0}, "precision"),
        (["AA", "KK"], {"seed": -1}, "seed"),
        (["AA", "KK"], {"trials": 9, "executor": 4}, "executor"),
    ],
)
def test_bad_input_is_named(hands, options, named):
    with pytest.raises(pl.PokerError, match=named):
        pl.equity(*hands, **options)


@pytest.mark.parametrize("hand", [["As", "Ks"], ("A♠", "k♠"), (51, 47), np.array([51, 47])])
def test_a_hand_may_be_a_pair_of_cards(hand):
    board = ["Qh", "7s", "2s"]
    assert repr(pl.equity(hand, "QQ+", board=board)) == repr(pl.equity("AsKs", "QQ+", board=board))
    assert pl.hand_strength("QdQc", board, hand).ehs == pl.hand_strength("QdQc", board, "AsKs").ehs


@pytest.mark.parametrize("hand", [["AA", "KK"], ["As", "As"], [51], [0, 52], np.ones(1326), None])
def test_any_other_list_is_refused_with_the_forms_of_a_hand(hand):
    with pytest.raises(pl.PokerError, match="or two different cards"):
        pl.equity(hand, "QQ+")
