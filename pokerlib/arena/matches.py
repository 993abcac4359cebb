"""A cash match: a fixed number of hands, with stacks reset for each."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, flag, one_of, whole
from pokerlib._runs import checked_seed, final, results
from pokerlib.arena.all_in import expected_net
from pokerlib.arena.dealing import Deal, distinct_names, learned, play, seated, stream
from pokerlib.arena.statistics import Rate, rates_text
from pokerlib.cards import Weights
from pokerlib.estimates import Z95
from pokerlib.games import Game, Policy, holdem
from pokerlib.games.game import checked_game
from pokerlib.histories import Hand
from pokerlib.players import Player, player

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_HANDS = 10**9
MOST_KEPT = 100_000
_BATCH = 25  # rounds


@dataclass(frozen=True, eq=False, repr=False)
class Match(Drawn):
    """The result of `match`. Its figures are the first player's; `result[name]` gives another's.

    A round is one hand in each seat for each player. Intervals treat a round as one observation.
    In a game without blinds, the ante stands for the big blind.
    """

    names: tuple[str, ...]
    #: Hands played; fewer than were asked for if the run was interrupted.
    hands: int
    seed: int
    #: The first hands, as many as `keep` asked for, with their real run-outs.
    records: tuple[Hand, ...]
    _sums: Weights  # by player: big blinds a hand in each round, summed; and their squares
    _player: int = field(default=0)

    @property
    def _rounds(self) -> int:
        return self.hands // len(self.names)

    @property
    def bb_per_100(self) -> float:
        """Big blinds won in 100 hands."""
        return 100 * float(self._sums[0, self._player]) / self._rounds

    @property
    def stderr(self) -> float:
        """The standard error of `bb_per_100`; infinite after a single round."""
        (total, squares), n = self._sums[:, self._player].tolist(), self._rounds
        return 100 * math.sqrt(max(squares - total**2 / n, 0) / (n - 1) / n) if n > 1 else math.inf

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `bb_per_100`. It needs some hundreds of rounds to be trusted."""
        return self.bb_per_100 - Z95 * self.stderr, self.bb_per_100 + Z95 * self.stderr

    def __getitem__(self, name: str | int) -> Match:
        if isinstance(name, str):
            name = self.names.index(one_of("a player", name, self.names))
        place = whole("a player's place", name, 0, len(self.names) - 1)
        return Match(self.names, self.hands, self.seed, self.records, self._sums, place)

    @property
    def _rates(self) -> list[Rate]:
        return [(name, self[i].bb_per_100, self[i].interval) for i, name in enumerate(self.names)]

    def __repr__(self) -> str:
        return rates_text(self._rates, self.hands, self.seed)


@dataclass(frozen=True)
class _Table:
    players: tuple[Policy, ...]
    game: Game
    seed: int
    duplicate: bool
    all_in_equity: bool
    keep: int

    def rounds(self, numbers: range) -> tuple[Weights, list[Hand]]:
        """Big blinds a hand `[round, player]`, and the records to keep."""
        return deque(self.so_far(numbers), maxlen=1)[0]

    def so_far(self, numbers: range) -> Iterator[tuple[Weights, list[Hand]]]:
        """`rounds` as it grows, so that a learner's long sitting can be watched and interrupted."""
        seats, game, names = len(self.players), self.game, distinct_names(self.players)
        start = seated(game, seats)
        # In duplicate, each replay has its own copy of a learner, which has not seen the cards.
        copies = [list(self.players) for _ in range(seats if self.duplicate else 1)]
        chips, records = np.zeros((len(numbers), seats)), []
        for row, number in enumerate(numbers):
            for turn in range(seats):
                rng = stream(self.seed, number, 0 if self.duplicate else turn)
                deal, players = Deal.shuffled(game, seats, rng), copies[turn % len(copies)]
                order = [(seat + turn + number * self.duplicate) % seats for seat in range(seats)]
                state = play([players[p] for p in order], start, deal, rng)
                net = state.payoffs(deal.strengths(state))
                fair = expected_net(state, deal, rng) if self.all_in_equity else None
                chips[row, order] += fair or net
                for seat, place in enumerate(order):
                    players[place] = learned(players[place], state, seat, deal)
                if (hand := number * seats + turn + 1) <= self.keep:
                    records.append(deal.record(str(hand), state, [names[p] for p in order], net))
            if (row + 1) % _BATCH == 0 or row + 1 == len(numbers):
                yield chips[: row + 1] / seats / (game.blinds[1] or game.ante or 1), records


def match(
    *players: Player,
    hands: int = 10_000,
    game: Game | None = None,
    seed: int = 0,
    duplicate: bool = True,
    all_in_equity: bool = True,
    sitting: int = 1000,
    keep: int = 0,
    executor: Executor | None = None,
    progress: bool = True,
) -> Match:
    """Play 2 to 10 names or policies for so many hands, rounded up to whole rounds.

    An interrupted match returns the hands that it has.

    :param game: by default no-limit hold'em with 100 big blinds. It seats as many as there are.
    :param duplicate: play each deal once with each player in each seat.
    :param all_in_equity: pay an all-in its expected value, instead of dealing the rest.
    :param sitting: a player that learns starts afresh after this many hands, so that sittings can
        run side by side.
    :param keep: how many hands to keep in `records`.

    >>> match("always-call", "always-call", hands=100).bb_per_100
    0.0
    """
    steps = match_steps(
        players, hands, game, seed, duplicate, all_in_equity, sitting, keep, executor
    )
    return final(steps, lambda result: result.hands, hands, " hands", progress)


def match_steps(
    players: Sequence[Player],
    hands: int = 10_000,
    game: Game | None = None,
    seed: int = 0,
    duplicate: bool = True,
    all_in_equity: bool = True,
    sitting: int = 1000,
    keep: int = 0,
    executor: Executor | None = None,
) -> Iterator[Match]:
    """The match so far, after each batch of hands, for a panel to stream."""
    if any(isinstance(who, int | Game) for who in players):
        raise PokerError("name the settings of a match, as in hands=1000 and game=…")
    if len(players) == 1 and isinstance(players[0], list | tuple):
        raise PokerError("give each player as its own argument, as in match('ehs', 'tight')")
    seats = whole("the number of players", len(players), 2, 10)
    game = holdem(seats) if game is None else checked_game(game)
    table = _Table(
        tuple(player(who, game) for who in players),
        game,
        checked_seed(seed),
        flag("duplicate", duplicate),
        flag("all_in_equity", all_in_equity),
        whole("keep", keep, 0, MOST_KEPT),
    )
    rounds = -(-whole("hands", hands, 1, MOST_HANDS) // seats)
    sitting = whole("sitting", sitting, 1)
    step = _BATCH
    if any(hasattr(p, "learn") and getattr(p, "learns", True) for p in table.players):
        step = sitting if duplicate else -(-sitting // seats)
    batches = (range(start, min(start + step, rounds)) for start in range(0, rounds, step))
    growing: Iterable[Iterable[tuple[Weights, list[Hand]]]] = map(table.so_far, batches)
    if executor is not None:
        growing = ([finished] for finished in results(table.rounds, batches, executor))
    result = Match(distinct_names(table.players), 0, table.seed, (), np.zeros((2, seats)))
    for batch in growing:
        before = result
        for won, kept in batch:
            sums = before._sums + np.array([won.sum(axis=0), (won**2).sum(axis=0)])
            records = before.records + tuple(kept)
            result = Match(before.names, before.hands + won.size, table.seed, records, sums)
            yield result
