"""The EV tree across streets, against a search that shares only the betting engine with it."""

import math
from functools import cache

import eval7
import numpy as np
import pytest

import pokerlib as pl
from pokerlib.cards import DECK, HOLDINGS, read_cards
from pokerlib.games import CALL, FOLD, decide, raise_to
from pokerlib.players import EVTree, player
from pokerlib.solvers import BestResponse, later_streets, tree_values
from tests.players.spots import chances, spot

RANGE = pl.Range("KQs, 99, JTs:0.5, AhTh, 5s3s:0.3, Ac4d")
CARDS = [eval7.Card(DECK.text([card])) for card in range(52)]


@cache
def strength(cards):
    return eval7.evaluate([CARDS[card] for card in cards])


def model(state, holdings):
    """Plays only RANGE. After the flop it mixes, and is bolder with each pair or flush card."""
    if not state.street:
        plays = RANGE.weights[HOLDINGS._rows(holdings)]
        return [state.actions[0], CALL], np.stack([1 - plays, plays], axis=1)
    board, cards = np.array(state.board), holdings[:, :, None]
    likes = (cards // 4 == board // 4).sum(axis=(1, 2)) + (cards % 4 == board % 4).mean(axis=(1, 2))
    fold = 0.7 / (1 + 3 * likes) * bool(state.to_call)
    bet = (1 - fold) * likes / (2 + likes)
    return [FOLD, CALL, state.sized(0.75)], np.stack([fold, 1 - fold - bet, bet], axis=1)


def brute_force(state, hand, clairvoyant=False):
    """Each action's value, from a list of the opponent's holdings and every card to come."""
    us, ours = state.seat, read_cards(hand)
    (them,) = (seat for seat in state.live if seat != us)
    weights = np.ones(len(HOLDINGS))
    for before, action in state.replay():
        if before.seat == them:
            actions, table = decide(model, before)
            weights = weights * table[:, actions.index(action)]
    seen = {*ours, *state.board}
    pairs = zip(map(tuple, HOLDINGS.cards.tolist()), weights.tolist(), strict=True)
    deals = [(cards, weight) for cards, weight in pairs if weight and seen.isdisjoint(cards)]

    def net(state, theirs):
        made = {us: strength(ours + state.board), them: strength(theirs + state.board)}
        return state.payoffs([made.get(seat, 0) for seat in range(len(state.stacks))])[us]

    def total(state, deals):
        if not deals or state.over:
            return sum(weight * net(state, theirs) for theirs, weight in deals)
        if state.cards_due:
            deck = set(range(52)) - {*ours, *state.board}
            left = {card: [deal for deal in deals if card not in deal[0]] for card in deck}
            return sum(total(state.deal([card]), left[card]) for card in deck) / (len(deck) - 2)
        if state.seat == us:
            return max(total(state.after(action), deals) for action in state.actions)
        actions, table = decide(model, state, np.array([theirs for theirs, _ in deals]))
        chips = 0
        for action, column in zip(actions, table.T.tolist(), strict=True):
            fit = [(theirs, w * p) for (theirs, w), p in zip(deals, column, strict=True) if p]
            chips += total(state.after(action), fit)
        return chips

    mass = sum(weight for _, weight in deals)
    if clairvoyant:
        return sum(total(state, [deal]) for deal in deals) / mass
    return {action: total(state.after(action), deals) / mass for action in state.actions}


def values(state, hand, **settings):
    plan = EVTree(model, **{"noise": 0, "horizon": "showdown", **settings}).explain(state, hand)
    return {child.action: child.value for child in plan.children}


TURN = spot(CALL, 20, *[CALL] * 3, stack=90, sizes=(0.5, 1), raises=1)


@pytest.mark.parametrize(
    ("state", "hand"),
    [
        (TURN, "Qh8h"),
        (TURN, "KsJs"),
        (spot(20, *[CALL] * 4, stacks=[70, 55], sizes=(0, math.inf)), "Qh8h"),
        (spot(20, *[CALL] * 3, 20, limit="fixed", raises=1), "9s8s"),
        (spot(CALL, FOLD, *[CALL] * 3, stacks=[50, 70, 60], ante=1, sizes=(1,)), "KdQc"),
    ],
)
def test_on_the_turn_it_is_exact(state, hand):
    assert state.street == 2
    exact = brute_force(state, hand)
    assert values(state, hand) == pytest.approx(exact, abs=1e-9)
    assert values(state, hand, horizon="round") != pytest.approx(exact, abs=0.1)


def test_without_branches_a_large_turn_is_exact_too(monkeypatch):
    exact = values(TURN, "Qh8h")
    monkeypatch.setattr(later_streets, "SMALL_TURN", 1)
    assert values(TURN, "Qh8h", branches=None) == pytest.approx(exact)
    limited = values(TURN, "Qh8h")
    assert limited != pytest.approx(exact)
    assert limited == pytest.approx(exact, abs=2)


def test_only_a_clairvoyant_earns_more_than_a_best_response():
    state = spot(*[CALL] * 4, stack=60, sizes=(0.5, 1), raises=0)
    best = max(brute_force(state, "9s8s").values())
    assert max(values(state, "9s8s").values()) == pytest.approx(best)
    for size in 0.5, 1:
        assert max(values(state, "9s8s", sizes=[size]).values()) <= best + 1e-9
    assert brute_force(state, "9s8s", clairvoyant=True) > best + 1


def test_on_the_flop_a_sample_of_boards_comes_nearer_than_checking_down():
    state = spot(CALL, CALL, stack=100, sizes=(1,), raises=0)
    exact = {CALL: 4.1615, raise_to(20): 2.0785}  # by `brute_force`, which takes a minute here
    assert values(state, "Qh8h") == pytest.approx(exact, abs=0.05 * state.pot)
    assert max(values(state, "Qh8h", horizon="round").values()) < 0


@pytest.mark.parametrize("state", [spot(CALL, stack=30), spot(CALL, CALL, stack=30)])
def test_only_the_later_betting_is_sampled(state):
    """With one chip left to bet, a value is within a chip of the one that counts every board."""
    nearly_all_in = state.after(raise_to(state.raise_bounds[1] - 1))
    trees = (EVTree(player("always-call"), horizon=horizon) for horizon in ("round", "showdown"))
    checked_down, sampled = (tree.explain(nearly_all_in, "Qh8h").children[1] for tree in trees)
    assert sampled.action == CALL
    assert 0 < abs(sampled.value - checked_down.value) <= 1


@pytest.mark.parametrize("state", [spot(CALL, stack=30), spot(CALL, CALL, stack=40), TURN])
def test_a_holding_is_valued_alike_alone_and_among_others(state):
    tree, hands = EVTree(model, noise=0, horizon="showdown"), ["Qh8h", "2d2c", "Kh7c"]
    actions, chips = tree.values(state, np.array([read_cards(hand) for hand in hands]))
    for hand, row in zip(hands[:2], chips, strict=False):
        assert dict(zip(actions, row, strict=True)) == pytest.approx(values(state, hand))
    assert np.isfinite(chips).all()  # even for Kh, which is on the flop


def test_it_waits_for_the_street_on_which_they_pay():
    def pays_on_the_river(state, holdings):
        return [FOLD if state.to_call and state.street == 2 else CALL], [1]

    state = spot(*[CALL] * 4, stack=100)
    assert chances(EVTree(pays_on_the_river), state, "KsKd") == {raise_to(10): 1}
    assert chances(EVTree(pays_on_the_river, horizon="showdown"), state, "KsKd") == {CALL: 1}


@pytest.mark.parametrize("state", [spot(*[CALL] * 6), spot(*[CALL] * 3, seats=3)])
def test_on_the_river_or_against_several_the_horizon_changes_nothing(state):
    assert EVTree(horizon="showdown").explain(state, "AsQs") == EVTree().explain(state, "AsQs")


@pytest.mark.parametrize(("seats", "limit"), [(2, "no"), (3, "pot"), (10, "fixed")])
def test_it_plays_legally(seats, limit):
    game = pl.holdem(seats, limit=limit, stack=25)
    tree = EVTree(model, horizon="showdown", sizes=(0, math.inf), edge=0.6, deals=100)
    others = ["always-call", *[lambda state, _: (state.actions[:1], [1])] * (seats - 2)]
    result = pl.match(tree, *others, game=game, hands=seats, progress=False)
    assert math.isfinite(result.bb_per_100)


@pytest.mark.parametrize("game", [pl.kuhn(), pl.leduc()])
def test_in_a_small_game_it_is_the_exact_best_response(game):
    opponent = player("random")
    tree = EVTree(opponent, horizon="showdown")
    earned = pl.solvers.value(game, tree, opponent)
    assert earned == pytest.approx(pl.solvers.value(game, BestResponse(opponent), opponent))
    start = pl.State.start(game)
    _, chips = tree.values(start, start.holdings.cards)
    assert chips.max(axis=1) == pytest.approx(tree_values(game, 0, opponent).values)
    assert chips.max(axis=1).mean() == pytest.approx(earned)


@pytest.mark.parametrize(
    ("settings", "state", "message"),
    [
        ({"horizon": "river"}, TURN, "horizon must be"),
        ({"sizes": np.arange(1, 100) / 10}, spot(20, CALL), "2,000 times a board"),
        (
            {"branches": None, "sizes": (0, 0.5, 1, 2)},
            spot(*[CALL] * 4, stack=10**5),
            "2,000 times",
        ),
        ({"sizes": [1]}, pl.State.start(pl.leduc()), "are for hold'em"),
        ({"horizon": "round"}, pl.State.start(pl.leduc()), "knows only hold'em"),
    ],
)
def test_refusals(settings, state, message):
    with pytest.raises(pl.PokerError, match=message):
        EVTree(model, **{"horizon": "showdown", **settings})(state, state.holdings.cards[:1])
