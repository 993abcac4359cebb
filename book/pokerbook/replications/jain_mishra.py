"""The claims of Jain and Mishra's paper. Their figures are what we test; ours are computed."""

import json
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.cards import CLASSES, HOLDINGS, read_cards
from pokerlib.players import NOVICES, BettingCurves, break_even, call_value
from pokerlib.strength import all_strengths, reweight, reweighting_factors, starting_hands

Row = tuple[str, str, str]

MATCHES = SOURCES / "notebooks" / "data" / "yardsticks.json"

HAND, FLOP = "AdQc", "3h4cJh"
TRANSITIONS = np.array([[449_005, 3_211, 169_504], [0, 8_370, 540], [91_981, 1_036, 346_543]])

# Percentages against 1 to 9 opponents.
STARTING = {
    "AA": (85.3, 73.4, 63.9, 55.9, 49.2, 43.6, 38.8, 34.7, 31.1),
    "KK": (82.4, 68.9, 58.2, 49.8, 43.0, 37.5, 32.9, 29.2, 26.1),
    "QQ": (79.9, 64.9, 53.5, 44.7, 37.9, 32.5, 28.3, 24.9, 22.2),
    "AKs": (67.0, 50.7, 41.4, 35.4, 31.1, 27.7, 25.0, 22.7, 20.7),
    "AQs": (66.1, 49.4, 39.9, 33.7, 29.4, 26.0, 23.3, 21.1, 19.3),
    "JJ": (77.5, 61.2, 49.2, 40.3, 33.6, 28.5, 24.6, 21.6, 19.3),
    "KQs": (63.4, 47.1, 38.2, 32.5, 28.3, 25.1, 22.5, 20.4, 18.6),
    "AJs": (65.4, 48.2, 38.5, 32.2, 27.8, 24.5, 22.0, 19.9, 18.1),
    "KJs": (62.6, 45.9, 36.8, 31.1, 26.9, 23.8, 21.3, 19.3, 17.6),
    "ATs": (64.7, 47.1, 37.2, 31.0, 26.7, 23.5, 21.0, 18.9, 17.3),
    "AKo": (65.4, 48.2, 38.6, 32.4, 27.9, 24.4, 21.6, 19.2, 17.2),
    "TT": (75.1, 57.7, 45.2, 36.4, 30.0, 25.3, 21.8, 19.2, 17.2),
    "QJs": (60.3, 44.1, 35.6, 30.1, 26.1, 23.0, 20.7, 18.7, 17.1),
    "KTs": (61.9, 44.9, 35.7, 29.9, 25.8, 22.8, 20.4, 18.5, 16.9),
    "QTs": (59.5, 43.1, 34.6, 29.1, 25.2, 22.3, 19.9, 18.1, 16.6),
    "JTs": (57.5, 41.9, 33.8, 28.5, 24.7, 21.9, 19.7, 17.9, 16.5),
    "99": (72.1, 53.5, 41.1, 32.6, 26.6, 22.4, 19.4, 17.2, 15.6),
    "AQo": (64.5, 46.8, 36.9, 30.4, 25.9, 22.5, 19.7, 17.5, 15.5),
    "A9s": (63.0, 44.8, 34.6, 28.4, 24.2, 21.1, 18.8, 16.9, 15.4),
    "KQo": (61.4, 44.4, 35.2, 29.3, 25.1, 21.8, 19.1, 16.9, 15.1),
}

# Weight, HR, HS1, ~PP2, EHS, Rwt and Nwt. They give the jack of the second row no suit.
REWEIGHTING = {
    "Jc4h": (0.01, 0.993, 0.99, 0.04, 0.99, 1, 0.01),
    "AcJs": (1, 0.956, 0.931, 0.09, 0.94, 1, 1),
    "5h2h": (0.2, 0.004, 0.001, 0.35, 0.91, 1, 0.2),
    "6s5s": (0.6, 0.026, 0.006, 0.21, 0.76, 0.9, 0.54),
    "5s5h": (0.7, 0.816, 0.736, 0.04, 0.74, 0.85, 0.6),
    "5s3s": (0.4, 0.648, 0.671, 0.1, 0.7, 0.75, 0.3),
    "AcQd": (1, 0.585, 0.584, 0.11, 0.64, 0.6, 0.6),
    "7s5s": (0.6, 0.052, 0.012, 0.12, 0.48, 0.2, 0.12),
    "QdTd": (0.9, 0.359, 0.189, 0.07, 0.22, 0.01, 0.01),
}


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    for part in _before_the_flop, _worked_example, _potential, _betting, _reweighting:
        yield from part()
    yield from _playing(json.loads(MATCHES.read_text("utf-8")))


