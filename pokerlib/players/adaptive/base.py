"""A sound, mixed strategy that takes no notice of who the opponent is.

It follows its own range through the hand. Against a bet it defends enough of that range to leave a
bluff no profit. It bets its best hands, keeps some back, and adds the bluffs that the size allows.
"""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import chain

import numpy as np

from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import holding_rows
from pokerlib.games import Decision, State
from pokerlib.players import situation as now
from pokerlib.players.adaptive.buckets import (
    DRAW,
    EDGES,
    PERCENTILE,
    RIVER,
    buckets,
    count,
    gathered,
    transition,
)
from pokerlib.players.adaptive.model import Situation
from pokerlib.players.reading import UNIFORM, moves_of, turns

# Sizes, in pots: its first raise before the flop, a later one, and any bet after the flop.
OPEN_SIZE, RERAISE_SIZE, SIZE = 0.5, 1.0, 0.6
COMMITTED = 0.45  # a raise that takes this share of the stack takes it all
OPENS = 0.85  # the share of hands that it raises first in, with one player left to act
# Before the flop, by the raises so far: the share of all hands that raise, and bluffs for each.
PREFLOP_VALUE, PREFLOP_BLUFFS = (0.35, 0.12, 0.045, 0.028), (0.0, 0.4, 0.3, 0.0)
# After it: of the hands that would call a value bet or raise, the share that may be better.
VALUE_BET, VALUE_RAISE = 0.5, 0.2
# How much more thinly it bets for value after each check by an opponent, and after a limp.
CHECKED, LIMPED = 1.35, 1.5

# By street:
BLUFF_EQUITY = (0.24, 0.03, 0.01, 0.0)  # what a bluff keeps when it is called
DEFENCE = (1.1, 0.9, 0.9, 0.9)  # as a multiple of the minimum defence
BLUFFS = (0.0, 2.0, 1.5, 1.0)  # as a multiple of those that a bet on the river allows
TRAPS = (0.1, 0.2, 0.15, 0.0)  # the share of its best hands that only check or call
EARLY_TRAPS = (0.1, 0.25, 0.25, 0.1)  # the same, when it checks with a player still to act


def balanced(state: State, holdings: Cards) -> Decision:
    """The base strategy."""
    stays, raises, size = _play(state)
    places = buckets(state.board)[holding_rows(holdings)]
    return now.triple(state, stays[places], raises[places], size)


def _own_range(state: State) -> Weights:
    """The holdings with which this strategy gets here."""
    own = UNIFORM.weights
    for before, action in moves_of(state, state.actor):
        stays, raises, _ = _play(before)
        chances = raises if action.kind == "raise" else stays - raises
        # A trace of every hand is left, in case the action was not this strategy's.
        own = own * (chances + 1e-3)[buckets(before.board)]
    return own * state.holdings.without(state.board)


def bet_size(state: State) -> float:
    """The one size of bet or raise that it uses here, in pots."""
    return _play(state)[2]


@lru_cache(maxsize=32)
def _play(state: State) -> tuple[Weights, Weights, float]:
    """Each bucket's chance of staying in and of raising, and the size of a raise in pots."""
    at, street = Situation.of(state), state.street
    mass = gathered(state.board, _own_range(state))
    mass = mass / mass.sum() + 1e-12
    size = SIZE if street else RERAISE_SIZE if at.raises else OPEN_SIZE
    if size * (at.pot + at.cost) > COMMITTED * at.behind:
        size = np.inf
    if not street and not at.raises and at.cost:
        opens = _best(mass, _promise(0), OPENS / at.others**0.9)
        return opens, opens, size
    stays = _defence(state, at, mass) if at.cost else np.ones(len(mass))
    if state.raise_bounds is None:
        return stays, np.zeros(len(mass)), size
    strong, raises = _raises(state, at, mass, stays, size)
    return np.maximum.reduce([stays, strong, raises]), raises, size


