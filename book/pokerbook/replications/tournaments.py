"""The claims of Schuijtvlot's sections on tournaments. Simulated results are in our own field."""

import json
from collections.abc import Iterator
from itertools import islice
from math import comb
from typing import Any

import numpy as np
from scipy.stats import binomtest

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.arena import Field, Series, Structure
from pokerlib.arena.series import Entry
from pokerlib.estimates import wilson
from pokerlib.players import Sklansky
from pokerlib.views.view import signed

Row = tuple[str, str, str]

RULES = Structure()
GAMES, PROFIT, STREAK = 206, 26.8, 16  # as the paper reports
CASHES = round((PROFIT + GAMES * RULES.buy_in) / RULES.prizes[0])
HALF_AN_HOUR, WATCHED = 37, 12  # hands, games


def claims(stored: dict[str, Any] | None = None) -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    stored = stored or json.loads((SOURCES / "notebooks/data/tournaments.json").read_text("utf-8"))
    yield from _survival()
    yield from _bots(stored["fields"]["default"])
    yield _gamblers(stored["fields"]["tight"], stored["fields"]["loose"])
    yield from _record(stored["fields"]["default"])


def _per_cent(value: float, interval: tuple[float, float]) -> str:
    return "{}% ({}% to {}%)".format(*(signed(100 * x, 1) for x in (value, *interval)))


def _series(prizes: Any, seed: int = 0) -> Series:
    return Series("", np.array(prizes, dtype=float)[:, None], 0, RULES, seed)


def _played(field: dict[str, Any], bot: str) -> Series:
    return _series(field["bots"][bot]["prizes"].split(), field["seed"])


def _needed(ours: int, *others: int) -> float:
    """The equity that calls an all-in by the first of the others, from a big blind of 200."""
    theirs, *rest = others
    fold, win = (pl.icm([ours + won, theirs - won, *rest], RULES.prizes)[0] for won in (-200, ours))
    return float(fold / win)


def _survival() -> Iterator[Row]:
    start, doubled = (pl.icm(s, RULES.prizes)[0] for s in ([1] * 10, [2] + [1] * 8))
    yield (
        "With five equal prizes, there is little reason to gather chips.",
        f"By ICM, a starting stack is worth {start:.2f} dollars. The first 1,500 chips won add "
        f"{doubled - start:.2f}, and all the rest could add only {RULES.prizes[0] - doubled:.2f}. "
        "We ask that those 12,000 chips add less than the first 1,500.",
        verdict(RULES.prizes[0] - doubled < doubled - start),
    )
    entry = Entry(Sklansky(), Field(), RULES, 1)
    ends = [list(islice(entry.hands(game), HALF_AN_HOUR))[-1] for game in range(WATCHED)]
    thinned = sum(0 in end.stacks[1:] for end in ends)
    low, high = wilson(thinned, WATCHED)
    yield (
        "After half an hour of waiting, some other players are usually out.",
        f"In our field, after {HALF_AN_HOUR} hands, that is so in {thinned} of {WATCHED} games "
        f"(seed 1; {low:.0%} to {high:.0%}).",
        verdict(low > 0.5),
    )
    aces = pl.equity("AA", "random").equity[0]
    clear, close = _needed(2000, 5000, 4000, 3000, 600, 400), _needed(2450, *[2600] * 3, 2400, 2350)
    yield (
        "With six left, a player in fourth place or better should play no hand.",
        f"Against any two cards, aces have {aces:.1%}. By ICM, fourth place needs {clear:.1%} to "
        f"call with 2,000 chips when two players have 600 and 400, but {close:.1%} when all six "
        "stacks are close.",
        verdict(clear > aces, close > aces),
    )


def _bots(field: dict[str, Any]) -> Iterator[Row]:
    first, second = _played(field, "sklansky"), _played(field, "moshman")
    lead = second.lead_over(first)
    yield (
        "The Sklansky bot does poorly, and the Moshman bot does better.",
        f"Over {first.games} games in our field (seed {first.seed}), our versions return "
        f"{_per_cent(first.roi, first.interval)} and {_per_cent(second.roi, second.interval)}. "
        f"On the same deals, the lead is {_per_cent(*lead)}.",
        verdict(first.interval[0] <= 0, lead[1][0] > 0),
    )


def _gamblers(*fields: dict[str, Any]) -> Row:
    tight, loose = (_played(field, "sklansky") for field in fields)
    return (
        "Opponents who gamble too readily may be what hurts the Sklansky bot.",
        f"Ours returns {_per_cent(tight.roi, tight.interval)} in our tightest field and "
        f"{_per_cent(loose.roi, loose.interval)} in our loosest, over {loose.games} games each "
        f"(seeds {tight.seed} and {loose.seed}). Loose players also knock each other out.",
        verdict(loose.interval[1] < tight.interval[0]),
    )


def streak_chance(games: int, cashes: int, length: int) -> float:
    """The share of these results' orders with a streak so long, by inclusion and exclusion."""
    losses = games - cashes
    orders = sum(
        (-1) ** (n + 1) * comb(losses + 1, n) * comb(games - n * length, losses)
        for n in range(1, cashes // length + 1)
    )
    return float(orders / comb(games, cashes))


def _record(field: dict[str, Any]) -> Iterator[Row]:
    record = _series([RULES.prizes[0]] * CASHES + [0] * (GAMES - CASHES))
    yield (
        "The Moshman bot's return on investment was 11%.",
        f"The profit and the buy-ins imply {CASHES} cashes in {GAMES} games, and {record.roi:.1%}.",
        verdict(round(record.roi, 2) == 0.11),
    )
    yield (
        "Two hundred tournaments are few, given the variance.",
        f"With its 95% interval, the return is {_per_cent(record.roi, record.interval)}.",
        verdict(record.interval[1] - record.interval[0] > record.roi),
    )
    chance = streak_chance(GAMES, CASHES, STREAK)
    yield (
        f"The streak of {STREAK} wins was excessive, and so the return is probably overstated.",
        f"Of all the orders of {CASHES} cashes in {GAMES} games, {chance:.1%} have a streak as "
        "long. If games are independent, their order says nothing more about the true return.",
        verdict(chance < 0.05),
    )
    test, ours = binomtest(CASHES, GAMES, RULES.buy_in / RULES.prizes[0]), _played(field, "moshman")
    yield (
        "It is safe to say that simple rules make a profit at the lowest stakes.",
        f"The record alone falls short: against breaking even, the exact two-sided p-value is "
        f"{test.pvalue:.3f}, and this was the second bot tried. Our version returns "
        f"{_per_cent(ours.roi, ours.interval)}, but in a field that we made up, which is no "
        "evidence about people.",
        verdict(test.pvalue < 0.05 and record.roi > 0),
    )
