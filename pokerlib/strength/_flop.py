"""Counts a whole flop: for every pair of holdings, the turn-and-river pairs that the first wins.

Dealing them all takes 1.4 billion comparisons. But suits matter only to a flush, and a board allows
one in a single suit. So count by ranks alone, then correct for each suit of the flop, in which a
card is no more than its rank and whether it has that suit.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards.showdown import columns, unseen
from pokerlib.cards.standard import HIGH, LOW
from pokerlib.cards.tables import RANK_KEYS, flush_values, rank_values


def flop_wins(board: tuple[int, ...], dead: tuple[int, ...]) -> NDArray[np.int16]:
    """`wins[holding, holding]`. An entry for holdings that cannot be dealt means nothing."""
    wins = _counted(board, dead, None)
    for suit in {card % 4 for card in board}:
        wins += _counted(board, dead, suit)
    return wins


def _counted(board: tuple[int, ...], dead: tuple[int, ...], suit: int | None) -> NDArray[np.int16]:
    """The wins by ranks alone if `suit` is None; else what flushes in that suit add to them."""
    cards = np.arange(52)
    kind = cards // 4 + 13 * (cards % 4 == suit)  # kinds 13 to 25 have the suit
    supply = np.bincount(kind[unseen(board, dead)], minlength=26)
    keys = np.tile(RANK_KEYS, 2).astype(np.intp)
    bits = np.concatenate([np.zeros(13, np.intp), 1 << np.arange(13, dtype=np.intp)])

    # A hand is a pair of kinds, and so is a run-out.
    pairs = np.minimum(kind[LOW], kind[HIGH]) * 26 + np.maximum(kind[LOW], kind[HIGH])
    pairs, hand_of = np.unique(pairs, return_inverse=True)
    first, second = np.divmod(pairs, 26)
    suited = (first >= 13).astype(np.intp) + (second >= 13)
    order = np.argsort(suited, kind="stable")
    first, second, suited = first[order], second[order], suited[order]
    hand_of = np.argsort(order)[hand_of]
    key, mask = keys[first] + keys[second], bits[first] | bits[second]
    board_key = keys[kind[list(board)]].sum()
    board_mask = bits[kind[list(board)]].sum()
    on_flop = int(board_mask).bit_count()

    # left[k][i, j]: the cards of kind k still in the deck when hands i and j are out.
    kinds = np.arange(26)[:, None]
    held = (first == kinds).astype(np.int8) + (second == kinds)
    left = (supply[:, None] - held).astype(np.int8)[:, :, None] - held[:, None, :]

    wins = np.zeros((len(pairs), len(pairs)), dtype=np.int16)
    for turn in np.flatnonzero(supply):
        rivers = np.zeros(wins.shape, dtype=np.int8)  # twice the winning river cards
        for run in np.flatnonzero((second == turn) & (supply[first] > 0)):
            needed = 5 - on_flop - suited[run]  # cards of the suit, for a hand to have a flush
            if suit is not None and needed > 2:
                continue
            ranks = rank_values(7).take(board_key + key[run] + key, mode="clip")
            river = first[run]
            ways = left[river] - 1 if river == turn else left[river] + left[river]
            if suit is None:
                rivers += ways * (ranks[:, None] > ranks).view(np.int8)
                continue
            true = np.maximum(ranks, flush_values()[board_mask | mask[run] | mask])
            flushless = int(np.searchsorted(suited, needed))  # hands with no flush come first
            for mine, theirs in (
                (np.s_[flushless:], np.s_[:]),
                (np.s_[:flushless], np.s_[flushless:]),
            ):
                gained = (true[mine, None] > true[theirs]).view(np.int8)
                gained -= (ranks[mine, None] > ranks[theirs]).view(np.int8)
                rivers[mine, theirs] += ways[mine, theirs] * gained
        if rivers.any():
            wins += left[turn] * rivers.astype(np.int16)
    return columns(wins // 2, hand_of).take(hand_of, axis=0)
