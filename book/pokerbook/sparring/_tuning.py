"""The eight partners against which a bot may be tuned."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pokerbook.sparring._hands import (
    ACE_HIGH,
    GUTSHOT,
    MONSTER,
    OPEN_ENDED,
    TOP_PAIR,
    TWO_PAIR,
    WEAK_PAIR,
    Hands,
)
from pokerbook.sparring._partner import (
    ALL_IN,
    CHECK,
    LEAST,
    RIVER,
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


def rock(state: State, hands: Hands) -> Rules:
    """Few hands, no bluffs, and a size that grows with the hand."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [(percentile > 0.93, 1.5), (percentile > 0.72, 0.75), (percentile > 0.55, CALL)]
        cheap = blinds_to_call(state) <= 4
        return [(percentile > 0.98, 1.0), (percentile > (0.72 if cheap else 0.95), CALL)]
    if unraised(state):
        return [(made == MONSTER, 1.25), (made == TWO_PAIR, 0.8), (made == TOP_PAIR, 0.45)]
    return [
        (percentile > 0.97, 1.0),
        (made >= TWO_PAIR, CALL),
        ((made == TOP_PAIR) & (price(state) < 0.35), CALL),
        (((made == WEAK_PAIR) | (outs >= OPEN_ENDED)) & (price(state) < 0.22), CALL),
    ]


def station(state: State, hands: Hands) -> Rules:
    """Calls with any piece of the board, and seldom bets."""
    percentile, made, outs = hands
    if not state.board:
        needed = 0.08 if blinds_to_call(state) <= 6 else 0.55
        return [(percentile > 0.97, {0.5: 0.5, CALL: 0.5}), (percentile > needed, CALL)]
    if unraised(state):
        return [(made >= TWO_PAIR, {0.5: 0.7, CHECK: 0.3})]
    return [
        (percentile > 0.98, {0.5: 0.5, CALL: 0.5}),
        ((made >= WEAK_PAIR) | (outs >= GUTSHOT), CALL),
        ((made == ACE_HIGH) & (price(state) < 0.36), CALL),
        (price(state) < 0.28, {CALL: 0.4, FOLD: 0.6}),
    ]


def maniac(state: State, hands: Hands) -> Rules:
    """Bets and raises with anything, and often for all of its chips."""
    percentile, _, outs = hands
    strong = (percentile > 0.8) | (outs >= OPEN_ENDED)
    if unraised(state):
        return [
            (strong, {1.0: 0.5, 2.0: 0.35, ALL_IN: 0.15}),
            (True, {1.0: 0.5, 2.0: 0.2, ALL_IN: 0.03, CALL: 0.27}),
        ]
    if blinds_to_call(state) > 25:
        return [(strong, ALL_IN), (percentile > 0.6, CALL)]
    return [
        (strong, {1.0: 0.5, ALL_IN: 0.3, CALL: 0.2}),
        (percentile > 0.4, {1.0: 0.35, CALL: 0.65}),
        (True, {1.0: 0.25, CALL: 0.15, FOLD: 0.6}),
    ]


def regular(state: State, hands: Hands, bluffs: float = 0.3) -> Rules:
    """One size for value bets, draws and bluffs, and calls that follow the price."""
    percentile, _, outs = hands
    if not state.board:
        if unraised(state):
            opens = 0.2 if state.to_call else 0.7
            return [(percentile > opens, {0.75: 0.9, CALL: 0.1}), (True, _bluff(0.75, bluffs / 2))]
        if blinds_to_call(state) <= 4:
            return [
                (percentile > 0.88, {1.0: 0.8, CALL: 0.2}),
                (percentile > 0.3, {1.0: bluffs / 3, CALL: 1 - bluffs / 3}),
            ]
        needed = 0.65 if blinds_to_call(state) <= 12 else 0.92
        return [(percentile > 0.965, {1.0: 0.7, CALL: 0.3}), (percentile > needed, CALL)]
    if unraised(state):
        return [
            (percentile > 0.72 + 0.03 * state.street, {0.66: 0.8, CHECK: 0.2}),
            (outs >= OPEN_ENDED, {0.66: 0.65, CHECK: 0.35}),
            (percentile < 0.35, _bluff(0.66, bluffs if has_initiative(state) else bluffs * 0.6)),
        ]
    needed = min(0.15 + 1.3 * price(state) + 0.04 * state.street + 0.15 * (state.raises - 1), 0.94)
    return [
        (percentile > 0.96, {0.8: 0.65, CALL: 0.35}),
        ((outs >= OPEN_ENDED) & (price(state) < 0.35), {0.8: 0.2, CALL: 0.8}),
        (percentile > needed, CALL),
        ((outs >= GUTSHOT) & (price(state) < 0.26), CALL),
    ]


