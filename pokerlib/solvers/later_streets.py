"""The heads-up EV tree carried on to the showdown: where a round ends, it deals and plays on.

The end of a round is worth its value if checked down, plus the mean gain from the betting that
follows. With every card dealt that is the exact value. With a sample of boards the first part is a
control variate: it counts every run-out, so only the gain is noisy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import cycle

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.cards import HOLDINGS, Weights
from pokerlib.cards.showdown import unseen
from pokerlib.games import Decision, Move, State
from pokerlib.solvers.lookahead import RIVER_RAISES, Limits, Lookahead
from pokerlib.solvers.showdowns import HeadsUp
from pokerlib.solvers.values import Node
from pokerlib.strength.pairs import Board

# A tree's size is how often the model is asked about a decision, in a trial on one board.
SMALL_TURN = 200  # up to this size, a turn is searched exactly without being asked
MOST_DECISIONS = 2000
RARE_LINE = 0.02  # in a limited search, a line less likely than this is checked down


class _TooLargeError(Exception):
    """A walk has used up its allowance."""


@dataclass(frozen=True, kw_only=True)
class ToShowdown(Lookahead):
    """One street's walk. Where the round ends, it starts another for each card that may come."""

    deals: HeadsUp
    boards: tuple[Board, ...]  # the five-card boards that it deals toward
    deals_on: Callable[[Board], HeadsUp]
    later: Limits
    rare_line: float
    gains: Mapping[tuple[Move, ...], Weights] = field(default_factory=dict)  # by a round's end
    allowance: Iterator[int] | None = None  # an item for each time that it may ask the model

    def leaf(self, state: State, reach: Weights) -> Weights | None:
        totals = super().leaf(state, reach)
        return totals if totals is None else totals + self.gains.get(state.history, 0)

    def theirs(self, state: State, reach: Weights) -> Decision:
        if self.allowance and next(self.allowance, None) is None:
            raise _TooLargeError
        return super().theirs(state, reach)

    def tree(self) -> Node:
        ends = [end for end, _ in self._ends(super().tree(), np.ones(1))]
        histories = (end.state.history for end in ends)
        gains = dict(zip(histories, self._later_gains(ends), strict=True))
        return replace(self, gains=gains).node(self.root, self.deals.reach)

    def _ends(self, node: Node, ours: Weights) -> Iterator[tuple[Node, Weights]]:
        """The ends of a round that betting follows, with 1 for our holdings that play to each."""
        state, table = node.state, node.probabilities
        if table is not None:
            for child, taken in zip(node.children.values(), table.T, strict=True):
                yield from self._ends(child, ours * taken if state.seat == self.seat else ours)
        all_in = not all(state.stacks[seat] for seat in state.live)
        if state.cards_due and not all_in and node._reach.sum() > self.rare_line:
            yield node, ours

    def _later_gains(self, ends: list[Node]) -> Weights:
        """What the betting to come adds to the totals, `[end, row]`: the mean over the next cards.

        Each board is finished before the next, so that a model's work on a board is done once.
        """
        gains, dealt = np.zeros((2, len(ends), len(self.deals.rows)))
        if not ends:
            return gains
        shown = len(self.root.board)
        due = self.root.game.streets[self.root.street + 1].board
        ahead = (board[: shown + due] for board in self.boards if board[:shown] == self.root.board)
        reaches = [self.deals.by_holding(end._reach) for end in ends]
        for board in dict.fromkeys(ahead):
            deals = self.deals_on(board)
            held = HOLDINGS.without(board)[deals.rows]
            for place, end in enumerate(ends):
                reach = reaches[place][deals.holdings[deals.other]]
                if reach.any():
                    start = end.state.deal(board[shown:])
                    street = replace(self, root=start, deals=deals, limits=self.later)
                    checked_down = deals.totals(start, reach, self.utility)
                    gains[place] += held * (street._played(reach) - checked_down)
                    dealt[place] += held * deals.mass(reach)
        masses = np.array([self.deals.mass(end._reach) for end in ends])
        return gains * masses / np.where(dealt > 0, dealt, np.inf)

    def _played(self, reach: Weights) -> Weights:
        """The totals of a later street.

        Choosing by the one or two sampled cards that follow would be seeing the future. So we
        choose as if the round were the last, and the cards only value those choices.
        """
        tree = self.node(self.root, reach)
        lines = [(end, ours) for end, ours in self._ends(tree, np.ones(1)) if ours.any()]
        gains = self._later_gains([end for end, _ in lines])
        return tree._totals + sum(ours * gain for (_, ours), gain in zip(lines, gains, strict=True))

    def fits(self, decisions: int) -> bool:
        """Whether the tree is within this size, on the board that blocks least of their range."""
        weights = self.deals.by_holding(self.deals.reach)
        board = max(self.boards, key=lambda board: weights[HOLDINGS.without(board)].sum())
        try:
            replace(self, boards=(board,), allowance=iter(range(decisions))).tree()
        except _TooLargeError:
            return False
        return True


