"""Cash matches and leagues: what they measure, and what they refuse."""

import random
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.arena import league
from pokerlib.arena.all_in import expected_net
from pokerlib.arena.dealing import Deal, drawn, play
from pokerlib.cards import evaluate, read_cards
from pokerlib.estimates import wilson
from pokerlib.games import CALL, FOLD, State, raise_to
from pokerlib.players import player

YARDSTICKS = ["always-call", "always-raise", "random"]


def shoves_on(street):
    def shover(state, holdings):
        return [state.sized(1000) if state.street == street else CALL], [1]

    return shover


def all_in(stacks, street, *hands):
    deal = Deal(tuple(map(read_cards, hands)), read_cards("2h7h9sJd3c"))
    start = State.start(pl.holdem(), stacks)
    return play([shoves_on(street)] * len(stacks), start, deal, random.Random(0)), deal


def nets(state, deal, boards):
    made = [evaluate(np.array([(*hole, *board) for board in boards])) for hole in deal.holes]
    return np.array([state.payoffs(strengths) for strengths in np.transpose(made).tolist()])


def rest(deal, board=()):
    return sorted(set(range(52)).difference(board, *deal.holes))


@pytest.mark.parametrize(("name", "seats"), [("random", 2), ("random", 5), ("bayesian", 2)])
def test_duplicate_play_cancels_identical_players(name, seats):
    result = pl.match(*[name] * seats, hands=20, seed=1)
    assert result.interval == pytest.approx((0, 0), abs=1e-9)
    assert pl.match(*[name] * seats, hands=20, seed=1, duplicate=False).stderr > 1


def test_each_player_has_each_seat_with_the_same_cards():
    records = pl.match(*YARDSTICKS, hands=6, keep=6).records
    for round_ in records[:3], records[3:]:
        assert len({hand.cards for hand in round_}) == 1
        assert all({h.names[seat] for h in round_} == set(YARDSTICKS) for seat in range(3))
    assert records[0].cards != records[3].cards


@pytest.mark.parametrize("duplicate", [True, False])
def test_the_figures_are_those_of_the_hands(duplicate):
    result = pl.match(*YARDSTICKS, hands=80, keep=999, all_in_equity=False, duplicate=duplicate)
    assert result.hands == len(result.records) == 81
    assert all(sum(hand.net.values()) == 0 for hand in result.records)
    rounds = 10 * np.reshape([hand.net["random"] for hand in result.records], (-1, 3)).mean(axis=1)
    assert result["random"].bb_per_100 == result[2].bb_per_100 == pytest.approx(rounds.mean())
    assert result["random"].stderr == pytest.approx(rounds.std(ddof=1) / np.sqrt(27))


