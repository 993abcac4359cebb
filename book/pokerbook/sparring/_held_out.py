"""The eight partners on which a bot is judged. Their names say nothing of how they play.

A result against them means something only if the bot was written and tuned without them.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from pokerbook.sparring._hands import (
    ACE_HIGH,
    FLUSH_DRAW,
    GUTSHOT,
    MONSTER,
    NOTHING,
    OPEN_ENDED,
    TOP_PAIR,
    TWO_PAIR,
    WEAK_PAIR,
    Hands,
)
from pokerbook.sparring._partner import (
    ALL_IN,
    CHECK,
    FLOP,
    LEAST,
    RIVER,
    TURN,
    Changer,
    Mix,
    Partner,
    Rules,
    Shown,
    blinds_to_call,
    follow,
    has_initiative,
    price,
    unraised,
)
from pokerlib.cards import Cards
from pokerlib.games import CALL, FOLD, Decision, Policy, State


def trapper(state: State, hands: Hands) -> Rules:
    """Tight. It checks and calls with its best hands, and raises them late."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [
                (percentile > 0.95, {CALL: 0.65, 1.0: 0.35}),
                (percentile > 0.75, 1.0),
                (percentile > 0.5, CALL),
            ]
        needed = 0.66 if blinds_to_call(state) <= 5 else 0.91
        return [(percentile > 0.97, {1.25: 0.6, CALL: 0.4}), (percentile > needed, CALL)]
    if unraised(state):
        slowplay = {FLOP: 0.9, TURN: 0.55, RIVER: 0.15}[state.street]
        return [
            (made >= TWO_PAIR, {CHECK: slowplay, 0.9: 1 - slowplay}),
            (made == TOP_PAIR, {0.5: 0.5, CHECK: 0.5}),
        ]
    return [
        (percentile > 0.94, {CALL: 0.8, 1.0: 0.2} if state.street == FLOP else 1.25),
        (made >= TWO_PAIR, CALL),
        ((made == TOP_PAIR) & (price(state) < 0.41), CALL),
        ((made == WEAK_PAIR) & (state.street == FLOP) & (price(state) < 0.3), CALL),
        ((outs >= OPEN_ENDED) & (price(state) < 0.26), CALL),
    ]


def chaser(state: State, hands: Hands) -> Rules:
    """Loose. It pays for any draw, bets the least with one, and bets the pot when it gets there."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [(percentile > 0.85, {LEAST: 0.7, CALL: 0.3}), (True, CALL)]
        needed = 0.15 if blinds_to_call(state) <= 8 else 0.7
        return [(percentile > 0.985, ALL_IN), ((percentile > needed) | (made == WEAK_PAIR), CALL)]
    if unraised(state):
        return [
            (made == MONSTER, 1.0),
            (made >= TOP_PAIR, {0.4: 0.6, CHECK: 0.4}),
            (outs >= GUTSHOT, {LEAST: 0.6, CHECK: 0.4}),
            ((made == NOTHING) & (state.street == RIVER), {0.4: 0.12, CHECK: 0.88}),
        ]
    return [
        ((made == MONSTER) & (percentile > 0.95), 1.0),
        ((made >= TOP_PAIR) | (outs >= OPEN_ENDED), CALL),
        (((made == WEAK_PAIR) | (outs >= GUTSHOT)) & (price(state) < 0.41), CALL),
        ((state.street == FLOP) & (price(state) < 0.3), {CALL: 0.55, FOLD: 0.45}),
        (price(state) < 0.12, CALL),
    ]


def shover(state: State, hands: Hands) -> Rules:
    """Sees cheap flops, and goes all-in with a good hand or a good draw."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [(percentile > 0.88, {ALL_IN: 0.6, 1.0: 0.4}), (percentile > 0.25, CALL)]
        return [
            ((percentile > 0.88) | (made == WEAK_PAIR), ALL_IN),
            ((percentile > 0.45) & (blinds_to_call(state) <= 3), CALL),
        ]
    if unraised(state):
        return [
            (percentile > 0.88, {ALL_IN: 0.7, 0.75: 0.3}),
            (outs >= FLUSH_DRAW, {ALL_IN: 0.5, CHECK: 0.5}),
            (percentile < 0.2, {ALL_IN: 0.04, CHECK: 0.96}),
        ]
    return [
        (percentile > 0.88, ALL_IN),
        (outs >= OPEN_ENDED, {ALL_IN: 0.6, FOLD: 0.4} if price(state) > 0.3 else CALL),
        ((made >= WEAK_PAIR) & (price(state) < 0.3), CALL),
    ]