def _agree(ours: ArrayLike, theirs: ArrayLike, digits: int) -> np.ndarray:
    """Whether our figures round to theirs."""
    return np.abs(np.subtract(ours, theirs)) <= 0.5 / 10**digits + 1e-9


def _before_the_flop() -> Iterator[Row]:
    holdings = list(combinations(range(52), 2))
    shapes = {
        min(
            tuple(sorted(card - card % 4 + suits[card % 4] for card in holding))
            for suits in permutations(range(4))
        )
        for holding in holdings
    }
    yield (
        "There are 1,326 starting hands, of 169 distinct types.",
        f"We count {len(holdings):,}, and {len(shapes)} that no renaming of suits makes alike.",
        verdict(len(holdings) == len(HOLDINGS) == 1326, len(shapes) == len(CLASSES) == 169),
    )
    table = starting_hands()
    ours = 100 * np.array([table[name] for name in STARTING])
    gaps = np.abs(ours - list(STARTING.values()))
    row, column = np.unravel_index(gaps.argmax(), gaps.shape)
    name = list(STARTING)[row]
    yield (
        "A table gives the winning percentages of 20 starting hands against 1 to 9 opponents.",
        f"Read as equity, {(gaps <= 0.1).sum()} of its {gaps.size} figures are within 0.1 points "
        f"of ours. The widest gap is for {name} against {column + 1}: {STARTING[name][column]} "
        f"to our {ours[row, column]:.2f}. Their figures are simulated, so we allow 0.4. Ours are "
        f"exact against one opponent, and otherwise within ±{196 * table.stderr.max():.2f} "
        "(95% interval).",
        verdict(*(gaps <= 0.4).flat),
    )


def _worked_example() -> Iterator[Row]:
    ours = pl.hand_strength(HAND, FLOP)
    holdings = int(HOLDINGS.without(read_cards(HAND + FLOP)).sum())
    cases = ours.transitions.sum()
    yield (
        "On the flop there are 1,081 opposing hands and 990 run-outs, or 1,070,190 cases.",
        f"We count {holdings:,} hands and {cases:,.0f} cases.",
        verdict(holdings == 1081, cases == 1_070_190),
    )
    same = ours.transitions == TRANSITIONS
    yield (
        "A table counts how A♦Q♣ on 3♥4♣J♥ moves between ahead, tied and behind by the river.",
        f"{same.sum()} of its {same.size} counts equal ours. The hand stays ahead in "
        f"{ours.transitions[0, 0]:,.0f} cases.",
        verdict(*same.flat),
    )
    yield "Its hand strength is 0.59.", f"It is {ours.hs:.4f}.", verdict(_agree(ours.hs, 0.59, 2))
    now = ours.transitions.sum(axis=1)
    theirs = ours.transitions[2, 0] / (now[2] + now[1] / 2)
    yield (
        "Its positive potential is 0.20.",
        f"It is {ours.ppot:.4f}. Their fraction leaves out the cases that go from behind to tied, "
        f"and comes to {theirs:.4f}. Either gives their figure if it is cut short, not rounded.",
        verdict(_agree(ours.ppot, 0.20, 2), int(100 * ours.ppot) == 20),
    )
    yield (
        "Its negative potential is 0.27.",
        f"It is {ours.npot:.4f}.",
        verdict(_agree(ours.npot, 0.27, 2)),
    )
    rounded = 0.59 * (1 - 0.27) + (1 - 0.59) * 0.20
    yield (
        "Its effective hand strength is 0.5127.",
        f"It is {ours.ehs:.4f}. Their three two-digit figures give {rounded:.4f}, so the "
        "difference comes from rounding too soon.",
        verdict(_agree(ours.ehs, 0.5127, 4)),
    )


def _potential() -> Iterator[Row]:
    every = all_strengths(FLOP)
    live = np.isfinite(every.hs)
    crossing = ((every.hs > 0.5) != (every.ehs > 0.5))[live]
    yield (
        "Hand strength alone is not enough to play by, with two cards to come.",
        f"On their flop, HS and EHS differ by {np.abs(every.hs - every.ehs)[live].mean():.3f} on "
        f"average. For {crossing.sum()} of {live.sum():,} holdings they lie on opposite sides of "
        "a half.",
        verdict(crossing.any()),
    )