def test_chips_are_conserved_when_all_ins_are_paid_their_equity():
    result = pl.match(*YARDSTICKS, "random", hands=100, game=pl.holdem(ante=1, stack=77))
    assert sum(result[i].bb_per_100 for i in range(4)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("street", [1, 2])
@pytest.mark.parametrize("stacks", [[120, 240], [60, 120, 240, 300]])
def test_all_in_equity_is_the_mean_over_every_run_out(stacks, street):
    state, deal = all_in(stacks, street, *["AhKh", "9c9d", "Tc8c", "Td8d"][: len(stacks)])
    known = deal.board[: 2 + street]
    boards = [known + more for more in combinations(rest(deal, known), 3 - street)]
    assert expected_net(state, deal, None) == pytest.approx(nets(state, deal, boards).mean(axis=0))


def test_heads_up_before_the_flop_it_is_exact():
    state, deal = all_in([100, 250], 0, "AhKh", "9c9d")
    gain = 200 * pl.equity("AhKh", "9c9d").equity[0] - 100
    assert expected_net(state, deal, None) == pytest.approx([gain, -gain])


@pytest.mark.slow
def test_sampled_all_in_equity_is_unbiased_with_side_pots():
    state, deal = all_in([60, 120, 240], 0, "AhKh", "9c9d", "Tc8c")
    main = np.array(pl.equity("AhKh", "9c9d", "Tc8c").equity)
    side = np.array([0, *pl.equity("9c9d", "Tc8c", dead="AhKh").equity])
    exact = 180 * main + 120 * side - [60, 120, 120]
    samples = np.array([expected_net(state, deal, random.Random(seed)) for seed in range(200)])
    assert (abs(samples.mean(axis=0) - exact) < 4 * samples.std(axis=0) / np.sqrt(200)).all()


@pytest.mark.parametrize(("streets", "street", "seats"), [(2, 0, 2), (2, 0, 3), (3, 1, 3)])
def test_all_in_equity_stops_where_the_game_does(streets, street, seats):
    game = replace(pl.holdem(seats), streets=pl.holdem().streets[:streets])
    holes = tuple(tuple(read_cards(cards)) for cards in ["AhKh", "9c9d", "Tc8c"][:seats])
    deal = Deal(holes, tuple(read_cards("Qh7c2h3s"))[: streets + 1])
    state = play([shoves_on(street)] * seats, State.start(game), deal, random.Random(0))
    known = deal.board[: 3 * street]
    boards = [known + more for more in combinations(rest(deal, known), streets + 1 - len(known))]
    values = np.array([evaluate([hole + board for board in boards]) for hole in holes])
    best = values == values.max(axis=0)
    exact = 1000 * (seats * (best / best.sum(axis=0)).mean(axis=1) - 1)
    sampled = seats > 2 and not known
    found = [expected_net(state, deal, random.Random(n)) for n in range(100 if sampled else 1)]
    assert np.mean(found, axis=0) == pytest.approx(exact, abs=30 if sampled else 1e-6)


def test_a_hand_bet_to_the_river_is_paid_as_dealt():
    assert expected_net(*all_in([100, 100], 3, "AhKh", "9c9d"), None) is None


def test_all_in_equity_narrows_the_interval():
    def stderr(on):
        players = shoves_on(0), "always-call"
        return pl.match(*players, hands=100, duplicate=False, all_in_equity=on).stderr

    assert stderr(True) < stderr(False) / 2


def test_the_deal_is_fair():
    rng = random.Random(0)
    deals = np.array([drawn(52, 9, rng) for _ in range(5200)])
    assert all(len(set(deal)) == 9 for deal in deals.tolist())
    counts = np.array([np.bincount(place, minlength=52) for place in deals.T])
    assert ((counts - 100) ** 2 / 100).sum() == pytest.approx(9 * 51, abs=4 * np.sqrt(2 * 9 * 51))


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [True, False])
def test_intervals_cover_the_exact_value(duplicate):
    game, truth = pl.one_card_high(), 100 * pl.face_off("Mouse", "Jackal")
    settings = {"game": game, "hands": 100, "duplicate": duplicate, "progress": False}
    runs = [pl.match("Mouse", "Jackal", seed=seed, **settings).interval for seed in range(200)]
    assert 0.9 <= np.mean([low <= truth <= high for low, high in runs]) <= 0.99


def test_wilsons_interval():
    assert (wilson(0, 4)[0], wilson(4, 4)[1]) == (0, 1)
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@dataclass(frozen=True)
class Spy:
    """Logs what it is told, with all that it had been told before."""

    log: list
    memory: tuple = ()

    def __call__(self, state, holdings):
        return [CALL], [1]

    def learn(self, state, seat, shown):
        self.log.append((self.memory, state, seat, shown))
        return replace(self, memory=(*self.memory, frozenset(shown.values())))


