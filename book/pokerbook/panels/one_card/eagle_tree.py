"""Chapter 4: one hand as the Eagle sees it, with the value of every line."""

from __future__ import annotations

from dataclasses import replace

from pokerbook.shared.one_card import BET, CARDS, novice
from pokerlib.games import one_card_high
from pokerlib.panels import Choice, Slider, panel
from pokerlib.players import NOVICES, Eagle
from pokerlib.solvers import tree_values
from pokerlib.views import View, stats, tree
from pokerlib.views.view import signed

SEATS = ("First", "Second")
RIGHT = "The truth"


@panel(
    card=Slider(0, CARDS - 1, 6, label="Your card"),
    seat=Choice(SEATS, label="You act"),
    opponent=Choice(NOVICES, label="Opponent"),
    model=Choice((RIGHT, *NOVICES), label="Your model of them"),
    bet=replace(BET, label="Bet and raise"),
)
def eagle_tree(card: int, seat: str, opponent: str, model: str, bet: int) -> list[View]:
    """The Eagle's tree."""
    game, truth = one_card_high(bet=bet, raise_by=bet), novice(opponent)
    eagle = Eagle(truth if model == RIGHT else novice(model))
    root = tree_values(game, SEATS.index(seat), truth, eagle)
    best = tree_values(game, SEATS.index(seat), truth)
    turn = root if seat == SEATS[0] else root.children[root.state.actions[-1]]
    action = max(turn.state.actions, key=turn.chances(card).__getitem__)
    figures = {
        "Your move" if turn is root else "If they bet": turn.state.label(action).capitalize(),
        "The hand is worth": signed(round(root.values[card], 9)),
    }
    if model != RIGHT:
        figures["With a right model"] = signed(round(best.values[card], 9))
    title = f"You are the Eagle, against the {opponent} ({truth.x}, {truth.y})"
    return [stats(figures), tree(root, card, title=title)]
