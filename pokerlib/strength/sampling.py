"""Deals at random from weighted ranges: whole showdowns for equity, and cards for a roll-out.

When two players' ranges draw the same card, the whole deal is thrown away: drawing again for one
player alone would favour the other. Drawing again is fair for the board and for a player with any
two cards, who have as many choices whatever the others hold.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import PokerError
from pokerlib.cards import HOLDINGS, Weights
from pokerlib.cards.evaluator import CHUNK, sums, values
from pokerlib.cards.showdown import HOLDING_KEYS, HOLDING_MASKS, run_outs, unseen
from pokerlib.cards.standard import HAS_CARD, holding_index
from pokerlib.strength.pairs import Board, Indices, in_every_holding

Keys: TypeAlias = NDArray[np.uint32]
Masks: TypeAlias = NDArray[np.uint64]
Hands: TypeAlias = dict[int, tuple[Keys | np.uint32, Masks | np.uint64]]

IMPOSSIBLE = "these hands cannot be dealt together: they need the same cards"
_CROWDED = 0.01  # when fewer deals than this fit, weigh deals instead of throwing them away
_RARE = 0.1  # of the mean weight in a range
_TRIAL = 2048  # deals tried, to see how many fit
_DRAWS = (3, 2), (2, 2), (3,), (2,), (1,), ()  # the cards drawn together, by the board's size
_PATIENCE = 200  # rounds of dealing, before a roll-out's ranges are widened


class _Urn:
    """Groups of cards to draw from, with their keys and masks already summed."""

    def __init__(self, keys: Keys, masks: Masks, weights: Weights | None = None) -> None:
        self.keys, self.masks = keys, masks
        self.weights = np.ones(len(keys)) if weights is None else weights
        self.alias = None if np.ptp(self.weights) == 0 else _alias_table(self.weights)

    def draw(self, rng: np.random.Generator, count: int) -> Indices:
        points = rng.random(count)
        points *= len(self.keys)
        picks = points.astype(np.intp)
        if self.alias is None:
            return picks
        limits, others = self.alias
        return np.where(points < limits.take(picks), picks, others.take(picks))


def _alias_table(weights: Weights) -> tuple[Weights, Indices]:
    """Walker's method: slot i gives i below its limit, and one other holding above it."""
    fill = (weights * len(weights) / weights.sum()).tolist()
    others = np.arange(len(fill))
    short = [i for i, share in enumerate(fill) if share < 1]
    over = [i for i, share in enumerate(fill) if share >= 1]
    while short and over:
        slot, giver = short.pop(), over.pop()
        others[slot] = giver
        fill[giver] -= 1 - fill[slot]
        (short if fill[giver] < 1 else over).append(giver)
    return np.arange(len(fill)) + np.array(fill), others


@lru_cache(maxsize=16)
def _any_cards(gone: frozenset[int], size: int) -> _Urn:
    return _Urn(*sums(run_outs((), unseen(gone), size)))