def test_a_learner_never_meets_a_deal_twice_nor_sees_folded_cards():
    log = []
    pl.match(Spy(log), "random", "random", hands=180, sitting=40, game=pl.holdem(limit="fixed"))
    assert len(log) == 180
    assert max(len(memory) for memory, *_ in log) == 39
    assert {seat for _, _, seat, _ in log[::3]} == {0, 1, 2}
    for memory, state, seat, shown in log:
        assert set(shown) == {seat, *state.live}
        assert not any(len(old & set(shown.values())) > 1 for old in memory)


def test_a_misbehaving_bot_is_named_with_its_state():
    @pl.bot
    def greedy(state, cards):
        return raise_to(5000) if state.board else CALL

    with pytest.raises(pl.PokerError, match=r"greedy failed in \[.*board.*may check or bet 10 up"):
        pl.match(greedy, "always-call")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda state, cards: "call", "a bot returns FOLD"),
        (lambda state, cards: 1 / 0, "ZeroDivisionError"),
        (lambda state, cards: {CALL: 0.5}, "sum to 1"),
        (lambda state, cards: {"call": 1}, "an action is FOLD"),
        (lambda state, cards: FOLD, "FOLD is not legal"),
    ],
)
def test_a_bots_fault_is_explained(rule, cause):
    with pytest.raises(pl.PokerError, match=cause):
        pl.match(pl.bot(rule), "always-call")


@pytest.mark.parametrize(
    ("learn", "cause"),
    [(lambda *_: None, "must return the policy"), (lambda: 0, "failed to learn")],
)
def test_a_faulty_learner_is_named(learn, cause):
    def pupil(state, holdings):
        return [CALL], [1]

    pupil.learn = learn
    with pytest.raises(pl.PokerError, match=f"pupil.*{cause}"):
        pl.match(pupil, "always-call")


def test_an_endless_hand_is_stopped():
    with pytest.raises(pl.PokerError, match="cap the raises"):
        pl.match("always-raise", "always-raise", game=pl.holdem(stack=10**6))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pl.match("ehs"), "number of players"),
        (lambda: pl.match(["ehs", "random"]), "own argument"),
        (lambda: pl.match("ehs", "random", 100), "hands=1000"),
        (lambda: pl.match("ehs", "shark"), "bayesian, ev-tree, adaptive, ehs"),
        (lambda: pl.match("ehs", (5, 8)), "hold'em player"),
        (lambda: pl.match(lambda state, cards: CALL, "random"), "@pl.bot"),
        (lambda: pl.match("ehs", "ehs", hands=0), "hands"),
        (lambda: pl.match("ehs", "ehs", seed=-1), "seed"),
        (lambda: pl.match("ehs", "ehs", game="holdem"), "game must be"),
        (lambda: pl.match("ehs", "ehs", duplicate="no"), "duplicate"),
        (lambda: pl.match("ehs", "ehs", sitting=0), "sitting"),
        (lambda: pl.match("ehs", "ehs", executor=4), "Executor"),
        (lambda: pl.match(player("ehs"), "Mouse", game=pl.one_card_high()), "only hold'em"),
        (lambda: pl.match("random", "random", hands=2)["ehs"], "random, random 2"),
        (lambda: league(["ehs"]), "number of players"),
        (lambda: league("ehs"), "list of players"),
        (lambda: league(YARDSTICKS, hands=0), "hands"),
        (lambda: pl.duel("ehs", "ehs", matches=0), "matches"),
        (lambda: pl.duel("ehs", "ehs", big_blind=50, stack=20), "cover the blind"),
        (lambda: pl.duel("ehs", "ehs", big_blind=50, game=pl.holdem()), "its own blinds"),
        (lambda: pl.duel("Mouse", "Lion", game=pl.one_card_high()), "with a stack"),
        (lambda: pl.duel("ehs", "ehs", ties="dice"), "coin, split"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pl.PokerError, match=cause):
        call()


def named(name):
    def policy(state, holdings):
        return [CALL], [1]

    policy.name = name
    return policy


