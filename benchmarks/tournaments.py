"""Tournaments a second on one core, and the time of the Independent Chip Model."""

from __future__ import annotations

import time
from functools import partial

import numpy as np
from pokerkit import calculate_icm

import pokerlib as pl
from benchmarks.timing import cpu_seconds, report

GAMES = 20


def main() -> None:
    """Print each figure."""
    tables = [(bot, bot) for bot in ("sklansky", "moshman")] + [("moshman", None), ("icm", None)]
    for bot, field in tables:
        # Other deals load the tables, so that no cache has seen the hands that are timed.
        pl.double_or_nothing(bot, 2, field=field, seed=0, progress=False)
        start = time.process_time()
        series = pl.double_or_nothing(bot, GAMES, field=field, seed=1, progress=False)
        rate, hands = GAMES / (time.process_time() - start), series.hands / GAMES
        who = f"Ten of {bot}" if field else f"{bot} in the default field"
        print(f"{who}: {rate:.1f} tournaments a second, of {hands:.0f} hands", flush=True)
    stacks, prizes = range(600, 2600, 200), [2] * 5
    assert np.allclose(pl.icm(stacks, prizes), calculate_icm(prizes, stacks))
    ours = cpu_seconds(partial(pl.icm, stacks, prizes), 3)
    theirs = cpu_seconds(partial(calculate_icm, prizes, stacks), 3)
    report("ICM, ten stacks and five prizes", ours, "PokerKit", theirs, 1)
