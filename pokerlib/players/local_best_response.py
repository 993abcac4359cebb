"""Lisý and Bowling's local best response: a lower bound on a hold'em policy's exploitability."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from pokerlib._errors import PokerError, whole
from pokerlib.beliefs import Range
from pokerlib.cards import HOLDINGS, Cards, Weights
from pokerlib.cards.showdown import EVERY
from pokerlib.cards.standard import Written, holding_index, holding_rows
from pokerlib.games import CALL, FOLD, STREETS, Action, Decision, Policy, State, decide, holdem
from pokerlib.games.game import MOST_SIZES, checked_size
from pokerlib.games.policy import name_of, pure
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.protocols import Shown, in_a_duel, in_a_tournament, is_learning
from pokerlib.players.reading import UNIFORM, checked_hand, checked_seat, is_constant, moves_of
from pokerlib.players.registry import player
from pokerlib.strength.pairs import Indices, apart
from pokerlib.strength.quick import exact_equity
from pokerlib.wording import shown


@dataclass(frozen=True, init=False)
class LocalBestResponse:
    """Knows a heads-up policy exactly, reads its range, and takes the action that is best for now.

    It values each action as if its opponent could only fold or call, and the hand were then checked
    down. What it wins from `policy` is a lower bound on that policy's exploitability. A loss
    proves nothing. If the policy learns between hands, it keeps an exact copy of what is learned.

    :param policy: its opponent: a bot's name, or a policy.
    :param sizes: its bets and raises, in pots. 0 is the least bet and `math.inf` is all-in; with
        none, it only folds or calls.
    :param from_street: it checks or calls before this street: 0 is pre-flop, and 3 the river.

    >>> facing_a_caller = LocalBestResponse("always-call")
    >>> facing_a_caller.values(State.start(holdem()), "AsAh")
    {FOLD: 0.0, CALL: 12.04, raise_to(30): 26.12, raise_to(1000): 709.07}
    """

    name = "lbr"
    policy: Policy
    sizes: tuple[float, ...]
    from_street: int
    #: A learner knows its own cards, so to copy it this player is shown them after each hand.
    sees_mucked_cards: ClassVar[bool] = True

    def __init__(
        self, policy: Policy | str, sizes: Sequence[float] = (1, math.inf), from_street: int = 0
    ) -> None:
        if isinstance(sizes, str) or not isinstance(sizes, Sequence | np.ndarray):
            raise PokerError(f"sizes must list bets in pots, such as (0.5, 1), not {shown(sizes)}")
        whole("the number of sizes", len(sizes), 0, MOST_SIZES)
        from_street = whole("from_street", from_street, 0, len(STREETS) - 1)
        object.__setattr__(self, "policy", player(policy, holdem()))
        object.__setattr__(self, "sizes", tuple(checked_size(size, 0) for size in sizes))
        object.__setattr__(self, "from_street", from_street)

    @property
    def model_name(self) -> str:
        """The policy that it responds to."""
        return name_of(self.policy)

    @property
    def learns(self) -> bool:
        """Whether it changes from hand to hand, as it does when its opponent does."""
        return is_learning(self.policy)

    def learn(self, state: State, seat: int, shown: Shown) -> LocalBestResponse:
        """The player after a hand in `seat`. `shown` must hold its opponent's cards."""
        if not is_learning(self.policy):
            return self
        other = 1 - seat
        if other not in shown:
            raise PokerError(f"to copy what {self.model_name} learns, it needs that player's cards")
        seen = dict(shown) if len(state.live) > 1 else {other: shown[other]}
        return replace(self, policy=self.policy.learn(state, other, seen))

    def to_bust(self) -> LocalBestResponse:
        """The response to what its opponent becomes in a match to bust."""
        return replace(self, policy=in_a_duel(self.policy))

    def for_prizes(self, prizes: Sequence[float]) -> LocalBestResponse:
        """The response to what its opponent becomes in a tournament."""
        return replace(self, policy=in_a_tournament(self.policy, prizes))

    def belief(self, state: State, seat: int) -> Range:
        """The exact posterior over the holding in `seat`, apart from its own cards."""
        return Range(_reach(self.policy, state, checked_seat(state, seat))).normalised()

    def values(self, state: State, hand: Written) -> dict[Action, float]:
        """The chips that it expects each action to win from here on, to two decimal places."""
        row = holding_index(*checked_hand(state, hand))
        _need_heads_up(state)
        values = self._values(state, np.array([row]))
        return {action: round(float(value[0]), 2) for action, value in values.items()}

    def __call__(self, state: State, holdings: Cards) -> Decision:
        _need_heads_up(state)
        if state.street < self.from_street or not (state.to_call or self._raises(state)):
            return (CALL,), np.ones((len(holdings), 1))
        values = self._values(state, holding_rows(holdings))
        # Rounded, so that a tie goes to the most timid action whichever holdings are asked about.
        best = np.round(list(values.values()), 6).argmax(axis=0)
        return tuple(values), pure(best, len(values))

    def _raises(self, state: State) -> list[Action]:
        return sorted({state.sized(size) for size in self.sizes} - {CALL})

    def _values(self, state: State, rows: Indices) -> dict[Action, Weights]:
        """Each action's value for each of these holdings, from the most timid action up."""
        belief = _reach(self.policy, state, 1 - state.actor)
        values = {FOLD: np.zeros(len(rows))} if state.to_call else {}
        values[CALL] = _checked_down(state, CALL, rows, belief)
        compatible = apart(rows, EVERY).astype(np.float64)
        total = compatible @ belief
        for action in self._raises(state):
            staying = _answers(self.policy, state.after(action), belief, CALL).stays
            stays = np.divide(compatible @ staying, total, out=np.ones(len(rows)), where=total > 0)
            called = _checked_down(state, action, rows, staying)
            values[action] = (1 - stays) * state.pot + stays * called
        return values


