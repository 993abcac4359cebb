"""The cards of one hold'em river between two weighted ranges."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pokerlib._errors import PokerError, whole
from pokerlib.beliefs.ranges import Range, RangeLike, holdem_weights
from pokerlib.cards import DECK, Cards, Weights, read_cards
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import HAS_CARD, HIGH, LOW, Written, holding_rows
from pokerlib.games import CALL, State, holdem
from pokerlib.strength.equities import without
from pokerlib.strength.pairs import Board, Indices
from pokerlib.wording import shown

_VALUES = 8192  # more than there are values of a hand


def river(
    board: Written,
    pot: int = 100,
    stack: int = 200,
    sizes: Sequence[float] = (0.5, 1.0),
    raises: int = 1,
) -> State:
    """The start of a heads-up no-limit river, for `solve`. Seat 0 acts first.

    Each player has put in half the `pot` and has `stack` behind. `sizes` is the menu of bets and
    raises in pots, with `math.inf` for all-in; `raises` caps the raises after the bet.
    """
    cards, pot, stack = read_cards(board), whole("pot", pot, 2), whole("stack", stack, 1)
    if len(cards) != 5:
        raise PokerError(f"a river has five cards, and {shown(board)} has {len(cards)}")
    if pot % 2:
        raise PokerError(f"each player has put in half the pot, so it must be even, not {pot}")
    game = holdem(blinds=(0, 1), stack=stack + pot // 2, raises=raises, sizes=sizes)
    state = State.start(replace(game, blinds=(0, 0), ante=pot // 2))
    for dealt in cards[:3], cards[3:4], cards[4:]:
        state = state.after(CALL).after(CALL).deal(dealt)
    return state


class River:
    """Information sets and chance together: a set is a holding of a range, weakest first.

    No table of pairs is made. A running sum in order of strength gives the weight that a holding
    beats, and one along each card's holdings takes out those that it blocks.

    The order is worked out once, for the thousands of ranges that a solver weighs on this board.
    `strength.quick` has the opposite task: one range, on many boards that it sees once.
    """

    def __init__(self, board: Board, ranges: Sequence[RangeLike]) -> None:
        self.board = board
        taken = dict.fromkeys(board, "on the board")
        weights = np.array([without(holdem_weights(own), taken, own) for own in ranges])
        self.ranges = Range(weights[0]), Range(weights[1])
        made, held = made_hands(board), np.flatnonzero(weights.any(axis=0))
        held = held[np.argsort(made[held], kind="stable")]
        self.weights = weights[:, held] / weights.max(axis=1, keepdims=True)
        self.parents: list[Indices] = [np.arange(len(held))] * 4
        self._sets = np.full(len(LOW), -1, dtype=np.intp)
        self._sets[held] = np.arange(len(held))
        # One list: each card's holdings, then all holdings, as a 53rd group.
        group, self._listed = np.nonzero(np.vstack([HAS_CARD[:, held], np.ones(len(held), bool)]))
        value = made[held].astype(np.intp)
        keys = group * _VALUES + value[self._listed]  # rising: by group, then by strength
        # For each holding, its three groups, and where its equals start and end in each.
        self._groups = np.array([LOW[held], HIGH[held], np.full(len(held), 52)])
        self._bounds = np.searchsorted(group, np.arange(54))
        self._below = np.searchsorted(keys, self._groups * _VALUES + value, "left")
        self._through = np.searchsorted(keys, self._groups * _VALUES + value, "right")
        deals = float(self.weigh(0, 3, False, np.ones((1, len(held)))).sum())
        if deals <= 1e-12 * math.prod(self.weights.sum(axis=1)):
            raise PokerError("these ranges cannot be dealt together: they need the same cards")
        self.weights /= math.sqrt(deals)

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        if set(board) != set(self.board):
            raise PokerError(f"this policy was solved for the board {DECK.text(self.board)}")
        return self._sets[holding_rows(holdings)]

    def weigh(self, seat: int, street: int, showdown: bool, reach: Weights) -> Weights:
        reach = reach * self.weights[1 - seat]
        sums = np.zeros((len(reach), len(self._listed) + 1))
        np.cumsum(reach.take(self._listed, axis=1), axis=1, out=sums[:, 1:])
        ends = sums.take(self._bounds, axis=1)
        if showdown:  # the weight below, less the weight above
            parts = sums.take(self._below, axis=1)
            parts += sums.take(self._through, axis=1)
            parts -= (ends[:, 1:] + ends[:, :-1]).take(self._groups, axis=1)
        else:
            parts = np.diff(ends).take(self._groups, axis=1)
            parts[:, 2] += reach  # a holding was taken out once for each of its cards
        with_low_card, with_high_card, overall = parts[:, 0], parts[:, 1], parts[:, 2]
        return (overall - with_low_card - with_high_card) * self.weights[seat]
