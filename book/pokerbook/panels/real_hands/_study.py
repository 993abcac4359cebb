"""All that is worked out from one set of hands. It is kept, so that no file is read twice."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from functools import cache, lru_cache
from threading import Lock

from pokerbook.panels.real_hands._home_game import dealing
from pokerbook.shared.dropped import as_chosen, stamp
from pokerlib import PokerError
from pokerlib.histories import Log
from pokerlib.histories.log import reading
from pokerlib.learning import Statistics
from pokerlib.learning.tracking.statistics import StatisticsCounter

BIGGEST = 5  # pots to offer
FEW_PLAYERS = 10  # so few that their posteriors can keep up with the reading


class Study:
    """The work goes a step at a time. A run that is cancelled leaves it for the next to finish."""

    def __init__(self, logs: Iterator[Log]) -> None:
        self.log, self.tally = Log(), StatisticsCounter()
        self.players, self.csv = Statistics({}, {}), ""
        #: Each player's hands, as places in the log.
        self.places: dict[str, list[int]] = {}
        self._biggest: dict[str, list[int]] = {}
        self._steps, self._lock = self._work(logs), Lock()
        self._fault: Exception | None = None
        self.interrupted = False

    def step(self) -> str:
        """Do a little more, and say what; or nothing if all is done."""
        with self._lock:  # in Jupyter, each panel has a thread
            try:
                doing = next(self._steps, "")
            except Exception as error:
                self._fault = error
            except KeyboardInterrupt:
                self._fault, self.interrupted = PokerError("the reading was interrupted"), True
                raise
            if self._fault:
                raise self._fault
            return doing

    def _work(self, logs: Iterator[Log]) -> Iterator[str]:
        counted = 0
        for log in logs:
            self.log = log
            for place, hand in enumerate(log.hands[counted:], counted):
                self.tally.add(hand)
                for name in hand.names:
                    self.places.setdefault(name, []).append(place)
            if len(log.hands) > counted:
                counted = len(log.hands)
                few = len(self.places) <= FEW_PLAYERS
                self.players = self.tally.statistics() if few else Statistics({}, {})
                yield "Reading the hands…"
        if not counted:
            faults = "; ".join(map(str, self.log.skipped[:3]))
            raise PokerError(f"No hand could be read ({len(self.log.skipped):,} skipped). {faults}")
        known = 0
        for players in self.tally.growing():
            for player in [*players][known:]:
                for rate in player.rates.values():
                    _ = rate.interval  # now, so that the CSV finds each one ready
            known = len(players)
            if known < len(self.places):
                yield f"Working out the posteriors: {known:,} of {len(self.places):,} players…"
        self.players, self.csv = players, players.to_csv()

    def biggest(self, name: str) -> list[int]:
        """The places of the hands in which this player, or anyone, had most at stake."""

        def stake(place: int) -> float:
            hand = self.log.hands[place]
            paid, matched = hand.state.paid, sorted(hand.state.paid)[-2]
            own = paid[hand.names.index(name)] if name else matched
            return min(own, matched) / (hand.state.game.blinds[1] or 1)

        if name not in self._biggest:
            places = self.places[name] if name else range(len(self.log.hands))
            self._biggest[name] = heapq.nlargest(BIGGEST, places, key=stake)
        return self._biggest[name]


def study(path: str) -> Study:
    """Of the reader's files; with no path, of the simulated game."""
    found = _of_files(path, stamp(path)) if path else _simulated()
    if not found.interrupted:
        return found
    (_of_files if path else _simulated).cache_clear()
    return study(path)


@cache
def _simulated() -> Study:
    return Study(dealing())


@lru_cache(maxsize=1)
def _of_files(path: str, _stamp: int) -> Study:
    def logs() -> Iterator[Log]:
        with as_chosen(path):
            yield from reading(path)

    return Study(logs())
