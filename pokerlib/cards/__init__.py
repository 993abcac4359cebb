"""Decks, the private cards that a player can hold, and the hand evaluator."""

from pokerlib.cards._holdings import Holdings
from pokerlib.cards._naming import BestHand, best_hand, category
from pokerlib.cards.deck import Cards, Deck, Weights
from pokerlib.cards.evaluator import evaluate
from pokerlib.cards.standard import CLASSES, DECK, HOLDINGS, read_cards
from pokerlib.cards.tables import CATEGORIES

__all__ = [
    "CATEGORIES",
    "CLASSES",
    "DECK",
    "HOLDINGS",
    "BestHand",
    "Cards",
    "Deck",
    "Holdings",
    "Weights",
    "best_hand",
    "category",
    "evaluate",
    "read_cards",
]
