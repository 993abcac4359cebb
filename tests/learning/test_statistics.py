"""Habits as Beta posteriors: the counting, the prior, the styles and the CSV."""

import csv
import io
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import pokerlib as pl
from pokerlib.cards import read_cards
from pokerlib.games import CALL, FOLD, raise_to
from pokerlib.histories import Hand, Money
from pokerlib.learning import statistics
from pokerlib.learning.tracking.beta import central, chance_above, pool_prior
from pokerlib.views.view import as_view

BOARD = read_cards("Kh9h4c2s7d")


def hand(moves, names=("sb", "bb", "button"), stacks=None):
    """Moves are f, c or a total to raise to. The earliest live seat wins."""
    state, moves = pl.State.start(pl.holdem(len(names)), stacks), moves.split()
    while not state.over:
        if state.cards_due:
            state = state.deal(BOARD[len(state.board) : max(3, len(state.board) + 1)])
        else:
            move = moves.pop(0)
            state = state.after({"f": FOLD, "c": CALL}.get(move) or raise_to(int(move)))
    assert not moves
    net = dict(zip(names, state.payoffs(range(len(names), 0, -1)), strict=True))
    return Hand("1", state, tuple(names), (None,) * len(names), net)


def counts(players, rate):
    return " ".join(
        f"{players[name].rates[rate].count}/{players[name].rates[rate].chances}"
        for name in ("sb", "bb", "button")
    )


WALK = "f f"
LIMPED = "c c c " + "c " * 9
CONTINUED = "30 f c  c 40 f"
SQUEEZED = "30 c 120 300 f c  c c  100 300 c  c c"
LED_INTO = "30 f c  20 60 f"


@pytest.mark.parametrize(
    ("moves", "rate", "expected"),
    [
        (WALK, "vpip", "0/1 0/0 0/1"),
        (WALK, "showdown", "0/0 0/0 0/0"),
        (LIMPED, "vpip", "1/1 0/1 1/1"),
        (LIMPED, "pfr", "0/1 0/1 0/1"),
        (LIMPED, "three_bet", "0/0 0/0 0/0"),
        (LIMPED, "aggression", "0/0 0/0 0/0"),
        (LIMPED, "continuation_bet", "0/0 0/0 0/0"),
        (LIMPED, "showdown", "1/1 1/1 1/1"),
        (CONTINUED, "vpip", "0/1 1/1 1/1"),
        (CONTINUED, "pfr", "0/1 0/1 1/1"),
        (CONTINUED, "three_bet", "0/1 0/1 0/0"),
        (CONTINUED, "continuation_bet", "0/0 0/0 1/1"),
        (CONTINUED, "showdown", "0/0 0/1 0/1"),
        (SQUEEZED, "vpip", "1/1 1/1 1/1"),
        (SQUEEZED, "pfr", "0/1 1/1 1/1"),
        (SQUEEZED, "three_bet", "0/1 1/1 0/0"),
        (SQUEEZED, "continuation_bet", "0/0 0/0 0/1"),
        (SQUEEZED, "aggression", "0/0 1/2 1/1"),
        (SQUEEZED, "showdown", "0/0 1/1 1/1"),
        (LED_INTO, "continuation_bet", "0/0 0/0 0/0"),
        (LED_INTO, "aggression", "0/0 1/1 1/1"),
    ],
)
def test_each_rate_counts_its_chances(moves, rate, expected):
    assert counts(statistics([hand(moves)]), rate) == expected


def test_one_who_cannot_raise_has_no_chance_to_three_bet():
    players = statistics([hand("1000 f c")])
    assert counts(players, "three_bet") == "0/0 0/0 0/0"
    assert counts(players, "showdown") == "0/0 1/1 1/1"