def _betting() -> Iterator[Row]:
    stakes = [(bet, pot) for bet in range(1, 21) for pot in range(bet + 1, 41)]
    even = [abs(call_value(bet / (bet + pot), bet, pot)) < 1e-9 for bet, pot in stakes]
    yield (
        "The pot odds for a call of b into a pot of p are b / (b + p).",
        f"With that chance, a call breaks even at {sum(even)} of {len(even)} stakes. For 10 into "
        f"20 it is {break_even(10, 20):.3f}.",
        verdict(*even),
    )
    styles = [(x, y) for x in range(12) for y in range(x, 12)]
    losses = [pl.face_off("Eagle", style) for style in styles]
    yield (
        "Fixed boundaries between folding, calling and raising can be exploited.",
        f"We test it in One Card High, where it can be exact. {sum(x > 0 for x in losses)} of "
        f"{len(styles)} pairs of boundaries lose to a player who knows them, by at least "
        f"{min(losses):.3f} chips a game.",
        verdict(*(loss > 0 for loss in losses)),
    )
    rules = [BettingCurves(), *map(BettingCurves.against, NOVICES)]
    sums = np.array([rule.heights(np.linspace(-0.5, 1, 301)).sum(axis=1) for rule in rules])
    yield (
        "Three curves give the probabilities of betting, folding and calling.",
        f"With our constants they sum to anything from {sums.min():.2f} to {sums.max():.2f}. The "
        "paper gives none, but no choice would do: the call curve alone reaches 1, and the others "
        "are never 0. We divide by the sum.",
        verdict(*(np.allclose(own, 1, atol=0.01) for own in sums)),
    )


def _reweighting() -> Iterator[Row]:
    weight, rank, hs, ppot, ehs, factor, new = np.array(list(REWEIGHTING.values())).T
    places, count = [HOLDINGS.index(read_cards(hand)) for hand in REWEIGHTING], len(REWEIGHTING)
    factors = _agree(reweighting_factors(ehs, mu=0.6, sigma=0.2), factor, 2)
    yield (
        "The nine re-weighting factors (Rwt) interpolate linearly round a median hand.",
        f"{factors.sum()} of {count} follow from the EHS column with a median of 0.6 and a spread "
        "of 0.2. The paper gives neither number; we read them off the table.",
        verdict(*factors),
    )
    opening, strengths = np.zeros((2, len(HOLDINGS)))
    opening[places], strengths[places] = weight, ehs
    weights = _agree(reweight(pl.Range(opening), strengths, 0.6, 0.2).weights[places], new, 2)
    yield (
        "Each new weight (Nwt) is the old weight times its factor.",
        f"True of {weights.sum()} rows in {count}, to two decimal places.",
        verdict(*weights),
    )
    every = all_strengths(FLOP)
    exact = every.hs[places]
    ranks = _agree(exact, rank, 3)
    yield (
        "That table's HR column, which we take to be strength against a random hand, is right.",
        f"{ranks.sum()} of {count} figures agree to three decimal places, and the widest gap is "
        f"{np.abs(exact - rank).max():.4f}.",
        verdict(*ranks),
    )
    # Their formula is at its largest with no negative potential, which the table does not give.
    most = hs + (1 - hs) * ppot
    draw = list(REWEIGHTING).index("5h2h")
    yield (
        "That table's EHS column is effective hand strength as the paper defines it.",
        f"In {(ehs > most + 0.01).sum()} rows of {count} it is more than the formula can give from "
        "the row's own strength and potential, whatever the negative potential. For 5♥2♥ it is "
        f"{ehs[draw]}, where the row allows {most[draw]:.2f} and the exact figure against a random "
        f"hand is {every.ehs[places[draw]]:.2f}. The table is quoted from another paper.",
        verdict((ehs <= most + 0.01).all()),
    )


def _rates(results: dict[str, Any]) -> str:
    """Each result in bb/100, with its interval and its opponent."""
    each = []
    for other, result in results.items():
        rate, (low, high) = result["bb_per_100"], result["interval"]
        figures = f"{rate:+,.0f} ({low:+,.0f} to {high:+,.0f})".replace("-", "−")
        each.append(f"{figures} against {other}")
    return ", ".join(each)


def _playing(stored: dict[str, Any]) -> Iterator[Row]:
    results = {row["second"]: row for row in stored["pairings"] if row["first"] == "ehs"}
    unmodelled = results.pop("ehs, no model")
    yield (
        "Starting hands, strength, betting curves and an opponent model make a playing program.",
        "The paper reports no matches, so we ask that it beat three players who ignore their "
        f"cards. With our constants, over {stored['hands']:,} duplicate hands each, its bb/100 "
        f"and 95% intervals are {_rates(results)}.",
        verdict(*(result["interval"][0] > 0 for result in results.values())),
    )
    gains = stored["model_gain"] | {"its own curves with no model": unmodelled}
    yield (
        "Modelling the opponent matters to the result.",
        "We take away the weight table and the memory, and play the same deals. Having them is "
        f"worth, in bb/100, {_rates(gains)}.",
        verdict(*(gain["interval"][0] > 0 for gain in gains.values())),
    )