def professional(state: State, hands: Hands) -> Rules:
    """Sound. It bets small and often on the flop, and later large, with its best and its worst."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state) and state.to_call:
            return [(percentile > 0.5, {0.6: 0.85, CALL: 0.15}), (percentile > 0.12, _OPEN_OR_LIMP)]
        if unraised(state):
            return [(percentile > 0.72, 1.25), (True, {1.25: 0.12, CHECK: 0.88})]
        cost = blinds_to_call(state)
        needed = next(share for most, share in _DEFENCE if cost <= most)
        return [
            (percentile > (0.86 if state.raises == 2 and cost <= 4 else 0.96), _RAISE_MOSTLY),
            (percentile > needed, CALL),
            ((percentile > needed - 0.1) & (cost <= 10), {1.2: 0.25, FOLD: 0.75}),
        ]
    if unraised(state):
        if state.street == FLOP and has_initiative(state):
            return [
                ((percentile > 0.8) | (outs >= GUTSHOT), {0.33: 0.6, 0.75: 0.25, CHECK: 0.15}),
                (True, {0.33: 0.5, CHECK: 0.5}),
            ]
        if state.street == FLOP:
            return [((percentile > 0.8) | (outs >= OPEN_ENDED), {0.5: 0.4, CHECK: 0.6})]
        return [
            (percentile > 0.93, {1.4: 0.4, 0.75: 0.4, CHECK: 0.2}),
            (percentile > 0.78, {0.75: 0.65, CHECK: 0.35}),
            (outs >= OPEN_ENDED, {1.4: 0.15, 0.75: 0.4, CHECK: 0.45}),
            (percentile < 0.22, {1.4: 0.08, 0.75: 0.22, CHECK: 0.7}),
        ]
    # It folds about as often as makes a bluff break even, from a range that each bet narrows.
    bets = sum(move.action.kind == "raise" for move in state.history if move.street)
    floor = 1 - 0.8**bets
    needed = min(floor + (1 - floor) * price(state) / (1 - price(state)), 0.93)
    return [
        (percentile > 0.965, {0.9: 0.6, CALL: 0.4}),
        ((outs >= OPEN_ENDED) & (price(state) < 0.34), {0.9: 0.25, CALL: 0.75}),
        (percentile > needed + 0.03, CALL),
        (percentile > needed - 0.03, {CALL: 0.5, FOLD: 0.5}),
        ((outs >= GUTSHOT) & (price(state) < 0.22), CALL),
        ((made == NOTHING) & (state.raises == 1) & (price(state) < 0.3), {0.9: 0.06, FOLD: 0.94}),
    ]


_OPEN_OR_LIMP: Mix = {0.6: 0.6, CALL: 0.4}
_RAISE_MOSTLY: Mix = {1.2: 0.8, CALL: 0.2}
# The percentile that it needs before the flop, to call up to so many big blinds.
_DEFENCE = (2, 0.22), (4, 0.42), (10, 0.66), (25, 0.87), (ALL_IN, 0.93)


def barreller(state: State, hands: Hands) -> Rules:
    """Wild. It keeps betting, more with nothing than with a hand, but respects a raise."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [(percentile > 0.8, 0.5), (True, {1.25: 0.8, CALL: 0.2})]
        if blinds_to_call(state) <= 5:
            return [(percentile > 0.8, 0.7), (True, {1.3: 0.3, CALL: 0.45, FOLD: 0.25})]
        return [(percentile > 0.94, ALL_IN), (percentile > 0.68, CALL)]
    if unraised(state):
        bluffs = 0.8 if has_initiative(state) else 0.45
        return [
            (made >= TOP_PAIR, {0.4: 0.8, 1.1: 0.2}),
            (made == WEAK_PAIR, {0.4: 0.5, CHECK: 0.5}),
            (True, {1.1: bluffs, CHECK: 1 - bluffs}),
        ]
    first_bet = state.raises == 1 and price(state) < 0.36
    return [
        (percentile > 0.92, {LEAST: 0.5, 0.7: 0.3, CALL: 0.2}),
        (made >= TOP_PAIR, CALL),
        ((outs >= GUTSHOT) & first_bet, {1.2: 0.5, CALL: 0.5}),
        ((made == WEAK_PAIR) & first_bet, CALL),
        (first_bet, {1.2: 0.18, FOLD: 0.82}),
    ]


def open_book(state: State, hands: Hands) -> Rules:
    """Its size follows its hand, from the least bet up. It counts chips, and not pot odds."""
    percentile, _, outs = hands
    if unraised(state):
        sizes = (0.97, 2.0), (0.9, 1.0), (0.78, 0.6), (0.62, 0.3), (0.45, LEAST)
        return [*((percentile > least, size) for least, size in sizes), (percentile > 0.2, CALL)]
    cost = blinds_to_call(state)
    limits = (2, 0.3), (5, 0.55), (12, 0.74), (30, 0.86), (ALL_IN, 0.94)
    needed = next(share for most, share in limits if cost <= most)
    return [
        (percentile > 0.985, ALL_IN),
        (percentile > 0.94, 0.7 if cost <= 12 else CALL),
        (percentile > needed, CALL),
        ((outs >= OPEN_ENDED) & (cost <= 8), CALL),
    ]


