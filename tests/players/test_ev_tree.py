"""The EV tree, against a search that shares only the betting engine with it."""

import math
from functools import cache
from itertools import product

import eval7
import numpy as np
import pytest

import pokerlib as pl
from pokerlib.cards import DECK, HOLDINGS, read_cards
from pokerlib.games import CALL, FOLD, decide, raise_to
from pokerlib.players import EHS, EVTree, Frequentist, player
from pokerlib.solvers import tree_values
from tests.players.spots import BOARD, chances, spot

CARDS = [tuple(cards) for cards in HOLDINGS.cards.tolist()]
CURVES = EHS(reads=False, learns=False)


@cache
def strength(cards):
    return eval7.evaluate([eval7.Card(DECK.text([card])) for card in cards + read_cards(BOARD)])


def brute_force(state, hand, model, clairvoyant=False):
    """Each action's value on the river, from a list of every deal of the opponents' cards."""
    us, ours = state.seat, read_cards(hand)
    others = [seat for seat in state.live if seat != us]

    @cache
    def columns(state):
        actions, table = decide(model, state)
        return dict(zip(actions, table.T.tolist(), strict=True))

    def holdings(seat):
        seen = [columns(before)[action] for before, action in state.replay() if before.seat == seat]
        weights = [math.prod(column[row] for column in seen) for row in range(len(CARDS))]
        return [(row, weight) for row, weight in enumerate(weights) if weight]

    deals = []
    for deal in product(*map(holdings, others)):
        cards = [*ours, *state.board, *(card for row, _ in deal for card in CARDS[row])]
        if len(set(cards)) == len(cards):
            rows = dict(zip(others, (row for row, _ in deal), strict=True))
            made = {us: strength(ours)} | {s: strength(CARDS[row]) for s, row in rows.items()}
            ranks = [made.get(seat, 0) for seat in range(len(state.stacks))]
            deals.append((rows, ranks, math.prod(weight for _, weight in deal)))

    def total(state, deals):
        if not deals or state.over:
            return sum(weight * state.payoffs(ranks)[us] for _, ranks, weight in deals)
        if state.seat == us:
            return max(total(state.after(action), deals) for action in state.actions)
        seat, chips = state.seat, 0
        for action, column in columns(state).items():
            fit = [(rows, ranks, w * p) for rows, ranks, w in deals if (p := column[rows[seat]])]
            chips += total(state.after(action), fit) if fit else 0
        return chips

    mass = sum(weight for *_, weight in deals)
    if clairvoyant:
        return sum(total(state, [deal]) for deal in deals) / mass
    return {action: total(state.after(action), deals) / mass for action in state.actions}


def values(plan):
    return {child.action: child.value for child in plan.children}


def narrow(hands):
    """Plays the curves with these hands, and folds any other before the flop."""
    weights = pl.Range(hands).weights

    def model(state, holdings):
        if state.street:
            return CURVES(state, holdings)
        plays = weights[HOLDINGS._rows(holdings)]
        return [state.actions[0], CALL], np.stack([1 - plays, plays], axis=1)

    return model


@pytest.mark.parametrize("hand", ["KsQs", "Ah5h"])
@pytest.mark.parametrize(
    ("model", "state"),
    [
        (CURVES, spot(*[CALL] * 6, stack=100)),
        (CURVES, spot(*[CALL] * 6, 20, limit="fixed")),
        (Frequentist(), spot(*[CALL] * 6, stacks=[45, 60])),
        (Frequentist(), spot(*[CALL] * 7, stack=36, min_raise=False)),
        (CURVES, spot(CALL, FOLD, *[CALL] * 5, stacks=[90, 70, 50], ante=1)),  # dead money
    ],
)
def test_heads_up_on_the_river_it_is_exact(model, state, hand):
    plan = EVTree(model, noise=0, branches=None).explain(state, hand)
    assert values(plan) == pytest.approx(brute_force(state, hand, model), abs=1e-7)


@pytest.mark.parametrize("hand", ["KsQs", "AhTh"])
@pytest.mark.parametrize(
    "state",
    [
        spot(30, CALL, CALL, *[CALL] * 8, stacks=[45, 81, 120], sizes=[0.3, 1]),
        spot(31, CALL, CALL, *[CALL] * 5, stacks=[21, 90, 120], sizes=[0.3, 1]),
    ],
)
def test_against_two_opponents_with_side_pots_it_is_exact(state, hand):
    model = narrow("KQs, JJ, QTs:0.5, ATs:0.3")
    assert (state.seat, state.street, len(state.live)) == (2, 3, 3)
    plan = EVTree(model, noise=0).explain(state, hand)
    exact = brute_force(state, hand, model)
    assert values(plan) == pytest.approx(exact, abs=1e-7)


@pytest.mark.parametrize(
    "hands", ["22+, AT+, KT+, QTs:0.5", "22+:0.002, 87:0.002, AhQd, AhQc, AhTd"]
)
def test_sampled_deals_come_near_the_count_of_all(hands):
    state = spot(30, CALL, CALL, *[CALL] * 8, stacks=[45, 81, 120])
    model = narrow(hands)
    exact = EVTree(model, noise=0, deals=10**5).explain(state, "KsQs")
    sampled = EVTree(model, noise=0, deals=5000).explain(state, "KsQs")
    assert values(sampled) != values(exact)
    assert values(sampled) == pytest.approx(values(exact), abs=4)


