"""How every holding would fare against a range if the rest of the board were dealt."""

from __future__ import annotations

import math
import random
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pokerlib.arena.dealing import drawn
from pokerlib.cards import Holdings, Weights
from pokerlib.cards.showdown import EVERY, on_boards
from pokerlib.cards.standard import HIGH, LOW
from pokerlib.cards.tables import Values
from pokerlib.games import Game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.strength.pairs import Board, apart, count_run_outs
from pokerlib.strength.preflop import preflop_wins
from pokerlib.strength.quick import Places, places_of, ranked

RUN_OUTS = 12  # sampled on each street of each hand


def whole_holdings(game: Game) -> Holdings:
    """All that a player could hold at the showdown."""
    return game.holdings(len(game.streets) - 1)


@lru_cache(maxsize=32)
def outcomes(game: Game, board: Board) -> NDArray[np.int8]:
    """On a whole board, 1 where the row beats the column, −1 where it loses, and otherwise 0."""
    holdings = whole_holdings(game)
    possible = holdings.without(board)
    strength = np.zeros(len(holdings), dtype=np.int64)
    strength[possible] = game.ranking(game.deck, holdings.cards[possible], board)
    dealt = holdings._compatible * np.outer(possible, possible)
    return (np.sign(strength[:, None] - strength) * dealt).astype(np.int8)


class Showdowns:
    """The showdowns of one hand of any game.

    Where there are many run-outs it samples a few, afresh in each hand, so that its figures are
    right on average.
    """

    def __init__(self, game: Game, sampler: random.Random) -> None:
        self.game, self.holdings, self._sampler = game, whole_holdings(game), sampler
        self._board: Board | None = None
        self._range: Weights | None = None

    def deals(self, weights: Weights) -> Weights:
        """For each holding, the weight of a range that shares no card with it."""
        return self.holdings._compatible @ weights

    def leads(self, board: Board, weights: Weights) -> Weights:
        """For each holding, the weight of a range that it will beat, less that which beats it."""
        if board != self._board:
            self._board, self._range = board, None
            self._prepare(board)
        if weights is not self._range:
            self._range, self._leads = weights, self._against(weights)
        return self._leads

    def _run_outs(self, board: Board) -> tuple[list[Board], float]:
        """Whole boards whose new cards all differ, and how many a pair of holdings can expect."""
        hole, size = self.game._dealt[-1]
        more = size - len(board)
        if not more:
            return [board], 1.0
        unseen = [card for card in range(len(self.game.deck)) if card not in board]
        count = min(RUN_OUTS, len(unseen) // more)
        cards = [unseen[place] for place in drawn(len(unseen), count * more, self._sampler)]
        boards = [(*board, *cards[start : start + more]) for start in range(0, len(cards), more)]
        unblocked = math.comb(len(unseen) - 2 * hole, more) / math.comb(len(unseen), more)
        return boards, count * unblocked

    def _prepare(self, board: Board) -> None:
        boards, expected = self._run_outs(board)
        self._table = np.sum([outcomes(self.game, each) for each in boards], axis=0) / expected

    def _against(self, weights: Weights) -> Weights:
        return self._table @ weights


class HoldemShowdowns(Showdowns):
    """The same figures without a table of pairs, and exact before the flop."""

    def deals(self, weights: Weights) -> Weights:
        by_card = np.bincount(LOW, weights, 52) + np.bincount(HIGH, weights, 52)
        return weights.sum() - by_card[LOW] - by_card[HIGH] + weights

    def _prepare(self, board: Board) -> None:
        self._values: Values | None = None
        self._places: Places | None = None
        if board or self.game._dealt[-1][1] < 5:
            boards, self._expected = self._run_outs(board)
            self._values = on_boards(np.array(boards, dtype=np.uint8))

    def _against(self, weights: Weights) -> Weights:
        values, held = self._values, np.flatnonzero(weights)
        if values is None:
            return _before_the_flop(weights.tobytes())
        if len(held) == 1:
            live = values[values[:, held[0]] > 0]
            wins = (np.sign(live - live[:, held]) * (live > 0)).sum(axis=0)
            return wins * apart(held, EVERY)[0] * weights[held] / self._expected
        if self._places is None:
            self._places = places_of(values)
        pots, deals = ranked(self._places, weights)
        return (2 * pots - deals) / self._expected


def showdowns_of(game: Game, sampler: random.Random) -> Showdowns:
    """The showdowns of a new hand."""
    return (HoldemShowdowns if is_holdem(game) else Showdowns)(game, sampler)


@lru_cache(maxsize=128)
def _before_the_flop(packed: bytes) -> Weights:
    """The leads against a range, given as bytes: a player's first ranges come again and again."""
    weights = np.frombuffer(packed)
    held = np.flatnonzero(weights)
    if len(held) < len(weights) // 4:
        return -(weights[held] @ _preflop_leads()[held])
    return _preflop_leads() @ weights


@cache
def _preflop_leads() -> Weights:
    """The chance of winning less that of losing, for each pair of holdings. It is 14 MB."""
    wins = preflop_wins(EVERY, EVERY)
    return (wins - wins.T) / count_run_outs((), (), 5)
