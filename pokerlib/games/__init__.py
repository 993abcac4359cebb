"""The rules of a game, the public state of a hand, and what a player is."""

from pokerlib.games._action import CALL, FOLD, Action, Move, raise_to
from pokerlib.games.game import Betting, Game, Street
from pokerlib.games.pared_down_poker import one_card_high, pared_down
from pokerlib.games.policy import Decision, Policy, decide
from pokerlib.games.small import kuhn, leduc
from pokerlib.games.state import State
from pokerlib.games.texas_holdem import STREETS, holdem

__all__ = [
    "CALL",
    "FOLD",
    "STREETS",
    "Action",
    "Betting",
    "Decision",
    "Game",
    "Move",
    "Policy",
    "State",
    "Street",
    "decide",
    "holdem",
    "kuhn",
    "leduc",
    "one_card_high",
    "pared_down",
    "raise_to",
]
