"""Kuhn poker and Leduc hold'em, the two games on which solvers are tested."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import Cards, Deck
from pokerlib.games.game import Betting, Game, Street
from pokerlib.games.pared_down_poker import high_card


def pair_or_high_card(deck: Deck, holdings: Cards, board: tuple[int, ...]) -> NDArray[np.int32]:
    """A card that pairs the board beats any other; otherwise the higher rank wins."""
    ranks = high_card(deck, holdings, board)
    pairs = np.isin(ranks, [card // len(deck.suits) for card in board])
    return ranks + np.int32(len(deck.ranks)) * pairs


#: The rankings in which suits play no part.
SUIT_BLIND = (high_card, pair_or_high_card)


def kuhn() -> Game:
    """A jack, a queen and a king; an ante of 1; one bet of 1, and no raise."""
    deck = Deck(("J", "Q", "K"))
    return Game("Kuhn poker", deck, (Street(hole=1),), Betting(raises=0), high_card, ante=1)


def leduc() -> Game:
    """Two each of jack, queen and king: one card each, then one on the board.

    The ante is 1. Bets are 2 in the first round and 4 in the second, with one raise in each.
    """
    streets = Street(hole=1, bet=2, raise_by=2), Street(board=1, bet=4, raise_by=4)
    deck = Deck(("J", "Q", "K"), ("h", "s"))
    return Game("Leduc hold'em", deck, streets, Betting(raises=1), pair_or_high_card, ante=1)
