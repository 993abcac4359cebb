"""The shape of a heads-up game tree: its deals, its leaves and its size."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import combinations

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.cards import Holdings, Weights
from pokerlib.games import State
from pokerlib.games.game import Ranking

MOST_NODES = 50_000
MOST_DEPTH = 200


def deals(state: State) -> tuple[list[tuple[int, ...]], float]:
    """The public cards that may come, and the chance of any one deal given both holdings."""
    street, size = state.game.streets[state.street], len(state.game.deck)
    unseen = [card for card in range(size) if card not in state.board]
    left = len(unseen) - 2 * sum(state.holdings.deals)
    ways = math.comb(left, street.board)
    for dealt in street.board, street.board + street.hole:
        ways *= math.comb(left - dealt, street.hole)
    return list(combinations(unseen, street.board)), 1 / ways


def leaf_totals(state: State, seat: int, reach: Weights) -> Weights:
    """Each holding's chips at the end of a hand, summed over the opponent's weighted holdings."""
    holdings = state.holdings
    if len(state.live) == 1:
        return state.payoffs()[seat] * (reach @ holdings._compatible)
    # Heads-up, both players have the same chips at stake.
    stake = state.payoffs([seat == 0, seat == 1])[seat]
    return stake * (reach @ _showdowns(state.game.ranking, holdings, state.board))


@lru_cache(maxsize=8)
def _showdowns(ranking: Ranking, holdings: Holdings, board: tuple[int, ...]) -> Weights:
    """1 where the column beats the row, −1 where it loses, 0 for a tie or a shared card."""
    possible = holdings.without(board)
    strength = np.zeros(len(holdings), dtype=np.int64)
    strength[possible] = ranking(holdings.deck, holdings.cards[possible], board)
    return np.sign(strength - strength[:, None]) * holdings._compatible


@lru_cache(maxsize=256)
def check_size(root: State) -> None:
    """Refuse a tree that is not heads-up, or is too large to walk."""
    if len(root.stacks) != 2:
        raise PokerError(f"exact values are for two players, not {len(root.stacks)}")
    nodes, pending = 0, [(root, 1)]
    while pending:
        state, copies = pending.pop()
        nodes += copies
        if nodes > MOST_NODES or len(state.history) - len(root.history) > MOST_DEPTH:
            raise PokerError(
                f"the tree is past the limit of {MOST_NODES:,} nodes and {MOST_DEPTH} actions "
                "deep: allow fewer raises, sizes or rounds"
            )
        if state.cards_due:
            # Betting does not depend on the cards, so one deal stands for all.
            unseen = [card for card in range(len(state.game.deck)) if card not in state.board]
            due = state.game.streets[state.street].board
            pending.append((state.deal(unseen[:due]), copies * math.comb(len(unseen), due)))
        else:
            pending += [(state.after(action), copies) for action in state.actions]