def boards_ahead(state: State) -> tuple[Board, ...]:
    """The boards to deal toward: every river, or else an even sample that the state fixes."""
    board, deck = state.board, unseen(state.board)
    if len(board) == 4:
        return tuple((*board, card) for card in deck.tolist())
    rng = np.random.default_rng([*board, *state.paid])
    if not board:  # 17 flops that share no card
        shuffled = rng.permutation(52).tolist() * 2
        return tuple(tuple(shuffled[first : first + 5]) for first in range(0, 51, 3))
    # Each quarter of the deck has one card of every rank, and three or four of every suit.
    quarter = (deck % 4 + rng.permutation(13)[deck // 4]) % 4
    turns, *rivers = (rng.permutation(deck[quarter == part]).tolist() for part in range(3))
    return tuple((*board, *cards) for river in rivers for cards in zip(turns, cycle(river)))


def to_showdown(walk: Lookahead, ranges: Mapping[int, Weights]) -> ToShowdown:
    """A heads-up walk that goes on past its round: exact where it can be, and else limited."""
    state, limits = walk.root, walk.limits
    assert isinstance(walk.deals, HeadsUp)
    if len(state.board) == 4:
        whole_range = HeadsUp(walk.seat, state.board, walk.deals.rows, ranges)
        deep = replace(limits, raises=RIVER_RAISES)
        exact = _continued(replace(walk, limits=deep), whole_range, deep, rare_line=0)
        if limits.branches is None:
            return _within_limit(exact)
        if exact.fits(SMALL_TURN):
            return exact
    sizes = limits.sizes or state.game.betting.sizes
    nearest_the_pot = min(sizes, key=lambda pots: abs(pots - 1))
    later = Limits((nearest_the_pot, max(sizes)), raises=2, branches=1)
    return _within_limit(_continued(walk, walk.deals, later, RARE_LINE))


def _within_limit(walk: ToShowdown) -> ToShowdown:
    if not walk.fits(MOST_DECISIONS):
        raise PokerError(
            f"the tree to the showdown asks the model over {MOST_DECISIONS:,} times a board, "
            "which is the limit: give fewer sizes, or fewer branches, such as 3"
        )
    return walk


def _continued(walk: Lookahead, deals: HeadsUp, later: Limits, rare_line: float) -> ToShowdown:
    weights = deals.by_holding(deals.reach)

    @lru_cache(maxsize=3)  # a turn and its two rivers
    def deals_on(board: Board) -> HeadsUp:
        left = weights * HOLDINGS.without(board)
        return HeadsUp(deals.seat, board, deals.rows, {deals.other: left})

    return ToShowdown(
        **{**vars(walk), "deals": deals},
        boards=boards_ahead(walk.root),
        deals_on=deals_on,
        later=later,
        rare_line=rare_line,
    )
