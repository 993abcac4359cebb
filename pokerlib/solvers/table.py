"""A policy looked up in a table of behaviours, and the table of any policy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pokerlib._errors import PokerError
from pokerlib._runs import RunResult
from pokerlib.beliefs.bayes import nearest_raise
from pokerlib.cards import Cards, Weights
from pokerlib.games import CALL, Action, Decision, Game, Policy, State, decide
from pokerlib.games.game import checked_game
from pokerlib.games.policy import name_of
from pokerlib.solvers._chance import boards
from pokerlib.solvers._ranges import Ranges, narrowed
from pokerlib.solvers.betting import DecisionNode, next_choice
from pokerlib.solvers.sequence_form import Layout, SequenceForm, exact_form


@dataclass(frozen=True, eq=False, repr=False)
class TablePolicy(RunResult):
    """Plays a solved game. A hand that leaves its tree is read as the nearest line in it.

    Where there is no such line, or no entry for the cards, it checks or calls.
    """

    layout: Layout
    behaviours: Sequence[Weights]
    name: str = "equilibrium"
    #: Each seat's range at the root, if it was solved between two.
    ranges: Ranges | None = None

    def __repr__(self) -> str:
        return f"<Policy: {self.name} in {self.layout.tree.root.game.name}{self._note}>"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        game = self.layout.tree.root.game
        if len(state.stacks) != 2 or not _same_cards(state.game, game):
            raise PokerError(f"this policy was made for {game}")
        passive = CALL if state.allows(CALL) else state.actions[0]
        node = self._node(state)
        if node is None:
            return (passive,), np.ones((len(holdings), 1))
        sets = self.layout.infosets.of(state.street, state.board, holdings)
        width = len(node.actions)
        sequences = node.start + sets[:, None] * width + np.arange(width)
        table = self.behaviours[state.actor].take(sequences, mode="clip").astype(np.float64)
        actions = tuple(_played(action, node.state, state, passive) for action in node.actions)
        if sets.min(initial=0) < 0:
            table[sets < 0] = np.eye(width)[actions.index(passive) if passive in actions else 0]
        return actions, table / table.sum(axis=1, keepdims=True)

    def solved_ranges(self, state: State) -> Ranges | None:
        """The ranges that it was solved for, narrowed by its own play on the way to a state."""
        if self.ranges is None:
            return None
        moves = list(state.replay())[len(self.layout.tree.root.history) :]
        return narrowed(self.ranges, moves, self)

    def _node(self, state: State) -> DecisionNode | None:
        node = self.layout.tree.decisions.get(state.history) or self._translated(state)
        return node if node and _same_turn(node.state, state) else None

    def _translated(self, state: State) -> DecisionNode | None:
        """Follow a real hand through the tree, reading each action as the nearest on the menu."""
        tree = self.layout.tree
        played = len(tree.root.history)
        if state.history[:played] != tree.root.history:
            return None
        in_tree = next_choice(tree.root, tree.menu)
        for before, action in list(state.replay())[played:]:
            in_tree = self._called_to(before.street, in_tree)
            if _same_turn(in_tree, before):
                menu = tree.menu(in_tree)
                read = nearest_raise(before, action, in_tree, menu) or CALL
                in_tree = tree.after(in_tree, read if read in menu else menu[0])
        return tree.decisions.get(self._called_to(state.street, in_tree).history)

    def _called_to(self, street: int, in_tree: State) -> State:
        """Check or call in the tree until it has come to the real hand's street."""
        tree = self.layout.tree
        while in_tree.street < street and not in_tree.over:
            menu = tree.menu(in_tree)
            in_tree = tree.after(in_tree, CALL if CALL in menu else menu[-1])
        return in_tree


def _same_turn(state: State, other: State) -> bool:
    return state.street == other.street and state.seat == other.seat


def _same_cards(game: Game, other: Game) -> bool:
    if game is other:
        return True
    dealt, others = ([(s.hole, s.board) for s in each.streets] for each in (game, other))
    return (game.deck, game.ranking, dealt) == (other.deck, other.ranking, others)


def _played(action: Action, solved: State, state: State, passive: Action) -> Action:
    """An action of the solved game, at the real table."""
    if action.kind != "raise":
        return action if state.allows(action) else passive
    if (solved.paid, solved.stacks) == (state.paid, state.stacks) and state.allows(action):
        return action
    seat = solved.actor
    all_in = action.to == solved.bets[seat] + solved.stacks[seat]
    share = (action.to - solved.level) / max(solved.pot + solved.to_call, 1)
    return state.sized(np.inf if all_in else share)


def behaviour_of(policy: Policy, form: SequenceForm, seat: int) -> Weights:
    """A policy's behaviour in a whole game. A bet off the menu counts as the nearest on it."""
    layout = form.layout
    if isinstance(policy, TablePolicy) and policy.layout is layout:
        return policy.behaviours[seat]
    behaviour = form.players[seat].uniform.copy()
    for node in layout.tree.decisions_of(seat):
        street, width = node.state.street, len(node.actions)
        for board in boards(node.state.game, street):
            state = node.state._replace(board=board)
            cards = state.holdings.cards[state.holdings.without(board)]
            actions, table = decide(policy, state, cards)
            read = [nearest_raise(state, action, state, node.actions) for action in actions]
            into = np.array([[a == b for b in node.actions] for a in read], dtype=np.float64)
            rows = node.start + layout.infosets.of(street, board, cards)[:, None] * width
            behaviour[rows + np.arange(width)] = table @ into
    return behaviour


def tabulate(policy: Policy, game: Game) -> Policy:
    """The same play in a small game, looked up instead of worked out.

    A best response to a best response asks its model at every node, so a chain of them needs this.
    """
    form = exact_form(checked_game(game))
    behaviours = [behaviour_of(policy, form, seat) for seat in (0, 1)]
    return TablePolicy(form.layout, behaviours, name_of(policy))
