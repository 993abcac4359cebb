"""Reading and replaying hand histories: beside PokerKit, and as the file grows."""

from __future__ import annotations

import random
import subprocess
import sys
import tempfile
from collections import deque
from pathlib import Path
from statistics import fmean

from pokerkit import HandHistory

import pokerlib as pl
from benchmarks.timing import cpu_seconds, report
from pokerlib.arena.dealing import Deal
from pokerlib.games import CALL, FOLD, State
from pokerlib.histories import Hand, write_hands

FEW, MANY, FOR_POKERKIT, ROUNDS = 1000, 10_000, 500, 15
NAMES = "Ann", "Ben", "Cat", "Dev", "Eve", "Fay"

# Each reading is a new process, so that none is helped by what an earlier one left in a cache.
_READ = """
import sys, time, tracemalloc
import pokerlib as pl
pl.read_hands(sys.argv[1], progress=False)  # a few other hands, to build the evaluator's tables
if sys.argv[3] == "bytes":
    tracemalloc.start()
start = time.process_time()
log = pl.read_hands(sys.argv[2], progress=False)
seconds = time.process_time() - start
assert not log.skipped and not log.differences and not log.repeats, log
print(tracemalloc.get_traced_memory()[1] if sys.argv[3] == "bytes" else seconds)
"""


def _simulated(number: int) -> Hand:
    """Six players with unequal stacks, who fold and raise about as often as real ones."""
    rng, game = random.Random(number), pl.holdem(6, blinds=(50, 100))
    deal = Deal.shuffled(game, 6, rng)
    state = State.start(game, [rng.randint(4000, 20_000) for _ in NAMES])
    while not state.over:
        if state.seat is None:
            state = deal.next_street(state)
        elif (draw := rng.random()) < 0.2:
            state = state.after(state.sized(rng.uniform(0.4, 1.0)))
        else:
            state = state.after(FOLD if draw > 0.35 and state.to_call else CALL)
    return deal.record(str(number), state, NAMES, state.payoffs(deal.strengths(state)))


def _pokerkit(path: Path) -> None:
    with path.open("rb") as file:
        for history in HandHistory.load_all(file):
            deque(history, maxlen=0)


def _ours(folder: Path, hands: int, measure: str) -> float:
    files = folder / "warm.phhs", folder / f"{hands}.phhs"
    return float(subprocess.check_output([sys.executable, "-c", _READ, *files, measure]))


def _times(folder: Path) -> tuple[float, float, float]:
    theirs = cpu_seconds(lambda: _pokerkit(folder / f"{FOR_POKERKIT}.phhs"), 1)
    return _ours(folder, FEW, "seconds"), _ours(folder, MANY, "seconds"), theirs


def _growth(what: str, few: float, many: float, unit: str) -> None:
    verdict = "met" if many / few <= 11 else "MISSED"
    print(
        f"{what} for {FEW:,} hands: {few:.3g} {unit}; for {MANY:,}: {many:.3g} {unit}; "
        f"{many / few:.1f}× (target at most 11×, {verdict})",
        flush=True,
    )


def main() -> None:
    """Print each figure."""
    hands = [_simulated(number) for number in range(MANY + 50)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_hands(hands[MANY:], folder / "warm.phhs")
        for count in FOR_POKERKIT, FEW, MANY:
            write_hands(hands[:count], folder / f"{count}.phhs")
        hands.clear()  # or PokerKit would pay for the garbage collector's searching them
        # The three take turns, so that a busy spell slows them alike. Their least times would
        # favour the shortest, which most easily fits into a quiet one.
        times = [_times(folder) for _ in range(ROUNDS)]
        few, many, theirs = map(fmean, zip(*times, strict=True))
        report("Reading and replaying a hand", many / MANY, "PokerKit", theirs / FOR_POKERKIT, 10)
        _growth("Time", few, many, "s")
        few, many = (_ours(folder, n, "bytes") / 1e6 for n in (FEW, MANY))
        _growth("Peak memory", few, many, "MB")
