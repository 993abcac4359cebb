"""The sequence form: each player's sequences, and the payoff as a bilinear map of their plans."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple, Protocol

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.cards import Weights
from pokerlib.games import Game, State
from pokerlib.solvers._chance import Chance, ExactViews, InformationSets, counted_chance
from pokerlib.solvers._treeplex import Treeplex
from pokerlib.solvers.betting import BettingTree, Edge
from pokerlib.strength.pairs import Indices

MOST_SEQUENCES = 6_000_000
MOST_WORK = 400_000_000
MOST_CELLS = 3_000_000  # of the payoff matrix, for a linear program
_FEW_CELLS = 20_000  # up to here, one pass over the listed cells beats a product for each street


class Form(Protocol):
    """What the solvers need of a zero-sum game."""

    players: tuple[Treeplex, Treeplex]

    def gains(self, seat: int, other: Weights) -> Weights:
        """What each of a seat's sequences wins at once, against the other's plan."""
        ...

    @property
    def cells(self) -> tuple[Indices, Indices, Weights]:
        """The first player's payoff matrix: rows, columns and values. Repeats add up."""
        ...


class _Leaves(NamedTuple):
    """The folds on one street, or the showdowns."""

    street: int
    showdown: bool
    stakes: Weights  # [leaf, 1]: the first player's chips at a fold, or on winning
    sequences: tuple[Indices, Indices]  # [leaf, view], for each seat


def check_sequences(tree: BettingTree, views: list[int]) -> None:
    """Refuse a game too large to hold or to iterate, given its views on each street."""
    size = sum(views[turn.state.street] * len(turn.actions) for turn in tree.turns.values())
    if size > MOST_SEQUENCES:
        raise PokerError(
            f"{tree.root.game.name} is too large to solve: it has {size:,} sequences, and the "
            f"limit is {MOST_SEQUENCES:,}. Use fewer buckets, raises or sizes"
        )
    work = sum(views[state.street] ** 2 for state, _ in tree.leaves)
    if work > MOST_WORK:
        raise PokerError(
            f"{tree.root.game.name} is too large to solve: an iteration weighs {work:,} pairs of "
            f"hands, and the limit is {MOST_WORK:,}. Use fewer cards, buckets, raises or sizes"
        )


class Layout:
    """Where each turn's sequences lie in its player's vector."""

    def __init__(self, tree: BettingTree, views: InformationSets) -> None:
        self.tree, self.views = tree, views
        self.widths = [len(parents) for parents in views.parents]
        check_sequences(tree, self.widths)
        for seat in 0, 1:
            start = 1
            for turn in tree.own(seat):
                turn.start, start = (
                    start,
                    start + self.widths[turn.state.street] * len(turn.actions),
                )

    def places(self, step: Edge | None, street: int) -> Indices:
        """The sequence that ends in this step, for each view of the same street or a later one."""
        if step is None:
            return np.zeros(self.widths[street], dtype=np.intp)
        (turn, column), view = step, np.arange(self.widths[street])
        for later in range(street, turn.state.street, -1):
            view = self.views.parents[later][view]
        return turn.start + column + view * len(turn.actions)


class SequenceForm:
    """A poker game in sequence form."""

    def __init__(self, layout: Layout, chance: Chance) -> None:
        self.layout, self.chance = layout, chance
        self.players = self._treeplex(0), self._treeplex(1)
        grouped = defaultdict(list)
        for state, steps in layout.tree.leaves:
            rows = [layout.places(step, state.street) for step in steps]
            grouped[state.street, len(state.live) > 1].append((state.payoffs([1, 0])[0], *rows))
        self._leaves = []
        for (street, showdown), leaves in grouped.items():
            stakes, first, second = map(np.array, zip(*leaves, strict=True))
            self._leaves.append(_Leaves(street, showdown, stakes[:, None] * 1.0, (first, second)))
        self._cells = sum(g.sequences[0].size * layout.widths[g.street] for g in self._leaves)

    def _treeplex(self, seat: int) -> Treeplex:
        levels = []
        for _, level in groupby(self.layout.tree.own(seat), lambda turn: turn.depth):
            turns = list(level)
            parents = [self.layout.places(turn.after, turn.state.street) for turn in turns]
            widths = np.repeat([len(turn.actions) for turn in turns], list(map(len, parents)))
            levels.append((np.concatenate(parents), widths))
        return Treeplex(levels)

    def gains(self, seat: int, other: Weights) -> Weights:
        size = self.players[seat].size
        gains: Any
        if self._cells <= _FEW_CELLS:
            *places, values = self.cells
            gains = np.bincount(places[seat], values * other.take(places[1 - seat]), size)
            return -gains if seat else gains
        gains = np.zeros(size)
        for street, showdown, stakes, sequences in self._leaves:
            totals = self.chance.weigh(seat, street, showdown, other.take(sequences[1 - seat]))
            totals *= -stakes if seat and not showdown else stakes
            gains += np.bincount(sequences[seat].ravel(), totals.ravel(), size)
        return gains

    @cached_property
    def cells(self) -> tuple[Indices, Indices, Weights]:
        if self._cells > MOST_CELLS:
            raise PokerError(
                f"the game is too large for a linear program: its payoff matrix has "
                f"{self._cells:,} entries, and the limit is {MOST_CELLS:,}. Use method='cfr+'"
            )
        parts = []
        for street, showdown, stakes, (first, second) in self._leaves:
            table = self.chance.weigh(0, street, showdown, np.eye(first.shape[1]))
            theirs, ours = np.nonzero(table)
            parts.append((first[:, ours], second[:, theirs], stakes * table[theirs, ours]))
        rows, columns, values = (
            np.concatenate(part, axis=None) for part in zip(*parts, strict=True)
        )
        return rows, columns, values


def whole_form(game: Game, merge_suits: bool = False) -> SequenceForm:
    """A small game with nothing left out."""
    views = ExactViews(game, merge_suits)
    layout = Layout(BettingTree(State.start(game)), views)
    return SequenceForm(layout, counted_chance(game, views))


#: The same, kept for those who use one game many times.
exact_form = lru_cache(maxsize=8)(whole_form)


def bounds(form: Form, plans: list[Weights]) -> tuple[float, float]:
    """The first player's value under these plans, and their exploitability."""
    gains = [form.gains(seat, plans[1 - seat]) for seat in (0, 1)]
    best = sum(player.best(gain)[0] for player, gain in zip(form.players, gains, strict=True))
    return float(gains[0] @ plans[0]), max(best / 2, 0.0)