def test_it_earns_a_best_response_and_only_a_clairvoyant_earns_more():
    state, tree = spot(*[CALL] * 6, stack=40), EVTree(CURVES, noise=0)
    best = tree_values(state, 0, CURVES, belief=tree.belief(state, 1)).values
    for hand in "9s8s", "QcTc", "7c3d":
        limit = best[HOLDINGS.index(read_cards(hand))]
        assert tree.explain(state, hand).value == pytest.approx(limit)
        assert EVTree(CURVES, noise=0, sizes=[0.5]).explain(state, hand).value <= limit + 1e-9
    peeking = brute_force(state, "9s8s", CURVES, clairvoyant=True)
    assert peeking > tree.explain(state, "9s8s").value + 1


@pytest.mark.parametrize(
    "state", [spot(30), spot(CALL, CALL, 15), spot(*[CALL] * 6), spot(CALL, CALL, CALL, seats=3)]
)
def test_the_explanation_is_the_choice_and_adds_up(state):
    def check(plan):
        if plan.children and plan.state.seat == state.seat:
            (chosen,) = (child for child in plan.children if child.chosen)
            assert plan.value == pytest.approx(chosen.value)
            assert plan.value == pytest.approx(max(values(plan).values()))
        elif plan.children:
            assert sum(child.chance for child in plan.children) == pytest.approx(1)
            assert plan.value == pytest.approx(sum(c.chance * c.value for c in plan.children))
        assert -1e-9 <= plan.equity <= 1 + 1e-9
        for child in plan.children:
            check(child)

    for hand in "KsKd", "7c3d":
        plan = EVTree().explain(state, hand)
        check(plan)
        assert chances(EVTree(), state, hand) == {c.action: 1 for c in plan.children if c.chosen}
        assert "✓" in repr(plan)


@pytest.mark.parametrize("calls", [0, 2, 4])
def test_before_the_river_a_call_of_all_in_is_worth_its_equity(calls):
    state = spot(*[CALL] * calls, 100 - 10 * bool(calls), stack=100)
    tree = EVTree()
    equity = pl.equity("AhQh", tree.belief(state, state.live[1 - state.seat]), board=state.board)
    called = values(tree.explain(state, "AhQh"))[CALL]
    assert called == pytest.approx(200 * equity.equity[0] - 100, abs=4)  # two points of equity


def test_it_bluffs_a_folder_and_not_a_caller():
    def folder(state, holdings):
        return [FOLD if state.to_call and state.street == 3 else CALL], [1]

    state = spot(*[CALL] * 7)
    assert chances(EVTree(folder), state, "7c3d") == {raise_to(10): 1}
    assert chances(EVTree(player("always-call")), state, "7c3d") == {CALL: 1}
    assert chances(EVTree(player("always-call")), state, "QcTc") == {raise_to(990): 1}


@pytest.mark.parametrize("seats", [2, 3])
def test_it_survives_a_wrong_model(seats):
    wrong = EVTree(player("always-call"))
    result = pl.match(wrong, *["random"] * (seats - 1), hands=12, progress=False)
    assert math.isfinite(result.bb_per_100)
    state = spot(30, 90, 270)
    assert wrong.belief(state, 1).weights == pytest.approx(1 / 1326)
    with pytest.raises(pl.PokerError, match="noise"):
        EVTree(player("always-call"), noise=0).belief(state, 1)


@pytest.mark.parametrize("seats", [2, 3])
def test_it_keeps_the_nuts_when_its_own_cards_refute_the_model(seats):
    @pl.bot
    def model(state, cards):  # bets only with the ace of hearts
        return state.sized(1) if state.street == 3 and read_cards("Ah")[0] in cards else CALL

    state = spot(*[CALL] * 3 * seats, 10 * seats, seats=seats, board="Kh9h4h2sJd")
    assert FOLD not in chances(EVTree(model), state, "AhQh")
    assert EVTree(model).explain(state, "AhQh").equity == pytest.approx(1)


def test_in_a_match_to_bust_it_passes_up_a_thin_gamble():
    state, chips = spot(1000), EVTree(player("random"))
    match = chips.to_bust()
    assert chances(chips, state, "Ks9d") == {CALL: 1}  # 58% against a random hand
    assert chances(match, state, "Ks9d") == {FOLD: 1}
    assert chances(EVTree(player("random"), edge=0.7), state, "AsAd") == {CALL: 1}
    assert EVTree(edge=0.6).to_bust().edge == 0.6


def test_the_match_utility_is_the_chance_of_winning():
    utility = EVTree(edge=0.8)._utility(spot())
    bust, even, won = utility(np.array([-1000.0, 0, 1000]))
    assert (even - bust) / (won - bust) == pytest.approx(0.8)
    assert utility(1.0) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("state", [spot(CALL, CALL, 15), spot(CALL, CALL, CALL, seats=3)])
def test_values_are_those_that_it_explains(state):
    hands = ["KsKd", "7c3d"]
    actions, chips = EVTree().values(state, np.array([read_cards(hand) for hand in hands]))
    for hand, row in zip(hands, chips, strict=True):
        explained = values(EVTree().explain(state, hand))
        assert dict(zip(actions, row, strict=True)) == pytest.approx(explained)
    assert np.isfinite(EVTree().values(state, HOLDINGS.cards)[1]).all()
