"""Heads-up hold'em in which the small blind may only go all-in or fold."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, number
from pokerlib._runs import RunResult, long_run
from pokerlib.beliefs import Range
from pokerlib.cards import CLASSES, Cards, Weights
from pokerlib.cards.standard import CLASS_OF, CLASS_SIZES, holding_rows
from pokerlib.games import CALL, FOLD, Action, Policy, State, holdem
from pokerlib.solvers._chance import Matrices
from pokerlib.solvers._solver import Iterate, Solver
from pokerlib.solvers.betting import BettingTree
from pokerlib.solvers.sequence_form import Layout, SequenceForm
from pokerlib.solvers.table import TablePolicy
from pokerlib.strength.pairs import Board, Indices
from pokerlib.strength.quick import class_match_ups

_CHIPS = 10_000  # in a big blind


@dataclass(frozen=True, eq=False, repr=False)
class PushFold(RunResult, Drawn):
    """The result of `push_fold`. Chips are counted in big blinds."""

    #: What the small blind wins a hand.
    value: float
    exploitability: float
    #: How often the small blind pushes each holding.
    push: Range
    #: How often the big blind calls with each holding.
    call: Range
    #: Both, as a player at a heads-up table.
    policy: Policy

    def __repr__(self) -> str:
        push, call = (own.weights.mean() for own in (self.push, self.call))
        value = round(self.value, 4) + 0.0  # never -0
        shares = f"small blind pushes {push:.1%}, big blind calls {call:.1%}"
        return f"{shares}, value {value:+.4f}{self._note}"


class _Classes:
    """Before the flop, suits matter only as suited or not: the sets are the 169 classes."""

    def __init__(self) -> None:
        self.parents: list[Indices] = [np.arange(len(CLASSES))] * 4

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        return CLASS_OF[holding_rows(holdings)]


@cache
def _chance() -> Matrices:
    won, deals = class_match_ups() * CLASS_SIZES[:, None]
    return Matrices([deals / deals.sum()] * 4, (won - won.T) / deals.sum())


def _menu(state: State) -> tuple[Action, ...]:
    if state.history:
        return FOLD, CALL
    return FOLD, state.sized(math.inf)


@long_run
def push_fold(
    stack: float = 10,
    ante: float = 0,
    *,
    tolerance: float = 2e-6,
    method: str = "cfr+",
    progress: bool = True,
) -> Iterator[PushFold]:
    """Solve push/fold. `stack` is each player's big blinds before posting the blinds and `ante`.

    The equities come from the stored table of every match-up. `tolerance` is in big blinds a hand.
    An interrupted run returns what it has, and says so.

    >>> round(push_fold(stack=10).value, 4)
    -0.0454
    """
    chips = round(number("stack", stack, 0.01, 1000) * _CHIPS)
    antes = round(number("ante", ante, 0, 1000) * _CHIPS)
    if antes >= chips:
        raise PokerError(f"the ante of {ante} must be less than the stack of {stack}")
    root = State.start(holdem(blinds=(_CHIPS // 2, _CHIPS), ante=antes, stack=chips))
    form = SequenceForm(Layout(BettingTree(root, _menu), _Classes()), _chance())
    solver = Solver(method, number("tolerance", tolerance, 0) * _CHIPS)
    for iterate in solver.iterates(form, progress):
        yield _result(form, iterate)


def _result(form: SequenceForm, iterate: Iterate) -> PushFold:
    big_blind, small_blind = iterate.behaviours(form)
    return PushFold(
        value=0.0 - iterate.value / _CHIPS,  # the iterate's is the big blind's
        exploitability=iterate.exploitability / _CHIPS,
        push=_played(small_blind),
        call=_played(big_blind),
        policy=TablePolicy(form.layout, [big_blind, small_blind], "push-fold"),
    )


def _played(behaviour: Weights) -> Range:
    """How often each holding is not folded, with the traces of early iterations rounded off."""
    by_class = behaviour[1:].reshape(-1, 2)  # [class, fold or play]
    if not len(by_class):  # all-in from posting, so there is no choice
        return Range.uniform()
    return Range(by_class[:, 1].round(2)[CLASS_OF])
