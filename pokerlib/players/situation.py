"""What a rule can ask about the player to act: position, stack, and the betting so far."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from pokerlib.games import CALL, FOLD, Action, Decision, State

POSITIONS = ("early", "middle", "late", "button", "small blind", "big blind")
SHORT = 12  # big blinds
FOLDS, CALLS, RAISES = range(3)  # the places in a probability triple


def big_blind(state: State) -> int:
    """The unit in which rules count chips."""
    return state.game.blinds[1] or 1


def position(state: State) -> str:
    """Late is the seat before the button. The seats before that are half early, half middle."""
    seat, seats = state.actor, len(state.stacks)
    if seat == seats - 1:
        return "button"
    if seat < 2:
        return "small blind" if seat == 0 and seats > 2 else "big blind"
    if seat == seats - 2:
        return "late"
    return "early" if 2 * seat < seats else "middle"


def chips(state: State, seat: int) -> int:
    """A seat's stack, with its bet in this round."""
    return state.stacks[seat] + state.bets[seat]


def depth(state: State) -> float:
    """The effective stack in big blinds: the player's own, or the largest left against them."""
    own = state.actor
    covered = max([chips(state, seat) for seat in state.live if seat != own])
    return min(chips(state, own), covered) / big_blind(state)


def is_short(state: State) -> bool:
    """Whether a raise would commit the player."""
    return depth(state) <= SHORT


def price(state: State) -> float:
    """The pot odds: the call as a share of the pot that the player could then win."""
    cost = state.to_call
    stake = state.paid[state.actor] + cost
    return cost / (sum([min(paid, stake) for paid in state.paid]) + cost) if cost else 0.0


def is_costly_call(state: State) -> bool:
    """Whether a call takes over three big blinds at poor odds, as an all-in's does."""
    return state.to_call > 3 * big_blind(state) and price(state) > 0.35


def is_raised(state: State) -> bool:
    """Before the flop, whether the bet is above the big blind."""
    return state.level > state.game.blinds[1]


def is_voluntary(state: State, action: Action) -> bool:
    """Whether the action puts chips in by choice: a bet, a raise, or a call that is no check."""
    return action.kind == "raise" or (action.kind == "call" and state.to_call > 0)


def entry(moves: Iterable[tuple[State, Action]]) -> str | None:
    """How one player's moves entered the pot before the flop: "raise", "call", or not at all.

    Either counts toward their VPIP, and a raise toward their PFR.
    """
    found = None
    for before, action in moves:
        if before.street:
            break
        if action.kind == "raise":
            return "raise"
        if is_voluntary(before, action):
            found = "call"
    return found


def to_act(state: State) -> int:
    """The players still to act after this one, if nobody raises."""
    return len(state.round_[3]) - 1


def raises(state: State) -> int:
    """The bets and raises in this round, short all-ins included and blinds not."""
    street = state.street
    return sum([move.action.kind == "raise" for move in state.history if move.street == street])


def limpers(state: State) -> int:
    """Those who called the big blind before any raise."""
    count = 0
    for street, _, action in state.history:
        if street or action.kind == "raise":
            break
        count += action.kind == "call"
    return count


def bets_to_call(state: State) -> int:
    """From 0 to 3. Without a fixed limit, one is a limp, or a later bet of up to 0.8 pots."""
    cost = state.to_call
    if not cost:
        return 0
    if state.game.betting.limit == "fixed":
        return min(math.ceil(cost / state.game.streets[state.street].bet), 3)
    if not state.street:
        return 1 + (cost > big_blind(state)) + (cost > 4 * big_blind(state))
    before_bet = state.pot - cost
    return 1 + (cost > 0.8 * before_bet) + (cost > 1.5 * before_bet)


def give_up(state: State) -> Action:
    """Fold, or check when that is free."""
    return FOLD if state.to_call else CALL


def triple(state: State, stays: ArrayLike, bets: ArrayLike, size: float) -> Decision:
    """The decision of holdings that stay in with one chance, and bet or raise with a lesser one."""
    bets, raise_ = np.asarray(bets, dtype=np.float64), state.sized(size)
    stays = np.maximum(stays, bets) if state.to_call else np.ones(bets.shape)
    table = np.array([1 - stays, stays - bets, bets]).T
    if state.to_call:
        return (FOLD, CALL, raise_), table
    return (CALL, raise_), table[..., 1:]