def _raises(
    state: State, at: Situation, mass: Weights, stays: Weights, size: float
) -> tuple[Weights, Weights]:
    """The part of each bucket that is strong enough to raise, and each one's chance of raising."""
    street = state.street
    if street:
        by = min((state.sized(size).to - state.level) / now.big_blind(state), at.behind)
        pots = by / (at.pot + at.cost or 1)
        callers = _range_width(state) / (1 + pots)
        strong = _top(street, callers * (VALUE_RAISE if at.cost else VALUE_BET) / at.others)
        bluffs = pots / (1 + pots) * BLUFFS[street]
        # It bluffs with draws first, and then with the hands that cannot win a showdown.
        spare, order = (1 - strong) * 0.7, (DRAW - PERCENTILE * 1.2)[: len(mass)]
    else:
        strong = _top(street, PREFLOP_VALUE[min(at.raises, 3)] / at.others)
        bluffs = PREFLOP_BLUFFS[min(at.raises, 3)]
        # It bluffs now and then with each hand that is worth playing, the best ones first.
        spare, order = (1 - strong) * stays * 0.15, _promise(0)
    traps = (TRAPS if at.in_position or at.cost else EARLY_TRAPS)[street]
    value = strong if size == np.inf and not street else strong * (1 - traps)
    amount = bluffs * float(mass @ value) / at.others
    return strong, value + spare * _best(mass * spare, order, amount)


def _defence(state: State, at: Situation, mass: Weights) -> Weights:
    """The minimum defence: so many hands stay in that a bluff wins no more than it loses."""
    street = state.street
    # A raiser also risked the chips that matched our bet, less what they had in already.
    ours = state.bets[state.actor] / now.big_blind(state)
    risked = at.cost + ours * (0.6 if at.raises > 1 else 0.0 if street else 0.5)
    won = at.pot - risked
    kept = BLUFF_EQUITY[street] * (at.pot + at.cost)
    needed = np.clip(DEFENCE[street] * won / max(at.pot - kept, 1e-9), 0, 1)
    share = 1 - (1 - needed) ** (1 / at.others)  # the players still in share the burden
    worth_it = _equity(street, 1) > at.cost / (at.pot + at.cost)
    sure = _top(street, _range_width(state) * 0.35 / at.others) if street else 0
    return np.maximum(_best(mass, _promise(street), share) * worth_it, sure)


def _range_width(state: State) -> float:
    """Roughly over what share of all hands a sound opponent's range is spread by now."""
    width = 1.0
    for before, action in chain.from_iterable(turns(state)):
        if action.kind == "raise":
            by = min(action.to, now.depth(before) * now.big_blind(before)) - before.level
            pots = max(by, 0) / (before.pot + before.to_call or 1)
            # A bet in an earlier round says less, since the cards have changed since.
            weight = 1 if before.street == state.street else 0.8 if before.street else 0.4
            width /= (1 + pots) ** weight
        elif before.seat == state.seat or action.kind == "fold":
            continue
        elif before.street and not before.to_call:
            width *= CHECKED
        elif not before.street and not now.is_raised(before):
            width *= LIMPED
    return width


def _best(mass: Weights, order: Weights, amount: float) -> Weights:
    """The share of each bucket that is in the first `amount` of `mass`, highest `order` first."""
    ranked = np.argsort(-order, kind="stable")
    before = np.empty(len(mass))
    before[ranked] = np.cumsum(mass[ranked]) - mass[ranked]
    return ((amount - before) / np.maximum(mass, 1e-15)).clip(0, 1)


def _top(street: int, share: float) -> Weights:
    """The part of each bucket that is in the best `share` of all hands."""
    low, high = np.r_[0, EDGES], np.r_[EDGES, 1]
    return np.resize(((high - (1 - share)) / (high - low)).clip(0, 1), count(street))


@cache
def _equity(street: int, opponents: int) -> Weights:
    """Each bucket's chance of beating so many random hands."""
    if street == RIVER:
        return PERCENTILE[: count(RIVER)] ** opponents
    return transition(street) @ _equity(street + 1, opponents)


def _promise(street: int) -> Weights:
    """How well each bucket does against a range that bets."""
    return _equity(street, 3) if street else PERCENTILE[: count(0)]
