"""The betting ahead of a roll-out, remembered, since it is the same whatever the cards."""

from __future__ import annotations

from functools import lru_cache

from pokerlib.games import CALL, FOLD, Game, State
from pokerlib.games.pots import pots
from pokerlib.players.situation import FOLDS, RAISES, bets_to_call

MOST_BETS = 5  # in a round
MOST_NODES = 20_000  # for one game and size, at about a kilobyte each


class BettingNode:
    """A decision or an ending. All lines to it share it, so its board and history mean nothing."""

    __slots__ = (
        "_children",
        "_known",
        "_size",
        "context",
        "may_raise",
        "pot_odds",
        "pots",
        "seat",
        "state",
    )

    def __init__(self, state: State, size: float, known: dict[object, BettingNode]) -> None:
        self.state, self.seat, self._size, self._known = state, state.seat, size, known
        self._children: list[BettingNode | None] = [None, None, None]
        if state.over:
            paid, live = state.paid, state.live
            self.pots = pots(paid, live) if 0 in state.stacks else [(sum(paid), list(live))]
            return
        cost = state.to_call
        self.pot_odds = round(cost / (state.pot + cost), 1) if cost else 0.0
        self.may_raise = state.raises < MOST_BETS and state.raise_bounds is not None
        #: All that an opponent's statistics take into account.
        self.context = state.seat, state.street, state.raises, bets_to_call(state), self.may_raise

    def after(self, play: int) -> BettingNode:
        """The next decision or the ending, once the player folds, calls or raises."""
        child = self._children[play]
        if child is None:
            if play == RAISES:
                action = self.state.sized(self._size)
            else:
                action = FOLD if play == FOLDS else CALL
            child = _reached(self.state.after(action), self._size, self._known)
            self._children[play] = child
        return child


@lru_cache(maxsize=2)
def _known(game: Game, size: float) -> dict[object, BettingNode]:
    return {}


def betting_node(state: State, size: float) -> BettingNode:
    """The node of this state, or the next one if cards are due. Raises are of `size` pots."""
    known = _known(state.game, size)
    if len(known) > MOST_NODES:
        known.clear()
    return _reached(state, size, known)


def _reached(state: State, size: float, known: dict[object, BettingNode]) -> BettingNode:
    while state.cards_due:  # any cards will do
        free = [card for card in range(5) if card not in state.board]
        state = state.deal(free[: state.street + 2 - len(state.board)])
    key = state.seat, state.street, state.stacks, state.bets, state.paid, state.live, state.round_
    node = known.get(key)
    if node is None:
        node = known[key] = BettingNode(state, size, known)
    return node
