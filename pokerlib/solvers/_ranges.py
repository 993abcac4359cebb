"""Which ranges a value is measured between."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeAlias, runtime_checkable

from pokerlib._errors import PokerError
from pokerlib.beliefs.bayes import TRACE, likelihood, update
from pokerlib.beliefs.ranges import Range, RangeLike, holdem_weights
from pokerlib.cards import HOLDINGS
from pokerlib.games import Action, Policy, State
from pokerlib.wording import shown

Ranges: TypeAlias = tuple[Range, Range]  # by seat


@runtime_checkable
class SolvedForRanges(Protocol):
    """A policy that may have been solved between two particular ranges."""

    def solved_ranges(self, state: State) -> Ranges | None:
        """Those ranges as they stand in a state; None if it was solved for every holding."""
        ...


def check_pair(ranges: object) -> None:
    """Refuse anything but two things in order."""
    if isinstance(ranges, str) or not isinstance(ranges, Sequence) or len(ranges) != 2:
        raise PokerError(f"ranges must be a pair, for seats 0 and 1, not {shown(ranges)}")


def checked_ranges(ranges: Sequence[RangeLike], state: State) -> Ranges:
    """A pair of ranges over a state's holdings, less the cards on its board."""
    check_pair(ranges)
    found = []
    for given in ranges:
        if isinstance(given, Range) and given.holdings == state.holdings:
            found.append(given.without(state.board))
        elif state.holdings == HOLDINGS:
            found.append(Range(holdem_weights(given)).without(state.board))
        else:
            raise PokerError(
                f"a range must be a Range over this game's holdings, not {shown(given)}"
            )
    first, second = found
    if not first.weights @ state.holdings._compatible @ second.weights:
        raise PokerError(
            "these ranges cannot be dealt together: they need the same cards, or the board's"
        )
    return first, second


def narrowed(ranges: Ranges, moves: Iterable[tuple[State, Action]], model: Policy) -> Ranges:
    """Both ranges after some moves, by Bayes' rule, if both seats follow `model`."""
    found = list(ranges)
    for before, action in moves:
        found[before.actor] = update(found[before.actor], likelihood(model, before, action, TRACE))
    return found[0], found[1]


def solved_ranges(state: State, *policies: object) -> Ranges | None:
    """The ranges that these policies were solved for, if any was."""
    if not state.board:  # only a spot with a board can be solved between ranges
        return None
    pairs = (each.solved_ranges(state) for each in policies if isinstance(each, SolvedForRanges))
    found = [pair for pair in pairs if pair is not None]
    if any(pair != found[0] for pair in found):
        raise PokerError(
            "these policies were solved for different ranges here: "
            "say which to use, with ranges=(first, second)"
        )
    return found[0] if found else None


def ranges_at(state: State, given: Sequence[RangeLike] | None, *policies: Policy | None) -> Ranges:
    """The ranges given; else those that the policies were solved for; else every holding."""
    if given is not None:
        return checked_ranges(given, state)
    full = Range.uniform(state.holdings).without(state.board)
    return solved_ranges(state, *policies) or (full, full)
