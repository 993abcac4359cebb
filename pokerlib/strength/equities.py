"""Equity: each player's average share of the pot, if all the cards are dealt."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, number, whole
from pokerlib._runs import Progress, RunResult, checked_seed, long_run, results
from pokerlib.beliefs.ranges import RangeLike, holdem_weights, spelt
from pokerlib.cards import DECK, Weights
from pokerlib.cards.standard import HAS_CARD, Written, read_apart
from pokerlib.estimates import Estimate
from pokerlib.strength.exact import counted, is_quick
from pokerlib.strength.pairs import Board, in_every_holding
from pokerlib.strength.sampling import IMPOSSIBLE, Dealer
from pokerlib.wording import several, shown

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_TRIALS = 10**10
_BATCH = 1 << 16


@dataclass(frozen=True, eq=False, repr=False)
class Equity(RunResult, Drawn):
    """The result of `equity`. Each array has one entry for each player."""

    #: The average share of the pot.
    equity: Weights
    #: The chance of winning alone.
    win: Weights
    #: The chance of splitting the pot.
    tie: Weights
    #: The standard error of `equity`; zero when exact.
    stderr: Weights
    #: Whether every deal was counted.
    exact: bool
    #: The deals sampled, or all the deals, each counted by its weight.
    trials: float
    #: The seed of the sample; None when exact.
    seed: int | None
    _hands: tuple[RangeLike, ...] = field(default=())

    @property
    def _estimate(self) -> Estimate[Weights]:
        floor = 0 if self.exact else rule_of_three(self.trials)
        return Estimate(self.equity, self.stderr, floor=floor)

    @property
    def interval(self) -> Weights:
        """The 95% interval of each equity: `[player] → (low, high)`."""
        return np.stack(self._estimate.interval, axis=1).clip(0, 1)

    @property
    def _names(self) -> list[str]:
        texts = (" ".join(str(hand).split()) for hand in self._hands)
        return [text if len(text) <= 24 else text[:23] + "…" for text in texts]

    @property
    def _method(self) -> str:
        if self.exact:
            return "exact"
        trials = several(self.trials, "trial")
        return f"{trials}{self._note}, seed {self.seed}; ± is the 95% interval"

    def _row(self, player: int) -> list[str]:
        margin = "" if self.exact else f" ±{100 * self._estimate.margin[player]:.2f}"
        shares = (round(float(column[player]), 9) for column in (self.equity, self.win, self.tie))
        equity, win, tie = (f"{share:.2%}" for share in shares)
        return [self._names[player], equity + margin, win, tie]

    def __repr__(self) -> str:
        rows = [["", "equity", "win", "tie"], *map(self._row, range(len(self.equity)))]
        left, wide = (max(len(row[i]) for row in rows) for i in (0, 1))
        lines = (
            f"{hand:{left}}  {pot:>{wide}}  {win:>7}  {tie:>7}" for hand, pot, win, tie in rows
        )
        return "\n".join([*lines, f"({self._method})"])


def rule_of_three(trials: float) -> float:
    """The chance that an outcome never seen in so many trials may still have."""
    return min(3 / trials, 1)


@long_run
def equity(
    *hands: RangeLike,
    board: Written = "",
    dead: Written = "",
    trials: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: bool = True,
) -> Iterator[Equity]:
    """The equity of 2 to 10 hands or weighted ranges, on a board of 0 to 5 cards.

    A hand is range text, a `Range`, or a pair of cards such as a bot is given.
    The answer is exact wherever that takes about a second. Otherwise it samples until every 95%
    interval is within ± `precision` (0.001 by default). Give `trials` to sample that many deals
    in any case. An interrupted sample returns what it has, and says so.

    >>> equity("AsAh", "KsKh")
          equity      win      tie
    AsAh  82.64%   82.36%    0.54%
    KsKh  17.36%   17.09%    0.54%
    (exact)
    """
    if trials is not None and precision is not None:
        raise PokerError("give trials or precision, not both")
    if trials is not None:
        trials = whole("trials", trials, 1, MOST_TRIALS)
    wanted = number("precision", 0.001 if precision is None else precision, 1e-5, 0.5)
    seed = checked_seed(seed)
    shared, gone = read_apart(board=board, dead=dead)
    if len(hands) == 1 and isinstance(hands[0], list | tuple):
        raise PokerError("give each hand as its own argument, as in equity('AsKs', 'QQ+')")
    hands = tuple(map(spelt, hands))
    ranges = playable(hands, shared, gone)
    with Progress(trials, " trials", progress) as bar:
        if trials is None and is_quick(ranges, shared, gone):
            yield _exact(hands, ranges, shared, gone)
            return
        dealer = Dealer(ranges, shared, gone, seed)
        most = trials or MOST_TRIALS
        step = _BATCH if dealer.fit > 0.1 else _BATCH // 8
        batches = enumerate(min(step, most - start) for start in range(0, most, step))
        totals, done = np.zeros((7, len(hands))), 0
        with closing(results(dealer.batch, batches, executor)) as scored:
            for batch in scored:
                totals, done = totals + batch, min(done + step, most)
                found = _sampled(hands, totals, done, seed)
                yield found
                bar.reach(done)
                if trials is None and found._estimate.margin.max() <= wanted:
                    return


def _exact(
    hands: tuple[RangeLike, ...], ranges: list[Weights], board: Board, dead: Board
) -> Equity:
    tops = [weights.max() for weights in ranges]
    scaled = [weights / top for weights, top in zip(ranges, tops, strict=True)]
    deals, totals = counted(scaled, board, dead)
    if not deals:
        raise PokerError(IMPOSSIBLE)
    shares, wins, ties = totals / deals
    deals *= math.prod(map(float, tops))
    return Equity(shares, wins, ties, np.zeros(len(hands)), True, deals, None, hands)


def _sampled(hands: tuple[RangeLike, ...], totals: Weights, trials: int, seed: int) -> Equity:
    """The estimate from the sums that `score_showdowns` gives."""
    weight, pots, wins, ties, w2, w2x, w2x2 = totals
    if not weight[0]:
        raise PokerError(f"none of {trials:,} deals fitted these hands together: try more trials")
    shares = pots / weight
    stderr = np.sqrt(np.maximum(w2x2 - 2 * shares * w2x + shares**2 * w2, 0)) / weight
    return Equity(shares, wins / weight, ties / weight, stderr, False, trials, seed, hands)


def playable(hands: Sequence[RangeLike], board: Board, dead: Board) -> list[Weights]:
    """Each range without the cards known to be elsewhere. An error names a card that two need."""
    whole("the number of hands", len(hands), 2, 10)
    whole("the number of board cards", len(board), 0, 5)
    if 2 * len(hands) + 5 + len(dead) > 52:
        raise PokerError(f"{len(dead)} dead cards leave too few for {len(hands)} hands and a board")
    ranges = [holdem_weights(hand) for hand in hands]
    places = {**dict.fromkeys(board, "on the board"), **dict.fromkeys(dead, "dead")}
    owners: dict[int, int] = {}
    known = -1
    while known < len(places):  # each card placed may pin down another
        known = len(places)
        for player, hand in enumerate(hands):
            others = {card: at for card, at in places.items() if owners.get(card) != player}
            ranges[player] = without(ranges[player], others, hand)
            for card in in_every_holding(np.flatnonzero(ranges[player])):
                places[card], owners[card] = f"in hand {player + 1}", player
    return ranges


def without(weights: Weights, places: dict[int, str], hand: RangeLike) -> Weights:
    """A range after card removal, which must leave something. `places` says where each card is."""
    left = weights * ~HAS_CARD[list(places)].any(axis=0) if places else weights
    if left.any():
        return left
    if not weights.any():
        raise PokerError(f"the range {shown(hand)} has no hands: write some, or 'random'")
    blocks = [f"{DECK.text([c])} is {at}" for c, at in places.items() if weights[HAS_CARD[c]].any()]
    raise PokerError(f"{shown(hand)} cannot be dealt: {', '.join(blocks)}")
