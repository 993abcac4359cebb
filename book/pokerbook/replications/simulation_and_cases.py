"""The claims of Schuijtvlot's sections on simulation and on cases. Every result is computed."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import pokerlib as pl
from pokerbook.panels.building_bots.case_learner import WatchedLearner
from pokerbook.panels.building_bots.roll_out import turn
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.cards import read_cards
from pokerlib.estimates import Z95
from pokerlib.games import CALL
from pokerlib.players import CaseLearner, PokiSim
from pokerlib.players.notes import Notes, TableNotes
from pokerlib.views.view import signed

Row = tuple[str, str, str]
Stored = dict[str, Any]

FILES = "league_limit_2", "league_limit_6", "fold_discount", "case_learning", "limit_yardsticks"


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    folder = SOURCES / "notebooks" / "data"
    two, six, discount, learning, yardsticks = (
        json.loads((folder / f"{name}.json").read_text("utf-8")) for name in FILES
    )
    yield from _trials()
    yield from _simulators(two, six, discount)
    yield _guesses()
    yield from _learner(learning)
    yield _imitator(two, yardsticks)


def _rate(row: Stored) -> str:
    low, high = row["interval"]
    return f"{signed(row['bb_per_100'], 0)} ({signed(low, 0)} to {signed(high, 0)})"


def _meeting(league: Stored, first: str, second: str) -> Stored:
    row, column = map(league["names"].index, (first, second))
    mean, margin = league["bb_per_100"][row][column], Z95 * league["stderr"][row][column]
    return {"bb_per_100": mean, "interval": [mean - margin, mean + margin]}


def _trials() -> Iterator[Row]:
    few, many = (
        np.std([PokiSim(trials=n, seed=s).values(turn(), "8h7h")[CALL] for s in range(30)], ddof=1)
        for n in (50, 800)
    )
    yield (
        "A simulation grows more accurate with more trials.",
        f"Over seeds 0 to 29, the value of one call has a standard deviation of {few:.1f} chips "
        f"with 50 trials, and {many:.1f} with 800.",
        verdict(many < few / 2),
    )
    river = turn().after(CALL).deal(read_cards("Jd"))

    def prefers_to_bet(hand: str, notes: Notes) -> bool:
        values = replace(PokiSim(trials=2000), _notes=TableNotes((notes,))).values(river, hand)
        return max(values, key=values.__getitem__) != CALL

    folder, caller = Notes(postflop=(80, 20, 0)), Notes(postflop=(0, 100, 0), unopened=(0, 100, 0))
    stealer = replace(folder, unopened=(0, 10, 90))
    bluffs = prefers_to_bet("6c5d", folder) and not prefers_to_bet("6c5d", caller)
    traps = prefers_to_bet("QsTs", caller) and not prefers_to_bet("QsTs", stealer)
    yield (
        "Simulation finds deceptive plays by itself.",
        f"After the flop `poki-sim` has no rule for them. On one river it "
        f"{'does' if bluffs else 'does not'} bluff a folder while sparing a caller. With the best "
        f"hand it {'does' if traps else 'does not'} bet into a caller but check to a bettor.",
        verdict(bluffs, traps),
    )


def _simulators(two: Stored, six: Stored, discount: Stored) -> Iterator[Row]:
    pairs = [
        (league["standings"]["poki-sim"], league["standings"]["poki"]) for league in (two, six)
    ]
    yield (
        "Simulation is a great improvement on rules.",
        "In our limit leagues `poki-sim` and `poki` win {} and {} bb/100 heads-up, and {} and {} "
        "six-handed. Both bots are ours, in the style of Poki.".format(
            *(_rate(row) for pair in pairs for row in pair)
        ),
        verdict(*(ours["interval"][0] > theirs["interval"][1] for ours, theirs in pairs)),
    )
    gains = [row["gain"] for row in discount["tables"]]
    yield (
        "AKI-RealBot owes its success mainly to its discount on folding against weak players.",
        f"Our `aki` gains {', '.join(map(_rate, gains))} bb/100 by it, in {len(gains)} paired "
        "tests. The formula and the opponents are ours, so this says little of the original.",
        verdict(*(gain["interval"][0] > 0 for gain in gains)),
    )


def _guesses() -> Row:
    watched = WatchedLearner(CaseLearner(enough=10))
    pl.arena.train(watched, ["tight"], 600, seed=1, progress=False)
    early, late = np.mean(watched.guesses[:200]), np.mean(watched.guesses[-200:])
    return (
        "As its case base grows, the learner plays at random less often.",
        f"Wanting 10 cases, it guesses in {early:.0%} of its first 200 decisions, and in "
        f"{late:.0%} of the last 200 in 600 hands (seed 1).",
        verdict(late < early),
    )


def _learner(learning: Stored) -> Iterator[Row]:
    rows = {row["opponents"]: row for row in learning["sittings"]}
    three, six, eight = (rows[count]["all"] for count in (3, 6, 8))
    low = three["interval"][0]
    yield (
        "Sandven and Tessem's learner does best against three opponents, and shows a profit "
        "after 50,000 hands.",
        f"Against three `{learning['profile']}` profiles, ours wins {_rate(three)} bb/100 over "
        "its first 50,000 hands. Theirs met another rule-based bot.",
        verdict(low > 0, low > max(six["interval"][1], eight["interval"][1])),
    )
    yield (
        "Against six or eight opponents it shows no profit.",
        f"Ours wins {_rate(six)} against six and {_rate(eight)} against eight. In the last "
        f"{learning['period']:,} hands it wins {_rate(rows[6]['late'])} and "
        f"{_rate(rows[8]['late'])}.",
        verdict(six["interval"][0] <= 0, eight["interval"][0] <= 0),
    )


def _imitator(two: Stored, yardsticks: Stored) -> Row:
    weak = [row for row in yardsticks["pairings"] if row["first"] == "casper"]
    best = next(name for name in two["standings"] if name != "casper")
    strong, wins = _meeting(two, "casper", best), [row["interval"][0] > 0 for row in weak]
    results = ", ".join(f"{_rate(row)} from `{row['second']}`" for row in weak)
    return (
        "CASPER, copying bots' frequencies, won at play money but not at real money.",
        f"We can only put weak and strong bots in those people's places. In bb/100, our `casper` "
        f"wins {results}, and {_rate(strong)} from `{best}`, the best other bot at heads-up limit.",
        verdict(*wins, strong["interval"][0] <= 0),
    )