def sheriff(state: State, hands: Hands) -> Rules:
    """Suspects every large bet of being a bluff, and bets thinly itself."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [(percentile > 0.6, {0.75: 0.7, CALL: 0.3}), (True, CALL)]
        needed = 0.1 if blinds_to_call(state) <= 10 else 0.6
        return [(percentile > 0.95, 0.75), (percentile > needed, CALL)]
    if unraised(state):
        return [(made >= WEAK_PAIR, {0.6: 0.65, CHECK: 0.35})]
    return [
        (percentile > 0.95, {0.75: 0.6, CALL: 0.4}),
        ((made >= WEAK_PAIR) | (outs >= OPEN_ENDED), CALL),
        (made == ACE_HIGH, {CALL: 0.7, FOLD: 0.3}),
        (price(state) < 0.2, CALL),
    ]


def fit_or_fold(state: State, hands: Hands) -> Rules:
    """Bets once after raising, and otherwise goes on only with a good hand."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [(percentile > 0.55, 1.0)]
        needed = 0.6 if blinds_to_call(state) <= 3 else 0.9
        return [(percentile > 0.96, 1.0), (percentile > needed, CALL)]
    if unraised(state):
        continues = state.street == FLOP and has_initiative(state)
        return [(made >= TOP_PAIR, 0.7), (continues, {0.7: 0.7, CHECK: 0.3})]
    return [
        (percentile > 0.96, 1.0),
        (percentile > (0.8 if price(state) < 0.35 else 0.92), CALL),
        (((made >= WEAK_PAIR) | (outs >= OPEN_ENDED)) & (price(state) < 0.2), CALL),
    ]


@dataclass(frozen=True)
class Counterpuncher:
    """A player who calls lighter and traps more, the more its opponent has lately bet."""

    name: str
    description: str
    #: The share of the opponent's recent actions that were bets or raises.
    aggression: float = 0.3

    def __call__(self, state: State, holdings: Cards) -> Decision:
        return follow(self._style, state, holdings)

    def _style(self, state: State, hands: Hands) -> Rules:
        percentile, _, outs = hands
        doubt = min(self.aggression / 0.6, 1.0)
        if unraised(state) and not state.board:
            return [(percentile > 0.3 + 0.3 * doubt, 0.8), (percentile > 0.15, CALL)]
        if unraised(state):
            traps = 0.2 * doubt if state.street == RIVER else 0.7 * doubt
            steals = 0.45 * (1 - doubt)
            return [
                (percentile > 0.76, {0.7: 1 - traps, CHECK: traps}),
                ((percentile < 0.3) | (outs >= OPEN_ENDED), {0.7: steals, CHECK: 1 - steals}),
            ]
        needed = 0.42 + 0.9 * price(state) - 0.4 * doubt + min(blinds_to_call(state), 40) / 200
        return [
            (percentile > 0.98 - 0.06 * doubt, {1.0: 0.7, CALL: 0.3}),
            (percentile > min(needed, 0.95), CALL),
            ((outs >= OPEN_ENDED) & (price(state) < 0.32), CALL),
        ]

    def learn(self, state: State, seat: int, shown: Shown) -> Counterpuncher:
        """The player once this hand's actions have moved its running average."""
        aggression = self.aggression
        for move in state.history:
            if move.seat != seat:
                aggression += 0.02 * ((move.action.kind == "raise") - aggression)
        return replace(self, aggression=aggression)


_PARTNERS: tuple[Partner | Changer | Counterpuncher, ...] = (
    Partner("alder", "Plays few hands, slowplays the best, and raises them late.", trapper),
    Partner("birch", "Calls loosely, chases every draw, and bets the least with one.", chaser),
    Partner("cedar", "Sees cheap flops, and goes all-in with good hands and draws.", shover),
    Partner("elm", "Mixes three sizes, balances them with bluffs, and defends well.", professional),
    Partner("hazel", "Bluffs street after street, and bets less when it has a hand.", barreller),
    Partner("larch", "Shows its hand by its size, and fears chips, not pot odds.", open_book),
    Changer("maple", "Calls down for 150 hands, then folds unless it hits.", sheriff, fit_or_fold),
    Counterpuncher("rowan", "Calls lighter and traps more, the more its opponent has lately bet."),
)
#: The partners on which a bot is judged, by name.
HELD_OUT: dict[str, Policy] = {partner.name: partner for partner in _PARTNERS}
