"""The betting tree of a heads-up game, with one board standing for all."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from pokerlib._errors import PokerError
from pokerlib.games import Action, Move, State

Menu: TypeAlias = Callable[[State], tuple[Action, ...]]

MOST_NODES = 20_000
MOST_DEPTH = 100
_MOST_COUNTED = 2 * MOST_NODES  # steps of counting, which give a lower bound at once


def every_action(state: State) -> tuple[Action, ...]:
    """The game's own menu."""
    return state.actions


def onward(state: State, menu: Menu) -> State:
    """The next real choice or the end, past any deal and any turn with one action on the menu."""
    while not state.over:
        if state.cards_due:
            unseen = [card for card in range(len(state.game.deck)) if card not in state.board]
            state = state.deal(unseen[: state.game.streets[state.street].board])
        elif len(only := menu(state)) == 1:
            state = state.after(only[0])
        else:
            break
    return state


@dataclass(eq=False)
class DecisionNode:
    """A decision. Its sequences are a block `[view, action]` of its player's vector."""

    state: State
    actions: tuple[Action, ...]
    depth: int  # the player's own decisions before this
    after: Edge | None  # the last of them
    start: int = field(default=0, init=False)


Edge: TypeAlias = tuple[DecisionNode, int]  # a turn, and which action was taken


class BettingTree:
    """Every decision by its history, and every leaf with each player's last step."""

    def __init__(self, root: State, menu: Menu = every_action) -> None:
        check_nodes(root, menu)
        self.root, self.menu = root, menu
        self.turns: dict[tuple[Move, ...], DecisionNode] = {}
        self.leaves: list[tuple[State, tuple[Edge | None, ...]]] = []
        self._grow(root, (None, None))

    def _grow(self, state: State, steps: tuple[Edge | None, ...]) -> None:
        state = onward(state, self.menu)
        if state.seat is None:
            self.leaves.append((state, steps))
            return
        last = steps[state.seat]
        turn = DecisionNode(state, self.menu(state), last[0].depth + 1 if last else 0, last)
        self.turns[state.history] = turn
        for column, action in enumerate(turn.actions):
            step = turn, column
            self._grow(state.after(action), (steps[0], step) if state.seat else (step, steps[1]))

    def own(self, seat: int) -> list[DecisionNode]:
        """One player's turns, in the order of their sequences."""
        turns = (turn for turn in self.turns.values() if turn.state.seat == seat)
        return sorted(turns, key=lambda turn: turn.depth)


def check_nodes(root: State, menu: Menu) -> None:
    """Refuse a tree too large to solve. Lines that lead to the same situation are counted once."""
    if len(root.stacks) != 2:
        raise PokerError(f"the solvers are for two players, not {len(root.stacks)}")
    counts: dict[object, int] = {}
    steps = 0

    def count(state: State) -> int:
        nonlocal steps
        steps += 1
        state = onward(state, menu)
        situation = state.street, state.paid, state.bets, state.round_
        if state.over:
            return 1
        if situation not in counts:
            if len(state.history) > MOST_DEPTH + len(root.history):
                raise PokerError(
                    f"{root.game.name} is too large to solve: a hand can pass the limit of "
                    f"{MOST_DEPTH} actions. Cap the raises, or give a smaller stack"
                )
            below = (count(state.after(a)) for a in menu(state) if steps <= _MOST_COUNTED)
            counts[situation] = 1 + sum(below)
        return counts[situation]

    if (nodes := count(root)) > MOST_NODES:
        size = f"{'over ' * (steps > _MOST_COUNTED)}{nodes:,}"
        raise PokerError(
            f"{root.game.name} is too large to solve: its betting has {size} "
            f"nodes, and the limit is {MOST_NODES:,}. Allow fewer raises, sizes or rounds"
        )
