"""Each solver streams its results, shows progress, and says when it was cut short."""

from itertools import islice

import pytest

import pokerlib as pl
from pokerlib._runs import Progress
from pokerlib.players import player
from pokerlib.solvers import _solver, restricted_nash

RUNS = {
    "solve": (pl.solve, pl.kuhn()),
    "push_fold": (pl.push_fold, 10),
    "restricted_nash": (restricted_nash, player("Jackal"), pl.one_card_high(), 0.3),
}


@pytest.fixture
def stopped_after_five(monkeypatch):
    def five(*settings, cfr=_solver.cfr, **more):
        yield from islice(cfr(*settings, **more), 5)
        raise KeyboardInterrupt

    monkeypatch.setattr(_solver, "cfr", five)


@pytest.mark.parametrize("name", RUNS)
def test_a_whole_run_is_its_last_step(name):
    run, *given = RUNS[name]
    whole, steps = run(*given, tolerance=0.01), list(run.steps(*given, tolerance=0.01))
    assert len(steps) > 3
    assert repr(whole) == repr(steps[-1])
    assert "cut short" not in repr(whole)


@pytest.mark.parametrize("name", RUNS)
def test_an_interrupted_run_returns_what_it_has_and_says_so(name, stopped_after_five, monkeypatch):
    run, *given = RUNS[name]
    reached = []
    monkeypatch.setattr(Progress, "reach", lambda _, done: reached.append(done))
    part = run(*given, tolerance=0)
    assert part.interrupted
    assert "cut short" in repr(part)
    assert sorted(set(reached)) == [1, 2, 3, 4, 5]


def test_the_pictures_and_the_policy_say_so_too(stopped_after_five):
    part = pl.solve(pl.kuhn(), 0)
    assert part.iterations == 5
    for words in part._repr_html_(), repr(part.policy), pl.push_fold()._repr_html_():
        assert "cut short" in words
