"""What `icm` believes of each opponent: that they play the best hands, up to an unknown width.

Each width has a Beta posterior, from how often the player has done the thing. Its prior is the
table's own rate, so a loose table widens everyone.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

import numpy as np

from pokerlib.cards import Weights
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import CLASS_OF
from pokerlib.games import Action, State
from pokerlib.players.notes import Notes, TableNotes
from pokerlib.players.reading import turns
from pokerlib.players.situation import is_costly_call, is_short
from pokerlib.strength.pairs import Board
from pokerlib.strength.preflop import symmetry
from pokerlib.strength.standing import standings

# For each habit: the counts that it is read from, the boldness that counts, and its usual width.
HABITS = {
    "limp": ("deep", 1, 0.3),
    "open": ("deep", 2, 0.1),
    "push": ("short", 2, 0.2),
    "call": ("dear", 1, 0.12),
}
TABLE_PRIOR, PLAYER_PRIOR = 30, 20  # imagined decisions
# Widths that it does not learn. A big raise is a second one, or far more than the usual size.
BIG_RAISE = 0.05
AFTER_THE_FLOP = {"raise": 0.25, "call": 0.45, "dear": 0.15}
# At the first pot odds or better, any hand calls. From the second on, only the usual width does.
ANY_HAND, FULL_PRICE = 0.17, 0.35

Width: TypeAlias = tuple[float, float]  # a Beta's mean, and the decisions that it rests on

_ANYTHING = 1.0, PLAYER_PRIOR
_WIDTHS = (np.arange(100) + 0.5) / 100


@lru_cache(maxsize=512)
def _top(board: Board, mean: float, weight: float) -> Weights:
    """The chance that each hand is within the width. Before the flop, hands are classes."""
    if mean >= 1:
        return (made_hands(board) > 0).astype(np.float64) if board else np.ones(len(symmetry()[1]))
    did, did_not = mean * weight, (1 - mean) * weight
    density = (did - 1) * np.log(_WIDTHS) + (did_not - 1) * np.log1p(-_WIDTHS)
    beyond = np.exp(density - density.max())[::-1].cumsum()[::-1]
    ranks = 1 - (standings(board) if board else standings(board)[symmetry()[1]])
    return np.maximum(np.interp(ranks, _WIDTHS - 0.005, beyond / beyond[0]), 1e-4)


def _range(board: Board, mean: float, weight: float) -> Weights:
    """Rounded, so that few ranges need working out."""
    return _top(board, max(round(mean, 2), 0.01), min(round(weight, -1), 100))


class Widths:
    """The ranges of one moment, as seen from one seat."""

    def __init__(self, notes: TableNotes, state: State, own: int) -> None:
        self.state = state
        self.notes = {s: notes.on(state, own, s) for s in range(len(state.stacks)) if s != own}
        self._acted = {move.seat for move in state.history}
        self._usual: dict[str, float] = {}

    def _width(self, seat: int, habit: str) -> Width:
        """The posterior of one habit."""
        spot, least, usual = HABITS[habit]

        def seen(notes: Notes) -> tuple[int, int]:
            counts = getattr(notes, spot)
            return sum(counts[least:]), sum(counts)

        if habit not in self._usual:
            did, could = map(sum, zip(*map(seen, self.notes.values()), strict=True))
            self._usual[habit] = (did + usual * TABLE_PRIOR) / (could + TABLE_PRIOR)
        did, could = seen(self.notes[seat])
        weight = could + PLAYER_PRIOR
        return (did + self._usual[habit] * PLAYER_PRIOR) / weight, weight

    def _implied(self, before: State, action: Action) -> Width:
        """The width of the hands that would make this call or raise."""
        seat, raised = before.actor, action.kind == "raise"
        if before.street:
            big = raised and (before.level > 0 or action.to > 0.9 * before.pot)
            return BIG_RAISE if big else AFTER_THE_FLOP[action.kind], PLAYER_PRIOR
        opened = before.level > before.game.blinds[1]
        if not raised:
            return self._width(seat, "call" if opened and is_costly_call(before) else "limp")
        if is_short(before):
            return self._width(seat, "call" if opened else "push")
        if opened or action.to > 4 * before.pot:
            return BIG_RAISE, PLAYER_PRIOR
        return self._width(seat, "open")

    def _narrowest(self, seat: int, after_the_flop: bool) -> Width:
        """The width that a seat's boldest action leaves it, before the flop or after."""
        if seat not in self._acted:
            return _ANYTHING
        widths = [
            self._implied(before, action)
            for before, action in turns(self.state)[seat]
            if bool(before.street) == after_the_flop
            and (action.kind == "raise" or (action.kind == "call" and before.to_call))
        ]
        return min(widths, default=_ANYTHING)

    def _within(self, seat: int, width: Width) -> Weights:
        """A seat's range, cut to a width now. Before the flop, its hands are classes."""
        board, early = self.state.board, self._narrowest(seat, False)
        if not board:
            return _range((), *min(early, width))
        now = _range(board, *min(self._narrowest(seat, True), width))
        return _range((), *early)[CLASS_OF] * now

    def held(self, seat: int) -> Weights:
        """The hands that a seat's actions so far leave it."""
        return self._within(seat, _ANYTHING)

    def calling(self, seat: int, price: float) -> Weights:
        """Those of them that call at these pot odds. Cheap calls are made with more."""
        late = AFTER_THE_FLOP["dear"], PLAYER_PRIOR
        mean, weight = late if self.state.board else self._width(seat, "call")
        dearness = min(max((price - ANY_HAND) / (FULL_PRICE - ANY_HAND), 0), 1)
        return np.minimum(self.held(seat), self._within(seat, (mean**dearness, weight)))
