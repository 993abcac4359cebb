"""Remakes the tables before the flop: `python -m experiments.preflop_tables`."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import CLASSES
from pokerlib.cards.showdown import EVERY, run_outs, unseen
from pokerlib.strength.equities import Equity, equity
from pokerlib.strength.pairs import apart, count_wins, valued
from pokerlib.strength.preflop import MATCH_UPS, RENAMED_CARDS, symmetry
from pokerlib.strength.starting import OPPONENTS, STARTING_HANDS

TRIALS = 500_000


def match_ups() -> NDArray[np.int32]:
    """`[class, holding]`: the boards on which the class's first holding wins."""
    # Boards that differ only in the names of their suits are dealt once, and counted for all.
    boards = run_outs((), unseen(), 5)
    names = np.full(len(boards), np.iinfo(np.int64).max)
    for renamed in RENAMED_CARDS.astype(np.int64):
        np.minimum(names, (np.int64(1) << renamed)[boards].sum(axis=1), out=names)
    _, firsts, copies = np.unique(names, return_index=True, return_counts=True)
    wins = np.zeros((len(EVERY), len(EVERY)), dtype=np.int64)
    for count in np.unique(copies):
        for values in valued(boards[firsts[copies == count]], EVERY):
            wins += count * count_wins(values, values)
    holdings, examples, _ = symmetry()
    total = sum(wins[renamed[examples]][:, renamed] for renamed in holdings)
    return (total // len(holdings) * apart(examples, EVERY)).astype(np.int32)


def starting_hand(name: str, opponents: int) -> Equity:
    """One cell of the table of starting hands, with a seed of its own."""
    if opponents == 1:
        return equity(name, "random")
    seed = 10 * CLASSES.index(name) + opponents
    return equity(name, *["random"] * opponents, trials=TRIALS, seed=seed, progress=False)


def _line(name: str) -> str:
    cells = [starting_hand(name, opponents) for opponents in OPPONENTS]
    figures = [cell.equity[0] for cell in cells] + [cell.stderr[0] for cell in cells]
    return ",".join([name, *(f"{figure:.6f}" for figure in figures)])


if __name__ == "__main__":
    from tqdm import tqdm

    np.savez_compressed(MATCH_UPS, wins=match_ups())
    header = ["hand", *(f"{kind}_{n}" for kind in ("equity", "stderr") for n in OPPONENTS)]
    lines = [",".join(header), *map(_line, tqdm(CLASSES, unit=" hands"))]
    STARTING_HANDS.write_text("\n".join(lines) + "\n", "utf-8")
