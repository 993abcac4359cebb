"""A formula player in the style of Poki. Its rules were never published, so these are ours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pokerlib.beliefs import Range
from pokerlib.cards import HOLDINGS, Cards, Weights
from pokerlib.cards.standard import CLASS_OF, holding_rows
from pokerlib.games import Decision, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.habits import OpponentModeller
from pokerlib.players.reading import MANY, UNIFORM, equity_against, opponents
from pokerlib.players.situation import price, to_act, triple
from pokerlib.strength import Strength, all_strengths, hand_strength, starting_hands
from pokerlib.strength.pairs import Board, Indices

BET, RAISE = 0.55, 0.85  # the EHS at which it does each half of the time
LATER_BETS = 0.15  # added to the pot odds before the river
DRAW = 0.17  # the PPot of an open-ended straight draw
SEMI_BLUFF, BLUFF, SLOW_PLAY = 0.4, 0.08, 0.1


def _ramp(value: Weights, middle: float, width: float = 0.05) -> Weights:
    """From 0 to 1, as the value passes the middle."""
    return np.clip((value - middle) / (2 * width) + 0.5, 0, 1)


@dataclass(frozen=True, kw_only=True)
class Poki(OpponentModeller):
    """Turns income rates before the flop, and HSⁿ and PPot after it, into a probability triple.

    :param size: without a fixed limit, its bet or raise in pots.
    """

    name = "poki"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        tables = [self._weight_table(state, state.actor, seat) for seat in opponents(state)]
        rule = _after_the_flop if state.board else _before_the_flop
        return triple(state, *rule(state, holding_rows(holdings), tables), self.size)


def _before_the_flop(state: State, rows: Indices, tables: list[Range]) -> tuple[Weights, Weights]:
    """The roll-out's income rate for the likely number of callers, marked down for their ranges."""
    entered = [table for table in tables if table is not UNIFORM]
    callers = max(len(entered) + round((len(tables) - len(entered) + 1) / 3), 1)
    equities = starting_hands().equity[CLASS_OF[rows]]
    markdown = equity_against(state, rows, entered) / equities[:, 0] ** len(entered)
    income = (callers + 1) * equities[:, callers - 1] * markdown - 1
    # Half of what it has in already counts as a discount, and each player to come as a cost.
    discount = (1 - state.to_call / max(state.level, 1)) / 2
    stays = _ramp(income, 0.04 * to_act(state) - discount)
    return stays, _ramp(income, 0.05 * to_act(state) + 0.1 * state.raises) * (1 - SLOW_PLAY)


def _strength(state: State, rows: Indices, tables: list[Range]) -> Strength[Weights]:
    """Against the field, which is the mean of the weight tables, with one card of lookahead."""
    field = Range(sum(table.weights / table.total for table in tables))
    if len(rows) > MANY:
        return Strength(_every_transition(state.board, field)[rows], len(tables))
    counts = np.zeros((len(rows), 3, 3))
    for place, cards in enumerate(HOLDINGS.cards[rows].tolist()):
        if set(cards).isdisjoint(state.board):
            counts[place] = hand_strength(cards, state.board, field, lookahead=1).transitions
    return Strength(counts, len(tables))


@lru_cache(maxsize=8)
def _every_transition(board: Board, field: Range) -> Weights:
    """It reads the same range from bets of most sizes, so the counts are kept."""
    return all_strengths(board, field, lookahead=1).transitions


def _after_the_flop(state: State, rows: Indices, tables: list[Range]) -> tuple[Weights, Weights]:
    strength, odds = _strength(state, rows, tables), price(state)
    ehs, ppot = np.nan_to_num([strength.optimistic_ehs, strength.ppot])
    if not state.to_call:
        bluffs = np.maximum(SEMI_BLUFF * _ramp(ppot, DRAW, 0.02), BLUFF) / len(tables)
        return np.ones(len(rows)), np.maximum(_ramp(ehs, BET, 0.1) * (1 - SLOW_PLAY), bluffs)
    later = LATER_BETS * (len(state.board) < 5)
    stays = np.maximum(_ramp(ehs, odds + later), _ramp(ppot, odds, 0.02) * bool(later))
    return stays, _ramp(ehs, RAISE) * (1 - SLOW_PLAY)
