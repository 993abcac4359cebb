"""Fits a policy to hands by stochastic EM.

Each round draws every unseen holding and every player's type from its posterior, which sums over
them in the long run, and then moves the weights to fit what was drawn.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pokerlib._errors import PokerError, flag, whole
from pokerlib._runs import Progress, checked_seed, long_run
from pokerlib.histories import Hand
from pokerlib.histories.hand import checked_hands
from pokerlib.learning.fitting.decisions import CANDIDATES, Decisions, blocks
from pokerlib.learning.fitting.fitted import MOST_TYPES, Fitted
from pokerlib.learning.fitting.network import HIDDEN, Network, log_softmax
from pokerlib.wording import shown

MOST_HANDS = 100_000
STEP, BATCH = 0.01, 512
PRIOR, TYPE_PRIOR = 3.0, 40.0  # precisions of the weights, around 0
PROPOSALS = 3  # for each unseen holding, in each round
PAUSE = 8192  # decisions between two chances for a panel to draw


@long_run
def fit(
    hands: Iterable[Hand],
    *,
    players: Iterable[str] | None = None,
    types: int = 8,
    rounds: int = 50,
    shown_only: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> Iterator[Fitted]:
    """A policy for the pool in these hands. `.player(name)` gives one player's.

    Cards that were never shown are summed over, since those that were are no fair sample.
    An interrupted fit returns its last whole round, with `.interrupted` set.

    :param players: learn only from the decisions of these names.
    :param types: how many kinds of player there may be; never more than there are players.
    :param rounds: passes over the decisions.
    :param shown_only: leave out the seats whose cards are unknown, to see the bias of doing so.
    """
    listed, rng = checked_hands(hands), np.random.default_rng(checked_seed(seed))
    types, rounds = whole("types", types, 1, MOST_TYPES), whole("rounds", rounds, 1, 10_000)
    if len(listed) > MOST_HANDS:
        raise PokerError(f"{len(listed):,} hands are past the limit of {MOST_HANDS:,} in one fit")
    names = None if players is None else _names(players)
    data = Decisions(names, None if flag("shown_only", shown_only) else rng)
    # Each pause lets a panel draw. It repeats the latest model, which is None before the first.
    latest: Any = None
    with Progress(rounds, " rounds", progress) as bar:
        for count, hand in enumerate(listed, 1):
            data.add(hand)
            if count % 50 == 0:
                yield latest
        _check_found(data, names or set(), len(listed), shown_only)
        data.close()
        fitting = _Fitting(data, min(types, len(data.players)), rng)
        for number in range(rounds):
            for _ in fitting.round(number / rounds):
                yield latest
            latest = fitting.model()
            bar.reach(number + 1)
            yield latest


def _check_found(data: Decisions, names: set[str], hands: int, shown_only: bool) -> None:
    known = " with known cards" if shown_only else ""
    missing = sorted(names - {*data.players})
    if missing:
        raise PokerError(f"{shown(missing[0])} makes no decision{known} in these hands")
    if not len(data):
        hint = "" if hands else ": there are no hands, and a match keeps none without keep="
        raise PokerError(f"there are no decisions{known} to fit to{hint}")


def _names(players: Any) -> set[str]:
    is_list = isinstance(players, Iterable) and not isinstance(players, str)
    names = [*players] if is_list else [players]
    if not all(isinstance(name, str) for name in names):
        raise PokerError(f"players must list names, not {shown(players)}")
    return set(names)


class _Fitting:
    def __init__(self, data: Decisions, types: int, rng: np.random.Generator) -> None:
        self.data, self.rng, self.steps = data, rng, 0
        shapes = Network.shapes(types, HIDDEN)
        self.flat = np.zeros(sum(map(math.prod, shapes)))
        parts = np.split(self.flat, np.cumsum([*map(math.prod, shapes)])[:-1])
        self.network = Network(*(p.reshape(s) for p, s in zip(parts, shapes, strict=True)))
        for weights in self.network.holding, self.network.situation, self.network.out:
            weights[:] = rng.normal(0, 0.25, weights.shape)
        # What never varies in these hands can say nothing about others in which it does.
        self.varies = np.ptp(data.situations, axis=0)[:, None] > 0
        self.network.situation[:] *= self.varies
        precisions = [PRIOR] * 5 + [TYPE_PRIOR] * 2
        self.decay = np.repeat(precisions, [*map(len, parts)]) / len(data)
        self.momentum, self.squares = np.zeros((2, len(self.flat)))
        self.picks, self.types = self._first_picks(), self._first_types(types)
        self.beliefs = np.eye(types)[self.types]

    def _first_picks(self) -> Any:
        """To start with, one who folded had a worse hand than one who called, and so on."""
        data, lines = self.data, len(self.data.candidate_row)
        first = data.taken[np.unique(data.line, return_index=True)[1]]
        shares = np.bincount(first, minlength=3) / lines
        spots = (shares.cumsum() - shares)[first] + shares[first] * self.rng.random(lines)
        spots = np.where(self.rng.random(lines) < 0.2, self.rng.random(lines), spots)
        picks = np.minimum((spots * CANDIDATES).astype(np.intp), CANDIDATES - 1)
        return np.where(data.candidate_row >= 0, picks, 0)

    def _first_types(self, types: int) -> Any:
        """Players in groups by their rates of folding and raising, from seeds far apart."""
        data = self.data
        postflop, may_check = data.situations[:, 0] == 0, ~data.legal[:, 0]
        spot = postflop + 2 * may_check
        counts = np.zeros((len(data.players), 4, 3))
        np.add.at(counts, (data.player[data.line], spot, data.taken), 1)
        usual = (counts.sum(axis=0) + 1) / (counts.sum(axis=(0, 2))[:, None] + 3)
        rates = (counts + 30 * usual) / (counts.sum(axis=2, keepdims=True) + 30)
        gaps = np.empty((types, len(rates)))
        centre = counts.sum(axis=(1, 2)).argmax()
        for type_ in range(types):
            gaps[type_] = ((rates - rates[centre]) ** 2).sum(axis=(1, 2))
            centre = gaps[: type_ + 1].min(axis=0).argmax()
        return gaps.argmin(axis=0)

    def round(self, done: float) -> Iterator[None]:
        """Fit the weights, then draw the holdings and the types again."""
        data, network = self.data, self.network
        step = STEP * (0.02 + (1 + math.cos(math.pi * done)) / 2)
        batches = max(len(data) // BATCH, min(len(data), 12))
        for count, batch in enumerate(np.array_split(self.rng.permutation(len(data)), batches), 1):
            types = self.types[data.player[data.line[batch]]]
            order = types.argsort(kind="stable")
            batch, types = batch[order], types[order]
            seen = data.holdings(batch, self.picks), data.situations[batch]
            gradient = network.gradient(*seen, types, data.legal[batch], data.taken[batch])
            gradient.situation[:] *= self.varies
            self._descend(np.concatenate([part.ravel() for part in gradient]), step)
            if count % (PAUSE // BATCH) == 0:
                yield None
        if len(data.unseen):
            yield from self._draw_holdings()
        if len(network.type_bias) > 1 and done >= 0.25:
            self._draw_types(done)

    def _descend(self, gradient: Any, step: float) -> None:
        """One step of Adam."""
        gradient += self.decay * self.flat
        self.steps += 1
        self.momentum += 0.1 * (gradient - self.momentum)
        self.squares += 0.01 * (gradient**2 - self.squares)
        size = np.sqrt(self.squares / (1 - 0.99**self.steps)) + 1e-8
        self.flat -= step / (1 - 0.9**self.steps) * self.momentum / size
        self.flat[np.abs(self.flat) < 1e-30] = 0  # the tiniest numbers are very slow to multiply

    def _log_likelihoods(self, decisions: Any, picks: Any, types: list[int]) -> Iterator[Any]:
        data = self.data
        hidden = self.network.hidden(data.holdings(decisions, picks), data.situations[decisions])
        for type_ in types:
            chances = self.network.log_chances(hidden, type_, data.legal[decisions])
            yield chances[np.arange(len(decisions)), data.taken[decisions]]

    def _draw_holdings(self) -> Iterator[None]:
        """Metropolis steps: offer each unseen hand another candidate."""
        data, lines = self.data, len(self.picks)
        types = self.types[data.player[data.line[data.unseen]]]
        groups = [
            (t, block)
            for t in np.unique(types).tolist()
            for block in blocks(data.unseen[types == t])
        ]

        def by_line(picks: Any) -> Any:
            logs = [next(self._log_likelihoods(block, picks, [type_])) for type_, block in groups]
            return np.bincount(
                data.line[np.concatenate([b for _, b in groups])], np.concatenate(logs), lines
            )

        now = by_line(self.picks)
        for _ in range(PROPOSALS):
            offered = self.rng.integers(CANDIDATES, size=lines, dtype=np.int32)
            offered[data.candidate_row < 0] = 0
            then = by_line(offered)
            taken = then - now > -self.rng.exponential(size=lines)
            self.picks, now = np.where(taken, offered, self.picks), np.where(taken, then, now)
            if len(data.unseen) > PAUSE:
                yield None

    def _draw_types(self, done: float) -> None:
        data = self.data
        players, types = self.beliefs.shape
        logs = np.zeros((players, types)) + np.log(self._shares())
        for block in blocks(np.arange(len(data))):
            for type_, own in enumerate(self._log_likelihoods(block, self.picks, [*range(types)])):
                logs[:, type_] += np.bincount(data.player[data.line[block]], own, players)
        self.types = (logs + self.rng.gumbel(size=logs.shape)).argmax(axis=1)
        self.beliefs += (np.exp(log_softmax(logs)) - self.beliefs) * (1 if done < 0.7 else 0.2)

    def _shares(self) -> Any:
        return (self.beliefs.sum(axis=0) + 1) / sum(self.beliefs.shape)

    def model(self) -> Fitted:
        """The policy as it stands. The pool's mix of types counts each player by their hands."""
        data, beliefs = self.data, self.beliefs.round(6)
        network = Network(*(weights.round(4) + 0.0 for weights in self.network))
        pool = np.bincount(data.player, minlength=len(beliefs)) @ beliefs
        players = dict(zip(data.players, map(tuple, beliefs.tolist()), strict=True))
        mix = tuple((pool / pool.sum()).round(6).tolist())
        return Fitted("pool", mix, len(data), _network=network, _sizes=data.sizes, _players=players)
