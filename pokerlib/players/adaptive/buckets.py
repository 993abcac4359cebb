"""Holdings in buckets of strength and draw, and how the cards to come move them between buckets."""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np

from pokerlib._data import FOLDER
from pokerlib.cards import Weights
from pokerlib.strength.pairs import Board, Indices
from pokerlib.strength.standing import outs, standings

TRANSITIONS = FOLDER / "bucket_transitions.npy"
RIVER = 3

#: Percentiles at which a holding moves up a bucket. They crowd where the big pots are played.
EDGES = (
    np.array(
        [10, 20, 30, 40, 50, 58, 65, 72, 78, 83, 87, 90, 93, 95, 96.5, 98, 99, 99.6],
        dtype=np.float64,
    )
    / 100
)
STRENGTHS = len(EDGES) + 1
DRAW_OUTS = (4, 8)  # a gutshot, and an open-ended or a flush draw
BUCKETS = STRENGTHS * (len(DRAW_OUTS) + 1)

#: Each bucket's middle percentile, and its draw: 0 for none, a half for a gutshot, 1 for more.
PERCENTILE = np.tile((np.r_[0, EDGES] + np.r_[EDGES, 1]) / 2, len(DRAW_OUTS) + 1)
DRAW = np.repeat([0.0, 0.5, 1.0], STRENGTHS)


def count(street: int) -> int:
    """The buckets in use on a street. Those with no draw come first."""
    return BUCKETS if 0 < street < RIVER else STRENGTHS


@lru_cache(maxsize=16)
def buckets(board: Board) -> Indices:
    """Each holding's bucket."""
    return np.digitize(standings(board), EDGES) + STRENGTHS * np.digitize(outs(board), DRAW_OUTS)


def totals(places: Indices, weights: Weights, size: int = BUCKETS) -> Weights:
    """The sum of the weights in each of `size` places."""
    return np.asarray(np.bincount(places, weights, size), dtype=np.float64)


def gathered(board: Board, weights: Weights) -> Weights:
    """A range's weight in each bucket."""
    return totals(buckets(board), weights, count(max(len(board) - 2, 0)))


@cache
def transition(street: int) -> Weights:
    """`[bucket, bucket on the next street]`: the chance of each move, over all boards."""
    counts = np.load(TRANSITIONS)[street, : count(street), : count(street + 1)]
    # A bucket that is never seen, such as the worst hand with the best draw, moves like its kin.
    counts = counts + counts[np.arange(len(counts)) % STRENGTHS] * 1e-9
    return counts / counts.sum(axis=1, keepdims=True)


@cache
def showdown(street: int) -> Weights:
    """`[theirs, ours]`: our share of the pot if two buckets check to the end."""
    if street == RIVER:
        order = np.arange(STRENGTHS)
        return (1 + np.sign(order - order[:, None])) / 2
    return transition(street) @ showdown(street + 1) @ transition(street).T
