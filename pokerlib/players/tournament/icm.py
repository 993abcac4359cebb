"""Our tournament player: pushes and calls by prize equity, against its beliefs about ranges."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

import numpy as np

from pokerlib._errors import flag, number
from pokerlib.beliefs import Range
from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import CLASS_OF, Written, holding_index, holding_rows
from pokerlib.games import CALL, FOLD, Action, Decision, State, raise_to
from pokerlib.games.policy import pure
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.notes import TableNotes
from pokerlib.players.reading import checked_hand, reader_of
from pokerlib.players.situation import big_blind
from pokerlib.players.tournament.opponent_ranges import OpponentRanges
from pokerlib.players.tournament.outcomes import Outcomes
from pokerlib.solvers.chip_model import amounts, own_values
from pokerlib.strength.pairs import Indices

STEAL = 2.5  # big blinds


@dataclass(frozen=True)
class ICM:
    """Folds, calls, steals or moves all-in, whichever leaves it the most prize equity.

    It believes that each opponent plays the best so many per cent of hands, and keeps a posterior
    over that share for opening, pushing and calling an all-in. It looks no further than the
    answers to its next action, and takes the hand to go to a showdown after a call.

    :param prizes: from first place down. By default a tournament's own, and chips elsewhere.
    :param patience: allows for what ICM leaves out, that a careful player outlasts the others with
        the same chips. It counts each of its own chips as 1 + patience. With 0 it uses plain ICM.
    :param steals: whether it may also make a small bet, where few are left to call it.
    :param learns: whether it updates its beliefs from hand to hand.
    """

    name = "icm"
    prizes: Sequence[float] | None = None
    _: KW_ONLY
    patience: float = 0.8
    steals: bool = True
    learns: bool = True
    _notes: TableNotes = field(default=TableNotes(), repr=False)

    def __post_init__(self) -> None:
        if self.prizes is not None:
            object.__setattr__(self, "prizes", tuple(amounts("prize", self.prizes)))
        number("patience", self.patience, 0, 10)
        flag("steals", self.steals)
        flag("learns", self.learns)

    def for_prizes(self, prizes: Sequence[float]) -> ICM:
        """The player that it becomes in a tournament."""
        return self if self.prizes is not None else replace(self, prizes=prizes)

    def learn(self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> ICM:
        """The player after a hand in `seat`, given its last state and the cards shown down."""
        return replace(self, _notes=self._notes.after(state, seat, shown)) if self.learns else self

    def belief(self, state: State, seat: int) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards.

        With three or more seats, ask when it is this player's own turn.
        """
        own = reader_of(state, seat)
        weights = OpponentRanges(self._notes, state, own).held(seat)
        if not state.board:
            weights = weights[CLASS_OF]
        return Range(weights).without(state.board).normalised()

    def values(self, state: State, hand: Written) -> dict[Action, float]:
        """The prize equity of each action with these cards, or the chips if there are no prizes."""
        cards = checked_hand(state, hand)
        values = self._values(state, np.array([holding_index(*cards)]))
        return {action: float(value[0]) for action, value in values.items()}

    def _choices(self, state: State) -> list[Action]:
        """Before the flop it never limps, nor calls a raise by a player who has chips left."""
        all_in = state.sized(math.inf)
        choices = [FOLD] if state.to_call else []
        faces_an_all_in = any(
            not state.stacks[seat] and state.bets[seat] == state.level for seat in state.live
        )
        if all_in == CALL or not state.to_call or state.board or faces_an_all_in:
            choices.append(CALL)
        steal = _steal(state) if self.steals else None
        if steal and 2 * steal.to <= all_in.to:
            choices.append(steal)
        return choices if all_in == CALL else [*choices, all_in]

    def _values(self, state: State, rows: Indices) -> dict[Action, Weights]:
        own = state.actor
        outcomes = Outcomes(state, rows, OpponentRanges(self._notes, state, own))
        endings = {
            action: outcomes.after_a_fold() if action == FOLD else outcomes.after(action)
            for action in self._choices(state)
        }
        tables = list(dict.fromkeys([stacks for found in endings.values() for stacks, _ in found]))
        worth = dict(zip(tables, self._worth(tables, outcomes.started, own), strict=True))
        return {
            action: sum(worth[stacks] * chance for stacks, chance in found) + np.zeros(len(rows))
            for action, found in endings.items()
        }

    def _worth(self, tables: list[tuple[int, ...]], started: list[int], own: int) -> list[float]:
        """What each list of stacks is worth to us, given those that the hand started with."""
        if self.prizes is None:
            return [stacks[own] for stacks in tables]
        ladder = [*self.prizes] + [0.0] * len(started)
        chips = np.array(tables, np.float64)
        chips[:, own] *= 1 + self.patience

        def prize_when_out(stacks: tuple[int, ...]) -> float:
            out = [had for had, left in zip(started, stacks, strict=True) if not left]
            above = len(stacks) - sum([had <= started[own] for had in out])
            tied = out.count(started[own])
            return sum(ladder[above : above + tied]) / tied

        alive = own_values(chips, own, ladder[: min(len(self.prizes), len(started))]).tolist()
        valued = zip(tables, alive, strict=True)
        return [value if stacks[own] else prize_when_out(stacks) for stacks, value in valued]

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        values = self._values(state, holding_rows(holdings))
        best = np.array(list(values.values())).round(9).argmax(axis=0)
        return tuple(values), pure(best, len(values))


def _steal(state: State) -> Action | None:
    """A small raise first in against up to four players, or later half the pot against two."""
    if state.board:
        action = state.sized(0.5) if not state.level and len(state.live) <= 3 else CALL
        return action if action.to else None
    action = raise_to(round(STEAL * big_blind(state)))
    first_in = all(move.action == FOLD for move in state.history)
    return action if first_in and len(state.live) <= 5 and state.allows(action) else None
