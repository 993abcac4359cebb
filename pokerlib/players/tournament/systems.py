"""Sklansky's two Systems, and the two tournament bots that Schuijtvlot built."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pokerlib._errors import PokerError, flag, instance
from pokerlib.beliefs.notation import read_weights
from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import HIGH, LOW, holding_rows
from pokerlib.games import CALL, Decision, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.situation import big_blind, chips, give_up, is_raised, limpers, to_act
from pokerlib.players.tournament.push_table import DEEPEST, push_range

BASIC = "22+, A2s+, AK, KQs-54s"
AGAINST_A_RAISE = "KK+, AKs"
DEEP = "KK+"
#: The least key number of each band, and the hands that it adds. Known second-hand.
BANDS = (
    (400, "AA"),
    (200, "KK"),
    (150, "QQ, AK"),
    (100, "JJ, TT, AQ, KQ"),
    (80, "22+, A2s+, KQs-54s"),
    (60, "Ax, Kxs, KQs-32s, AQs-42s"),
    (40, "Kx"),
    (20, "Qxs, Jxs, Txs, 9xs, 8xs, 7xs, 6xs, 5xs, 4xs, 3xs"),
    (0, "random"),
)
_CUMULATIVE = [", ".join(hands for _, hands in BANDS[: n + 1]) for n in range(len(BANDS))]
_NOTHING = np.zeros(len(LOW))


def key_number(state: State) -> float:
    """Stack / (blinds + antes) × players to act × (limpers + 1), for the player to act."""
    need_holdem(instance("state", state, State).game)
    if state.seat is None or state.street:
        raise PokerError(f"a key number is for a player to act before the flop, not {state}")
    game, stack = state.game, chips(state, state.actor)
    forced = max(sum(game.blinds) + game.ante * len(state.stacks), 1)
    return stack * max(to_act(state), 1) * (limpers(state) + 1) / forced


def _by_key_number(state: State) -> Weights:
    key = key_number(state)
    band = next(place for place, (least, _) in enumerate(BANDS) if key >= least)
    return read_weights(_CUMULATIVE[band])


def _is_deep(state: State) -> bool:
    return chips(state, state.actor) > DEEPEST * big_blind(state)


class _AllInOrFold:
    """Where a limit keeps it from moving all-in, it goes on raising the most at every turn."""

    def _pushes(self, state: State) -> Weights:
        raise NotImplementedError

    def _limps(self, state: State) -> Weights:
        return _NOTHING

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        rows, seat = holding_rows(holdings), state.seat
        if any(move.seat == seat and move.action.to for move in state.history):
            return (state.sized(math.inf),), np.ones((len(rows), 1))
        pushes = self._pushes(state)[rows]
        limps = self._limps(state)[rows] * (1 - pushes)
        actions = give_up(state), CALL, state.sized(math.inf)
        return actions, np.array([1 - pushes - limps, limps, pushes]).T


@dataclass(frozen=True)
class System(_AllInOrFold):
    """Sklansky's System: all-in or fold before the flop. Against a raise, only AA, KK and AKs play.

    :param key_number: whether hands are chosen by the key number, or from the basic fixed list.
    """

    key_number: bool = False

    def __post_init__(self) -> None:
        flag("key_number", self.key_number)

    @property
    def name(self) -> str:
        """What tables call it."""
        return "key-number" if self.key_number else "system"

    def _pushes(self, state: State) -> Weights:
        if state.street:
            return _NOTHING
        if is_raised(state):
            return read_weights(AGAINST_A_RAISE)
        return _by_key_number(state) if self.key_number else read_weights(BASIC)


@dataclass(frozen=True)
class Sklansky(_AllInOrFold):
    """Schuijtvlot's first bot: only AA and KK above ten big blinds, and then the key number."""

    name = "sklansky"

    def _pushes(self, state: State) -> Weights:
        if not state.street and _is_deep(state):
            return read_weights(DEEP)
        return System(key_number=True)._pushes(state)


@dataclass(frozen=True, kw_only=True)
class Moshman(_AllInOrFold):
    """Schuijtvlot's second bot: `Sklansky` with a table by position and stack for the key number.

    With a deep stack it limps with any pair, and moves all-in if the flop makes it a set.

    :param waits: whether it folds every hand on the bubble while two stacks are shorter.
    """

    name = "moshman"
    waits: bool = True
    _paid: int = field(default=0, repr=False)  # places, in a tournament

    def __post_init__(self) -> None:
        flag("waits", self.waits)

    def for_prizes(self, prizes: Sequence[float]) -> Moshman:
        """The player that it becomes in a tournament."""
        return replace(self, _paid=sum(prize > 0 for prize in prizes))

    def _is_waiting(self, state: State) -> bool:
        if not self.waits or len(state.stacks) != self._paid + 1:
            return False
        stacks = [behind + paid for behind, paid in zip(state.stacks, state.paid, strict=True)]
        return sum(stack < stacks[state.actor] for stack in stacks) >= 2

    def _pushes(self, state: State) -> Weights:
        if self._is_waiting(state):
            return _NOTHING
        if state.street:
            flop = [card // 4 for card in state.board[:3]]
            is_set = (LOW // 4 == HIGH // 4) & np.isin(LOW // 4, flop)
            return is_set.astype(np.float64)
        if _is_deep(state):
            return read_weights(DEEP)
        if is_raised(state):
            return read_weights(AGAINST_A_RAISE)
        stack = math.ceil(chips(state, state.actor) / big_blind(state))
        # The table is for the first player in, so each limper counts as one more to get past.
        return push_range(stack, min(max(to_act(state) + limpers(state), 1), 9)).weights

    def _limps(self, state: State) -> Weights:
        limps = not state.street and _is_deep(state) and not is_raised(state)
        return read_weights("22+") if limps and not self._is_waiting(state) else _NOTHING
