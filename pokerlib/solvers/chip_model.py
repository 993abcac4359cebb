"""The Independent Chip Model: each place goes to a player in proportion to their chips."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence, Set

import numpy as np

from pokerlib._errors import PokerError, number
from pokerlib.cards import Weights
from pokerlib.wording import shown

MOST_PLAYERS = 500
LEAST_SHARE = 1e-100
_BLOCK = 1 << 22  # numbers in a working array


def amounts(name: str, values: Iterable[float]) -> list[float]:
    """A list of stacks or prizes, checked."""
    if isinstance(values, str | bytes | Mapping | Set) or not np.iterable(values):
        raise PokerError(
            f"{name}s must be a list of numbers, such as [50, 30], not {shown(values)}"
        )
    found: list[float] = []
    for value in values:
        if len(found) == MOST_PLAYERS:
            raise PokerError(f"there are more {name}s than the limit of {MOST_PLAYERS}")
        found.append(number(f"a {name}", value, 0, 10**15))
    if not found:
        raise PokerError(f"give at least one {name}")
    return found


def icm(stacks: Iterable[float], prizes: Iterable[float]) -> Weights:
    """Each player's share of the prizes, which are listed from first place down.

    Players with no chips share the last places. Prizes past the last player are taken as paid.

    >>> icm([50, 30, 20], [70, 30]).round(2).tolist()
    [45.18, 32.25, 22.57]
    """
    chips, paid = np.array(amounts("stack", stacks)), amounts("prize", prizes)
    if not chips.any():
        raise PokerError("at least one stack must have chips")
    paid = (paid + [0.0] * len(chips))[: len(chips)]  # one for each player
    alive, values = chips > 0, np.zeros(len(chips))
    if not alive.all():
        last_places = paid[alive.sum() :]
        values[~alive] = sum(last_places) / len(last_places)
    rates = chips[alive] / chips.sum()
    if rates.min() < LEAST_SHARE:
        raise PokerError(
            f"a stack of {chips[alive].min():g} is under {LEAST_SHARE:g} of all the chips: write 0"
        )
    times, step = _times(rates.min(), len(rates), 36, 0.2)
    places = np.array(paid[: len(rates)])[: max(len(np.trim_zeros(paid, "b")), 1)]
    blocks = np.array_split(times, 1 + len(times) * len(rates) * len(places) // _BLOCK)
    values[alive] = step * sum(_everyone(rates[:, None] * block, places) for block in blocks)
    return values


# The model is a race: each player finishes at an exponential time with their chips as its rate,
# and the first home takes first place. So a player's value is an integral over their own time of
# the prize for how many are home by then. In log time, the trapezium rule is exact to rounding.
def _times(slowest: float, players: int, depth: float, step: float) -> tuple[Weights, float]:
    step = min(step, 3.5 * step / math.sqrt(players))
    return np.exp(np.arange(-depth, math.log(depth / slowest), step)), step


def _one_more(home: Weights, finished: Weights) -> Weights:
    """The chances of how many are home, along the first axis, with one more player counted."""
    moved = home * finished
    home = home - moved
    home[1:] += moved[:-1]
    return home


def _everyone(exposure: Weights, prizes: Weights) -> Weights:
    """The sum over times for each player, given rate × time `[player, time]`."""
    finished = -np.expm1(-exposure)
    home = [np.eye(len(prizes), 1) * np.ones(exposure.shape[1])]  # among those listed earlier
    for chance in finished[:-1]:
        home.append(_one_more(home[-1], chance))
    prize = prizes[:, None] * np.ones(exposure.shape[1])  # expected, with those listed later
    totals = np.zeros(len(exposure))
    for player in reversed(range(len(exposure))):
        density = exposure[player] * np.exp(-exposure[player])
        totals[player] = (home[player] * prize).sum(axis=0) @ density
        below = np.vstack([prize[1:], np.zeros(exposure.shape[1])])
        prize = prize + finished[player] * (below - prize)
    return totals


def own_values(tables: Weights, seat: int, prizes: Sequence[float]) -> Weights:
    """One seat's value at each of several tables `[table, seat]`, to about four figures.

    It is 0 where the seat has no chips.
    """
    rates = tables / tables[0].sum()
    own = rates[:, seat]
    times, step = _times(own[own > 0].min(initial=1), tables.shape[1], 10, 0.55)
    exposure = rates.T[..., None] * times
    finished = -np.expm1(-exposure)
    home = np.zeros((len(prizes), *exposure.shape[1:]))
    home[0] = 1
    for other in range(tables.shape[1]):
        if other != seat:
            home = _one_more(home, finished[other])
    density = exposure[seat] * (1 - finished[seat])
    values: Weights = step * np.einsum("ktx,tx,k->t", home, density, np.array(prizes))
    return values
