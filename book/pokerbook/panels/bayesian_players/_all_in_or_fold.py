"""Players who go all-in or fold before the flop, so that their true win rate can be counted."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from pokerlib.beliefs import Range
from pokerlib.cards import HOLDINGS, Cards
from pokerlib.cards.standard import holding_rows
from pokerlib.games import FOLD, Decision, Policy, State
from pokerlib.strength import equity

SMALL_BLIND, STACK = 0.5, 100  # in big blinds, at the default table


def all_in_with(hands: str) -> Policy:
    """Goes all-in, or calls an all-in, with this range. It folds the rest."""
    weights = Range(hands).weights

    def policy(state: State, holdings: Cards) -> Decision:
        plays = weights[holding_rows(holdings)]
        return (FOLD, state.sized(math.inf)), np.stack([1 - plays, plays], axis=1)

    return policy


@cache
def true_rate(ours: str, theirs: str) -> float:
    """The exact bb/100 of `all_in_with(ours)` against `all_in_with(theirs)`."""
    first, second = Range(ours), Range(theirs)
    we, they = first.total / len(HOLDINGS), second.total / len(HOLDINGS)
    pairs = sum(
        weight * second.without(cards).total
        for weight, cards in zip(first.weights.tolist(), HOLDINGS.cards.tolist(), strict=True)
        if weight
    )
    both = pairs / len(HOLDINGS) / math.comb(50, 2)
    share = float(equity(first, second, progress=False).equity[0])
    # Each player takes the small blind when the other folds it, and the big when they play alone.
    blinds = (SMALL_BLIND + 1) * (we - they) / 2
    return 100 * float(blinds + both * STACK * (2 * share - 1))