def _bluff(pots: float, chance: float) -> Mix:
    return {pots: chance, FOLD: 1 - chance}


def liar(state: State, hands: Hands) -> Rules:
    """Acts weak when strong, and strong when weak."""
    percentile, made, outs = hands
    if not state.board:
        if unraised(state):
            return [
                (percentile > 0.9, {CALL: 0.6, LEAST: 0.4}),
                (percentile > 0.4, {0.5: 0.5, CALL: 0.5}),
                (True, {2.0: 0.35, FOLD: 0.65}),
            ]
        needed = 0.4 if blinds_to_call(state) <= 5 else 0.86
        return [(percentile > 0.96, {0.6: 0.5, CALL: 0.5}), (percentile > needed, CALL)]
    if unraised(state):
        return [
            ((made >= TWO_PAIR) & (state.street < RIVER), {CHECK: 0.7, 0.25: 0.3}),
            (made >= TOP_PAIR, 0.3),
            (percentile < 0.35, {1.5: 0.45, CHECK: 0.55}),
        ]
    return [
        (percentile > 0.93, 1.0 if state.street == RIVER else {CALL: 0.8, 0.5: 0.2}),
        (percentile > 0.3 + 1.2 * price(state), CALL),
        ((outs >= OPEN_ENDED) & (price(state) < 0.34), CALL),
    ]


def min_bettor(state: State, hands: Hands) -> Rules:
    """Makes the least bet with everything, and the least raise with a good hand."""
    percentile, _, outs = hands
    if unraised(state):
        return [(True, LEAST)]
    return [
        ((percentile > 0.85) & (state.raises < 4), LEAST),
        (percentile > 1.7 * price(state), CALL),
        ((outs >= OPEN_ENDED) & (price(state) < 0.36), CALL),
    ]


@dataclass(frozen=True)
class Bully:
    """The regular, with bluffs that follow how often the opponent has folded to a bet."""

    name: str
    description: str
    #: The opponent's folds, and the bets that they have faced, after the flop. It starts at 40%.
    folds: int = 4
    faced: int = 10

    def __call__(self, state: State, holdings: Cards) -> Decision:
        return follow(self._style, state, holdings)

    def _style(self, state: State, hands: Hands) -> Rules:
        bluffs = 0.3 + 3 * (self.folds / self.faced - 0.4)
        return regular(state, hands, min(max(bluffs, 0.0), 1.0))

    def learn(self, state: State, seat: int, shown: Shown) -> Bully:
        """The player once it has counted the opponent's answers to this hand's bets."""
        answers = [
            action
            for before, action in state.replay()
            if before.board and before.to_call and before.seat != seat
        ]
        return replace(
            self, folds=self.folds + answers.count(FOLD), faced=self.faced + len(answers)
        )


_PARTNERS: tuple[Partner | Changer | Bully, ...] = (
    Partner("rock", "Plays few hands, never bluffs, and bets more the more it has.", rock),
    Partner("station", "Calls with any pair or draw, and bets only two pair or better.", station),
    Partner("maniac", "Bets and raises with anything, large and often all-in.", maniac),
    Partner(
        "regular", "Bets good hands, draws and some bluffs alike, and minds the price.", regular
    ),
    Partner("liar", "Traps or bets small with its best hands, and overbets its worst.", liar),
    Partner("min-bettor", "Makes the least bet with every hand, and never any more.", min_bettor),
    Changer("tilter", "Plays as the rock for 150 hands, and then as the maniac.", rock, maniac),
    Bully("bully", "Plays as the regular, but bluffs more the more its opponent folds."),
)
#: The partners against which a bot may be tuned, by name.
TUNING: dict[str, Policy] = {partner.name: partner for partner in _PARTNERS}
