"""What `icm` believes of each opponent: that they play the best hands, up to an unknown share.

Each share has a Beta posterior, from how often the player has done the thing. Its prior is the
table's own rate, so a loose table widens every range. Within a hand it applies no likelihood: a
player is put on the narrowest range that any of their actions implies.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pokerlib.cards import Weights
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import CLASS_OF
from pokerlib.games import Action, State
from pokerlib.players.notes import KINDS, TableNotes
from pokerlib.players.reading import turns
from pokerlib.players.situation import is_costly_call, is_raised, is_short, is_voluntary
from pokerlib.strength.pairs import Board
from pokerlib.strength.preflop import symmetry
from pokerlib.strength.standing import standings

# For each habit: the spots that show it, the least action that counts, and its usual share.
HABITS = {
    "limp": ("deep", "call", 0.3),
    "open": ("deep", "raise", 0.1),
    "push": ("short", "raise", 0.2),
    "call": ("costly", "call", 0.12),
}
TABLE_PRIOR, PLAYER_PRIOR = 30, 20  # imagined decisions
# Shares that it does not learn. A big raise is a second one, or far more than the usual size.
BIG_RAISE = 0.05
AFTER_THE_FLOP = {"raise": 0.25, "call": 0.45, "costly call": 0.15}
# At the first pot odds or better, any hand calls. From the second on, only the usual share does.
ANY_HAND, FULL_PRICE = 0.17, 0.35


class Share(NamedTuple):
    """A Beta posterior over the share of hands that a player plays."""

    mean: float
    decisions: float  # that it rests on


_ANYTHING = Share(1.0, PLAYER_PRIOR)
_SHARES = (np.arange(100) + 0.5) / 100


@lru_cache(maxsize=512)
def _top(board: Board, mean: float, decisions: float) -> Weights:
    """The chance that each hand is within the share. Before the flop, hands are classes."""
    one_of_class = symmetry()[1]
    if mean >= 1:
        return (made_hands(board) > 0).astype(np.float64) if board else np.ones(len(one_of_class))
    did, did_not = mean * decisions, (1 - mean) * decisions
    density = (did - 1) * np.log(_SHARES) + (did_not - 1) * np.log1p(-_SHARES)
    beyond = np.exp(density - density.max())[::-1].cumsum()[::-1]
    ranks = 1 - (standings(board) if board else standings(board)[one_of_class])
    return np.maximum(np.interp(ranks, _SHARES - 0.005, beyond / beyond[0]), 1e-4)


def _range(board: Board, share: Share) -> Weights:
    """Rounded, so that few ranges need working out."""
    return _top(board, max(round(share.mean, 2), 0.01), min(round(share.decisions, -1), 100))


class OpponentRanges:
    """The ranges of one moment, as seen from one seat."""

    def __init__(self, notes: TableNotes, state: State, own: int) -> None:
        self.state = state
        self.notes = {s: notes.on(state, own, s) for s in range(len(state.stacks)) if s != own}
        self._acted = {move.seat for move in state.history}
        self._table_rates: dict[str, float] = {}

    def _share(self, seat: int, habit: str) -> Share:
        """The posterior of one habit."""
        spots, least, usual = HABITS[habit]
        first = KINDS.index(least)
        if habit not in self._table_rates:
            did = could = 0
            for notes in self.notes.values():
                counts = getattr(notes, spots)
                did += sum(counts[first:])
                could += sum(counts)
            self._table_rates[habit] = (did + usual * TABLE_PRIOR) / (could + TABLE_PRIOR)
        counts = getattr(self.notes[seat], spots)
        imagined, decisions = self._table_rates[habit] * PLAYER_PRIOR, sum(counts) + PLAYER_PRIOR
        return Share((sum(counts[first:]) + imagined) / decisions, decisions)

    def _implied(self, before: State, action: Action) -> Share:
        """The share of hands that would make this call or raise."""
        seat, raised = before.actor, action.kind == "raise"
        if before.street:
            big = raised and (before.level > 0 or action.to > 0.9 * before.pot)
            return Share(BIG_RAISE if big else AFTER_THE_FLOP[action.kind], PLAYER_PRIOR)
        opened = is_raised(before)
        if not raised:
            return self._share(seat, "call" if opened and is_costly_call(before) else "limp")
        if is_short(before):
            return self._share(seat, "call" if opened else "push")
        if opened or action.to > 4 * before.pot:
            return Share(BIG_RAISE, PLAYER_PRIOR)
        return self._share(seat, "open")

    def _narrowest(self, seat: int, after_the_flop: bool) -> Share:
        """The share that a seat's strongest action leaves it, before the flop or after."""
        if seat not in self._acted:
            return _ANYTHING
        shares = [
            self._implied(before, action)
            for before, action in turns(self.state)[seat]
            if bool(before.street) == after_the_flop and is_voluntary(before, action)
        ]
        return min(shares, default=_ANYTHING)

    def _within(self, seat: int, share: Share) -> Weights:
        """A seat's range, cut to a share now. Before the flop, its hands are classes."""
        board, preflop = self.state.board, self._narrowest(seat, after_the_flop=False)
        if not board:
            return _range((), min(preflop, share))
        postflop = self._narrowest(seat, after_the_flop=True)
        return _range((), preflop)[CLASS_OF] * _range(board, min(postflop, share))

    def held(self, seat: int) -> Weights:
        """The hands that a seat's actions so far leave it."""
        return self._within(seat, _ANYTHING)

    def calling(self, seat: int, price: float) -> Weights:
        """Those of them that call at these pot odds. Cheap calls are made with more."""
        if self.state.board:
            mean, decisions = Share(AFTER_THE_FLOP["costly call"], PLAYER_PRIOR)
        else:
            mean, decisions = self._share(seat, "call")
        cost = min(max((price - ANY_HAND) / (FULL_PRICE - ANY_HAND), 0), 1)
        return np.minimum(self.held(seat), self._within(seat, Share(mean**cost, decisions)))
