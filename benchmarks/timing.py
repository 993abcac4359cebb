"""Measures work: by the processor's clock, which other programs disturb least, and by memory."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable


def cpu_seconds(work: Callable[[], object], repeats: int = 5, calls: int = 1) -> float:
    """The least time that one call takes, of several tries."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        for _ in range(calls):
            work()
        times.append((time.process_time() - start) / calls)
    return min(times)


# A process starts with its parent's peak, so a small one stands between the benchmark and the work.
_PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", sys.argv[1]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_megabytes(code: str) -> float:
    """The most memory that a new process holds while it runs some code, given `pl`."""
    command = [sys.executable, "-c", _PEAK, f"import pokerlib as pl\n{code}"]
    return float(subprocess.check_output(command)) / (1e6 if sys.platform == "darwin" else 1e3)


def _written(seconds: float) -> str:
    for unit, name in (1, "s"), (1e-3, "ms"), (1e-6, "µs"):
        if seconds >= unit:
            return f"{seconds / unit:.3g} {name}"
    return f"{seconds / 1e-9:.3g} ns"


def report(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    """Print our time, a peer's, and how many times quicker we are."""
    verdict = "met" if theirs / ours >= target else "MISSED"
    print(
        f"{work}: {_written(ours)}; {peer} {_written(theirs)}; "
        f"{theirs / ours:,.1f}× (target {target:g}×, {verdict})",
        flush=True,
    )