class _Answers(NamedTuple):
    """The parts of a range that do not fold, and that take one action."""

    stays: Weights
    takes: Weights


def _reach(policy: Policy, state: State, seat: int) -> Weights:
    """Each holding's chance of making all the moves that a seat has made. It has no noise floor."""
    reach = UNIFORM.weights
    for before, action in moves_of(state, seat):
        reach = _answers(policy, before, reach * HOLDINGS.without(before.board), action).takes
        if not reach.any():
            raise PokerError(
                f"it must play against {name_of(policy)}, "
                f"who would never {before.label(action)} in [{before}]"
            )
    return reach * HOLDINGS.without(state.board)


def _answers(policy: Policy, state: State, reach: Weights, action: Action) -> _Answers:
    """Asking is nearly all the cost, and the same questions come again, so answers are kept."""
    ask = _remembered if is_constant(policy) else _ask
    return ask(policy, state, reach.tobytes(), action)


def _ask(policy: Policy, state: State, packed: bytes, action: Action) -> _Answers:
    """The range comes as bytes, to be a key. The holdings that it rules out are not asked about."""
    reach = np.frombuffer(packed)
    held = np.flatnonzero(reach)
    actions, table = decide(policy, state, HOLDINGS.cards[held])
    chances = np.zeros((2, len(reach)))
    chances[0, held] = table @ [each != FOLD for each in actions]
    chances[1, held] = table @ [each == action for each in actions]
    return _Answers(*(chances * reach))


_remembered: Callable[..., _Answers] = lru_cache(maxsize=256)(_ask)


def _need_heads_up(state: State) -> None:
    need_holdem(state.game)
    if len(state.stacks) != 2:
        raise PokerError(f"it plays heads-up only, not with {len(state.stacks)} seats")


def _checked_down(state: State, action: Action, rows: Indices, belief: Weights) -> Weights:
    """The chips won from here on, if the action is called and nobody bets again."""
    own, other = state.actor, 1 - state.actor
    each = min(state.after(action).paid[own], state.paid[other] + state.stacks[other])
    equity = np.nan_to_num(exact_equity(state.board, rows, belief))
    return equity * 2 * each - (each - state.paid[own])
