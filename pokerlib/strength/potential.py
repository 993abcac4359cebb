"""Hand strength and potential: where a hand stands now, and where it will stand."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, whole
from pokerlib.beliefs.ranges import RangeLike, holdem_weights
from pokerlib.cards import HOLDINGS, Weights
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import Written, holding_index, read_apart
from pokerlib.strength.equities import without
from pokerlib.strength.pairs import Board, Indices, apart, count_run_outs, pair_wins
from pokerlib.wording import shown

Figure = TypeVar("Figure", float, Weights)

STANDINGS = ("ahead", "tied", "behind")
_SHARE = np.array([1, 0.5, 0])  # of the pot, for each standing


@dataclass(frozen=True, eq=False, repr=False)
class Strength(Drawn, Generic[Figure]):
    """The figures of one holding, or arrays of them for all. A tie counts a half throughout."""

    #: `[now, later]`, each ahead, tied or behind: the count of the opponent's holdings, by their
    #: weights, and run-outs. For all holdings, `[holding, now, later]`.
    transitions: Weights
    #: The n of HSⁿ.
    opponents: int = 1

    @cached_property
    def _now(self) -> Weights:
        return self.transitions.sum(axis=-1)

    @cached_property
    def _total(self) -> Weights:
        return self._now.sum(axis=-1)

    def _moved(self, changes: Weights) -> Weights:
        """The transitions, each weighed by what it gains or loses."""
        return self.transitions.reshape(*self.transitions.shape[:-2], 9) @ changes.clip(0).ravel()

    def _figure(self, part: Weights, total: Weights) -> Any:
        """A ratio that is 0 where it is 0/0, and NaN for a holding that cannot be dealt."""
        ratio = np.divide(part, total, out=np.zeros(np.shape(part)), where=total > 0)
        ratio = np.where(self._total > 0, ratio, np.nan)
        return ratio if ratio.ndim else float(ratio)

    @property
    def hs(self) -> Figure:
        """Hand strength: the chance of being ahead of one opponent now."""
        return self._figure(self._now @ _SHARE, self._total)

    @property
    def hsn(self) -> Figure:
        """HSⁿ: the chance of being ahead of all n opponents, were their hands independent."""
        return self.hs**self.opponents

    @property
    def ppot(self) -> Figure:
        """Positive potential: the chance of pulling ahead, when behind."""
        return self._figure(self._moved(_SHARE - _SHARE[:, None]), self._now @ (1 - _SHARE))

    @property
    def npot(self) -> Figure:
        """Negative potential: the chance of falling behind, when ahead."""
        return self._figure(self._moved(_SHARE[:, None] - _SHARE), self._now @ _SHARE)

    @property
    def ehs(self) -> Figure:
        """Effective hand strength, HSⁿ(1 − NPot) + (1 − HSⁿ)PPot. Heads-up, it is the equity."""
        ahead = self.hsn
        return ahead * (1 - self.npot) + (1 - ahead) * self.ppot

    @property
    def optimistic_ehs(self) -> Figure:
        """Poki's form, HSⁿ + (1 − HSⁿ)PPot, which leaves out the risk of being overtaken."""
        ahead = self.hsn
        return ahead + (1 - ahead) * self.ppot

    @property
    def _figures(self) -> dict[str, Figure]:
        many = {f"HS^{self.opponents}": self.hsn} if self.opponents > 1 else {}
        return {"HS": self.hs, **many, "PPot": self.ppot, "NPot": self.npot, "EHS": self.ehs}

    def __repr__(self) -> str:
        if self.transitions.ndim == 3:
            return f"<Strength of {np.isfinite(self.hs).sum():,} holdings>"
        return ", ".join(f"{name} {figure:.4f}" for name, figure in self._figures.items())


def hand_strength(
    hand: Written,
    board: Written = "",
    against: RangeLike = "random",
    *,
    opponents: int = 1,
    lookahead: int | None = None,
) -> Strength[float]:
    """The exact strength and potential of two cards against a weighted range.

    `lookahead` is 1 or 2 cards, and by default reaches the river. Before the flop it can only
    reach the river, and "ahead now" ranks pairs first, then high cards.

    >>> hand_strength("AdQc", "3h4cJh")
    HS 0.5851, PPot 0.2083, NPot 0.2737, EHS 0.5114
    """
    cards, shared = read_apart(hand=hand, board=board)
    if len(cards) != 2:
        raise PokerError(f"a hand is two cards, such as 'AdQc', not {shown(hand)}")
    more, opponents = _to_come(shared, lookahead), whole("opponents", opponents, 1, 9)
    places = {**dict.fromkeys(cards, "in the hand"), **dict.fromkeys(shared, "on the board")}
    weights = without(holdem_weights(against), places, against)
    mine, theirs = np.array([holding_index(*cards)]), np.flatnonzero(weights)
    (wins,), (losses,) = pair_wins(shared, (), more, mine, theirs)
    later = np.stack([wins, count_run_outs(shared, (), more) - wins - losses, losses], axis=1)
    made = made_hands(shared)
    now = np.sign(made[mine] - made[theirs]) == np.array([[1], [0], [-1]])
    return Strength((now * weights[theirs]) @ later, opponents)


def all_strengths(
    board: Written = "",
    against: RangeLike = "random",
    *,
    opponents: int = 1,
    lookahead: int | None = None,
) -> Strength[Weights]:
    """`hand_strength` for all 1,326 holdings at once; NaN for those that cannot be dealt.

    The first call on a board counts it. Any other range on that board is then a few milliseconds.
    """
    (shared,) = read_apart(board=board)
    more, opponents = _to_come(shared, lookahead), whole("opponents", opponents, 1, 9)
    weights = without(holdem_weights(against), dict.fromkeys(shared, "on the board"), against)
    order, starts, tables = _counted(tuple(sorted(shared)), more)
    weights, sums = weights[order], np.empty((len(order), 3, 3))
    # In order of strength, those that a holding is ahead of, tied with and behind are three slices.
    for start, end in zip(starts, [*starts[1:], len(order)], strict=True):
        for now, part in enumerate((np.s_[:start], np.s_[start:end], np.s_[end:])):
            sums[start:end, now] = tables[start:end, :, part] @ weights[part]
    transitions = np.zeros((len(HOLDINGS), 3, 3))
    transitions[order] = sums
    return Strength(transitions, opponents)


@lru_cache(maxsize=3)  # 33 MB each
def _counted(board: Board, more: int) -> tuple[Indices, list[int], Weights]:
    """The holdings from weakest to strongest; where each tie starts; `[mine, later, theirs]`."""
    made, live = made_hands(board), np.flatnonzero(HOLDINGS.without(board))
    order = live[np.argsort(made[live], kind="stable")]
    wins, losses = pair_wins(board, (), more, order, order)
    tables = np.empty((len(order), 3, len(order)))
    tables[:, 0], tables[:, 2] = wins, losses
    tables[:, 1] = apart(order, order) * np.int32(count_run_outs(board, (), more)) - wins - losses
    return order, np.unique(made[order], return_index=True)[1].tolist(), tables


def _to_come(board: Board, lookahead: int | None) -> int:
    if len(board) not in (0, 3, 4, 5):
        raise PokerError(f"a board has 0, 3, 4 or 5 cards, not {len(board)}")
    if lookahead is None:
        return 5 - len(board)
    if not board:
        raise PokerError("before the flop the lookahead reaches the river: leave it out")
    return min(whole("lookahead", lookahead, 1, 2), 5 - len(board))
