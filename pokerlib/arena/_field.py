"""The other players in a tournament: a model of a low-stakes field, not fitted to any data."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import cache

from pokerlib._errors import number
from pokerlib.players import Profile

SPREAD = 0.25  # of looseness, either way


@dataclass(frozen=True)
class Field:
    """Each game draws its opponents afresh: casual players and regulars, all rule profiles.

    :param looseness: from 0 to 1. Each player's own is this, or 0.25 either side.
    :param skill: the share of regulars, who play tightly early, push a short stack, and call less
        on the bubble. Casual players limp, and pay no heed to the prizes.
    """

    looseness: float = 0.5
    skill: float = 0.3

    def __post_init__(self) -> None:
        number("looseness", self.looseness, 0, 1)
        number("skill", self.skill, 0, 1)

    def _draw(self, paid: int, rng: random.Random) -> Profile:
        loose = min(max(self.looseness + SPREAD * (int(3 * rng.random()) - 1), 0), 1)
        return _regular(loose, paid + 1) if rng.random() < self.skill else _casual(loose)


@cache
def _casual(loose: float) -> Profile:
    def top(tightest: float, loosest: float) -> str:
        return f"{tightest + loose * (loosest - tightest):.1f}%"

    return Profile(f"""profile 1
        name casual
        if preflop and hand in QQ+, AK then raise 1 pot
        if preflop and pot-odds < 25% and hand in {top(50, 100)} then call
        if preflop and raises = 0 and stack <= 6 and hand in {top(12, 45)} then all-in
        if preflop and raises = 0 and hand in {top(5, 15)} then raise to 3 bb
        if preflop and raises = 0 and risk < 25% and hand in {top(15, 60)} then call
        if preflop and risk < 20% and hand in {top(8, 35)} then call
        if preflop and hand in {top(4, 24)} then call
        if preflop then fold
        if strength > 95% then raise 1 pot
        if raises = 0 and strength > {top(85, 70)} then bet 0.6 pot
        if raises = 0 and opponents <= 2 then check 85%, bet 0.6 pot 15%
        if risk < 30% and strength > {top(78, 50)} then call
        if risk < 30% and outs >= 8 then call
        if strength > {top(92, 78)} then call
        if pot-odds < 15% then call
    """)


@cache
def _regular(loose: float, bubble: int) -> Profile:
    def top(share: float) -> str:
        return f"{min(share * (0.7 + 0.6 * loose), 100):.1f}%"

    return Profile(f"""profile 1
        name regular
        if preflop and hand in KK+ then all-in
        if preflop and pot-odds < 20% then call
        if preflop and raises = 0 and stack <= 4 and hand in {top(40)} then all-in
        if preflop and raises = 0 and stack <= 10 and to-act <= 1 and hand in {top(55)} then all-in
        if preflop and raises = 0 and stack <= 10 and to-act <= 3 and hand in {top(28)} then all-in
        if preflop and raises = 0 and stack <= 10 and hand in {top(12)} then all-in
        if preflop and raises = 0 and stack > 10 and hand in {top(6)} then raise to 3 bb
        if preflop and raises = 0 and risk < 4% and hand in 22+ then call
        if preflop and pot-odds < 33% and stack <= 10 and hand in {top(35)} then call
        if preflop and players = {bubble} and risk > 50% and stack > 4 then fold
        if preflop and raises > 0 and stack <= 10 and hand in {top(7)} then all-in
        if preflop and raises > 0 and risk < 15% and hand in {top(4)} then call
        if preflop then fold
        if strength > 96% then raise 1 pot
        if raises = 0 and strength > 85% then bet 0.6 pot
        if risk < 15% and strength > 80% then call
        if strength > 92% then call
        if pot-odds < 15% then call
    """)
