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
from pokerlib._runs import checked_seed, final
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


def fit(
    hands: Iterable[Hand],
    *,
    players: Iterable[str] | None = None,
    types: int = 8,
    rounds: int = 50,
    shown_only: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> Fitted:
    """A policy for the pool in these hands. `.player(name)` gives one player's.

    Cards that were never shown are summed over, since those that were are no fair sample.
    An interrupted fit returns what it has.

    :param players: learn only from the decisions of these names.
    :param types: how many kinds of player there may be; never more than there are players.
    :param rounds: passes over the decisions.
    :param shown_only: leave out the seats whose cards are unknown, to see the bias of doing so.
    """
    steps = enumerate(filter(None, fit_steps(hands, players, types, rounds, seed, shown_only)), 1)
    return final(steps, lambda step: step[0], rounds, " rounds", progress)[1]


def fit_steps(
    hands: Iterable[Hand],
    players: Iterable[str] | None,
    types: int,
    rounds: int,
    seed: int,
    shown_only: bool = False,
) -> Iterator[Fitted | None]:
    """None now and then as it works, and the model after each round."""
    listed, rng = checked_hands(hands), np.random.default_rng(checked_seed(seed))
    types, rounds = whole("types", types, 1, MOST_TYPES), whole("rounds", rounds, 1, 10_000)
    if len(listed) > MOST_HANDS:
        raise PokerError(f"{len(listed):,} hands are past the limit of {MOST_HANDS:,} in one fit")
    names = None if players is None else _names(players)
    data = Decisions(names, None if flag("shown_only", shown_only) else rng)
    for count, hand in enumerate(listed, 1):
        data.add(hand)
        if count % 50 == 0:
            yield None
    known = " with known cards" * shown_only
    if missing := sorted((names or set()) - {*data.players}):
        raise PokerError(f"{shown(missing[0])} makes no decision{known} in these hands")
    if not len(data):
        hint = "" if listed else ": there are no hands, and a match keeps none without keep="
        raise PokerError(f"there are no decisions{known} to fit to{hint}")
    data.close()
    fitting = _Fitting(data, min(types, len(data.players)), rng)
    for number in range(rounds):
        yield from fitting.round(number / rounds)
        yield fitting.model()


def _names(players: object) -> set[str]:
    listed = [*players] if isinstance(players, Iterable) and not isinstance(players, str) else None
    names: list[Any] = [players] if listed is None else listed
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
        data, stories = self.data, len(self.data.pool)
        first = data.taken[np.unique(data.story, return_index=True)[1]]
        shares = np.bincount(first, minlength=3) / stories
        spots = (shares.cumsum() - shares)[first] + shares[first] * self.rng.random(stories)
        spots = np.where(self.rng.random(stories) < 0.2, self.rng.random(stories), spots)
        return np.minimum((spots * CANDIDATES).astype(np.intp), CANDIDATES - 1) * (data.pool >= 0)

    def _first_types(self, types: int) -> Any:
        """Players in groups by their rates of folding and raising, from seeds far apart."""
        data = self.data
        spot = (data.situations[:, 0] == 0) * 1 + (data.legal[:, 0] == 0) * 2
        counts = np.zeros((len(data.players), 4, 3))
        np.add.at(counts, (data.player[data.story], spot, data.taken), 1)
        usual = (counts.sum(axis=0) + 1) / (counts.sum(axis=(0, 2))[:, None] + 3)
        rates = (counts + 30 * usual) / (counts.sum(axis=2, keepdims=True) + 30)
        gaps = np.empty((types, len(rates)))
        for type_ in range(types):
            centre = (
                gaps[:type_].min(axis=0).argmax() if type_ else counts.sum(axis=(1, 2)).argmax()
            )
            gaps[type_] = ((rates - rates[centre]) ** 2).sum(axis=(1, 2))
        return gaps.argmin(axis=0)

    def round(self, done: float) -> Iterator[None]:
        """Fit the weights, then draw the holdings and the types again."""
        data, network = self.data, self.network
        step = STEP * (0.02 + (1 + math.cos(math.pi * done)) / 2)
        batches = max(len(data) // BATCH, min(len(data), 12))
        for count, batch in enumerate(np.array_split(self.rng.permutation(len(data)), batches), 1):
            types = self.types[data.player[data.story[batch]]]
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
        data, stories = self.data, len(self.picks)
        types = self.types[data.player[data.story[data.unseen]]]
        groups = [
            (t, block)
            for t in np.unique(types).tolist()
            for block in blocks(data.unseen[types == t])
        ]

        def by_story(picks: Any) -> Any:
            logs = [next(self._log_likelihoods(block, picks, [type_])) for type_, block in groups]
            return np.bincount(
                data.story[np.concatenate([b for _, b in groups])], np.concatenate(logs), stories
            )

        now = by_story(self.picks)
        for _ in range(PROPOSALS):
            offered = self.rng.integers(CANDIDATES, size=stories, dtype=np.int32) * (data.pool >= 0)
            then = by_story(offered)
            taken = then - now > -self.rng.exponential(size=stories)
            self.picks, now = np.where(taken, offered, self.picks), np.where(taken, then, now)
            if len(data.unseen) > PAUSE:
                yield None

    def _draw_types(self, done: float) -> None:
        data, (players, types) = self.data, self.beliefs.shape
        logs = np.zeros((players, types)) + np.log(self._shares())
        for block in blocks(np.arange(len(data))):
            for type_, own in enumerate(self._log_likelihoods(block, self.picks, [*range(types)])):
                logs[:, type_] += np.bincount(data.player[data.story[block]], own, players)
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
