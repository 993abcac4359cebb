"""A case look-up, as the base grows."""

from __future__ import annotations

import numpy as np

import pokerlib as pl
from benchmarks.timing import cpu_seconds
from pokerlib.players import CaseBase, CaseLearner, Casper

HANDS = 1000


def main() -> None:
    """Time the same decisions with a base, and with one of ten times as many hands."""
    players, game = ["tight", "loose", "passive", "aggressive"], pl.holdem(4, limit="fixed")
    count = 10 * HANDS
    hands = pl.match(
        *players, hands=count, game=game, duplicate=False, keep=count, progress=False
    ).records
    spots = [
        (state, np.array([hand.cards[state.actor]], dtype=np.int32))
        for hand in hands[:4]
        for state, _ in hand.state.replay()
    ]
    bases = [CaseBase.from_hands(hands[:size]) for size in (HANDS, count)]

    def microseconds(bot: pl.Policy) -> float:
        return 1e6 * cpu_seconds(lambda: [bot(*spot) for spot in spots], calls=20) / len(spots)

    for kind in CaseLearner, Casper:
        small, large = (microseconds(kind(base)) for base in bases)
        print(
            f"{kind.__name__}: {small:.0f} µs with {len(bases[0]):,} cases, {large:.0f} µs with "
            f"{len(bases[1]):,}; {large / small:.2f}× (target under 3×)"
        )
