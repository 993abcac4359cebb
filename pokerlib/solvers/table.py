"""A policy looked up in a table of behaviours, and the table of any policy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.beliefs.bayes import nearest_raise
from pokerlib.cards import Cards, Weights
from pokerlib.games import CALL, Action, Decision, Game, Policy, State, decide
from pokerlib.games.game import checked_game
from pokerlib.games.policy import name_of
from pokerlib.solvers._chance import board_size, boards
from pokerlib.solvers.betting import DecisionNode, onward
from pokerlib.solvers.sequence_form import Layout, SequenceForm, exact_form


@dataclass(frozen=True, eq=False, repr=False)
class TablePolicy:
    """Plays a solved game. A hand that leaves its tree is read as the nearest line in it.

    Where there is no such line, or no entry for the cards, it checks or calls.
    """

    layout: Layout
    behaviours: Sequence[Weights]
    name: str = "equilibrium"

    def __repr__(self) -> str:
        return f"<Policy: {self.name} in {self.layout.tree.root.game.name}>"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        game = self.layout.tree.root.game
        if len(state.stacks) != 2 or not _same_cards(state.game, game):
            raise PokerError(f"this policy was made for {game}")
        passive, turn = CALL if state.allows(CALL) else state.actions[0], self._turn(state)
        if turn is None:
            return (passive,), np.ones((len(holdings), 1))
        views, width = self.layout.views.of(state.street, state.board, holdings), len(turn.actions)
        places = turn.start + views[:, None] * width + np.arange(width)
        table = self.behaviours[state.actor].take(places, mode="clip") * 1.0
        actions = tuple(_played(action, turn.state, state, passive) for action in turn.actions)
        if views.min(initial=0) < 0:
            table[views < 0] = np.eye(width)[actions.index(passive) if passive in actions else 0]
        return actions, table / table.sum(axis=1, keepdims=True)

    def _turn(self, state: State) -> DecisionNode | None:
        tree = self.layout.tree
        turn = tree.turns.get(state.history)
        if turn is None:
            shadow, skipped = onward(tree.root, tree.menu), len(tree.root.history)
            if state.history[:skipped] != tree.root.history:
                return None
            for before, action in list(state.replay())[skipped:]:
                shadow = self._caught_up(shadow, before.street)
                if (shadow.street, shadow.seat) == (before.street, before.seat):
                    menu = tree.menu(shadow)
                    read = nearest_raise(before, action, shadow, menu) or CALL
                    shadow = onward(shadow.after(read if read in menu else menu[0]), tree.menu)
            shadow = self._caught_up(shadow, state.street)
            turn = None if shadow.over else tree.turns.get(shadow.history)
        if turn and (turn.state.street, turn.state.seat) == (state.street, state.seat):
            return turn
        return None

    def _caught_up(self, shadow: State, street: int) -> State:
        menu = self.layout.tree.menu
        while shadow.street < street and not shadow.over:
            actions = menu(shadow)
            shadow = onward(shadow.after(CALL if CALL in actions else actions[-1]), menu)
        return shadow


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


def on_board(turn: DecisionNode, board: tuple[int, ...]) -> State:
    """A turn's state with real public cards."""
    return turn.state._replace(board=board[: board_size(turn.state.game, turn.state.street)])


def behaviour_of(policy: Policy, form: SequenceForm, seat: int) -> Weights:
    """A policy's behaviour in a whole game. A bet off the menu counts as the nearest on it."""
    layout = form.layout
    if isinstance(policy, TablePolicy) and policy.layout is layout:
        return policy.behaviours[seat]
    behaviour = form.players[seat].uniform.copy()
    for turn in layout.tree.own(seat):
        street, width = turn.state.street, len(turn.actions)
        for board in boards(turn.state.game, street):
            state = on_board(turn, board)
            cards = state.holdings.cards[state.holdings.without(board)]
            actions, table = decide(policy, state, cards)
            read = [nearest_raise(state, action, state, turn.actions) for action in actions]
            into = np.array([[a == b for b in turn.actions] for a in read], dtype=np.float64)
            rows = turn.start + layout.views.of(street, board, cards)[:, None] * width
            behaviour[rows + np.arange(width)] = table @ into
    return behaviour


def tabulate(policy: Policy, game: Game) -> Policy:
    """The same play in a small game, looked up instead of worked out.

    A best response to a best response asks its model at every node, so a chain of them needs this.
    """
    form = exact_form(checked_game(game))
    behaviours = [behaviour_of(policy, form, seat) for seat in (0, 1)]
    return TablePolicy(form.layout, behaviours, name_of(policy))
