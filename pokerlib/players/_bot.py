"""Makes a policy from a function of one holding."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.cards import Cards
from pokerlib.games import Action, Decision, Policy, State
from pokerlib.games.policy import name_of
from pokerlib.wording import shown

Rule: TypeAlias = Callable[[State, tuple[int, ...]], Action | Mapping[Action, float]]


@dataclass(frozen=True)
class _Bot:
    rule: Rule
    name: str

    def __call__(self, state: State, holdings: Cards) -> Decision:
        answers = []
        for cards in holdings.tolist():
            # A model is asked about every holding, even one that the board rules out.
            possible = set(cards).isdisjoint(state.board)
            answer = self.rule(state, tuple(cards)) if possible else state.actions[0]
            if not isinstance(answer, Action | Mapping):
                raise PokerError(
                    f"a bot returns FOLD, CALL, raise_to(n) or their chances, not {shown(answer)}"
                )
            answers.append({answer: 1.0} if isinstance(answer, Action) else answer)
        actions = tuple(dict.fromkeys(action for answer in answers for action in answer))
        return actions, np.array([[answer.get(a, 0.0) for a in actions] for answer in answers])


def bot(rule: Rule) -> Policy:
    """A policy from a function `(state, cards)` that returns an action, or a dict of chances.

    >>> from pokerlib.games import CALL
    >>> @bot
    ... def pairs(state, cards):
    ...     return state.sized(1) if cards[0] // 4 == cards[1] // 4 else CALL
    """
    if not callable(rule):
        raise PokerError(f"a bot is a function of (state, cards), not {shown(rule)}")
    return _Bot(rule, name_of(rule))
