"""The betting tree of a heads-up game, with one board standing for all."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from pokerlib.games import Action, Move, State
from pokerlib.solvers.tree import any_deal, check_tree

Menu: TypeAlias = Callable[[State], tuple[Action, ...]]

MOST_NODES = 20_000
MOST_DEPTH = 100


def every_action(state: State) -> tuple[Action, ...]:
    """The game's own menu."""
    return state.actions


def next_choice(state: State, menu: Menu) -> State:
    """The next real choice, or the end of the hand. Deals and forced actions are passed over."""
    while not state.over:
        if state.cards_due:
            state = any_deal(state)
        elif len(only := menu(state)) == 1:
            state = state.after(only[0])
        else:
            break
    return state


@dataclass(eq=False)
class DecisionNode:
    """A decision. Its sequences are a block `[information set, action]` of its player's vector."""

    state: State
    actions: tuple[Action, ...]
    depth: int  # the player's own decisions before this
    parent: Edge | None  # the last of them
    start: int = field(default=0, init=False)  # of its block


Edge: TypeAlias = tuple[DecisionNode, int]  # a decision, and which action was taken


class BettingTree:
    """Every decision by its history, and every leaf with each player's last edge."""

    def __init__(self, root: State, menu: Menu = every_action) -> None:
        self.root, self.menu = root, menu
        self.decisions: dict[tuple[Move, ...], DecisionNode] = {}
        self.leaves: list[tuple[State, list[Edge | None]]] = []
        first = next_choice(root, menu)
        check_tree(first, self._children, MOST_NODES, MOST_DEPTH)
        self._grow(first, [None, None])

    def _children(self, state: State) -> Iterator[tuple[State, int]]:
        return ((self.after(state, action), 1) for action in self.menu(state))

    def after(self, state: State, action: Action) -> State:
        """The decision or the leaf that an action leads to."""
        return next_choice(state.after(action), self.menu)

    def _grow(self, state: State, last_edges: list[Edge | None]) -> None:
        if state.seat is None:
            self.leaves.append((state, last_edges))
            return
        parent = last_edges[state.seat]
        depth = 0 if parent is None else parent[0].depth + 1
        node = DecisionNode(state, self.menu(state), depth, parent)
        self.decisions[state.history] = node
        for column, action in enumerate(node.actions):
            edges = last_edges.copy()
            edges[state.seat] = node, column
            self._grow(self.after(state, action), edges)

    def decisions_of(self, seat: int) -> list[DecisionNode]:
        """One player's decisions, in the order of their sequences."""
        own = (node for node in self.decisions.values() if node.state.seat == seat)
        return sorted(own, key=lambda node: node.depth)
