"""Chapter 16: every family of bot in four leagues, and what a decision costs each.

`python -m experiments.leagues limit_2` remakes one of them.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

import pokerlib as pl
from experiments import store
from experiments.case_learning import trained
from pokerlib.arena import League
from pokerlib.cards import Cards
from pokerlib.games import Decision, Policy

HARDWARE = "AMD EPYC, one core of a busy machine, measured with time.process_time"
EVERYWHERE = ("tight", "aggressive", "poki", "poki-sim", "aki", "case-learner", "casper")
CHEAP = {"tight", "aggressive", "case-learner", "casper", "system"}
CHEAP_HANDS = 1500  # heads-up, between two of those


@dataclass(frozen=True)
class Design:
    """One league. `hands` are for each pair or table."""

    limit: str
    seats: int
    names: tuple[str, ...]
    hands: int
    seed: int


DESIGNS = {
    "limit_2": Design("fixed", 2, (*EVERYWHERE, "ehs", "abstract"), 500, 1),
    "limit_6": Design("fixed", 6, (*EVERYWHERE, "ehs"), 360, 2),
    "no_limit_2": Design("no", 2, (*EVERYWHERE, "bayesian", "system", "abstract"), 300, 3),
    "no_limit_6": Design("no", 6, (*EVERYWHERE, "bayesian", "system"), 300, 4),
}


@dataclass(frozen=True)
class Timed:
    """A player whose thinking and learning are clocked."""

    policy: Any
    clock: list[float]  # seconds and decisions, shared by all its copies

    @property
    def learns(self) -> bool:
        """Whether the arena should call `learn`."""
        return hasattr(self.policy, "learn") and getattr(self.policy, "learns", True)

    def learn(self, state: pl.State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> Timed:
        """The player after a hand."""
        start = time.process_time()
        wiser = self.policy.learn(state, seat, shown)
        self.clock[0] += time.process_time() - start
        return replace(self, policy=wiser)

    def __call__(self, state: pl.State, holdings: Cards) -> Decision:
        start = time.process_time()
        decision = self.policy(state, holdings)
        self.clock[0] += time.process_time() - start
        self.clock[1] += 1
        return decision


def entrant(name: str) -> Policy:
    """The player of this name. The learner comes trained."""
    return trained() if name == "case-learner" else pl.players.player(name, pl.holdem())


def play(design: Design, players: dict[str, Policy], first_round: bool = False) -> League:
    """The league, or only its first deal at each table."""
    game, names, seats = pl.holdem(limit=design.limit), design.names, design.seats
    if seats > 2:
        hands = seats if first_round else design.hands
        return pl.arena.league(
            players, hands, seats=seats, game=game, seed=design.seed, progress=False
        )
    table, played = np.full((2, len(names), len(names)), np.nan), 0
    for number, (row, column) in enumerate(combinations(range(len(names)), 2)):
        pair = names[row], names[column]
        hands = 2 if first_round else CHEAP_HANDS if CHEAP.issuperset(pair) else design.hands
        seed = 100 * design.seed + number
        seated = (players[name] for name in pair)
        match = pl.match(*seated, hands=hands, game=game, seed=seed, progress=False)
        table[:, row, column] = match.bb_per_100, match.stderr
        table[:, column, row] = -match.bb_per_100, match.stderr
        played += match.hands
    return League(names, table[0], table[1], played, design.seed)


def first_round(design: Design) -> list[float]:
    """Each player's total bb/100 over the first deal at each table."""
    league = play(design, {name: entrant(name) for name in design.names}, first_round=True)
    return np.nansum(league.bb_per_100, axis=1).round(2).tolist()


def _listed(table: Any) -> list[list[float | None]]:
    return [[None if np.isnan(cell) else round(cell, 2) for cell in row] for row in table.tolist()]


def main(parts: list[str]) -> None:
    """Play these leagues, and store each in a file of its own."""
    for part in parts:
        design = DESIGNS[part]
        opening = first_round(design)  # which also loads every table before the clocks start
        timed = {name: Timed(entrant(name), [0.0, 0]) for name in design.names}
        league = play(design, dict(timed))
        costs = {name: round(1000 * t.clock[0] / t.clock[1], 3) for name, t in timed.items()}
        results = {
            "command": f"python -m experiments.leagues {part}",
            **vars(design),
            "hands_in_all": league.hands,
            "bb_per_100": _listed(league.bb_per_100),
            "stderr": _listed(league.stderr),
            "standings": {
                name: {"bb_per_100": round(mean, 1), "interval": np.round(interval, 1).tolist()}
                for name, mean, interval in league.standings
            },
            "hardware": HARDWARE,
            "ms_a_decision": costs,
            "slice": opening,
        }
        store(f"league_{part}", results)


if __name__ == "__main__":
    main(sys.argv[1:] or list(DESIGNS))
