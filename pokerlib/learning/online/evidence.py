"""What one finished hand says about the opponent's sequences."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from pokerlib._errors import PokerError, instance, whole
from pokerlib.cards import Weights
from pokerlib.games import State
from pokerlib.solvers.betting import Edge
from pokerlib.solvers.sequence_form import SequenceForm
from pokerlib.strength.pairs import Indices

Totals: TypeAlias = tuple[Weights, ...]  # what is kept of past hands, for each of their seats


class Evidence(NamedTuple):
    """The information sets that the opponent may have been in, their chances, and the actions."""

    seat: int
    chances: Weights
    sequences: list[Indices]  # for each of their actions, its sequence in each of those sets
    shown: bool  # whether their cards were shown

    def counted(self, counts: Totals, shares: Weights) -> Totals:
        """Counts of each sequence, with this hand shared among the information sets."""
        added = tuple(own.copy() for own in counts)
        for sequences in self.sequences:
            np.add.at(added[self.seat], sequences, shares)
        return added


def _check(state: State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> None:
    if not instance("state", state, State).over:
        raise PokerError(f"a learner learns from a finished hand, and [{state}] is not over")
    if whole("seat", seat, 0, 1) not in shown:
        raise PokerError(f"shown must have the learner's own cards, under its seat, {seat}")
    dealt, _ = state.game._dealt[state.street + 1]
    cards = list(state.board)
    for player, own in shown.items():
        if not isinstance(own, tuple | list) or len(own) != dealt:
            raise PokerError(f"seat {player} must show a tuple of length {dealt}, not {own!r}")
        cards += [whole("a card", card, 0, len(state.game.deck) - 1) for card in own]
    if len(set(cards)) < len(cards):
        raise PokerError(f"a card is dealt twice among {cards}")


def evidence(
    form: SequenceForm, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]
) -> Evidence:
    """`shown` has our own cards, and theirs after a showdown."""
    _check(state, seat, shown)
    layout, other, street = form.layout, 1 - seat, state.street

    def information_set(player: int) -> int:
        return int(layout.infosets.of(street, state.board, np.array([shown[player]], np.int32))[0])

    ours = np.eye(1, layout.widths[street], information_set(seat))
    chances = form.chance.weigh(other, street, False, ours)[0]
    theirs = np.array([information_set(other)]) if other in shown else np.flatnonzero(chances)
    edges: list[Edge] = []
    for taken, move in enumerate(state.history):
        node = layout.tree.decisions.get(state.history[:taken])
        if node is not None and move.action not in node.actions:
            raise PokerError(f"a learner knows only the game's menu, which has no {move.action}")
        if node is not None and move.seat == other:
            edges.append((node, node.actions.index(move.action)))
    sequences = [layout.sequences(edge, street)[theirs] for edge in edges]
    return Evidence(other, chances[theirs] / chances[theirs].sum(), sequences, other in shown)