class Dealer:
    """Deals and scores batches of showdowns. Each batch has its own stream of the seed.

    It keeps only the sums of keys and masks that the evaluator needs, and never the cards.
    """

    def __init__(self, ranges: Sequence[Weights], board: Board, dead: Board, seed: int) -> None:
        self.seed, self.players = seed, len(ranges)
        supports = [np.flatnonzero(weights) for weights in ranges]
        gone = frozenset([*board, *dead, *(c for s in supports for c in in_every_holding(s))])
        keys, masks = sums(np.array([board], dtype=np.uint8))
        self.board = keys[0], masks[0]
        free = HOLDINGS.without(gone)
        self.known: dict[int, tuple[np.uint32, np.uint64]] = {}
        self.ranged: dict[int, _Urn] = {}
        self.random: list[int] = []
        for player in sorted(range(self.players), key=lambda player: len(supports[player])):
            own, weights = supports[player], ranges[player]
            if len(own) == 1:
                self.known[player] = HOLDING_KEYS[own[0]], HOLDING_MASKS[own[0]]
            elif weights[free].min() == weights.max():
                self.random.append(player)
            else:
                self.ranged[player] = _Urn(HOLDING_KEYS[own], HOLDING_MASKS[own], weights[own])
        self.any_two = _any_cards(gone, 2)
        self.run_out = [_any_cards(gone, size) for size in _DRAWS[len(board)]]
        self.fit = 1.0
        if len(self.ranged) > 1:
            rng = np.random.default_rng(0)
            self.fit = len(self._rejecting(rng, _TRIAL)[1]) / _TRIAL
            tries = (self._weighing(rng, _TRIAL) for _ in range(2))
            if self.fit < _CROWDED and not any(weight.any() for _, _, weight in tries):
                raise PokerError(IMPOSSIBLE)

    def _rejecting(self, rng: np.random.Generator, count: int) -> tuple[list[Indices], Masks]:
        picks: list[Indices] = []
        used = np.zeros(count, dtype=np.uint64)
        for urn in self.ranged.values():
            picks.append(urn.draw(rng, len(used)))
            masks = urn.masks.take(picks[-1], mode="wrap")
            if len(picks) > 1:
                picks, used = _reject_clashes(picks, used, masks)
            else:
                used = masks
        return picks, used

    def _weighing(
        self, rng: np.random.Generator, count: int
    ) -> tuple[list[Indices], Masks, Weights]:
        """Deal each player from what is left, and weigh the deal by how much that was."""
        picks, used, weight = [], np.zeros(count, dtype=np.uint64), np.ones(count)
        for urn in self.ranged.values():
            # A rare holding may be the only one that lets the rest fit, so draw it more often.
            lifted = np.maximum(urn.weights, _RARE * urn.weights.mean())
            cumulative = np.cumsum((used[:, None] & urn.masks == 0) * lifted, axis=1)
            points = rng.random(count) * cumulative[:, -1]
            picks.append((cumulative > points[:, None]).argmax(axis=1))
            used |= urn.masks[picks[-1]]
            weight *= cumulative[:, -1] / urn.weights.sum() * (urn.weights / lifted)[picks[-1]]
        return picks, used, weight

    def _hands(
        self, rng: np.random.Generator, count: int
    ) -> tuple[list[Indices], Masks, Weights | None]:
        if self.fit < _CROWDED:
            return self._weighing(rng, count)
        picks, used = self._rejecting(rng, int(count / self.fit))
        while len(used) < count:
            more, masks = self._rejecting(rng, int(1.2 * (count - len(used)) / self.fit) + 16)
            picks = [np.concatenate(pair) for pair in zip(picks, more, strict=True)]
            used = np.concatenate([used, masks])
        return [pick[:count] for pick in picks], used[:count], None

    def deal(
        self, rng: np.random.Generator, count: int
    ) -> tuple[Keys, Masks, Hands, Weights | None]:
        """The keys and masks of whole boards and of each player's cards, and any weights."""
        picks, used, weight = self._hands(rng, count)
        hands: Hands = dict(self.known)
        for (player, urn), pick in zip(self.ranged.items(), picks, strict=True):
            hands[player] = urn.keys.take(pick, mode="wrap"), urn.masks.take(pick, mode="wrap")
        keys, masks = np.full(count, self.board[0]), np.full(count, self.board[1])
        for urn in self.run_out:
            more_keys, more_masks = _draw_unused(urn, rng, used)
            keys += more_keys
            masks |= more_masks
        hands |= {player: _draw_unused(self.any_two, rng, used) for player in self.random}
        return keys, masks, hands, weight

    def _trials(self, rng: np.random.Generator, count: int) -> Weights:
        keys, masks, hands, weight = self.deal(rng, count)
        made = [values(keys + hands[p][0], masks | hands[p][1]) for p in range(self.players)]
        return score_showdowns(np.array(made), weight)

    def batch(self, batch: tuple[int, int]) -> Weights:
        """The sums of `score_showdowns` for batch (number, trials)."""
        number, trials = batch
        rng = np.random.Generator(np.random.SFC64([self.seed, number]))
        step = max(_TRIAL, int(CHUNK * min(1, 8 * self.fit)))
        counts = [min(step, trials - start) for start in range(0, trials, step)]
        return np.sum([self._trials(rng, count) for count in counts], axis=0)


