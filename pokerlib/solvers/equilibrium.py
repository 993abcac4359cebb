"""Equilibrium of a heads-up game, and how far any policy is from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, instance
from pokerlib._runs import final
from pokerlib.beliefs.ranges import RangeLike
from pokerlib.games import Game, Policy, State
from pokerlib.games.game import checked_game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.solvers._abstraction import Abstraction
from pokerlib.solvers._river import River
from pokerlib.solvers.betting import BettingTree
from pokerlib.solvers.sequence_form import Layout, SequenceForm, whole_form
from pokerlib.solvers.steps import MOST_ITERATIONS, Iterate, Stop, converging
from pokerlib.solvers.table import TablePolicy
from pokerlib.solvers.values import tree_values
from pokerlib.wording import several, shown


def exploitability(policy: Policy, game: Game) -> float:
    """The exact chips a hand that a best response wins from a policy, over both seats.

    It is 0 at an equilibrium, and half of what is called NashConv.
    """
    roots = [tree_values(game, seat, policy) for seat in (0, 1)]
    return max(sum(float(root._totals.sum() / root._mass.sum()) for root in roots) / 2, 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Drawn):
    """The result of `solve`."""

    _form: SequenceForm
    _step: Iterate
    #: Each (iteration, exploitability) measured on the way, in the game that was solved.
    history: tuple[tuple[int, float], ...]
    _full: Game | None  # the real game, if an abstraction of it was solved

    @property
    def value(self) -> float:
        """Seat 0's net chips a hand when both follow `policy`, in the game solved."""
        return self._step.value

    @property
    def iterations(self) -> int:
        """The iterations run; 0 for a linear program."""
        return self._step.iteration

    @property
    def sequences(self) -> int:
        """The size of the game solved: both players' sequences of cards seen and actions taken."""
        return sum(player.size for player in self._form.players)

    @cached_property
    def policy(self) -> Policy:
        """The strategy for both seats."""
        pairs = zip(self._form.players, self._step.plans, strict=True)
        behaviours = [player.behaviour(plan) for player, plan in pairs]
        return TablePolicy(
            self._form.layout, behaviours, "abstract" if self._full else "equilibrium"
        )

    @cached_property
    def exploitability(self) -> float:
        """The exact exploitability of `policy` in the real game; NaN for an abstraction of hold'em.

        The last entry of `history` has the figure within an abstraction.
        """
        if self._full is None:
            return self._step.exploitability
        return float("nan") if is_holdem(self._full) else exploitability(self.policy, self._full)

    @property
    def _method(self) -> str:
        return several(self.iterations, "iteration") if self.iterations else "a linear program"

    def __repr__(self) -> str:
        gap = f"exploitability {self._step.exploitability:.6f}"
        if self._full:
            real = "unknown" if is_holdem(self._full) else f"{self.exploitability:.6f}"
            gap += f" in the abstraction and {real} in the real game"
        return f"value {round(self.value, 6) + 0.0:+.6f} to seat 0, {gap}, by {self._method}"


def solve(
    game: Game | State,
    tolerance: float = 1e-3,
    *,
    method: str = "cfr+",
    abstraction: Abstraction | None = None,
    ranges: Sequence[RangeLike] | None = None,
    iterations: int = MOST_ITERATIONS,
    progress: bool = True,
) -> Solution:
    """An equilibrium of a heads-up game, or of a hold'em `river` between two `ranges`.

    `method` is "cfr+", "cfr", or "lp", which is exact and needs SciPy. The first two stop when the
    exploitability is down to `tolerance` chips a hand, after `iterations`, or when interrupted.
    Suits are merged where they cannot matter. A game too large to solve is refused at once.

    >>> from pokerlib.games import kuhn
    >>> round(solve(kuhn(), 1e-5).value * 18, 3)
    -1.0
    """
    steps = solve_steps(game, Stop(method, tolerance, iterations), abstraction, ranges)
    return final(steps, lambda solution: solution.iterations, None, " iterations", progress)


def solve_steps(
    game: Game | State,
    stop: Stop,
    abstraction: Abstraction | None = None,
    ranges: Sequence[RangeLike] | None = None,
) -> Iterator[Solution]:
    """Better and better solutions, for a panel to stream."""
    full = None
    if isinstance(game, State):
        form = _river_form(game, abstraction, ("random", "random") if ranges is None else ranges)
    elif ranges is not None:
        raise PokerError("ranges are for a river: solve(river(board), ranges=(first, second))")
    elif abstraction is None:
        form = whole_form(checked_game(game), merge_suits=True)
    else:
        full = checked_game(game)
        form = instance("abstraction", abstraction, Abstraction)._form(full)
    history: tuple[tuple[int, float], ...] = ()
    for step in converging(form, stop):
        history += ((step.iteration, step.exploitability),)
        yield Solution(form, step, history, full)


def _river_form(
    state: State, abstraction: Abstraction | None, ranges: Sequence[RangeLike]
) -> SequenceForm:
    if not is_holdem(state.game) or len(state.board) != 5 or state.over or abstraction is not None:
        raise PokerError(f"the one state that can be solved is a whole hold'em river, not {state}")
    if isinstance(ranges, str) or not isinstance(ranges, Sequence) or len(ranges) != 2:
        raise PokerError(f"ranges must be a pair, for seats 0 and 1, not {shown(ranges)}")
    cards = River(state.board, ranges)
    return SequenceForm(Layout(BettingTree(state), cards), cards)
