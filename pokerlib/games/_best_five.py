"""Hold'em's ranking, and the cards that it can rank."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import PokerError
from pokerlib.cards import DECK, Cards, Deck, evaluate
from pokerlib.cards.showdown import on_board

_FEW = 10  # holdings, for which plain Python is quicker than arrays


def best_five(deck: Deck, holdings: Cards, board: tuple[int, ...]) -> NDArray[np.int32]:
    """Rank each holding by the best five cards that it makes with the board."""
    check_rankable(deck, holdings.shape[1], len(board))
    if len(holdings) <= _FEW:
        return np.array(on_board(board, holdings.tolist()), dtype=np.int32)
    shared = np.broadcast_to(np.array(board, dtype=np.int32), (len(holdings), len(board)))
    return evaluate(np.hstack([holdings, shared])).astype(np.int32)


def check_rankable(deck: Deck, hole: int, board: int) -> None:
    """Refuse a deck, or numbers of cards at the showdown, that `best_five` would rank wrongly."""
    if deck is not DECK and deck != DECK:
        raise PokerError(
            f"hold'em's ranking needs the standard deck, pl.cards.DECK, not {deck}: "
            "give the game a ranking of its own"
        )
    if hole != 2 or not 3 <= board <= 5:
        raise PokerError(
            f"hold'em's ranking needs 2 private cards and a board of 3 to 5, not {hole} and "
            f"{board}: give the game a ranking of its own"
        )
