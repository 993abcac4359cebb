"""Squires's duel and its variants, with a study of the hands that decided the default one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

import pokerlib as pl
from experiments import store
from pokerlib.arena import Duel
from pokerlib.cards import Cards
from pokerlib.cards.standard import holding_rows
from pokerlib.games import STREETS, Decision, Policy, decide
from pokerlib.histories import Hand
from pokerlib.players import Bayesian, Frequentist
from pokerlib.strength.quick import quick_equity

BATCH = 500  # matches on one seed: a duel keeps the course of this many
SLICE = 5  # matches of each row that a test plays again


class Variant(NamedTuple):
    """One row of the table. Its batches have the seeds `seed`, `seed + 1` and so on."""

    seed: int
    first: Policy
    second: Policy = Frequentist()
    big_blind: int = 10
    matches: int = 1500


VARIANTS = {
    "default": Variant(100, Bayesian(), matches=3000),
    "control": Variant(200, Frequentist()),
    "true policy": Variant(300, Bayesian(model=Frequentist())),
    "backwards": Variant(400, Bayesian(likelihoods=(0.6, 0.1, 0.3))),
    "flatter": Variant(500, Bayesian(likelihoods=(0.35, 0.6, 0.45))),
    "blind 50": Variant(600, Bayesian(), big_blind=50),
    "blind 100": Variant(700, Bayesian(), big_blind=100),
    "blind 400": Variant(800, Bayesian(), big_blind=400),
    "every action": Variant(900, Bayesian(updates_on="all")),
    "author's program": Variant(
        1000,
        Bayesian(updates_on="all", likelihoods=(0.05, 0.65, 0.3), disguise_all_in=False),
        Frequentist(disguise_all_in=False),
    ),
    "matched chips": Variant(
        1100, Bayesian(pot="matched"), Frequentist(pot="matched"), matches=400
    ),
}


def face_value(cards: tuple[int, ...], board: tuple[int, ...]) -> float:
    """Equity against a random hand, as the frequentist reckons it."""
    return float(quick_equity(board, holding_rows(np.array([cards], dtype=np.int32)))[0])


@dataclass
class Watched:
    """A player, with a count of its hands in which good cards met a bet of the pot or more."""

    policy: Policy
    counts: Counter[str] = field(default_factory=Counter)

    def __call__(self, state: pl.State, holdings: Cards) -> Decision:
        return decide(self.policy, state, holdings)

    def learn(self, state: pl.State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> Watched:
        """Count, and play on as before."""
        answers = [
            action.kind
            for before, action in state.replay()
            if before.seat == seat
            and before.history
            and before.to_call >= before.pot - before.to_call
            and face_value(shown[seat], before.board) > 0.5
        ]
        self.counts.update(faced=int(bool(answers)), folded=int("fold" in answers))
        return self


def deciding(hand: Hand, first: str) -> Counter[str]:
    """What was true of a match's biggest hand, on the board at its last action."""
    last, seat = list(hand.state.replay())[-1][0], hand.names.index(first)
    ours, theirs = (face_value(hand.cards[s] or (), last.board) for s in (seat, 1 - seat))
    facts = {
        "hands": True,
        STREETS[last.street]: True,
        "all-in": 0 in hand.state.stacks and len(hand.state.live) == 2,
        "both above average": min(ours, theirs) > 0.5,
        "first stronger": ours > theirs,
        "second stronger": theirs > ours,
        "first stronger, second above average": ours > theirs > 0.5,
        "second stronger, first above average": theirs > ours > 0.5,
        "first won": hand.net[first] > 0,
    }
    return Counter({fact: int(true) for fact, true in facts.items()})


def play(variant: Variant, matches: int, batch: int = 0) -> Duel:
    """The first matches of one batch."""
    seed, first, second, big_blind, _ = variant
    return pl.duel(first, second, matches, big_blind, seed=seed + batch, progress=False)


def courses(duel: Duel) -> list[list[int]]:
    """The first matches, each as its length and the sum of the first player's stacks."""
    return [[bout.hands, sum(bout.chips)] for bout in duel.bouts[:SLICE]]


def row(variant: Variant, study: bool) -> dict[str, Any]:
    """A variant's totals and, for a study, its deciding hands and folds."""
    pair = Watched(variant.first), Watched(variant.second)
    if study:
        variant = variant._replace(first=pair[0], second=pair[1])
    starts = range(0, variant.matches, BATCH)
    duels = [play(variant, min(BATCH, variant.matches - s), i) for i, s in enumerate(starts)]
    result: dict[str, Any] = {"seeds": [duel.seed for duel in duels]}
    for total in "matches", "wins", "unfinished", "hands":
        result[total] = sum(getattr(duel, total) for duel in duels)
    result["slice"] = courses(duels[0])
    if study:
        facts: Counter[str] = Counter()
        for duel in duels:
            for bout in duel.bouts:
                facts.update(deciding(bout.biggest, duel.names[0]))
        result["deciding"] = dict(sorted(facts.items()))
        result["good cards"] = [dict(watched.counts) for watched in pair]
    return result


def main() -> None:
    """Play every variant, storing the table as it grows."""
    rows = {}
    for name, variant in VARIANTS.items():
        rows[name] = row(variant, study=name in ("default", "control"))
        store("squires", {"rows": rows})
        print(f"{name}: {rows[name]['wins']:g} of {variant.matches}", flush=True)


if __name__ == "__main__":
    main()