@settings(max_examples=40, deadline=None)
@given(st.floats(-1.5, 5), st.floats(-1.5, 5), st.floats(0.01, 0.99))
def test_the_beta_agrees_with_scipy(log_a, log_b, rate):
    a, b = 10**log_a, 10**log_b
    assert central(a, b) == pytest.approx(stats.beta.interval(0.95, a, b), abs=1e-3)
    assert chance_above(a, b, rate) == pytest.approx(stats.beta.sf(rate, a, b), abs=1e-3)


@pytest.mark.parametrize("strength", [5, 40])
def test_a_large_pool_gives_back_its_prior(strength):
    rng = np.random.default_rng(0)
    did = rng.binomial(100, rng.beta(0.3 * strength, 0.7 * strength, 1000))
    a, b = pool_prior([(k, 100) for k in did.tolist()])
    assert a / (a + b) == pytest.approx(0.3, abs=0.02)
    assert a + b == pytest.approx(strength, rel=0.25)


def test_one_long_record_does_not_set_the_pool():
    a, b = pool_prior([(10_000, 100_000), *[(k, 50) for k in (15, 20, 25, 30) * 5]])
    assert a / (a + b) > 0.4


def test_a_pool_is_no_surer_than_its_counts():
    assert pool_prior([]) == pool_prior([(3, 4), (0, 0)]) == (1, 1)
    assert sum(pool_prior([(1, 2), (1, 2)])) < 5
    assert sum(pool_prior([(30, 100)] * 50)) > 100


@pytest.mark.slow
def test_at_one_table_shrinking_helps_and_intervals_nearly_cover():
    rng, raw, shrunk, covered = np.random.default_rng(0), [], [], []
    for truth in rng.beta(3, 7, (150, 6)):
        did = rng.binomial(10, truth).tolist()
        a, b = pool_prior([(k, 10) for k in did])
        for k, rate in zip(did, truth, strict=True):
            low, high = central(a + k, b + 10 - k)
            raw.append(k / 10 - rate)
            shrunk.append((a + k) / (a + b + 10) - rate)
            covered.append(low <= rate <= high)
    assert np.mean(np.square(shrunk)) < 0.75 * np.mean(np.square(raw))
    assert 0.89 < np.mean(covered) < 0.97


def test_three_of_four_lies_between_the_pool_and_the_raw_rate():
    regulars = [hand(moves, (f"a{i}", f"b{i}", f"c{i}")) for i in range(5) for moves in [WALK] * 7]
    regulars += [hand(CONTINUED, (f"b{i}", f"a{i}", f"c{i}")) for i in range(5) for _ in range(3)]
    visits = [hand(moves, ("a0", "b0", "new")) for moves in [CONTINUED] * 3 + [WALK]]
    players = statistics(regulars + visits)
    rate, pool = players["new"].rates["vpip"], players.pool["vpip"]
    assert (rate.count, rate.chances) == (3, 4)
    assert rate.mean == pytest.approx((pool.a + 3) / (pool.a + pool.b + 4))
    assert pool.mean < rate.mean < 0.6


def test_styles_are_the_posteriors_on_each_side_of_the_pool():
    players = statistics([hand(moves) for moves in [SQUEEZED, CONTINUED, WALK, "30 f f"] * 15])
    rng = np.random.default_rng(0)
    for player in players:
        loose, bold = (
            rng.beta(player.rates[r].a, player.rates[r].b, 20_000) > players.pool[r].mean
            for r in ("vpip", "aggression")
        )
        drawn = {"Mouse": ~loose & ~bold, "Lion": ~loose & bold}
        drawn |= {"Elephant": loose & ~bold, "Jackal": loose & bold}
        assert player.styles == pytest.approx({s: d.mean() for s, d in drawn.items()}, abs=0.015)
    assert (players["button"].style, players["bb"].style) == ("Jackal", "Elephant")


