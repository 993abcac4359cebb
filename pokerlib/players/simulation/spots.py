"""The betting ahead of a roll-out, remembered, since it is the same whatever the cards."""

from __future__ import annotations

from functools import lru_cache

from pokerlib.games import CALL, FOLD, Game, State
from pokerlib.games.pots import pots
from pokerlib.players.situation import bets_to_call

MOST_BETS = 5  # in a round
MOST_SPOTS = 20_000  # for one game and size, at about a kilobyte each
FOLDS, CALLS, RAISES = range(3)


class Spot:
    """A turn or an ending. All lines to it share it, so its board and history mean nothing."""

    __slots__ = ("_known", "_next", "_size", "odds", "pots", "raises", "seat", "sort", "state")

    def __init__(self, state: State, size: float, known: dict[object, Spot]) -> None:
        self.state, self.seat, self._size, self._known = state, state.seat, size, known
        self._next: list[Spot | None] = [None, None, None]
        if state.over:
            paid, live = state.paid, state.live
            self.pots = pots(paid, live) if 0 in state.stacks else [(sum(paid), list(live))]
            return
        cost = state.to_call
        self.odds = round(cost / (state.pot + cost), 1) if cost else 0.0
        self.raises = state.raises < MOST_BETS and state.raise_bounds is not None
        #: All that an opponent's statistics take into account.
        self.sort = state.seat, state.street, state.raises, bets_to_call(state), self.raises

    def after(self, play: int) -> Spot:
        """The next turn or the ending, once the player folds, calls or raises."""
        found = self._next[play]
        if found is None:
            state = self.state
            action = state.sized(self._size) if play == RAISES else (FOLD, CALL)[play]
            found = self._next[play] = _reached(state.after(action), self._size, self._known)
        return found


@lru_cache(maxsize=2)
def _known(game: Game, size: float) -> dict[object, Spot]:
    return {}


def spot(state: State, size: float) -> Spot:
    """The spot of this state, or the next one if cards are due. Raises are of `size` pots."""
    known = _known(state.game, size)
    if len(known) > MOST_SPOTS:
        known.clear()
    return _reached(state, size, known)


def _reached(state: State, size: float, known: dict[object, Spot]) -> Spot:
    while state.seat is None and not state.over:  # any cards will do
        free = [card for card in range(5) if card not in state.board]
        state = state.deal(free[: state.street + 2 - len(state.board)])
    key = state.seat, state.street, state.stacks, state.bets, state.paid, state.live, state.round_
    if (found := known.get(key)) is None:
        found = known[key] = Spot(state, size, known)
    return found
