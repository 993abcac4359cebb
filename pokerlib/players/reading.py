"""What the hold'em bots share: a range read from a hand's actions, and equity against several."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, is_dataclass
from functools import lru_cache, partial

import numpy as np

from pokerlib._errors import PokerError, instance, whole
from pokerlib.beliefs import Range, likelihood
from pokerlib.beliefs.bayes import Likelihood
from pokerlib.cards import Weights
from pokerlib.cards.standard import Written, read_apart
from pokerlib.games import Action, Policy, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.strength.pairs import Board, Indices
from pokerlib.strength.quick import quick_equity
from pokerlib.wording import shown

UNIFORM = Range.uniform()
MANY = 10  # holdings; past this, it is quicker to work out every one


def checked_seat(state: State, seat: int) -> int:
    """`seat`, if it is one at this hold'em table."""
    need_holdem(instance("state", state, State).game)
    return whole("seat", seat, 0, len(state.stacks) - 1)


def checked_hand(state: State, hand: Written) -> tuple[int, ...]:
    """Two cards that the player to act at this hold'em table could hold."""
    need_holdem(instance("state", state, State).game)
    cards, _ = read_apart(hand=hand, board=state.board)
    if len(cards) != 2 or state.seat is None:
        raise PokerError(f"give two cards and a player to act, not {shown(hand)} in {state}")
    return cards


def reader_of(state: State, seat: int) -> int:
    """The seat of a bot that is asked about `seat`: the other one, or else the one to act."""
    seat = checked_seat(state, seat)
    if len(state.stacks) == 2:
        return 1 - seat
    return 0 if state.seat is None else state.seat


@lru_cache(maxsize=8)
def turns(state: State) -> list[list[tuple[State, Action]]]:
    """By seat, each action so far, with the state in which it was taken."""
    by_seat: list[list[tuple[State, Action]]] = [[] for _ in state.stacks]
    for before, action in state.replay():
        by_seat[before.actor].append((before, action))
    return by_seat


def moves_of(state: State, seat: int) -> list[tuple[State, Action]]:
    """Each action of one seat so far, with the state in which it was taken."""
    seat = checked_seat(state, seat)
    if not any(move.seat == seat for move in state.history):
        return []
    return turns(state)[seat]


def opponents(state: State) -> list[int]:
    """The seats still in against the player to act."""
    return [seat for seat in state.live if seat != state.seat]


def opponents_in_turn(state: State) -> list[int]:
    """The same seats, starting from the player's left."""
    own = state.actor
    return sorted(opponents(state), key=lambda seat: (seat < own, seat))


def aggressor(state: State) -> int | None:
    """The last opponent still in to have bet or raised in this hand, if any has."""
    others = opponents(state)
    raisers = [move.seat for move in state.history if move.action.kind == "raise"]
    return next((seat for seat in reversed(raisers) if seat in others), None)


def equity_against(state: State, rows: Indices, ranges: Iterable[Range]) -> Weights:
    """Equity against each range, multiplied as if independent; 0 where there is no deal."""
    equity = np.ones(len(rows))
    for belief in ranges:
        if belief is UNIFORM:
            equity *= quick_equity(state.board, rows)
        elif len(rows) > MANY:
            equity *= _every_equity(state.board, belief)[rows]
        else:
            equity *= quick_equity(state.board, rows, belief.weights)
    return np.where(equity > 0, equity, 0.0)


@lru_cache(maxsize=16)
def _every_equity(board: Board, belief: Range) -> Weights:
    """A bot that is asked about several bets often reads the same range from each."""
    return quick_equity(board, weights=belief.weights)


def likelihood_of(model: Policy, noise: float) -> Likelihood:
    """A policy as a likelihood.

    A bot reads the hand again at each of its turns, so the answers are remembered where that is
    safe. A user's policy is asked every time, since it may read a global that has since changed.
    """
    return partial(_remembered if is_constant(model) else likelihood, model, noise=noise)


_remembered: Callable[..., Weights] = lru_cache(maxsize=32)(likelihood)


def is_constant(part: object) -> bool:
    """Whether it is made only of plain values and the library's own frozen classes.

    A private field holds what the library has learned or fitted, which nobody edits.
    """
    if part is None or isinstance(part, int | float | str):
        return True
    if type(part) is tuple:
        return all(map(is_constant, part))
    ours = type(part).__module__.startswith("pokerlib.")
    if not (ours and is_dataclass(part) and isinstance(part, Hashable)):
        return False
    public = [field.name for field in fields(part) if not field.name.startswith("_")]
    return all(is_constant(getattr(part, name)) for name in public)
