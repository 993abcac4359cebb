"""What a fitted policy sees: a holding on a board, and the situation, as numbers from 0 to about 1.

Stored models depend on these, so a change to either needs a new version of the format.
"""

from __future__ import annotations

import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import category
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import CLASS_OF, HIGH, LOW
from pokerlib.games import State
from pokerlib.players import situation as now
from pokerlib.strength import starting_hands
from pokerlib.strength.pairs import Board
from pokerlib.strength.standing import outs, standings

HOLDING, SITUATION = 16, 32  # numbers
STEPS = 255  # a holding's numbers are kept as bytes

Bytes = NDArray[np.uint8]


def _tail(standing: NDArray[np.float64]) -> NDArray[np.float64]:
    """Spreads out the best hands, among which most of the money moves."""
    return np.log(1.005 - standing) / math.log(0.005) + 0.001


@cache
def _unchanging() -> Bytes:
    high, low, standing = HIGH // 4, LOW // 4, standings(())
    crowded = starting_hands().equity[CLASS_OF, 3]
    near = np.clip(4 - (high - low), 0, 3) / 3 * (high != low)
    columns = standing, _tail(standing), crowded / 0.56, high / 12, low / 12, high == low
    return _as_bytes([*columns, HIGH % 4 == LOW % 4, near])


def _as_bytes(columns: list[NDArray[np.generic]]) -> Bytes:
    return (np.array(columns, dtype=np.float64).T.clip(0, 1) * STEPS + 0.5).astype(np.uint8)


@lru_cache(maxsize=16)
def holding_features(board: Board) -> Bytes:
    """`[holding, feature]`: what it is before the flop, and what it has made and draws to."""
    if not board:
        return np.pad(_unchanging(), ((0, 0), (0, HOLDING - _unchanging().shape[1])))
    standing, made = standings(board), category(made_hands(board).clip(1))
    ranks = [card // 4 for card in board]
    suits = np.bincount([card % 4 for card in board], minlength=4)
    high, low, top = HIGH // 4, LOW // 4, max(ranks)
    on_board = np.bincount(ranks, minlength=13) > 0
    paired = np.where(on_board[high] | (high == low), high, np.where(on_board[low], low, -1))
    above = np.array([on_board[rank + 1 :].sum() for rank in range(13)])  # ranks on the board
    both_count = (HIGH % 4 == LOW % 4) & (suits[LOW % 4] > 0)
    in_suit = np.maximum(suits[HIGH % 4], suits[LOW % 4]) + both_count
    columns = [
        standing,
        _tail(standing),
        outs(board) / 15,
        made / 6,
        (paired >= 0) * (4 - above[paired].clip(0, 3)) / 4,
        ((high > top) * 1 + (low > top)) / 2 * (high != low),
        (in_suit >= 2 + (len(board) > 3)) * (in_suit - 1) / 3,
        (on_board[high] * 1 + on_board[low]) / 2,
    ]
    return np.hstack([_unchanging(), _as_bytes(columns)])


def situation_features(state: State) -> list[float]:
    """The street, the price, the position, the betting so far and the board's texture."""
    seat, street, seats = state.actor, state.street, len(state.stacks)
    blind, cost, pot, raises = now.big_blind(state), state.to_call, state.pot, now.raises(state)
    bets = [move for move in state.history if move.action.kind == "raise"]
    earlier = [move for move in bets if move.street < street]
    this_round = [move for move in state.history if move.street == street]
    since = this_round[this_round.index(bets[-1]) :] if raises else this_round
    ranks, suits = [card // 4 for card in state.board], [card % 4 for card in state.board]
    behind = now.depth(state) * blind - state.bets[seat]
    _, _, _, waiting, _ = state.round_
    small_blind, big_blind = (1, 0) if seats == 2 else (0, 1)
    return [
        *(street == number for number in range(4)),
        cost > 0,
        2 * now.price(state),
        math.log1p(min(cost / blind, 200)) / 4,
        math.log1p(min(pot / blind, 400)) / 5,
        min(cost / max(behind, 1), 1),
        math.log1p(min(max(behind - cost, 0) / max(pot, 1), 100)) / 4,
        *(min(raises, 3) == number for number in (1, 2, 3)),
        min(sum(not move.street for move in bets), 4) / 3,
        sum(move.street > 0 for move in earlier) / 3,
        min(len(state.live) - 2, 5) / 4,
        min(now.to_act(state), 7) / 5,
        seat == state.live[-1],
        seat == small_blind and not street,
        seat == big_blind and not street,
        min(seats - 1 - seat, 7) / 5,
        bool(earlier) and earlier[-1].seat == seat,
        bool(earlier) and earlier[-1].street == street - 1,
        bool(earlier) and earlier[-1].seat in waiting[1:],
        any(move.seat == seat for move in this_round),
        any(move.seat == seat for move in bets[len(earlier) :]),
        min(sum(move.action.kind == "call" for move in since), 3) / 2,
        len(set(ranks)) < len(ranks),
        max(map(suits.count, suits), default=1) / 2 - 0.5,
        max(ranks, default=0) / 12,
        bool(ranks) and street > 1 and ranks[-1] > max(ranks[:-1]),
        state.game.betting.limit == "fixed",
    ]


def legal_kinds(state: State) -> tuple[bool, bool, bool]:
    """Whether the player may fold, call and raise. To fold for nothing counts as a check."""
    return state.to_call > 0, True, state.raise_bounds is not None


def kind_of(state: State, kind: str) -> int:
    """0 for a fold, 1 for a check or a call, and 2 for a bet or a raise."""
    if kind == "raise":
        return 2
    return 0 if kind == "fold" and state.to_call else 1


def is_reraise(state: State) -> bool:
    """Whether a raise now would follow another bet or raise, the big blind aside."""
    return state.raises > (0 if state.street else 1)
