"""The EV tree's time for one decision, by street and by horizon."""

from __future__ import annotations

import statistics
from functools import partial

import numpy as np

import pokerlib as pl
from benchmarks.timing import cpu_seconds
from pokerlib.games import CALL, State
from pokerlib.games.texas_holdem import STREETS
from pokerlib.players import EHS, EVTree

DEALS = 4


def _checked_to(street: int, deck: list[int]) -> State:
    """The first decision of a street at 100 big blinds. A small pot makes a large tree."""
    state = State.start(pl.holdem())
    for cards in (deck[2:5], deck[5:6], deck[6:7])[:street]:
        state = state.after(CALL).after(CALL).deal(cards)
    return state


def main() -> None:
    """Print the mean time of each. Every decision has new cards, so no cache has seen its board."""
    rng = np.random.default_rng(1)
    model = EHS(reads=False, learns=False)
    for horizon in "round", "showdown":
        tree, means = EVTree(model, horizon=horizon), []
        for street, name in enumerate(STREETS):
            decks = [rng.permutation(52).tolist() for _ in range(DEALS)]
            decisions = (partial(tree, _checked_to(street, d), np.array([d[:2]])) for d in decks)
            seconds = statistics.mean(cpu_seconds(decision, 1) for decision in decisions)
            means.append(f"{name} {1e3 * seconds:,.0f} ms")
        print(f"Model {tree.model_name}, to the {horizon}: {', '.join(means)}", flush=True)
