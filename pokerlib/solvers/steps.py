"""Runs a solver on a sequence form until it is good enough."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pokerlib._errors import number, one_of, whole
from pokerlib.cards import Weights
from pokerlib.solvers._cfr import cfr
from pokerlib.solvers._linear import linear_program
from pokerlib.solvers.sequence_form import Form, bounds

MOST_ITERATIONS = 100_000


@dataclass(frozen=True)
class Stop:
    """The method, and when it may stop."""

    method: str = "cfr+"
    tolerance: float = 1e-3
    iterations: int = MOST_ITERATIONS

    def __post_init__(self) -> None:
        object.__setattr__(self, "method", one_of("method", self.method, ("cfr+", "cfr", "lp")))
        number("tolerance", self.tolerance, 0)
        whole("iterations", self.iterations, 1)


class Iterate(NamedTuple):
    """The best answer so far."""

    iteration: int
    plans: list[Weights]
    value: float
    exploitability: float


def converging(form: Form, stop: Stop) -> Iterator[Iterate]:
    """Better and better plans. A linear program gives one."""
    if stop.method == "lp":
        plans = linear_program(form)
        yield Iterate(0, plans, *bounds(form, plans))
        return
    for iteration, plans in cfr(form, stop.iterations, plus=stop.method == "cfr+"):
        step = Iterate(iteration, plans, *bounds(form, plans))
        yield step
        if step.exploitability <= stop.tolerance:
            return


def converged(form: Form, stop: Stop) -> Iterate:
    """The last of them."""
    return deque(converging(form, stop), maxlen=1)[0]
