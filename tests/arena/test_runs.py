"""Long runs: workers change nothing, an interruption loses little, and progress shows."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest

import pokerlib as pl
from pokerlib import _runs
from pokerlib.arena import league
from pokerlib.games import CALL

CELL = """
import pokerlib as pl
from pokerlib.games import CALL

SIZE = 0.6

@pl.bot
def typed(state, cards):
    return {state.sized(SIZE): 0.5, CALL: 0.5} if state.raise_bounds else CALL
"""


def figures(executor):
    @pl.bot
    def pairs(state, cards):
        return state.sized(1) if cards[0] // 4 == cards[1] // 4 else CALL

    notebook = {"__name__": "__main__"}
    exec(CELL, notebook)
    run = {"seed": 3, "executor": executor, "progress": False}
    match = pl.match(pairs, notebook["typed"], "ehs", hands=90, sitting=12, keep=50, **run)
    duel = pl.duel("frequentist", pairs, matches=22, stack=60, **run)
    table = league([pairs, "random", notebook["typed"]], 60, **run)
    return match.interval, match.records, duel, table.standings


@pytest.fixture(scope="module")
def serial():
    return figures(None)


def processes(workers):
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


@contextmanager
def dask(workers):
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=workers, **settings) as cluster, Client(cluster) as client:
        yield client.get_executor()


@pytest.mark.slow
@pytest.mark.parametrize(("pool", "workers"), [(processes, 1), (processes, 3), (dask, 2)])
def test_workers_change_nothing(serial, pool, workers):
    @pl.bot
    def broken(state, cards):
        return 1 / 0

    with pool(workers) as executor:
        assert figures(executor) == serial
        with pytest.raises(pl.PokerError, match=r"broken failed in \[Hold'em.*ZeroDivision"):
            pl.match(broken, "random", hands=10, executor=executor)


def test_threads_change_nothing():
    with ThreadPoolExecutor(2) as threads:
        shared = pl.match("random", "always-call", hands=110, executor=threads)
    assert shared.interval == pl.match("random", "always-call", hands=110).interval


def test_a_player_that_cannot_travel_is_refused():
    lock = threading.Lock()
    locked = pl.bot(lambda state, cards: lock and CALL)
    with ThreadPoolExecutor(1) as executor, pytest.raises(pl.PokerError, match="cannot be sent"):
        pl.match(locked, "random", executor=executor)


def interrupts(after, learns=False):
    """A caller, during whose turn the reader presses Ctrl-C."""
    turns = count()

    def caller(state, holdings):
        if next(turns) == after:
            raise KeyboardInterrupt
        return [CALL], [1]

    if learns:
        caller.learn = lambda *_: caller
    return caller


@pytest.mark.parametrize("learns", [False, True])
def test_an_interrupted_match_returns_what_it_has(learns):
    part = pl.match(interrupts(400, learns), "random", keep=10_000)
    assert 0 < part.hands == len(part.records) < 400
    assert part.interval == pl.match(interrupts(-1, learns), "random", hands=part.hands).interval


def test_an_interrupted_duel_returns_what_it_has():
    part = pl.duel(interrupts(100), "random")
    assert 0 < part.matches < 100
    assert part == pl.duel(interrupts(-1), "random", part.matches)


def test_an_interrupted_league_returns_what_it_has():
    part = league(["always-call", "random", interrupts(0)], 50)
    assert part.hands == 50
    assert {name for name, _, _ in part.standings} == {"always-call", "random"}
    assert "nan" not in repr(part)


@pytest.mark.parametrize(
    "run",
    [
        lambda who: pl.match(who, "random", hands=1000),
        lambda who: pl.duel(who, "random"),
        lambda who: league([who, "random"]),
        lambda who: pl.arena.train(who, ["random"]),
        lambda who: pl.double_or_nothing(who, field="random"),
    ],
)
def test_a_result_that_was_cut_short_says_so(run):
    part = run(interrupts(200))
    assert part.interrupted
    assert "(cut short)" in repr(part)


def test_every_players_share_of_a_match_is_cut_short_with_it():
    assert pl.match(interrupts(200), "random")["random"].interrupted
    assert "cut short" not in repr(pl.match("random", "random", hands=2))


@pytest.mark.parametrize("finished", [0, 3])
def test_a_broken_pool_loses_no_finished_batch(finished):
    class Breaks:
        def submit(self, work, batch):
            if batch.start >= 25 * finished:
                raise BrokenExecutor
            future = Future()
            future.set_result(work(batch))
            return future

    with pytest.raises(pl.PokerError, match="worker process died") as caught:
        pl.match("random", "always-call", executor=Breaks())
    part = caught.value.result
    if finished:
        assert part.interrupted
        assert part.interval == pl.match("random", "always-call", hands=150).interval
    else:
        assert part is None


@pytest.mark.slow
def test_a_worker_that_dies_gives_the_result_so_far():
    def dies(state, holdings):
        os.environ["TURNS"] = os.environ.get("TURNS", "") + "."
        if len(os.environ["TURNS"]) > 400:
            os._exit(1)
        return [CALL], [1]

    with processes(1) as executor, pytest.raises(pl.PokerError, match="died") as caught:
        pl.match(dies, "always-call", executor=executor)
    assert caught.value.result.hands == 100


def test_a_cancelled_batch_may_still_be_delivered():
    """Dask does this, and logs any error that it meets."""
    future = Future()
    _runs._abandon(future)
    future.set_result(1)
    assert future.cancelled()


def test_with_nothing_to_return_the_interruption_goes_on():
    with pytest.raises(KeyboardInterrupt):
        pl.match(interrupts(0), "random")


def test_stopping_cancels_the_batches_that_are_queued():
    class Stalled:
        def submit(self, work, batch):
            futures.append(Future())
            if not batch:
                futures[0].set_result(work(batch))
            return futures[-1]

    futures = []
    results = _runs.results(str, range(10**6), Stalled())
    assert next(results) == "0"
    results.close()
    assert 1 < len(futures) <= 100
    assert all(future.cancelled() for future in futures[1:])


@pytest.mark.parametrize(
    ("run", "total"),
    [
        (lambda **how: pl.match("random", "random", hands=100, **how), "/100"),
        (lambda **how: pl.duel("random", "random", 7, **how), "/7"),
        (lambda **how: league(["random"] * 3, 20, **how), "/60"),
    ],
)
def test_progress_shows_only_on_a_long_run_that_wants_it(run, total, monkeypatch, capsys):
    monkeypatch.setattr(_runs, "_QUIET", -1)
    run()  # stderr is a file
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for quiet, progress in (1e9, True), (-1, False), (-1, True):
        assert capsys.readouterr() == ("", "")
        monkeypatch.setattr(_runs, "_QUIET", quiet)
        run(progress=progress)
    assert total in capsys.readouterr().err
