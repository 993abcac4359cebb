"""Remakes the table of `abstract`: `python -m pokerlib.players._remake`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from pokerlib.players._abstract import ABSTRACTION, GAME, TABLE
from pokerlib.solvers import Solution, solve
from pokerlib.solvers.buckets import Buckets

TOLERANCE = 0.01  # chips a hand, in the abstraction: a thousandth of a big blind
STEPS = 16  # chances are stored in sixteenths


def store(solution: Solution, path: Path) -> None:
    """Write a solution's buckets and rounded chances."""
    views = solution._form.layout.infosets
    arrays: dict[str, Any] = {}
    assert isinstance(views, Buckets)
    for seat, (player, plan) in enumerate(
        zip(solution._form.players, solution._iterate.plans, strict=True)
    ):
        arrays[f"seat_{seat}"] = (player.behaviour(plan) * STEPS).round().astype(np.uint8)
    arrays |= {f"edges_{street}": edges for street, edges in enumerate(views.edges)}
    np.savez_compressed(path, history=np.array(solution.history), **arrays)


if __name__ == "__main__":
    solved = solve(GAME, TOLERANCE, abstraction=ABSTRACTION)
    store(solved, TABLE)
    print(f"{solved.sequences:,} sequences: {solved}")
