"""Heads-up hold'em in which the small blind may only go all-in or fold."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, number
from pokerlib.beliefs import Range
from pokerlib.cards import CLASSES, Cards
from pokerlib.cards.standard import CLASS_OF, CLASS_SIZES, holding_rows
from pokerlib.games import CALL, FOLD, Action, Policy, State, holdem
from pokerlib.solvers._chance import Matrices
from pokerlib.solvers.betting import BettingTree
from pokerlib.solvers.sequence_form import Layout, SequenceForm
from pokerlib.solvers.steps import Stop, converged
from pokerlib.solvers.table import TablePolicy
from pokerlib.strength.pairs import Board, Indices
from pokerlib.strength.quick import class_match_ups

_CHIPS = 10_000  # in a big blind


@dataclass(frozen=True, eq=False, repr=False)
class PushFold(Drawn):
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
        return f"small blind pushes {push:.1%}, big blind calls {call:.1%}, value {value:+.4f}"


class _Classes:
    """Before the flop, suits matter only as suited or not: a view is one of the 169 classes."""

    def __init__(self) -> None:
        self.parents: list[Indices] = [np.arange(len(CLASSES))] * 4

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        return CLASS_OF[holding_rows(holdings)]


@cache
def _chance() -> Matrices:
    won, deals = class_match_ups() * CLASS_SIZES[:, None]
    return Matrices([deals / deals.sum()] * 4, (won - won.T) / deals.sum())


def _menu(state: State) -> tuple[Action, ...]:
    return FOLD, CALL if state.history else state.sized(math.inf)


def push_fold(
    stack: float = 10, ante: float = 0, *, tolerance: float = 2e-6, method: str = "cfr+"
) -> PushFold:
    """Solve push/fold. `stack` is each player's big blinds before posting the blinds and `ante`.

    >>> round(push_fold(stack=10).value, 4)
    -0.0454
    """
    chips = round(number("stack", stack, 0.01, 1000) * _CHIPS)
    antes = round(number("ante", ante, 0, 1000) * _CHIPS)
    if antes >= chips:
        raise PokerError(f"the ante of {ante} must be less than the stack of {stack}")
    root = State.start(holdem(blinds=(_CHIPS // 2, _CHIPS), ante=antes, stack=chips))
    form = SequenceForm(Layout(BettingTree(root, _menu), _Classes()), _chance())
    last = converged(form, Stop(method, number("tolerance", tolerance, 0) * _CHIPS))
    behaviours = [p.behaviour(plan) for p, plan in zip(form.players, last.plans, strict=True)]
    # A player who is all-in from posting has no choice. Dust from the averaging is rounded off.
    call, push = (
        Range(b[2::2][CLASS_OF].round(2)) if len(b) > 1 else Range.uniform() for b in behaviours
    )
    policy = TablePolicy(form.layout, behaviours, "push-fold")
    value = 0.0 - last.value / _CHIPS  # seat 0 is the big blind
    return PushFold(value, last.exploitability / _CHIPS, push, call, policy)
