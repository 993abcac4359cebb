"""What every hold'em player promises, and the rules of Squires's two and of `ehs`."""

import random
import subprocess
import sys

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.arena.dealing import Deal, play
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.games import CALL, FOLD, State, decide, raise_to
from pokerlib.players import EHS, Bayesian, BettingCurves, EVTree, Frequentist, player
from pokerlib.players.notes import TableNotes
from pokerlib.strength import initial_weights, median_and_spread
from pokerlib.strength.quick import rough_equity
from tests.players.spots import BOARD, chances, spot

NAMES = "frequentist", "bayesian", "ehs", "ev-tree", "always-call", "always-raise", "random"
SPOTS = {
    "pre-flop": spot(30, stack=120),
    "flop": spot(CALL, CALL, 15, stack=120),
    "turn": spot(CALL, CALL, 10, CALL, limit="fixed"),
    "river": spot(*[CALL] * 6, 15, stack=60),
    "three-way": spot(CALL, CALL, CALL, 20, stacks=[40, 60, 80]),
}


def policy(name):
    return player(name, pl.holdem())


def row(hand):
    return HOLDINGS.index(read_cards(hand))


@pytest.mark.parametrize(
    "where", [pytest.param(w, marks=[pytest.mark.slow] * (w == "three-way")) for w in SPOTS]
)
@pytest.mark.parametrize("name", NAMES[:4])
def test_a_holding_is_played_alone_as_among_all_and_always_alike(name, where):
    state = SPOTS[where]
    actions, table = decide(policy(name), state)
    possible = np.flatnonzero(HOLDINGS.without(state.board))
    for place in np.random.default_rng(0).choice(possible, 4):
        among = {action: p for action, p in zip(actions, table[place], strict=True) if p}
        alone = chances(policy(name), state, HOLDINGS.cards[place])
        assert alone == pytest.approx(among, abs=1e-7)
        assert chances(policy(name), state, HOLDINGS.cards[place][::-1]) == alone


def legal_hands(tables, seed):
    rng = random.Random(seed)

    def watched(name):
        def checked(state, holdings):
            actions, table = decide(policy(name), state, holdings)
            assert all(map(state.allows, actions))
            return actions, table

        return checked

    for seats, limit in tables:
        game = pl.holdem(seats, limit=limit, ante=rng.choice([0, 1]), min_raise=rng.random() < 0.8)
        stacks = [rng.randint(1, rng.choice([30, 300, 3000])) for _ in range(seats)]
        names = rng.sample(NAMES[:4] * 2 + NAMES, seats)
        deal = Deal.shuffled(game, seats, rng)
        end = play([*map(watched, names)], State.start(game, stacks), deal, rng)
        assert sum(end.payoffs(deal.strengths(end))) == 0


def test_they_play_legally_in_every_limit():
    legal_hands([(2, "no"), (3, "pot"), (4, "fixed"), (6, "no")], seed=0)


@pytest.mark.slow
def test_they_play_legally_at_every_table():
    tables = [(seats, limit) for seats in range(2, 11) for limit in ("no", "pot", "fixed")]
    legal_hands(tables * 2, seed=1)