def _reject_clashes(picks: list[Indices], used: Masks, masks: Masks) -> tuple[list[Indices], Masks]:
    """The deals in which one more player's cards are not among those used, and all their cards."""
    fits = np.flatnonzero(used & masks == 0)
    return [pick[fits] for pick in picks], (used | masks)[fits]


def deal_cards(
    ranges: Sequence[Weights], hand: Board, board: Board, count: int, rng: np.random.Generator
) -> tuple[Indices, NDArray[np.uint8]]:
    """A few deals to play out: holdings `[player, deal]`, with `hand` first, and boards in order.

    A bot must act whatever it has read, so ranges that hardly fit together are widened.
    """
    theirs = _deal_holdings(ranges, [*hand, *board], count, rng)
    holdings = np.vstack([np.full(count, holding_index(*hand)), theirs])
    order = rng.random((count, 52)) + HAS_CARD.T[holdings].any(axis=0)  # held cards sort last
    order[:, board] = np.arange(-len(board), 0)
    return holdings, order.argsort(axis=1)[:, :5].astype(np.uint8)


def _deal_holdings(
    ranges: Sequence[Weights], seen: list[int], count: int, rng: np.random.Generator
) -> Indices:
    # For so few draws, an alias table would take longer to build than it saves.
    cumulative = [np.cumsum(weights * HOLDINGS.without(seen)) for weights in ranges]
    kept, dealt = [], 0
    for _ in range(_PATIENCE):
        picks = [
            own.searchsorted(own[-1] * rng.random(count * len(ranges)), "right")
            for own in cumulative
        ]
        used = HOLDING_MASKS[picks[0]]
        for player in range(1, len(ranges)):
            picks, used = _reject_clashes(picks, used, HOLDING_MASKS[picks[player]])
        kept.append(np.array(picks))
        dealt += len(used)
        if dealt >= count:
            return np.hstack(kept)[:, :count]
    return _deal_holdings([np.sqrt(weights) for weights in ranges], seen, count, rng)


def _draw_unused(urn: _Urn, rng: np.random.Generator, used: Masks) -> tuple[Keys, Masks]:
    """One draw for each deal, made again until it shares no card with `used`, and added to it."""
    picks = urn.draw(rng, len(used))
    masks = urn.masks.take(picks, mode="wrap")
    clashes = np.flatnonzero(masks & used != 0)
    while len(clashes):
        picks[clashes] = again = urn.draw(rng, len(clashes))
        masks[clashes] = fresh = urn.masks.take(again)
        clashes = clashes[fresh & used.take(clashes) != 0]
    used |= masks
    return urn.keys.take(picks, mode="wrap"), masks


def score_showdowns(made: NDArray[np.int16], weight: Weights | None) -> Weights:
    """By player, with w a deal's weight and x a share of the pot, the sums of these seven:

    w, w·x, w where x is 1, w where x is between 0 and 1, w², w²·x and w²·x².
    """
    best = made == made.max(axis=0)
    winners = best.sum(axis=0, dtype=np.int8)
    totals = np.zeros((7, len(made)))
    if weight is None:
        totals[0] = totals[4] = len(winners)
    else:
        totals[0], totals[4] = weight.sum(), weight @ weight
    for sharing in range(1, winners.max() + 1):
        shared = best & (winners == sharing)
        if weight is None:
            once = twice = np.array([np.count_nonzero(row) for row in shared], dtype=np.float64)
        else:
            once, twice = shared @ weight, shared @ weight**2
        totals[2 if sharing == 1 else 3] += once
        totals[[1, 5, 6]] += once / sharing, twice / sharing, twice / sharing**2
    return totals
