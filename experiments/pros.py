"""Remakes the stored fit to professionals: `python -m experiments.pros FOLDER`.

The folder holds the Pluribus hands as PHH, one file a sitting, named by its number.
"""

from __future__ import annotations

import re
import sys
from dataclasses import replace
from pathlib import PurePath

import pokerlib as pl
from pokerlib.learning.fitting.fitted import PROS


def held_out(file: str) -> bool:
    """Whether the number of this sitting ends in 1 or 6."""
    return bool(re.match(r"\d*[16](?!\d)", PurePath(file).name))


def split(folder: str) -> tuple[list[pl.Hand], list[pl.Hand]]:
    """The hands to fit to, and those held out."""
    hands = pl.read_hands(folder).hands
    return [h for h in hands if not held_out(h.file)], [h for h in hands if held_out(h.file)]


def main(folder: str) -> None:
    """Fit with the defaults, and store the policy."""
    replace(pl.fit(split(folder)[0], seed=0), name="pros").save(PROS)


if __name__ == "__main__":
    main(*sys.argv[1:])