@pytest.mark.slow
def test_a_new_process_makes_the_same_choices():
    run = "pl.match('ev-tree', 'ehs', 'bayesian', hands=9, progress=False).interval"
    command = [sys.executable, "-c", f"import pokerlib as pl; print({run})"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str(eval(run))


def test_the_yardsticks():
    state = spot(30)
    assert chances(policy("always-call"), state, "7c2d") == {CALL: 1}
    assert chances(policy("Always raise"), state, "7c2d") == {raise_to(50): 1}
    assert chances(policy("always_raise"), spot(1000), "7c2d") == {CALL: 1}
    shares = chances(policy("random"), state, "7c2d")
    assert list(shares.values()) == pytest.approx([1 / 3, 1 / 3, 1 / 9, 1 / 9, 1 / 9])


def test_a_bot_is_asked_only_about_hands_that_can_be_held():
    @pl.bot
    def hearts(state, cards):
        assert set(cards).isdisjoint(state.board)
        return {CALL: 0.25, raise_to(10): 0.75} if cards[0] // 4 == cards[1] // 4 else CALL

    actions, table = decide(hearts, spot(CALL, CALL))
    assert dict(zip(actions, table[row("AsAd")], strict=True)) == {CALL: 0.25, raise_to(10): 0.75}


# Squires. On this river 5s4h wins none and ties 259 of 990, so p/(1 − p) = 259/1721 = 0.1505.
RIVER = {"board": "KsJhTh8h8c", "blinds": (0, 10), "min_raise": False, "stack": 2000}
TO_RIVER = 500, *[CALL] * 5  # a pot of 1,000


@pytest.mark.parametrize(
    ("facing", "settings", "expected"),
    [
        ((), {}, {CALL: 0.25, raise_to(150): 0.75}),  # 1,000 × 0.1505
        ((), {"disguise": 0, "size": 2}, {raise_to(300): 1}),
        ((81,), {}, {CALL: 0.25, raise_to(162): 0.75}),  # 162.7 is twice the call
        ((82,), {}, {CALL: 1}),  # 162.8 is not
        ((177,), {}, {CALL: 1}),  # 177.1 covers the call
        ((178,), {}, {FOLD: 1}),  # 177.3 does not
        ((151,), {"pot": "matched"}, {FOLD: 1}),
    ],
)
def test_squires_rule(facing, settings, expected):
    assert chances(Frequentist(**settings), spot(*TO_RIVER, *facing, **RIVER), "5s4h") == expected


def test_the_bet_is_capped_by_the_shorter_stack():
    state = spot(*TO_RIVER, stacks=[2000, 700], **RIVER)
    assert chances(Frequentist(), state, "8s8d") == {CALL: 0.25, raise_to(200): 0.75}
    assert chances(Frequentist(disguise_all_in=False), state, "8s8d") == {raise_to(200): 1}


@pytest.mark.parametrize(("bet", "expected"), [(40, 0.3), (150, 0.6), (500, 0.1)])
def test_squires_likelihood(bet, expected):
    state = spot(*TO_RIVER, **RIVER)
    assert Bayesian().likelihood(state, raise_to(bet))[row("5s4h")] == expected


def test_the_bayesian_plays_the_same_rule_on_its_posterior():
    before, state = spot(*[CALL] * 6, stack=2000), spot(*[CALL] * 6, 40, stack=2000)
    weights = Bayesian().likelihood(before, raise_to(40)) * HOLDINGS.without(state.board)
    assert Bayesian().belief(state, 0).weights == pytest.approx(weights / weights.sum())
    p = pl.equity("KsQs", pl.Range(weights), board=BOARD).equity[0]
    assert p < pl.equity("KsQs", "random", board=BOARD).equity[0]
    (action,) = chances(Bayesian(disguise=0), state, "KsQs")
    assert action.to == int(60 * p / (1 - p) + 1e-6)


def test_checks_and_calls_count_only_if_asked():
    state = spot(CALL, CALL, CALL)
    assert Bayesian().belief(state, 0) == Frequentist().belief(state, 0)
    assert Bayesian(updates_on="all").belief(state, 1) != Frequentist().belief(state, 1)


def watched(name, hands=40, **rules):
    """`ehs` after it has called down so many hands against a player."""
    game, rng, learner = pl.holdem(limit="fixed", **rules), random.Random(0), EHS()
    for hand in range(hands):
        deal, seat = Deal.shuffled(game, 2, rng), hand % 2
        prober = policy("random") if isinstance(name, str) else policy("always-raise")
        players = [prober, policy(name)][:: 1 - 2 * seat]
        end = play(players, State.start(game), deal, rng)
        learner = learner.learn(end, seat, deal.shown(end))
    return learner


def styled(folds, raises):
    def policy(state, holdings):
        fold = folds * bool(state.to_call)
        return [FOLD, CALL, state.sized(0)], [fold, (1 - fold) * (1 - raises), (1 - fold) * raises]

    return policy


@pytest.mark.parametrize(
    ("style", "folds", "raises"),
    [("Mouse", 0.7, 0), ("Lion", 0.7, 0.9), ("Elephant", 0.1, 0), ("Jackal", 0.1, 0.9)],
)
def test_ehs_learns_an_opponents_type(style, folds, raises):
    learner = watched(styled(folds, raises), hands=60)
    assert learner._notes.by_place[0].style == style
    assert learner._curves(spot(30)) == BettingCurves.against(style)
    assert watched(styled(folds, raises), hands=1)._curves(spot(30)) == BettingCurves()


def test_ehs_learns_initial_weights_from_the_hands_shown():
    hands, learner = ["AsAd", "KsKd", "QsQd", "AsKs", "JsJc"] * 2, EHS()
    for hand in hands:
        before = learner.belief(spot(30), 1)
        learner = learner.learn(spot(30, *[CALL] * 7), 0, {1: read_cards(hand)})
    after = learner.belief(spot(30), 1)
    expected = initial_weights(*median_and_spread(["AA", "KK", "QQ", "AKs", "JJ"] * 2))
    assert after.weights == pytest.approx(expected.normalised().weights)
    assert after.chance("JJ+") > 3 * before.chance("JJ+")


def test_ehs_gives_a_frequent_raiser_a_wider_range():
    wide = watched("always-raise").belief(spot(30), 1)
    assert wide.chance("TT+, AK") < EHS().belief(spot(30), 1).chance("TT+, AK")


def test_a_profile_counts_each_decision_where_it_belongs():
    end = spot(30, CALL, CALL, 20, 60, FOLD)
    notes = [TableNotes().after(end, 1 - seat, {}).by_place[0] for seat in (0, 1)]
    assert [(n.preflop, n.postflop, n.unopened) for n in notes] == [
        ((0, 1, 0), (0, 0, 1), (0, 1, 0)),
        ((0, 0, 1), (1, 0, 0), (0, 0, 1)),
    ]


def test_ehs_reweights_once_a_round():
    bet, twice = spot(CALL, CALL, 10), spot(CALL, CALL, 10, 30, 90)
    factors = np.clip((rough_equity(bet.board) - 0.6 + 0.2) / 0.4, 0.01, 1)
    weights = np.nan_to_num(factors)
    assert EHS().belief(bet, 0).weights == pytest.approx(weights / weights.sum())
    assert EHS().belief(twice, 0) == EHS().belief(bet, 0)
    turn = [spot(CALL, CALL, 10, CALL, *more) for more in [(), (20,)]]
    assert EHS().belief(turn[1], 0).chance("K9") > EHS().belief(turn[0], 0).chance("K9")


def test_ehs_plays_the_curves_on_its_equity():
    state = spot(*[CALL] * 6, 15)
    equity = pl.equity("9s8s", EHS().belief(state, 0), board=BOARD).equity[0]
    expected = BettingCurves().probabilities(equity, 15, 35)
    assert list(chances(EHS(), state, "9s8s").values()) == pytest.approx(expected)


def test_learning_leaves_the_old_player_as_it_was():
    fresh, end = EHS(), spot(30, FOLD)
    assert fresh.learn(end, 0, {}) != fresh == EHS()
    assert EHS(learns=False).learn(end, 0, {}) == EHS(learns=False)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Frequentist(disguise=2), "disguise"),
        (lambda: Bayesian(likelihoods=(0.5, 0.5)), "three chances"),
        (lambda: Bayesian(model="frequentist"), "must be a policy"),
        (lambda: EHS("Mouse"), "BettingCurves"),
        (lambda: EHS().belief(spot(30), 2), "seat"),
        (lambda: EHS(reads=False).belief(spot(30), 2), "seat"),
        (lambda: EHS().belief(State.start(pl.one_card_high()), 0), "only hold'em"),
        (lambda: EVTree("ehs"), "must be a policy"),
        (lambda: EVTree(edge=1), "edge"),
        (lambda: EVTree(sizes=0.5), "sizes"),
        (lambda: EVTree().belief(State.start(pl.one_card_high()), 0), "only hold'em"),
        (lambda: EVTree().explain("AsKs", spot(30)), "state must be"),
        (lambda: EVTree().explain(spot(30), "As"), "two cards"),
        (lambda: EVTree().explain(spot(CALL, CALL), "KhKs"), "Kh"),
        (lambda: EVTree().explain(spot(FOLD), "AsKs"), "player to act"),
        (lambda: EVTree({0: Frequentist()}).explain(spot(30), "AsKs"), "no model for seat 1"),
        (lambda: player(EHS), "instance"),
        (lambda: pl.bot("tight"), "a bot is a function"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pl.PokerError, match=cause):
        call()
