"""A sitting in words, for the felt table and for a terminal."""

from __future__ import annotations

import numpy as np

from pokerlib.arena.review import Reason, Verdict, stand_in_note
from pokerlib.arena.sitting import Sitting
from pokerlib.beliefs import Range
from pokerlib.cards import CLASSES, Weights, best_hand
from pokerlib.cards.standard import CLASS_OF, holding_index
from pokerlib.games import STREETS, Action, State
from pokerlib.players import break_even
from pokerlib.views.trees import _does, _percent
from pokerlib.views.view import signed

NEGLIGIBLE_COST = 0.05  # chips: a cost that would be written as 0.0


def action_text(sitting: Sitting, state: State, action: Action) -> str:
    """“You call 5”, or “Bot raises to 30”."""
    return _does("You" if state.seat == sitting.seat else "Bot", state.label(action))


def news(sitting: Sitting) -> list[str]:
    """What has happened since the person last acted."""
    events: list[str] = []
    street = 0
    for state, action in sitting.state.replay():
        if state.street > street:
            street = state.street
            events.append(f"The {STREETS[street]} is dealt.")
        if state.seat == sitting.seat:
            events.clear()
        else:
            events.append(f"{action_text(sitting, state, action)}.")
    if sitting.state.street > street and not sitting.state.over:
        events.append(f"The {STREETS[sitting.state.street]} is dealt.")
    return events


def prompt(state: State) -> str:
    """The price of staying in."""
    if not state.to_call:
        return "Your turn."
    return f"A call needs to win {_percent(break_even(state.to_call, state.pot))} of the time."


def result(sitting: Sitting) -> str:
    """Who won the hand, and with what."""
    state, net = sitting.state, sitting.net
    chips = f"You {'win' if net > 0 else 'lose'} {abs(net):,}" if net else "You split the pot"
    if len(state.live) == 1:
        return f"{chips}."
    yours, its = (best_hand(held + state.board).name for held in (sitting.cards, sitting.bot_cards))
    if not net:
        return f"{chips}: {yours}."
    if yours == its:
        return f"{chips}: {yours} each, and {'your' if net > 0 else 'its'} other cards are higher."
    return f"{chips}: {yours} against {its}."


def own_class(sitting: Sitting) -> str:
    """The person's square of the grid."""
    return CLASSES[CLASS_OF[holding_index(*sitting.cards)]]


def multiples(sitting: Sitting, state: State) -> Weights:
    """The bot's chance for each holding, over a blind guess's; NaN if the board rules it out."""
    blind, belief = Range.uniform().without(state.board), sitting.belief(state)
    if belief is None:
        return np.where(blind.weights > 0, 1.0, np.nan)
    return np.where(blind.weights > 0, belief.weights * blind.combinations, np.nan)


def chips(value: float) -> str:
    """Expected chips, with their sign."""
    return signed(round(value, 6), 1)


def cost(turn: Verdict) -> str:
    """A verdict in two words."""
    return "no cost" if turn.cost < NEGLIGIBLE_COST else f"cost {round(turn.cost, 6):,.1f}"


def why(turn: Reason | Verdict) -> str:
    """The figures behind a turn."""
    state = turn.state
    needed = _percent(break_even(state.to_call, state.pot))
    odds = f"; a call needed {needed}" if state.to_call else ""
    if isinstance(turn, Verdict):
        best = f" Best: {state.label(turn.best)}." if turn.cost >= NEGLIGIBLE_COST else ""
        return f"Your equity against its range was {_percent(turn.plan.equity)}{odds}.{best}"
    if turn.plan is not None:
        return (
            f"It put its equity at {_percent(turn.plan.equity)}{odds}. "
            f"This was the best line of its tree, at {chips(turn.plan.value)}."
        )
    chances = ", ".join(f"{state.label(a)} ({_percent(p)})" for a, p in turn.chances.items())
    return f"Its equity was {_percent(turn.equity)}{odds}. Its options: {chances}."


def summary(turns: list[Reason | Verdict]) -> str:
    """What the person's choices cost in all."""
    costs = [turn.cost for turn in turns if isinstance(turn, Verdict)]
    if not costs:
        return "You had no choice to make."
    if sum(costs) < NEGLIGIBLE_COST:
        return "Your choices cost you nothing."
    return f"Your choices cost {round(sum(costs), 6):,.1f} chips in expected value."


def small_print(sitting: Sitting) -> str:
    """What the review's figures do and do not count."""
    against = "what it thought you held" if sitting.keeps_belief else "a random hand"
    words = (
        f"The bot's equity is against {against}. "
        "Costs are against every hand that the bot would play this way, not the one that it held. "
        "Before the river they assume no betting on later cards, "
        "so one missed chance may be charged more than once."
    )
    return words + stand_in_note(sitting.bot)
