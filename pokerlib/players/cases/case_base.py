"""A memory of situations, what was done in them, and what came of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pokerlib._errors import PokerError, instance, number
from pokerlib.cards import Weights
from pokerlib.cards.standard import Written, holding_index
from pokerlib.files import Where, naming, read_text, store, stored
from pokerlib.games import Action, State
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.players.notes import KINDS
from pokerlib.players.reading import checked_hand
from pokerlib.players.situation import bets_to_call
from pokerlib.strength.pairs import Indices
from pokerlib.strength.standing import outs, standings
from pokerlib.wording import shown

KIND, VERSION, MOST_BYTES = "case base", 1, 20_000_000

# Each feature's number of values, and the distance of one step in it. Stored files depend on
# what the values mean, so a change to `situations` needs a new version.
FEATURES = {
    "street": (4, 3.0),
    "strength": (16, 1.0),
    "potential": (3, 2.0),
    "position": (3, 1.0),
    "opponents": (5, 1.5),
    "bets": (4, 2.0),
}
COLUMNS = [*FEATURES, "action", "cases", "pots_won"]
_SHAPE = tuple(size for size, _ in FEATURES.values())
_STRIDES = [int(np.prod(_SHAPE[place + 1 :])) for place in range(len(_SHAPE))]
_GRID = np.indices(_SHAPE).reshape(len(_SHAPE), -1).T
_STRENGTHS = np.array([10, 20, 30, 40, 50, 58, 65, 71, 77, 82, 87, 91, 94, 97, 99]) / 100
_OUTS = np.array([4, 8])  # the least for a weak draw, and for a strong one
_OPPONENTS = (0, 0, 1, 2, 3, 3, 4, 4, 4, 4)  # the feature's value, by their number
_POSTFLOP = _STRIDES[0]  # the first situation after the flop


def situations(state: State, rows: Any) -> Any:
    """The situation of the player to act with each holding, as a place in the index."""
    features = (
        state.street,
        _STRENGTHS.searchsorted(standings(state.board)[rows]),
        _OUTS.searchsorted(outs(state.board)[rows], side="right"),
        _position(state),
        _OPPONENTS[len(state.live) - 1],
        bets_to_call(state),
    )
    return sum([value * stride for value, stride in zip(features, _STRIDES, strict=True)])


def _position(state: State) -> int:
    """2 if last to act after the flop, 0 if most opponents act later, and otherwise 1."""
    later = sum([seat > state.actor for seat in state.live])
    if not later:
        return 2
    return 0 if 2 * later > len(state.live) - 1 else 1


@lru_cache(maxsize=4096)
def _neighbours(situation: int, reach: float) -> tuple[Indices, Indices]:
    """The situations within reach, nearest first, and where each distance starts among them.

    Those before the flop are never like those after it, nor is a free check like a bet to call.
    """
    own, steps = _GRID[situation], [step for _, step in FEATURES.values()]
    distance = np.zeros(())
    for name, size, value, step in zip(FEATURES, _SHAPE, own, steps, strict=True):
        along = np.abs(np.arange(size) - value) * step
        if name in ("street", "bets"):
            along[(np.arange(size) > 0) != (value > 0)] = np.inf
        distance = np.add.outer(distance, along)
    near = np.flatnonzero(distance <= reach)
    near = near[np.argsort(distance.ravel()[near], kind="stable")]
    return near, np.unique(distance.ravel()[near], return_index=True)[1]


class Precedent(NamedTuple):
    """The cases of one action that are like a situation."""

    cases: int
    #: Their mean result from that decision on, in pots as the pot then stood.
    result: float


class CaseBase:
    """Cases indexed by street, strength, potential, position, opponents and bets to call.

    Cases that agree on all six are kept together, as a count and a total result for each action,
    so a look-up takes no longer as the base grows. A base never changes; `+` joins two.
    """

    __slots__ = ("_tallies",)

    def __init__(self, *, _tallies: Weights | None = None) -> None:
        #: `[situation, (cases, pots won), action]`
        self._tallies = np.zeros((len(_GRID), 2, 3)) if _tallies is None else _tallies

    @classmethod
    def from_hands(cls, hands: Iterable[Any], players: Iterable[str] | None = None) -> CaseBase:
        """Every hold'em decision made with known cards: by anyone, or only by the named players."""
        if not isinstance(hands, Iterable) or isinstance(hands, str):
            raise PokerError(f"hands must be a list of Hand records, not {shown(hands)}")
        listed, wanted = list(hands), None
        if players is not None:
            wanted = {players} if isinstance(players, str) else set(players)
        base = cls()._with(case for hand in listed for case in _cases(hand, wanted))
        if missing := (wanted or set()) - {name for hand in listed for name in hand.names}:
            raise PokerError(f"{shown(min(map(str, missing)))} is in none of these hands")
        return base

    def _with(self, cases: Iterable[tuple[State, tuple[int, ...], Action, float]]) -> CaseBase:
        """The base with more cases: a state, the cards, the action, and the hand's net chips."""
        tallies = self._tallies.copy()
        for state, cards, action, net in cases:
            tally = tallies[situations(state, holding_index(*cards)), :, KINDS.index(action.kind)]
            tally += 1, (net + state.paid[state.actor]) / max(state.pot, 1)
        return CaseBase(_tallies=tallies)

    @property
    def preflop(self) -> int:
        """The number of cases before the flop."""
        return int(self._tallies[:_POSTFLOP, 0].sum())

    @property
    def postflop(self) -> int:
        """The number of cases after it."""
        return int(self._tallies[_POSTFLOP:, 0].sum())

    def _within(self, situation: int, reach: float) -> Weights:
        """The tallies within each distance up to `reach`: `[distance, (cases, pots), action]`."""
        near, starts = _neighbours(situation, reach)
        return np.add.reduceat(self._tallies.take(near, axis=0), starts).cumsum(axis=0)

    def similar(self, state: State, hand: Written, within: float = 2) -> dict[str, Precedent]:
        """For "fold", "call" and "raise", the cases within a distance of this situation."""
        cards = checked_hand(state, hand)
        situation = int(situations(state, holding_index(*cards)))
        counts, won = self._within(situation, number("within", within, 0))[-1].tolist()
        found = zip(KINDS, counts, won, strict=True)
        return {kind: Precedent(int(n), pots / n if n else 0.0) for kind, n, pots in found}

    def save(self, path: Where) -> None:
        """Write it as JSON. `docs/formats.md` describes the file."""
        where, actions = np.nonzero(self._tallies[:, 0])
        tallies = self._tallies[where, :, actions].tolist()
        rows = zip(_GRID[where].tolist(), actions.tolist(), tallies, strict=True)
        cases = [[*features, action, int(n), won] for features, action, (n, won) in rows]
        store(path, KIND, VERSION, {"columns": COLUMNS, "cases": cases})

    @classmethod
    def load(cls, path: Where, *, encoding: str | None = None) -> CaseBase:
        """Read what `save` wrote."""
        with naming(path):
            record = stored(read_text(path, MOST_BYTES, encoding), KIND, VERSION)
            if record.get("columns") != COLUMNS or not isinstance(record.get("cases"), list):
                raise PokerError(f'it needs "columns" {COLUMNS} and a list of "cases"')
            tallies = np.zeros((*_SHAPE, 2, 3))
            for place, case in enumerate(record["cases"], 1):
                if not _is_case(case):
                    raise PokerError(f"case {place} does not fit the columns: {shown(case)}")
                *features, action, count, won = case
                tallies[*features, :, action] += count, won
            return cls(_tallies=tallies.reshape(-1, 2, 3))

    def __add__(self, other: CaseBase) -> CaseBase:
        return CaseBase(_tallies=self._tallies + instance("a base", other, CaseBase)._tallies)

    def __len__(self) -> int:
        return self.preflop + self.postflop

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CaseBase) and np.array_equal(self._tallies, other._tallies)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<CaseBase: {self.preflop:,} cases before the flop, {self.postflop:,} after>"


def _is_case(case: object) -> bool:
    if not isinstance(case, list) or len(case) != len(COLUMNS):
        return False
    sizes = zip(case, (*_SHAPE, 3, 10**15), strict=False)
    whole = all(type(value) is int and 0 <= value < size for value, size in sizes)
    return whole and case[-2] > 0 and type(case[-1]) in (int, float) and abs(case[-1]) < 1e30


def _cases(
    hand: Any, wanted: set[str] | None
) -> Iterator[tuple[State, tuple[int, ...], Action, float]]:
    if not hasattr(hand, "_chips_won"):
        raise PokerError(f"hands must be a list of Hand records, and one is {shown(hand)}")
    won = hand._chips_won
    for state, action in hand.state.replay() if is_holdem(hand.state.game) else ():
        seat = state.seat
        if hand.cards[seat] and (wanted is None or hand.names[seat] in wanted):
            yield state, hand.cards[seat], action, won[seat]
