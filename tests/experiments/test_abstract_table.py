"""The stored strategy of `abstract`, and the command that makes it."""

import math

import numpy as np
import pytest

import pokerlib as pl
from experiments import abstract_table
from experiments.abstract_table import STEPS, TOLERANCE, arrays, slice_history
from pokerlib.games import CALL, State, decide
from pokerlib.players.abstract import GAME, TABLE, load
from pokerlib.solvers import Abstraction, _solver

TINY = Abstraction(buckets=(3, 2, 1, 2), raises=0, samples=20, seed=1)


def test_the_solver_still_takes_the_path_that_made_the_table():
    with np.load(TABLE) as stored:
        assert slice_history() == pytest.approx(stored["slice"], rel=1e-6)
        assert stored["history"][-1, 1] <= TOLERANCE


def test_a_small_table_is_remade_stored_and_loaded(tmp_path):
    solved = pl.solve(GAME, 0.2, abstraction=TINY)
    assert math.isnan(solved.exploitability)
    assert solved.value == pl.solve(GAME, 0.2, abstraction=TINY).value
    np.savez(tmp_path / "tiny.npz", **arrays(solved))
    loaded, state = load(tmp_path / "tiny.npz", TINY), State.start(GAME)
    for spot in state, state.after(CALL).after(CALL).deal([0, 21, 46]):
        exact = decide(solved.policy, spot)[1]
        assert decide(loaded, spot)[1] == pytest.approx(exact, abs=1 / STEPS)


def test_an_interrupted_run_stores_nothing(monkeypatch, tmp_path):
    def one_step(*settings, cfr=_solver.cfr, **more):
        yield next(cfr(*settings, **more))
        raise KeyboardInterrupt

    monkeypatch.setattr(_solver, "cfr", one_step)
    monkeypatch.setattr(abstract_table, "ABSTRACTION", TINY)
    with pytest.raises(SystemExit, match="Cut short"):
        abstract_table.main(tmp_path / "table.npz")
    assert not list(tmp_path.iterdir())
