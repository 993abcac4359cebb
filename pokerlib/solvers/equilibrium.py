"""Equilibrium of a heads-up game, and how far any policy is from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, instance
from pokerlib._runs import RunResult, long_run
from pokerlib.beliefs.ranges import RangeLike
from pokerlib.games import Game, Policy, State
from pokerlib.games.game import checked_game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.solvers._abstraction import Abstraction
from pokerlib.solvers._ranges import check_pair, ranges_at
from pokerlib.solvers._river import River
from pokerlib.solvers._solver import MOST_ITERATIONS, Iterate, Solver
from pokerlib.solvers.betting import BettingTree
from pokerlib.solvers.sequence_form import Layout, SequenceForm, whole_form
from pokerlib.solvers.table import TablePolicy
from pokerlib.solvers.values import root_state, tree_values
from pokerlib.wording import several


def exploitability(
    policy: Policy, game: Game | State, *, ranges: Sequence[RangeLike] | None = None
) -> float:
    """The exact chips a hand that a best response wins from a policy, over both seats.

    It is 0 at an equilibrium, and half of what is called NashConv. `ranges` has one range for each
    seat. By default they are those that the policy was solved for, and otherwise uniform.
    """
    state = root_state(game)
    held = ranges_at(state, ranges, policy)
    nash_conv = 0.0
    for seat in 0, 1:
        best_response = tree_values(state, seat, policy, belief=held[1 - seat])
        nash_conv += float(best_response._mean(held[seat]))
    return max(nash_conv / 2, 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class Solution(RunResult, Drawn):
    """The result of `solve`."""

    _form: SequenceForm
    _iterate: Iterate
    #: Each (iteration, exploitability) measured on the way, in the game that was solved.
    history: tuple[tuple[int, float], ...]
    _full: Game | None  # the real game, if an abstraction of it was solved

    @property
    def value(self) -> float:
        """Seat 0's net chips a hand when both follow `policy`, in the game solved."""
        return self._iterate.value

    @property
    def iterations(self) -> int:
        """The iterations run; 0 for a linear program."""
        return self._iterate.iteration

    @property
    def sequences(self) -> int:
        """The size of the game solved: both players' sequences of cards seen and actions taken."""
        return sum(player.size for player in self._form.players)

    @cached_property
    def policy(self) -> Policy:
        """The strategy for both seats."""
        layout, behaviours = self._form.layout, self._iterate.behaviours(self._form)
        name = "abstract" if self._full else "equilibrium"
        ranges = layout.infosets.ranges if isinstance(layout.infosets, River) else None
        return TablePolicy(layout, behaviours, name, ranges, interrupted=self.interrupted)

    @cached_property
    def exploitability(self) -> float:
        """The exact exploitability of `policy` in the real game; NaN for an abstraction of hold'em.

        The last entry of `history` has the figure within an abstraction.
        """
        if self._full is None:
            return self._iterate.exploitability
        return float("nan") if is_holdem(self._full) else exploitability(self.policy, self._full)

    @property
    def _method(self) -> str:
        return several(self.iterations, "iteration") if self.iterations else "a linear program"

    def __repr__(self) -> str:
        gap = f"exploitability {self._iterate.exploitability:.6f}"
        if self._full:
            real = "unknown" if is_holdem(self._full) else f"{self.exploitability:.6f}"
            gap += f" in the abstraction and {real} in the real game"
        value = round(self.value, 6) + 0.0  # never -0
        return f"value {value:+.6f} to seat 0, {gap}, by {self._method}{self._note}"


@long_run
def solve(
    game: Game | State,
    tolerance: float = 1e-3,
    *,
    method: str = "cfr+",
    abstraction: Abstraction | None = None,
    ranges: Sequence[RangeLike] | None = None,
    iterations: int = MOST_ITERATIONS,
    progress: bool = True,
) -> Iterator[Solution]:
    """An equilibrium of a heads-up game, or of a hold'em `river` between two `ranges`.

    `method` is "cfr+", "cfr", or "lp", which is exact and needs SciPy. The first two stop when the
    exploitability is down to `tolerance` chips a hand, after `iterations`, or when interrupted,
    which the result then says. Suits are merged where they cannot matter. A game too large to
    solve is refused at once.

    >>> from pokerlib.games import kuhn
    >>> round(solve(kuhn(), 1e-5).value * 18, 3)
    -1.0
    """
    solver = Solver(method, tolerance, iterations)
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
    for iterate in solver.iterates(form, progress):
        history += ((iterate.iteration, iterate.exploitability),)
        yield Solution(form, iterate, history, full)


def _river_form(
    state: State, abstraction: Abstraction | None, ranges: Sequence[RangeLike]
) -> SequenceForm:
    if not is_holdem(state.game) or len(state.board) != 5 or state.over or abstraction is not None:
        raise PokerError(f"the one state that can be solved is a whole hold'em river, not {state}")
    check_pair(ranges)
    cards = River(state.board, ranges)
    return SequenceForm(Layout(BettingTree(state), cards), cards)
