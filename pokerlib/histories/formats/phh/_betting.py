"""PHH's rules of betting, which are PokerKit's, and a round written so that they allow it.

Ours differ in a few corners (see `docs/table.md`), and a game may have no least raise. Such a
round is rewritten: the same players fold, and each puts in the same chips.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from pokerlib.games import CALL, FOLD, Action

SeatAction: TypeAlias = tuple[int, Action]  # a seat and what it does

FIXED_CAP = 4  # bets and raises in a round
MOST_TRIES = 5000


class PhhRound(NamedTuple):
    """A round of betting under PHH's rules."""

    reach: tuple[int, ...]  # each seat's bet and stack together
    least: int  # the least raise; in a fixed limit, the only one
    fixed: bool
    bets: tuple[int, ...]
    live: tuple[int, ...]
    waiting: tuple[int, ...]
    largest: int = 0  # the largest raise so far
    raises: int = 0
    short: int = 0  # the all-ins since the last full raise, added up
    acted: frozenset[int] = frozenset()

    @classmethod
    def opened(
        cls,
        reach: tuple[int, ...],
        least: int,
        fixed: bool,
        bets: tuple[int, ...],
        live: tuple[int, ...],
        first: int,
    ) -> PhhRound:
        """The round before anyone acts. A seat that nobody can bet against is passed over."""
        covered = sorted(reach[seat] for seat in live)[-2]
        order = sorted(live, key=lambda seat: seat < first)
        waiting = tuple(seat for seat in order if min(reach[seat], covered) > bets[seat])
        idle = len(waiting) == 1 and bets[waiting[0]] == max(bets)
        return cls(reach, least, fixed, bets, live, () if idle else waiting)

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The least and the most that the next seat may raise to; None if it may not."""
        seat, level = self.waiting[0], max(self.bets)
        covered = max(self.reach[other] for other in self.live if other != seat)
        closed = level - self.bets[seat] < self.largest or (self.short and seat in self.acted)
        capped = self.fixed and self.raises == FIXED_CAP
        if closed or capped or min(self.reach[seat], covered) <= level:
            return None
        low = min(level + max(self.largest, self.least), self.reach[seat])
        return low, low if self.fixed else self.reach[seat]

    def after(self, action: Action) -> PhhRound:
        """The round after the next seat's action, which must be legal."""
        (seat, *waiting), level, bets = self.waiting, max(self.bets), [*self.bets]
        acted = self.acted | {seat}
        if action == FOLD:
            live = tuple(other for other in self.live if other != seat)
            still_to_act = tuple(waiting) if len(live) > 1 else ()
            return self._replace(live=live, waiting=still_to_act, acted=acted)
        bets[seat] = action.to or min(level, self.reach[seat])
        if action == CALL:
            return self._replace(bets=(*bets,), waiting=(*waiting,), acted=acted)
        by = action.to - level
        order = sorted(self.live, key=lambda other: other < seat)[1:]
        largest = max(by, self.largest)
        short = self.short + by if action.to == self.reach[seat] else 0
        return self._replace(
            bets=(*bets,),
            waiting=tuple(other for other in order if self.reach[other] > bets[other]),
            largest=largest,
            raises=self.raises + 1,
            short=short if short < largest else 0,
            acted=frozenset({seat}) if by == largest else acted,
        )


class RoundResult(NamedTuple):
    """What a round comes to: each seat's bet, less any that is not called, and who is left."""

    bets: tuple[int, ...]
    live: tuple[int, ...]

    @classmethod
    def of(cls, bets: Sequence[int], live: tuple[int, ...]) -> RoundResult:
        """The outcome of these last bets."""
        matched = sorted(bets)[-2]
        return cls(tuple(min(bet, matched) for bet in bets), live)


def followed(
    round_: PhhRound, moves: Sequence[SeatAction], goal: RoundResult
) -> list[SeatAction] | None:
    """The same moves, with any idle check added and any small bet made up; None if that fails."""
    written, left = [], [*reversed(moves)]
    while round_.waiting:
        seat = round_.waiting[0]
        action = left.pop()[1] if left and left[-1][0] == seat else CALL
        if action.to:
            bounds = round_.bounds
            if not bounds or action.to > bounds[1]:
                return None
            action = Action("raise", max(action.to, bounds[0]))
        written.append((seat, action))
        round_ = round_.after(action)
    return written if RoundResult.of(round_.bets, round_.live) == goal else None


def rewritten(
    start: PhhRound, moves: Sequence[SeatAction], goal: RoundResult
) -> list[SeatAction] | None:
    """Moves with this outcome, by a search that tries first what was played."""
    trials: list[tuple[PhhRound, list[SeatAction]]] = [(start, [])]
    tried: set[PhhRound] = set()
    while trials and len(tried) < MOST_TRIES:
        round_, written = trials.pop()
        if not round_.waiting:
            if RoundResult.of(round_.bets, round_.live) == goal:
                return written
        elif round_ not in tried:
            tried.add(round_)
            seat = round_.waiting[0]
            played = [action for who, action in moves if who == seat]
            made = sum(who == seat for who, _ in written)
            played = played[made : made + 1]
            options = sorted(_options(round_, goal, played), key=lambda action: action in played)
            trials += [(round_.after(action), [*written, (seat, action)]) for action in options]
    return None


def _options(round_: PhhRound, goal: RoundResult, played: list[Action]) -> Iterator[Action]:
    """The legal actions that could lead to the goal, the likeliest last."""
    seat = round_.waiting[0]
    due, stays = goal.bets[seat], seat in goal.live
    most = round_.reach[seat] if stays and due == max(goal.bets) else due  # the excess goes back
    if bounds := round_.bounds:
        totals = {bounds[0], *goal.bets, *(action.to for action in played)}
        legal = [to for to in totals if bounds[0] <= to <= min(bounds[1], most)]
        yield from (Action("raise", to) for to in sorted(legal))
    if min(max(round_.bets), round_.reach[seat]) <= most:
        yield CALL
    if not stays and round_.bets[seat] == due:
        yield FOLD
