"""The evaluator where boards are shared: many holdings on many boards, or a table on one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards.evaluator import ONE_SUIT, SUIT_SUM, sums
from pokerlib.cards.standard import HAS_CARD, HIGH, LOW
from pokerlib.cards.tables import (
    KEYS,
    MASKS,
    SUIT_BITS,
    Values,
    flush_values,
    rank_values,
    suit_shifts,
)

HOLDING_KEYS, HOLDING_MASKS = KEYS[LOW] + KEYS[HIGH], MASKS[LOW] | MASKS[HIGH]
EVERY = np.arange(len(LOW))

_RANK_KEYS, _RANK_PAIR = np.unique(HOLDING_KEYS >> SUIT_BITS, return_inverse=True)
_SUITED = [(HOLDING_MASKS >> np.uint64(16 * s)).astype(np.uint16) for s in range(4)]
_KEYS, _MASKS = KEYS.tolist(), MASKS.tolist()


def columns(table: NDArray[np.int16], places: NDArray[np.intp]) -> NDArray[np.int16]:
    """`table[:, places]`. Taking whole rows and turning them is far quicker in a browser."""
    return table.T.take(places, axis=0).T.copy()


def on_boards(boards: NDArray[np.uint8], holdings: NDArray[np.intp] = EVERY) -> Values:
    """`values[board, holding]` for boards of three to five cards; 0 where they share a card."""
    size = boards.shape[1]
    keys, masks = sums(boards)
    table, ranks = rank_values(size + 2), (keys >> SUIT_BITS)[:, None]
    if len(holdings) > len(_RANK_KEYS):  # there are only 91 pairs of ranks to look up
        found = columns(table.take(ranks + _RANK_KEYS, mode="clip"), _RANK_PAIR[holdings])
    else:
        found = table.take(ranks + _RANK_KEYS[_RANK_PAIR[holdings]], mode="clip")
    shifts = suit_shifts(size, 3).take(keys & SUIT_SUM)
    for suit, suited in enumerate(_SUITED):
        rows = np.flatnonzero(shifts == 16 * suit)
        if len(rows):
            bits = (masks[rows] >> np.uint64(16 * suit)).astype(np.uint16)
            flushes = flush_values().take(bits[:, None] | suited[holdings], mode="wrap")
            found[rows] = np.maximum(found[rows], flushes)
    free = ~(HAS_CARD if holdings is EVERY else HAS_CARD[:, holdings])
    apart = free.take(boards[:, 0], axis=0)
    for column in boards.T[1:]:
        apart &= free.take(column, axis=0)
    found *= apart
    return found


def on_board(board: Sequence[int], holdings: Iterable[Sequence[int]]) -> list[int]:
    """The values of a few holdings on one board, in plain Python, which is quicker for so few."""
    size = len(board) + 2
    table, shifts = rank_values(size), suit_shifts(size, 5)
    board_key = board_mask = 0
    for card in board:
        board_key += _KEYS[card]
        board_mask |= _MASKS[card]
    found = []
    for first, second in holdings:
        key = board_key + _KEYS[first] + _KEYS[second]
        shift = shifts.item(key & SUIT_SUM)
        if shift < 0:
            found.append(table.item(key >> SUIT_BITS))
        else:
            mask = board_mask | _MASKS[first] | _MASKS[second]
            found.append(flush_values().item(mask >> shift & ONE_SUIT))
    return found


def made_hands(board: Sequence[int]) -> Values:
    """How every holding stands now. Before the flop, pairs come first and then high cards."""
    if board:
        return on_boards(np.array([board], dtype=np.uint8))[0]
    high, low = HIGH // 4, LOW // 4
    return (1 + 169 * (high == low) + 13 * high + low).astype(np.int16)


def unseen(*seen: Iterable[int]) -> NDArray[np.uint8]:
    """The rest of the deck."""
    gone = {card for cards in seen for card in cards}
    return np.array([card for card in range(52) if card not in gone], dtype=np.uint8)


def run_outs(board: Sequence[int], deck: NDArray[np.uint8], more: int) -> NDArray[np.uint8]:
    """The board with each choice of `more` cards from the deck: one row each."""
    boards = np.empty((math.comb(len(deck), more), len(board) + more), dtype=np.uint8)
    boards[:, : len(board)] = board
    boards[:, len(board) :] = deck[_choices(more)[: len(boards)]]
    return boards


@lru_cache(maxsize=6)
def _choices(size: int) -> NDArray[np.uint8]:
    """Every `size` of 52 places, ordered so that the choices from a smaller deck come first."""
    rows = np.empty((math.comb(52, size), size), dtype=np.uint8)
    if not size:
        return rows
    for top in range(size - 1, 52):
        block = rows[math.comb(top, size) : math.comb(top + 1, size)]
        block[:, :-1], block[:, -1] = _choices(size - 1)[: len(block)], top
    return rows
