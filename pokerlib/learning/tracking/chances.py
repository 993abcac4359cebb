"""The chances that one hand gives each player to show a habit, and whether they took them."""

from __future__ import annotations

from collections.abc import Iterator

from pokerlib.games import Action, State
from pokerlib.histories import Hand
from pokerlib.players.situation import entry, is_voluntary

#: Each rate, as a table heads it. `docs/fitting.md` defines them.
RATES = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "Three-bet",
    "aggression": "Aggression",
    "continuation_bet": "Continuation bet",
    "showdown": "Showdown",
}


def chances(hand: Hand) -> Iterator[tuple[int, str, bool]]:
    """A seat, a rate, and whether the chance was taken."""
    end = hand.state
    preflop: dict[int, list[tuple[State, Action]]] = {}  # the moves of each seat that acted
    raisers: list[int] = []  # before the flop
    saw_flop = set(range(len(hand.names))) if end.board else set()
    for state, action in end.replay():
        seat, raised = state.actor, action.kind == "raise"
        if not state.street:
            preflop.setdefault(seat, []).append((state, action))
            if len(raisers) == 1 and state.raise_bounds:
                yield seat, "three_bet", raised
            if raised:
                raisers.append(seat)
            elif action.kind == "fold":
                saw_flop.discard(seat)
            continue
        if state.street == 1 and not state.level and raisers and seat == raisers[-1]:
            yield seat, "continuation_bet", raised
        if is_voluntary(state, action):
            yield seat, "aggression", raised
    for seat, moves in preflop.items():
        entered_by = entry(moves)
        yield seat, "vpip", entered_by is not None
        yield seat, "pfr", entered_by == "raise"
    for seat in saw_flop:
        yield seat, "showdown", len(end.live) > 1 and seat in end.live
