"""Remakes the stored bases of `casper`: each teacher playing itself at a fixed limit.

`python -m experiments.casper_cases abstract` remakes one of them.
"""

from __future__ import annotations

import sys

import numpy as np

import pokerlib as pl
from pokerlib.players import CaseBase
from pokerlib.players.cases.case_based import cases_file

# By teacher: seats, which are also the seed, and hands.
TABLES = {"abstract": {2: 5000}, "poki": {2: 5000, 3: 2000, 6: 5000, 9: 1000}}


def cases(teacher: str, seats: int, hands: int) -> CaseBase:
    """The cases from one table."""
    played = pl.match(
        *[teacher] * seats,
        hands=hands,
        game=pl.holdem(seats, limit="fixed"),
        seed=seats,
        duplicate=False,
        all_in_equity=False,
        keep=hands,
        progress=False,
    )
    return CaseBase.from_hands(played.records)


def main(teachers: list[str]) -> None:
    """Play, and store each base with its results rounded, which halves the file."""
    for teacher in teachers:
        base = sum((cases(teacher, *table) for table in TABLES[teacher].items()), CaseBase())
        CaseBase(_tallies=np.round(base._tallies, 1)).save(cases_file(teacher))


if __name__ == "__main__":
    main(sys.argv[1:] or list(TABLES))
