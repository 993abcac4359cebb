"""An EV tree's plan, as lines and as a picture."""

import pytest

import pokerlib as pl
from pokerlib.cards import read_cards
from pokerlib.games import CALL
from pokerlib.players import EVTree, player
from pokerlib.views.trees import draw_tree, plan_lines


def river(seats=2):
    state = pl.State.start(pl.holdem(seats, sizes=(1.0,)))
    for cards in "AsKsQs", "2d", "7c":
        while not state.cards_due:
            state = state.after(CALL)
        state = state.deal(read_cards(cards))
    return state


PLAN = EVTree(player("always-call")).explain(river(), "JsTs")


def test_the_nuts_against_a_caller():
    root = plan_lines(PLAN)
    check, bet = root.children
    assert (root.label, root.note) == ("You to act", "Your equity: 100%")
    assert (check.label, check.value, check.chosen) == ("You check", pytest.approx(10), False)
    assert (bet.label, bet.value, bet.chosen) == ("You bet 20", pytest.approx(30), True)
    assert [(line.label, line.chance) for line in bet.children] == [("They call 20", 1)]


def test_names_take_the_third_person():
    bet = plan_lines(PLAN, ["Bot", "You"]).children[1]
    [call] = bet.children
    assert (bet.label, call.label) == ("Bot bets 20", "You call 20")
    assert call.note == "Bot’s equity: 100%"


def test_a_branch_knows_whose_plan_it_is():
    assert plan_lines(PLAN.children[1]).label == "They to act"
    assert plan_lines(PLAN.children[1].children[0]).note == "Your equity: 100%"


def test_a_fuller_table_names_seats():
    plan = EVTree(player("always-call")).explain(river(3), "JsTs")
    assert plan_lines(plan).children[1].children[0].label == "Seat 1 calls 30"


def test_a_plan_draws_itself_and_escapes_names():
    assert "You bet 20" in PLAN._repr_html_()
    lines = plan_lines(PLAN, ["<i>", "You"])
    assert "<i>" not in draw_tree(lines)._repr_html_()


@pytest.mark.parametrize(("plan", "names"), [("x", None), (PLAN, ["one"]), (PLAN, "ab")])
def test_refusals(plan, names):
    with pytest.raises(pl.PokerError):
        plan_lines(plan, names)
