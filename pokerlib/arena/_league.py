"""A league of duplicate matches: a round robin of pairs, or of larger tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import TYPE_CHECKING

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import whole
from pokerlib._runs import checked_seed, final
from pokerlib.arena._face_off import Players, seated
from pokerlib.arena.dealing import numbered, stream
from pokerlib.arena.matches import match_steps
from pokerlib.arena.statistics import Rate, rates_text
from pokerlib.cards import Weights
from pokerlib.estimates import Z95
from pokerlib.games import Game, holdem
from pokerlib.games.game import checked_game

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, eq=False, repr=False)
class League(Drawn):
    """Tables `[row, column]` of what the row wins, and NaN where it did not play.

    Heads-up, a column is an opponent. With more seats, it is one table of players.
    """

    names: tuple[str, ...]
    bb_per_100: Weights
    stderr: Weights
    #: Hands played in all.
    hands: int
    seed: int

    @property
    def standings(self) -> list[Rate]:
        """Each player's mean result over their matches, with its 95% interval; best first."""
        rows = []
        for name, rates, errors in zip(self.names, self.bb_per_100, self.stderr, strict=True):
            if (played := ~np.isnan(rates)).any():
                mean = float(rates[played].mean())
                margin = Z95 * float(np.linalg.norm(errors[played]) / played.sum())
                rows.append((name, mean, (mean - margin, mean + margin)))
        return sorted(rows, key=lambda row: -row[1])

    def __repr__(self) -> str:
        return rates_text(self.standings, self.hands, self.seed)


def league(
    players: Players,
    hands: int = 2000,
    *,
    seats: int | None = None,
    game: Game | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: bool = True,
) -> League:
    """Every pair plays a `match` of so many hands, on deals of its own. A dict names its players.

    With more `seats` there are as many tables as players, and each player sits at `seats` of them.
    By default the seats are the game's. An interrupted league returns what it has.
    """
    rules = holdem() if game is None else checked_game(game)
    given, policies = seated(players, rules)
    names = numbered(given)
    seed, hands = checked_seed(seed), whole("hands", hands, 1)
    seats = whole("seats", rules.seats if seats is None else seats, 2, 10)
    tables = _tables(whole("the number of players", len(names), seats, 100), seats, seed)

    def steps() -> Iterator[League]:
        table, played = np.full((2, len(names), len(names)), np.nan), 0
        for number, chairs in enumerate(tables):
            entrants, own_seed = [policies[i] for i in chairs], seed * len(tables) + number
            for so_far in match_steps(entrants, hands, rules, own_seed, executor=executor):
                for place, row in enumerate(chairs):
                    column = chairs[1 - place] if seats == 2 else number
                    table[:, row, column] = so_far[place].bb_per_100, so_far[place].stderr
                yield League(names, table[0].copy(), table[1].copy(), played + so_far.hands, seed)
            played += so_far.hands

    return final(steps(), lambda result: result.hands, hands * len(tables), " hands", progress)


def _tables(players: int, seats: int, seed: int) -> list[tuple[int, ...]]:
    """Who sits at each table. Larger tables are shifts of one pattern, the most even of some."""
    if seats == 2:
        return list(combinations(range(players), 2))
    rng = stream(seed, "league")

    def shuffled(chairs: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(chairs, key=lambda _: rng.random()))

    def unevenness(pattern: tuple[int, ...]) -> int:
        meetings = Counter((a - b) % players for a, b in permutations(pattern, 2))
        return sum(count**2 for count in meetings.values())

    pattern = min((shuffled(range(players))[:seats] for _ in range(300)), key=unevenness)
    return [shuffled((chair + shift) % players for chair in pattern) for shift in range(players)]
