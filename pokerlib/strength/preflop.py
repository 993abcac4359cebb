"""Every heads-up match-up before the flop, from a table of one holding of each class."""

from __future__ import annotations

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from pokerlib._data import FOLDER
from pokerlib.cards.standard import CLASS_OF, HIGH, HOLDING_OF, LOW, ONE_OF_CLASS

MATCH_UPS = FOLDER / "match_ups.npz"

#: Each of the 24 ways to rename the suits, as a new name for each card.
RENAMED_CARDS = np.array(
    [[c - c % 4 + to[c % 4] for c in range(52)] for to in permutations(range(4))]
)


@cache
def symmetry() -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The holdings under each renaming; each class's first holding; the renaming to reach it."""
    renamed = HOLDING_OF[RENAMED_CARDS[:, LOW], RENAMED_CARDS[:, HIGH]]
    return renamed, ONE_OF_CLASS, renamed.argmin(axis=0)


@cache
def _table() -> NDArray[np.int32]:
    with np.load(MATCH_UPS) as stored:
        return np.ascontiguousarray(stored["wins"])  # or each look-up would copy it


def preflop_wins(mine: NDArray[np.intp], theirs: NDArray[np.intp]) -> NDArray[np.int32]:
    """`[mine, theirs]`: the boards, of 1,712,304, on which mine wins."""
    renamed, _, renaming = symmetry()
    columns = renamed[:, theirs][renaming[mine]]
    return _table().take(columns + (CLASS_OF[mine] * len(LOW))[:, None])
