"""CFR+ on Leduc hold'em beside OpenSpiel's C++ solver."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pyspiel

import pokerlib as pl
from benchmarks.timing import cpu_seconds, report
from pokerlib.solvers import Solution

TOLERANCE = 1e-3


def _open_spiel() -> tuple[float, int]:
    """Its time in iterations alone, leaving out the checks of exploitability that ours includes."""
    game = pyspiel.load_game("leduc_poker")
    solver, seconds, iterations = pyspiel.CFRPlusSolver(game), 0.0, 0
    while not iterations or pyspiel.exploitability(game, solver.average_policy()) > TOLERANCE:
        start = time.process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        seconds, iterations = seconds + time.process_time() - start, iterations + 10
    return seconds, iterations


def _with_suits() -> pl.Game:
    """Leduc with a ranking that the solver does not know to ignore suits, so that it keeps them."""
    return replace(pl.leduc(), ranking=partial(pl.leduc().ranking))


def _solved(game: Callable[[], pl.Game]) -> Solution:
    """The game is made afresh, so that building its tree is timed too."""
    return pl.solve(game(), TOLERANCE, progress=False)


def main() -> None:
    """Print each figure."""
    theirs, iterations = _open_spiel()
    for suits, game in ("kept, as by OpenSpiel", _with_suits), ("merged", pl.leduc):
        ours = cpu_seconds(partial(_solved, game))
        report(f"Leduc to 0.001 with suits {suits}", ours, "OpenSpiel", theirs, 50)
        print(f"  iterations: {_solved(game).iterations}; OpenSpiel {iterations}")
