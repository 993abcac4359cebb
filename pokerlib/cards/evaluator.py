"""The hand evaluator: five to seven cards, one hand or millions."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib._errors import PokerError
from pokerlib.cards.standard import read_cards
from pokerlib.cards.tables import (
    KEYS,
    MASKS,
    SUIT_BITS,
    Values,
    flush_values,
    rank_values,
    suit_shifts,
)
from pokerlib.wording import shown

CHUNK = 1 << 14  # hands at a time, so that the working arrays stay in the processor's cache
SUIT_SUM, ONE_SUIT = (1 << SUIT_BITS) - 1, (1 << 13) - 1


def evaluate(cards: str | ArrayLike) -> Values:
    """The value of five to seven cards, from 1 to 7,462; the higher wins.

    `cards` is one hand as text, or an array with one hand in each row (fastest as uint8).

    >>> int(evaluate("AsKsQsJsTs")), int(evaluate("7s5h4d3c2c"))
    (7462, 1)
    """
    hands = _as_bytes(cards)
    size = hands.shape[-1]
    rows = hands.reshape(-1, size)
    found = np.empty(len(rows), dtype=np.int16)
    for start in range(0, len(rows), CHUNK):
        keys, masks = sums(rows[start : start + CHUNK])
        distinct = np.bitwise_count(masks)
        if distinct.min() < size:
            read_cards(rows[start + distinct.argmin()])  # raises, naming the card
        found[start : start + CHUNK] = values(keys, masks, size=size)
    return found.reshape(hands.shape[:-1])[()]


def _as_bytes(cards: Any) -> NDArray[np.uint8]:
    try:
        hands = np.asarray(read_cards(cards) if isinstance(cards, str) else cards)
    except ValueError as error:
        if isinstance(error, PokerError):
            raise
        raise PokerError("every hand in a batch must have the same number of cards") from None
    if hands.dtype.kind == "U" and hands.ndim == 1:
        hands = np.array(read_cards(hands.tolist()))
    if not hands.ndim or not 5 <= hands.shape[-1] <= 7:
        raise PokerError(f"a hand has 5 to 7 cards, not {hands.shape[-1] if hands.ndim else 1}")
    if hands.dtype.kind not in "iu":
        raise PokerError(f"cards are text or integers from 0 to 51, not {shown(cards)}")
    if hands.dtype != np.uint8 and hands.size and (hands.min() < 0 or hands.max() > 51):
        read_cards([hands.min(), hands.max()])  # raises, naming the card
    return np.ascontiguousarray(hands, dtype=np.uint8)


@cache
def _two_bytes() -> tuple[NDArray[np.uint32], NDArray[np.uint64]]:
    """The keys and masks of two cards read as one number. A byte past 51 adds no bit."""
    keys, masks = np.pad(KEYS, (0, 204)), np.pad(MASKS, (0, 204))
    return (keys[:, None] + keys).ravel(), (masks[:, None] | masks).ravel()


def sums(rows: NDArray[np.uint8]) -> tuple[NDArray[np.uint32], NDArray[np.uint64]]:
    """The key and the mask of each row of cards."""
    count, size = rows.shape
    keys, masks = np.zeros(count, np.uint32), np.zeros(count, np.uint64)
    key_table, mask_table = _two_bytes()
    for column in range(0, size, 2):
        if column + 1 < size:
            pair = rows[:, column : column + 2].view(np.uint16)[:, 0].astype(np.intp)
        else:
            pair = rows[:, column].astype(np.intp) + (255 << 8)
        # The indices are in range, and "wrap" is the quickest way not to check.
        keys += key_table.take(pair, mode="wrap")
        masks |= mask_table.take(pair, mode="wrap")
    return keys, masks


def values(keys: NDArray[np.uint32], masks: NDArray[np.uint64], size: int = 7) -> Values:
    """The values of hands from their summed keys and masks."""
    found = rank_values(size).take(keys >> SUIT_BITS, mode="clip")
    shifts = suit_shifts(size, 5).take(keys & SUIT_SUM, mode="wrap")
    flushes = np.flatnonzero(shifts >= 0)
    suited = masks[flushes] >> shifts[flushes].astype(np.uint64) & np.uint64(ONE_SUIT)
    found[flushes] = flush_values().take(suited.astype(np.intp))
    return found
