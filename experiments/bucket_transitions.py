"""Counts how buckets move between streets: `python -m experiments.bucket_transitions`."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokerlib.arena.dealing import drawn, stream
from pokerlib.cards import HOLDINGS
from pokerlib.players.adaptive.buckets import BUCKETS, RIVER, TRANSITIONS, buckets

BOARDS, SEED = 10_000, 0


def counted(boards: int = BOARDS, seed: int = SEED) -> NDArray[np.int32]:
    """`[street, bucket, bucket on the next street]`: how often a holding made each move."""
    counts = np.zeros((RIVER, BUCKETS, BUCKETS), dtype=np.int32)
    rng = stream(seed, "buckets")
    for _ in range(boards):
        board = tuple(drawn(52, 5, rng))
        possible = HOLDINGS.without(board)
        path = [buckets(board[:size])[possible] for size in (0, 3, 4, 5)]
        for street in range(RIVER):
            moves = np.bincount(path[street] * BUCKETS + path[street + 1], minlength=BUCKETS**2)
            counts[street] += moves.reshape(BUCKETS, BUCKETS)
    return counts


if __name__ == "__main__":
    np.save(TRANSITIONS, counted())