def test_results_are_exact_and_kept_by_currency():
    chips = hand(CONTINUED)
    net = {name: Money("0.01") * won for name, won in chips.net.items()}
    cash = replace(chips, net=net, unit=Money("0.01"), currency="$")
    button = statistics([chips, cash, cash, cash])["button"]
    assert button.net == {"": 35, "$": Money("1.05")}
    assert button.bb_per_100 == pytest.approx(350)


def test_a_long_record_has_the_usual_interval_and_one_hand_has_none():
    hands = [hand(CONTINUED), hand(WALK)] * 1000
    won = [h.net["button"] * 10 for h in hands]
    expected = stats.norm.interval(0.95, np.mean(won), stats.sem(won))
    assert statistics(hands)["button"].interval == pytest.approx(expected, abs=0.2)
    assert statistics(hands[:1])["button"].interval == (-math.inf, math.inf)


def test_the_csv_reads_back_and_holds_no_formula(tmp_path):
    formulas = "=1+1", "+x", "-x", "@x", " =x", "\t1", "＝x"
    plain = "Zoë 李 🂡", 'a,"b"\nc', "x;=1+1"
    players = statistics([hand("f " * 9, formulas + plain)] * 2)
    text = players.to_csv(tmp_path / "players.csv")
    assert (tmp_path / "players.csv").read_bytes() == text.encode("utf-8-sig")
    assert '\n"x;=1+1",' in text
    rows = {row["player"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}
    assert set(rows) == {*plain, *(f"'{name}" for name in formulas)}
    row, player = rows["'=1+1"], players["=1+1"]
    assert (row["hands"], row["net_chips"], row["vpip_chances"]) == ("2", "-10", "2")
    assert float(row["vpip_high"]) == pytest.approx(player.rates["vpip"].interval[1], abs=1e-4)
    assert float(row[player.style.lower()]) == pytest.approx(max(player.styles.values()), abs=1e-4)


def test_when_one_player_alone_had_chances_the_prior_is_flat():
    players = statistics([hand("f", ("bb", "button"))] * 3)
    assert players["button"].rates["vpip"].mean == pytest.approx(1 / 5)
    assert players["bb"].rates["vpip"].interval == pytest.approx((0.025, 0.975), abs=1e-3)


@pytest.mark.parametrize("dust", [-1e-16, 0, 1e-16])
def test_rounding_error_does_not_choose_between_tied_styles(dust):
    player = statistics([hand("f", ("bb", "button"))])["bb"]
    tied = {"Mouse": 0.1, "Lion": 0.1, "Elephant": 0.4, "Jackal": 0.4 + dust}
    assert replace(player, styles=tied).style == "Elephant"


def test_no_hands_give_no_players():
    players = statistics([])
    assert len(players) == 0
    assert len(players.to_csv().splitlines()) == 1
    assert "VPIP" in repr(as_view(players))
    with pytest.raises(pl.PokerError, match="no player is called 'Ash'"):
        players["Ash"]
    with pytest.raises(pl.PokerError, match="a list of hands"):
        statistics("hands.txt")


def test_statistics_print_their_figures():
    hands = pl.match("always-raise", "always-call", hands=1, keep=1, duplicate=False).records
    result = statistics(hands)
    caller = result["always-call"]
    assert f"always-call: 1 hand, {caller.bb_per_100:+,.0f} bb/100" in repr(result)
    assert repr(result).endswith("(2 players, 95% intervals)")
    assert all(f"{rate}" in repr(caller) for rate in caller.rates.values())


def test_a_large_pool_prints_its_first_players_with_names_as_text():
    hand = pl.match("tight", "loose", hands=1, keep=1).records[0]
    pairs = [(f"a{n}", f"\x1b[2J{n}") for n in range(11)]
    nets = [dict(zip(pair, hand.net.values(), strict=True)) for pair in pairs]
    text = repr(statistics([replace(hand, names=tuple(net), net=net) for net in nets]))
    assert text.endswith("(the first 20 of 22 players, 95% intervals)")
    assert len(text.splitlines()) == 21
    assert "\x1b" not in text
