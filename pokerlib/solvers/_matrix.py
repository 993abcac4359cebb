"""Games in normal form: a sequence form in which each player has one decision."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError
from pokerlib.cards import Weights
from pokerlib.solvers._solver import Solver
from pokerlib.solvers._treeplex import Treeplex
from pokerlib.solvers.sequence_form import MOST_CELLS
from pokerlib.strength.pairs import Indices
from pokerlib.wording import shown


@dataclass(frozen=True, eq=False)
class MatrixSolution:
    """The row player's value, each player's mixed strategy, and their exploitability."""

    value: float
    rows: Weights
    columns: Weights
    exploitability: float


class _Matrix:
    def __init__(self, payoffs: Weights) -> None:
        self.payoffs = np.pad(payoffs, (1, 0))  # for the empty sequence
        rows, columns = (Treeplex([(np.zeros(1, np.intp), np.array([n]))]) for n in payoffs.shape)
        self.players = rows, columns

    def gains(self, seat: int, other: Weights) -> Weights:
        return -other @ self.payoffs if seat else self.payoffs @ other

    @property
    def cells(self) -> tuple[Indices, Indices, Weights]:
        rows, columns = np.nonzero(self.payoffs)
        return rows, columns, self.payoffs[rows, columns]


def solve_matrix(payoffs: ArrayLike, method: str = "lp", tolerance: float = 1e-4) -> MatrixSolution:
    """Solve a zero-sum game in which the row player wins `payoffs[row, column]`.

    `method` is "lp", which needs SciPy, or "cfr+" or "cfr", which stop at `tolerance`.

    >>> solve_matrix([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]).rows.round(3).tolist()
    [0.333, 0.333, 0.333]
    """
    try:
        table = np.array(payoffs, dtype=np.float64)
    except (TypeError, ValueError):
        table = np.zeros(0)
    if table.ndim != 2 or not table.size or not np.isfinite(table).all():
        raise PokerError(f"payoffs must be a table of finite numbers, not {shown(payoffs)}")
    if table.size > MOST_CELLS:
        raise PokerError(f"the matrix has {table.size:,} entries, and the limit is {MOST_CELLS:,}")
    last = deque(Solver(method, tolerance).iterates(_Matrix(table)), maxlen=1).pop()
    return MatrixSolution(last.value, last.plans[0][1:], last.plans[1][1:], last.exploitability)
