"""Plays a hand out to the showdown many times over, to put a value on each action.

Trials that have seen the same actions share one walk through the engine. A set of trials is an
integer with one bit for each, so dividing a set among a player's actions is a bitwise and.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import HOLDINGS, Weights, evaluate
from pokerlib.cards.showdown import HOLDING_MASKS, on_boards
from pokerlib.cards.standard import HAS_CARD, holding_index
from pokerlib.games import CALL, FOLD, Action, State
from pokerlib.players.habits import NOISE, shares
from pokerlib.players.notes import Notes
from pokerlib.players.rules.poki import BET, LATER_BETS, RAISE
from pokerlib.players.simulation.spots import CALLS, FOLDS, RAISES, Spot, spot
from pokerlib.strength.pairs import Indices
from pokerlib.strength.standing import standings

ENOUGH = 24  # trials, to choose a later action by its results
BANDS = (0.0, 0.5, 0.8)  # of our own strength, within which such a choice is one


@cache
def _yardstick() -> Indices:
    """Holdings spread through the deck, against which a hand on a future board is ranked."""
    return np.arange(64, dtype=np.intp) * 820 % len(HOLDINGS)  # steps of the golden ratio


def _bits(truths: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def _dealt(
    tables: Mapping[int, Weights], seen: list[int], trials: int, rng: np.random.Generator
) -> Indices:
    """Holdings `[opponent, trial]`. A deal in which two share a card is thrown away whole."""
    ladders = [np.cumsum(weights * HOLDINGS.without(seen)) for weights in tables.values()]
    kept, count = [], 0
    for _ in range(200):
        spots = rng.random((len(ladders), trials * len(ladders)))
        rows = np.array(
            [a.searchsorted(a[-1] * s, "right") for a, s in zip(ladders, spots, strict=True)]
        )
        used = np.bitwise_or.reduce(HOLDING_MASKS[rows])
        kept.append(rows[:, np.bitwise_count(used) == 2 * len(ladders)])
        if (count := count + kept[-1].shape[1]) >= trials:
            return np.hstack(kept)[:, :trials]
    # Many narrow ranges may want the same cards, so widen them.
    return _dealt({seat: np.sqrt(weights) for seat, weights in tables.items()}, seen, trials, rng)


class Rollout:
    """Trials for the player to act, with opponents' cards drawn from their weight tables.

    Opponents act on their statistics. We act on Poki's thresholds or, if `searches`, try each
    action wherever enough trials have come the same way.
    """

    def __init__(
        self,
        state: State,
        cards: tuple[int, ...],
        tables: Mapping[int, Weights],
        notes: Mapping[int, Notes],
        trials: int,
        size: float,
        searches: bool,
        seed: int,
    ) -> None:
        self.state, self.own, self.notes = state, state.actor, notes
        self.trials, self.size, self.searches = trials, size, searches
        rng = np.random.default_rng([seed, *sorted(cards), *state.board, *state.paid])
        seats, seen = [self.own, *tables], [*cards, *state.board]
        theirs = _dealt(tables, seen, trials, rng)
        rows = np.vstack([np.full(trials, holding_index(*cards)), theirs])
        order = rng.random((trials, 52)) + HAS_CARD.T[rows].any(axis=0)
        order[:, state.board] = np.arange(-len(state.board), 0)
        boards = order.argsort(axis=1)[:, :5].astype(np.uint8)

        #: How strong each seat feels on each street, from 0 to 1, in each trial.
        self.feels: dict[tuple[int, int], Weights] = {}
        for street in range(state.street, 4):
            shown = boards[:, : street + 2]
            if street > state.street or street == 3:
                hands = np.broadcast_to(shown, (len(seats), *shown.shape))
                made = evaluate(np.concatenate([HOLDINGS.cards[rows].astype(np.uint8), hands], 2))
            if street == state.street:
                feels = standings(state.board)[rows]
            else:
                others = on_boards(np.ascontiguousarray(shown), _yardstick())
                above, dealt = (others > made[..., None]).sum(axis=2), (others > 0).sum(axis=1)
                feels = (dealt - above + 0.5) / (dealt + 1)
            whims = rng.random(theirs.shape) / NOISE
            feels[1:] = np.where(whims < 1, whims, feels[1:])
            self.feels.update(zip([(seat, street) for seat in seats], feels, strict=True))
        self.beats = {seat: _bits(made[0] > m) for seat, m in zip(seats, made, strict=True)}
        self.holds = {seat: _bits(made[0] >= m) for seat, m in zip(seats, made, strict=True)}
        self.half = (1 << trials // 2) - 1
        self._splits: dict[object, tuple[int, int]] = {}
        self._bands: dict[int, list[int]] = {}

    def values(self) -> dict[Action, float]:
        """The mean chips that each action wins from here on. Folding wins 0."""
        state, every = self.state, (1 << self.trials) - 1
        found = {FOLD: 0.0} if state.to_call else {}
        for action in dict.fromkeys([CALL, state.sized(self.size)]):
            total = self._total(spot(state.after(action), self.size), every)
            found[action] = (total.real + total.imag) / self.trials + state.paid[self.own]
        return found

    def _count(self, trials: int) -> complex:
        """Sums are kept apart for the two halves of the trials, as a complex number's parts."""
        first = (trials & self.half).bit_count()
        return complex(first, trials.bit_count() - first)

    def _total(self, here: Spot, trials: int) -> complex:
        """Our net chips, summed over these trials."""
        total = 0j
        while (seat := here.seat) is not None:
            if seat == self.own and self.searches and trials.bit_count() >= ENOUGH:
                for band in self._own_bands(here.state.street):
                    if (alike := trials & band).bit_count() >= ENOUGH:
                        total += self._best(here, alike)
                        trials ^= alike
            stays, bets = self._split(here, seat)
            if folding := trials & ~stays:
                total += self._after(here, FOLDS, folding)
            if raising := trials & bets:
                total += self._total(here.after(RAISES), raising)
            if not (trials := trials ^ folding ^ raising):
                return total
            here = here.after(CALLS)
        return total + self._showdown(here, trials)

    def _after(self, here: Spot, play: int, trials: int) -> complex:
        if play == FOLDS and here.seat == self.own:
            return -here.state.paid[self.own] * self._count(trials)
        return self._total(here.after(play), trials)

    def _best(self, here: Spot, trials: int) -> complex:
        """Each half takes the action that did best in the other, and so cannot pick its luck."""
        plays = [FOLDS] * bool(here.state.to_call) + [CALLS] + [RAISES] * here.raises
        totals = [self._after(here, play, trials) for play in plays]
        first, second = max(totals, key=lambda t: t.imag), max(totals, key=lambda t: t.real)
        return complex(first.real, second.imag)

    def _own_bands(self, street: int) -> list[int]:
        if street not in self._bands:
            band = np.digitize(self.feels[self.own, street], BANDS)
            self._bands[street] = [_bits(band == n) for n in range(1, len(BANDS) + 1)]
        return self._bands[street]

    def _split(self, here: Spot, seat: int) -> tuple[int, int]:
        """The trials in which the player to act stays in, and those in which they raise.

        One who would raise and may not is among the callers, or the search could tell them apart.
        """
        state = here.state
        key = (here.sort, here.odds, len(state.live)) if seat == self.own else here.sort
        if (split := self._splits.get(key)) is None:
            feels = self.feels[seat, state.street]
            if seat != self.own:
                stay, bold = shares(self.notes[seat], state)
            elif state.to_call:
                stay, bold = 1 - here.odds - LATER_BETS, (1 - RAISE) / max(state.raises, 1)
            else:
                stay, bold = 1.0, 1 - BET
            if seat == self.own:
                feels = feels ** (len(state.live) - 1)
            raising = _bits(feels > 1 - bold) if here.raises else 0
            split = self._splits[key] = _bits(feels >= 1 - stay) | raising, raising
        return split

    def _showdown(self, here: Spot, trials: int) -> complex:
        own = self.own
        total = -here.state.paid[own] * self._count(trials)
        for chips, claimants in here.pots:
            if own in claimants:
                wins = holds = trials
                for seat in claimants:
                    if seat != own:
                        wins, holds = wins & self.beats[seat], holds & self.holds[seat]
                if wins:
                    total += chips * self._count(wins)
                if holds != wins:
                    total += chips * self._shared(holds ^ wins, claimants)
        return total

    def _shared(self, trials: int, claimants: list[int]) -> complex:
        """Our shares of a pot, summed over trials in which we tie for it."""
        ways = [trials]  # by the number of others in the tie
        for seat in claimants:
            if seat != self.own:
                beats = self.beats[seat]
                pairs = zip([*ways, 0], [0, *ways], strict=True)
                ways = [same & beats | fewer & ~beats for same, fewer in pairs]
        return sum([self._count(tied) / count for count, tied in enumerate(ways, 1)], 0j)