def test_players_never_share_a_name():
    players = [named("a"), named("a"), named("a 2")]
    result = pl.match(*players, hands=3, keep=1)
    assert len(set(result.names)) == len(result.records[0].net) == 3
    assert league(players, 2).names == result.names


def test_a_league_is_its_matches():
    result = league(dict(zip("abc", YARDSTICKS, strict=True)), 400, game=pl.holdem(limit="fixed"))
    own = pl.match("always-raise", "random", hands=400, game=pl.holdem(limit="fixed"), seed=2)
    assert (result.bb_per_100[1, 2], result.stderr[2, 1]) == (own.bb_per_100, own.stderr)
    np.testing.assert_array_equal(result.bb_per_100, -result.bb_per_100.T)
    assert result.hands == 1200
    means = dict(zip("abc", np.nanmean(result.bb_per_100, axis=1), strict=True))
    assert [row[0] for row in result.standings] == sorted(means, key=means.get, reverse=True)
    name, mean, (_, high) = result.standings[0]
    errors = np.delete(result.stderr["abc".index(name)], "abc".index(name))
    assert (mean, high - mean) == pytest.approx((means[name], 1.959964 * np.hypot(*errors) / 2))


@pytest.mark.parametrize("hands", [1, 20])
def test_results_print_and_draw_with_names_as_text(hands):
    players = named("<b>x</b>"), "random"
    result = pl.match(*players, hands=hands, keep=1, seed=7)
    for shown in result, league(players, hands, seed=7), result.records[0]:
        assert "<b>x</b>" in repr(shown)
        assert "&lt;b&gt;x" in shown._repr_html_()
        assert "<b>x" not in shown._repr_html_()
        assert "nan" not in repr(shown)
    assert f"{result.bb_per_100:+,.1f} bb/100" in repr(result)
    assert "seed 7" in repr(result)


def test_a_hand_reads_as_it_was_played():
    state, deal = all_in([100, 100], 1, "AhKh", "9c9d")
    hand = replace(deal.record("7", state, "AB", [-100, 100]), cards=(None, deal.holes[1]))
    assert repr(hand).replace("9c 9d", "9c9d").splitlines()[:4] == [
        "Hand 7",
        "A holds ? and nets -100",
        "B holds 9c9d and nets +100",
        "pre-flop | B: call 5, A: check",
    ]
    assert repr(hand).splitlines()[4].endswith("| A: bet 90, B: call 90")
    assert "not shown" in hand._repr_html_()


@pytest.mark.parametrize(("until", "least"), [("blind", 10), ("broke", 1)])
def test_a_duel_runs_until_one_player_is_out(until, least):
    result = pl.duel("random", "always-call", matches=30, stack=105, until=until)
    for bout in result.bouts:
        shortest = [min(chips, 210 - chips) for chips in bout.chips]
        assert 0 <= shortest[-1] < least <= min(shortest[:-1])
        assert (bout.score, bout.hands) == (bout.chips[-1] > 105, len(bout.chips) - 1)
        assert max(bout.biggest.net.values()) == np.abs(np.diff(bout.chips)).max()
    assert result.win_rate == np.mean([bout.score for bout in result.bouts])
    assert result.hands == sum(bout.hands for bout in result.bouts)


def test_an_unfinished_match_is_a_draw():
    result = pl.duel("always-call", "always-call", matches=4, most_hands=3)
    assert (result.win_rate, result.unfinished, result.hands) == (0.5, 4, 12)
    assert "4 unfinished" in repr(result)


def test_a_tie_goes_to_a_coin_unless_it_is_split():
    game = replace(pl.pared_down(stack=50), ranking=lambda deck, cards, _: np.ones(len(cards), int))
    settings = {"matches": 1, "game": game, "most_hands": 10}
    for ties, moves in ("coin", True), ("split", False):
        (bout,) = pl.duel("always-call", "always-call", ties=ties, **settings).bouts
        assert (len(set(bout.chips)) > 1) == moves
