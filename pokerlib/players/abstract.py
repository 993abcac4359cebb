"""`abstract`: heads-up limit hold'em, solved in an abstraction and stored."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from pokerlib._data import FOLDER
from pokerlib._errors import PokerError
from pokerlib.cards import Cards
from pokerlib.games import Decision, State, holdem
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.solvers import Abstraction
from pokerlib.solvers.buckets import Buckets
from pokerlib.solvers.sequence_form import Layout
from pokerlib.solvers.table import TablePolicy

TABLE = FOLDER / "abstract.npz"
GAME = holdem(limit="fixed")
ABSTRACTION = Abstraction(buckets=(6, 4, 3, 4), raises=2, samples=20_000, seed=1)


@dataclass(frozen=True)
class Abstract:
    """Plays the stored table. It is made for a fixed limit, and elsewhere bets as many pots."""

    name: str = "abstract"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        if len(state.stacks) != 2:
            raise PokerError(f"it plays heads-up only, not with {len(state.stacks)} seats")
        return load(TABLE)(state, holdings)


@cache
def load(path: Path, abstraction: Abstraction = ABSTRACTION) -> TablePolicy:
    """A stored table as a policy."""
    with np.load(path) as stored:
        edges = [stored[f"edges_{street}"] for street in range(len(GAME.streets))]
        behaviours = [stored[f"seat_{seat}"] for seat in (0, 1)]
    return TablePolicy(
        Layout(abstraction._tree(GAME), Buckets(GAME, edges)), behaviours, "abstract"
    )
