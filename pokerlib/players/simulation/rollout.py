"""Plays a hand out to the showdown many times over, to put a value on each action.

Trials that have seen the same actions share one walk through the engine. A set of trials is an
integer with one bit for each, so dividing a set among a player's actions is a bitwise and.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from operator import itemgetter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import HOLDINGS, Weights, evaluate
from pokerlib.cards.showdown import on_boards
from pokerlib.games import CALL, FOLD, Action, State
from pokerlib.players.habits import NOISE, shares
from pokerlib.players.notes import Notes
from pokerlib.players.rules.poki import BET, LATER_BETS, RAISE
from pokerlib.players.simulation.betting_graph import BettingNode, betting_node
from pokerlib.players.situation import CALLS, FOLDS, RAISES
from pokerlib.strength.pairs import Indices
from pokerlib.strength.sampling import deal_cards
from pokerlib.strength.standing import standings

#: A sum over the first half of the trials, and over the second.
Halves: TypeAlias = tuple[float, float]

MIN_TRIALS = 24  # trials, to choose a later action by its results
BANDS = (0.0, 0.5, 0.8)  # of our own strength, within which such a choice is one


@cache
def _reference_holdings() -> Indices:
    """Holdings spread through the deck, against which a hand on a future board is ranked."""
    return np.arange(64, dtype=np.intp) * 820 % len(HOLDINGS)  # steps of the golden ratio


def _bits(truths: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def _added(parts: list[Halves]) -> Halves:
    first = second = 0.0
    for in_first, in_second in parts:
        first += in_first
        second += in_second
    return first, second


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
        seats = [self.own, *tables]
        rows, boards = deal_cards(list(tables.values()), cards, state.board, trials, rng)

        #: The strength on which each seat acts on each street, from 0 to 1, in each trial.
        self.strength: dict[tuple[int, int], Weights] = {}
        for street in range(state.street, 4):
            shown = boards[:, : street + 2]
            if street > state.street or street == 3:
                hands = np.broadcast_to(shown, (len(seats), *shown.shape))
                made = evaluate(np.concatenate([HOLDINGS.cards[rows].astype(np.uint8), hands], 2))
            if street == state.street:
                strength = standings(state.board)[rows]
            else:
                others = on_boards(np.ascontiguousarray(shown), _reference_holdings())
                above, dealt = (others > made[..., None]).sum(axis=2), (others > 0).sum(axis=1)
                strength = (dealt - above + 0.5) / (dealt + 1)
            # With a chance of NOISE, an opponent acts on a random strength.
            noise = rng.random((len(tables), trials)) / NOISE
            strength[1:] = np.where(noise < 1, noise, strength[1:])
            self.strength.update(zip([(seat, street) for seat in seats], strength, strict=True))
        self.beats = {seat: _bits(made[0] > m) for seat, m in zip(seats, made, strict=True)}
        self.at_least_ties = {
            seat: _bits(made[0] >= m) for seat, m in zip(seats, made, strict=True)
        }
        self.first_half = (1 << trials // 2) - 1
        self._splits: dict[object, tuple[int, int]] = {}
        self._bands: dict[int, list[int]] = {}

    def values(self) -> dict[Action, float]:
        """The mean chips that each action wins from here on. Folding wins 0."""
        state, every = self.state, (1 << self.trials) - 1
        found = {FOLD: 0.0} if state.to_call else {}
        for action in dict.fromkeys([CALL, state.sized(self.size)]):
            first, second = self._total(betting_node(state.after(action), self.size), every)
            found[action] = (first + second) / self.trials + state.paid[self.own]
        return found

    def _summed(self, chips: int, trials: int) -> Halves:
        """So many chips for each of these trials."""
        first = (trials & self.first_half).bit_count()
        return chips * first, chips * (trials.bit_count() - first)

    def _total(self, node: BettingNode, trials: int) -> Halves:
        """Our net chips, summed over these trials."""
        parts = []
        while node.seat is not None:
            if node.seat == self.own and self.searches and trials.bit_count() >= MIN_TRIALS:
                for band in self._own_bands(node.state.street):
                    alike = trials & band
                    if alike.bit_count() >= MIN_TRIALS:
                        parts.append(self._best(node, alike))
                        trials ^= alike
            stays, bets = self._split(node, node.seat)
            folding, raising = trials & ~stays, trials & bets
            if folding:
                parts.append(self._after(node, FOLDS, folding))
            if raising:
                parts.append(self._total(node.after(RAISES), raising))
            trials ^= folding ^ raising
            if not trials:
                break
            node = node.after(CALLS)
        if trials:
            parts.append(self._showdown(node, trials))
        return parts[0] if len(parts) == 1 else _added(parts)

    def _after(self, node: BettingNode, play: int, trials: int) -> Halves:
        if play == FOLDS and node.seat == self.own:
            return self._summed(-node.state.paid[self.own], trials)
        return self._total(node.after(play), trials)

    def _best(self, node: BettingNode, trials: int) -> Halves:
        """Each half takes the action that did best in the other, and so cannot pick its luck."""
        plays = [FOLDS, CALLS] if node.state.to_call else [CALLS]
        if node.may_raise:
            plays.append(RAISES)
        totals = [self._after(node, play, trials) for play in plays]
        first, _ = max(totals, key=itemgetter(1))
        _, second = max(totals, key=itemgetter(0))
        return first, second

    def _own_bands(self, street: int) -> list[int]:
        if street not in self._bands:
            band = np.digitize(self.strength[self.own, street], BANDS)
            self._bands[street] = [_bits(band == n) for n in range(1, len(BANDS) + 1)]
        return self._bands[street]

    def _split(self, node: BettingNode, seat: int) -> tuple[int, int]:
        """The trials in which the player to act stays in, and those in which they raise.

        One who would raise and may not is among the callers, or the search could tell them apart.
        """
        state = node.state
        key = (node.context, node.pot_odds, len(state.live)) if seat == self.own else node.context
        split = self._splits.get(key)
        if split is None:
            strength = self.strength[seat, state.street]
            if seat != self.own:
                stay_rate, raise_rate = shares(self.notes[seat], state)
            elif state.to_call:
                stay_rate = 1 - node.pot_odds - LATER_BETS
                raise_rate = (1 - RAISE) / max(state.raises, 1)
            else:
                stay_rate, raise_rate = 1.0, 1 - BET
            if seat == self.own:
                strength = strength ** (len(state.live) - 1)
            raising = _bits(strength > 1 - raise_rate) if node.may_raise else 0
            split = self._splits[key] = _bits(strength >= 1 - stay_rate) | raising, raising
        return split

    def _showdown(self, node: BettingNode, trials: int) -> Halves:
        own = self.own
        first, second = self._summed(-node.state.paid[own], trials)
        for chips, claimants in node.pots:
            if own in claimants:
                wins = unbeaten = trials
                for seat in claimants:
                    if seat != own:
                        wins &= self.beats[seat]
                        unbeaten &= self.at_least_ties[seat]
                if wins:
                    in_first, in_second = self._summed(chips, wins)
                    first, second = first + in_first, second + in_second
                if unbeaten != wins:
                    in_first, in_second = self._shared(unbeaten ^ wins, claimants)
                    first, second = first + chips * in_first, second + chips * in_second
        return first, second

    def _shared(self, trials: int, claimants: list[int]) -> Halves:
        """Our shares of a pot, summed over trials in which we tie for it."""
        ways = [trials]  # by the number of others in the tie
        for seat in claimants:
            if seat != self.own:
                beats = self.beats[seat]
                pairs = zip([*ways, 0], [0, *ways], strict=True)
                ways = [same & beats | fewer & ~beats for same, fewer in pairs]
        parts = []
        for sharing, tied in enumerate(ways, 1):
            first, second = self._summed(1, tied)
            parts.append((first / sharing, second / sharing))
        return _added(parts)
