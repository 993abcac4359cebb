"""The chances that one hand gives each player to show a habit, and whether they took them."""

from __future__ import annotations

from collections.abc import Iterator

from pokerlib.histories import Hand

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
    entered: dict[int, bool] = {}
    raisers: list[int] = []  # before the flop
    saw_flop = set(range(len(hand.names)) if end.board else ())
    for state, (kind, _) in end.replay():
        seat, raised = state.actor, kind == "raise"
        if not state.street:
            chose = raised or (kind == "call" and state.to_call > 0)
            entered[seat] = entered.get(seat, False) or chose
            if len(raisers) == 1 and state.raise_bounds:
                yield seat, "three_bet", raised
            raisers += [seat] * raised
            saw_flop -= {seat} if kind == "fold" else set()
            continue
        if state.street == 1 and not state.level and [seat] == raisers[-1:]:
            yield seat, "continuation_bet", raised
        if raised or (kind == "call" and state.to_call):
            yield seat, "aggression", raised
    for seat, chose in entered.items():
        yield seat, "vpip", chose
        yield seat, "pfr", seat in raisers
    for seat in saw_flop:
        yield seat, "showdown", len(end.live) > 1 and seat in end.live
