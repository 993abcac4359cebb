"""What a player is: a rule from the public state and private cards to chances of each action."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError, instance
from pokerlib.cards import Cards, Weights
from pokerlib.games._action import Action
from pokerlib.games.state import State
from pokerlib.wording import shown

Decision: TypeAlias = tuple[tuple[Action, ...], Weights]


class Policy(Protocol):
    """Any function `(state, holdings) → actions, probabilities[holding, action]`.

    `holdings` has one row of cards for each holding asked about. A bot samples the row of its own
    cards; Bayes' rule multiplies by the column of the action seen. The same inputs must give the
    same answer, or a bot and a model of it would disagree. One row alone serves every holding.
    """

    def __call__(self, state: State, holdings: Cards, /) -> tuple[Sequence[Action], ArrayLike]:
        """The actions, and each holding's chance of taking each."""
        ...


def name_of(player: object) -> str:
    """What to call a player in a table or an error."""
    return str(getattr(player, "name", None) or getattr(player, "__name__", None) or shown(player))


def decide(policy: Policy, state: State, holdings: Cards | None = None) -> Decision:
    """A policy's checked answer, by default for every holding. A fault names policy and state."""
    if instance("state", state, State).seat is None:
        raise PokerError(f"nobody is to act in {state}")
    if not callable(policy):
        raise PokerError(f"a policy is a function of (state, holdings), not {shown(policy)}")
    if holdings is None:
        holdings = state.holdings.cards
    try:
        return _checked(policy(state, holdings), state, len(holdings))
    except Exception as error:
        cause = error if isinstance(error, PokerError) else f"{type(error).__name__}: {error}"
        raise PokerError(f"{name_of(policy)} failed in [{state}]: {cause}") from error


def _checked(answer: tuple[Sequence[Action], ArrayLike], state: State, rows: int) -> Decision:
    if isinstance(answer, Action) or not isinstance(answer, tuple | list) or len(answer) != 2:
        raise PokerError(
            f"a policy returns (actions, probabilities), not {shown(answer)}; "
            "a function of one holding that returns an action needs @pl.bot"
        )
    actions, table = tuple(answer[0]), np.asarray(answer[1], dtype=np.float64)
    if table.shape == (len(actions),):
        table = np.broadcast_to(table, (rows, len(actions)))
    if table.shape != (rows, len(actions)):
        raise PokerError(
            f"its probabilities have shape {table.shape}, not {(rows, len(actions))}: "
            "one row a holding and one column an action"
        )
    row = _bad_row(table)
    if row is not None:
        raise PokerError(f"probabilities must be at least 0 and sum to 1, not {shown(row)}")
    if len(set(actions)) < len(actions):
        actions, table = _merged(actions, table)
    legal = state._legal(actions)
    if not all(legal):
        for action, allowed, column in zip(actions, legal, table.T, strict=True):
            if not allowed and column.any():
                raise state._refusal(action)
        actions, table = tuple(compress(actions, legal)), table[:, legal]
    return actions, table


def _bad_row(table: Weights) -> list[float] | None:
    if len(table) == 1:  # a bot in play, for which plain Python is five times as quick
        (row,) = table.tolist()
        return None if abs(sum(row) - 1) < 1e-6 and min(row) >= 0 else row
    good = (np.abs(table.sum(axis=1) - 1) < 1e-6) & (table >= 0).all(axis=1)
    return None if good.all() else table[good.argmin()].tolist()


def _merged(actions: tuple[Action, ...], table: Weights) -> Decision:
    distinct = tuple(dict.fromkeys(actions))
    return distinct, table @ np.array([[a == b for b in distinct] for a in actions], np.float64)


def pure(choices: ArrayLike, actions: int) -> Weights:
    """The probabilities of a player who always takes the chosen column."""
    return np.eye(actions)[np.asarray(choices, dtype=np.intp)]
