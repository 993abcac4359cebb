"""The adaptive bot's time for a decision, and for learning from a hand."""

from __future__ import annotations

from collections.abc import Sequence

import pokerlib as pl
from experiments.leagues import Timed
from pokerbook.sparring import TUNING
from pokerlib.games import Policy
from pokerlib.players import Adaptive


def _report(work: str, opponents: Sequence[Sequence[Policy | str]], hands: int) -> None:
    timed = Timed(Adaptive(), [0.0, 0])
    for seed, others in enumerate(opponents):
        pl.match(timed, *others, hands=hands, seed=seed, duplicate=False, progress=False)
    seconds, decisions = timed.clock
    print(f"{work}: {1e3 * seconds / decisions:.0f} ms ({decisions:,} decisions)", flush=True)


def main() -> None:
    """Print the mean time of a decision, with the learning after each hand shared among them."""
    pl.match("adaptive", "tight", hands=10, progress=False)  # loads the tables
    _report("Heads-up, against eight partners", [[partner] for partner in TUNING.values()], 100)
    _report("Six seats, against five of tight", [["tight"] * 5], 60)
