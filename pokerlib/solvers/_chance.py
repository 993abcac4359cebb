"""The cards of a heads-up game, apart from its betting.

An information set is all that a player knows: the betting so far, and the cards that they have
seen (in an abstraction, the buckets that those fell in). Betting is the same whatever the cards, so
the sets are numbered by their cards alone, and every decision on a street shares that numbering.
One small betting tree and a few matrices over the sets are then the whole game.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Protocol

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.cards import Cards, Weights
from pokerlib.games import Game
from pokerlib.games.small import SUIT_BLIND
from pokerlib.solvers.tree import showdown_signs
from pokerlib.strength.pairs import Board, Indices

MOST_SETS = 2500


class InformationSets(Protocol):
    """Tells which information set a player's cards put them in."""

    #: For each street, the set on the street before that each set grew from.
    parents: list[Indices]

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        """The information set of each holding; −1 if it has none."""
        ...


class Chance(Protocol):
    """How likely each pair of information sets is, and which one wins."""

    def weigh(self, seat: int, street: int, showdown: bool, reach: Weights) -> Weights:
        """`reach[leaf, their set]` summed by chance for each of ours; at a showdown, signed."""
        ...


class Matrices:
    """Chance as tables `[our set, theirs]`: one for each street, and one for the showdown."""

    def __init__(self, joint: list[Weights], showdown: Weights) -> None:
        self.joint, self.showdown = joint, showdown

    @classmethod
    def summed_back(cls, infosets: InformationSets, last: Weights, showdown: Weights) -> Matrices:
        """From counts on the last street."""
        joint = [last / last.sum()]
        for street in range(len(infosets.parents) - 1, 0, -1):
            parent, size = infosets.parents[street], len(infosets.parents[street - 1])
            joint.insert(0, pooled(joint[0], parent, parent, size))
        return cls(joint, showdown / last.sum())

    def weigh(self, seat: int, street: int, showdown: bool, reach: Weights) -> Weights:
        return reach @ (self.showdown if showdown else self.joint[street]).T


def pooled(table: Weights, rows: Indices, columns: Indices, size: int) -> Weights:
    """A table summed into `size` groups each way."""
    cells = (rows[:, None] * size + columns).ravel()
    sums = np.asarray(np.bincount(cells, table.ravel(), size * size), np.float64)
    return sums.reshape(size, size)


def board_size(game: Game, street: int) -> int:
    """The public cards on a street."""
    return sum(dealt.board for dealt in game.streets[: street + 1])


def count_boards(game: Game) -> int:
    """The whole boards, with the order of the streets kept."""
    left, count = len(game.deck), 1
    for street in game.streets:
        left, count = left - street.board, count * math.comb(left, street.board)
    return count


def boards(game: Game, street: int) -> Iterator[Board]:
    """Every board of a street."""
    if street == 0:
        yield ()
        return
    for before in boards(game, street - 1):
        unseen = [card for card in range(len(game.deck)) if card not in before]
        yield from (before + more for more in combinations(unseen, game.streets[street].board))


def check_cards(game: Game) -> None:
    """Refuse a game with too many cards to solve whole."""
    pairings = count_boards(game) * len(game.holdings(len(game.streets) - 1))
    if pairings > MOST_SETS:
        raise PokerError(
            f"{game.name} is too large to solve whole: it has {pairings:,} pairings of a holding "
            f"and a board, and the limit is {MOST_SETS:,}. Use fewer cards, or an Abstraction"
        )


class ExactSets:
    """Each holding on each board; with `merge_suits`, by ranks alone where that loses nothing."""

    def __init__(self, game: Game, merge_suits: bool = False) -> None:
        check_cards(game)
        self.game = game
        self.parents: list[Indices] = []
        suits = len(game.deck.suits) if merge_suits and game.ranking in SUIT_BLIND else 1
        self._tables: list[dict[Board, Indices]] = []
        for street in range(len(game.streets)):
            holdings = game.holdings(street)
            known: dict[tuple[int, ...], int] = {}
            self._tables.append({})
            for board in boards(game, street):
                earlier = np.zeros(len(holdings), dtype=np.intp)
                if street:
                    earlier = self._tables[-2][board[: board_size(game, street - 1)]]
                    earlier = np.repeat(earlier, len(holdings) // len(earlier))
                table = self._tables[-1][board] = np.full(len(holdings), -1, dtype=np.intp)
                for row in np.flatnonzero(holdings.without(board)).tolist():
                    seen = (card // suits for card in (*holdings.cards[row].tolist(), *board))
                    table[row] = known.setdefault((int(earlier[row]), *seen), len(known))
            self.parents.append(np.array([key[0] for key in known], dtype=np.intp))

    def of(self, street: int, board: Board, holdings: Cards) -> Indices:
        dealt: Board = ()
        for each in range(street + 1):  # the order within a street does not matter
            dealt += tuple(sorted(board[len(dealt) : board_size(self.game, each)]))
        return self._tables[street][dealt][self.game.holdings(street)._rows(holdings)]


def counted_chance(game: Game, infosets: InformationSets) -> Matrices:
    """Chance over any information sets of a small game, from every deal."""
    last = len(game.streets) - 1
    holdings, size = game.holdings(last), len(infosets.parents[last])
    joint, showdown = np.zeros((2, size, size))
    for board in boards(game, last):
        live = np.flatnonzero(holdings.without(board))
        sets, pairs = infosets.of(last, board, holdings.cards[live]), np.ix_(live, live)
        joint += pooled(holdings._compatible[pairs], sets, sets, size)
        showdown -= pooled(showdown_signs(game.ranking, holdings, board)[pairs], sets, sets, size)
    return Matrices.summed_back(infosets, joint, showdown)
