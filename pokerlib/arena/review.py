"""A finished hand, turn by turn: why the bot acted, and what each choice cost the person."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.arena.sitting import Sitting
from pokerlib.cards import Cards
from pokerlib.cards.standard import holding_rows
from pokerlib.games import Action, Decision, Policy, State, decide
from pokerlib.games.policy import name_of
from pokerlib.players import EVTree
from pokerlib.players.protocols import Explainer, SlowPolicy
from pokerlib.players.reading import UNIFORM, equity_against
from pokerlib.solvers import Plan


@dataclass(frozen=True)
class Reason:
    """One turn of the bot's, as it saw it."""

    state: State
    action: Action
    equity: float  # against its belief, or against a random hand if it keeps none
    chances: dict[Action, float]
    plan: Plan | None  # if it can explain itself


@dataclass(frozen=True)
class Verdict:
    """One turn of the person's, valued against the bot's range and policy, and not its cards."""

    state: State
    action: Action
    plan: Plan

    @property
    def best(self) -> Action:
        """The action of the highest value."""
        return next(line.action for line in self.plan.children if line.chosen and line.action)

    @property
    def cost(self) -> float:
        """The expected chips that the action gave up."""
        taken = next(line for line in self.plan.children if line.action == self.action)
        return max(self.plan.value - taken.value, 0.0)


def stand_in_note(bot: Policy) -> str:
    """What to tell the person, if the bot is too slow to ask about every hand that it may hold."""
    if not isinstance(bot, SlowPolicy):
        return ""
    name = name_of(bot.stand_in.policy)
    if bot.stand_in.after_first_reply:
        return f" After this bot's first reply, a quicker one ({name}) stands in for it."
    return f" A quicker bot ({name}) stands in for this one."


@dataclass(frozen=True)
class _FirstReply:
    """The bot up to its next reply, and then its stand-in: a tree of EV trees takes seconds."""

    bot: Policy
    stand_in: Policy
    # So far. Every turn reads the past alike, so they compare equal and share the likelihoods.
    actions: int = field(compare=False)

    def __call__(self, state: State, holdings: Cards) -> Decision:
        real = len(state.history) <= self.actions + 1
        return decide(self.bot if real else self.stand_in, state, holdings)


def _model_of(bot: Policy, state: State) -> Policy:
    """What the review asks about the bot's play from this state on."""
    if not isinstance(bot, SlowPolicy):
        return bot
    stand_in, after_first_reply = bot.stand_in
    return _FirstReply(bot, stand_in, len(state.history)) if after_first_reply else stand_in


def verdict(bot: Policy, state: State, cards: tuple[int, ...], action: Action) -> Verdict:
    """Value an action beside the game's menu. A bet off the menu joins it, at its own size."""
    sizes = state.game.betting.sizes
    if action not in state.actions:
        sizes += ((action.to - state.level) / (state.pot + state.to_call),)
    model = _model_of(bot, state)
    return Verdict(state, action, EVTree(model, sizes=sizes).explain(state, cards))


def _reason(sitting: Sitting, state: State, action: Action) -> Reason:
    held, belief = np.array([sitting.bot_cards], dtype=np.int32), sitting.belief(state)
    equity = equity_against(state, holding_rows(held), [UNIFORM if belief is None else belief])
    actions, table = decide(sitting.bot, state, held)
    options = zip(actions, table[0].tolist(), strict=True)
    chances = {option: chance for option, chance in options if round(chance, 9)}
    bot = sitting.bot
    plan = bot.explain(state, sitting.bot_cards) if isinstance(bot, Explainer) else None
    return Reason(state, action, float(equity[0]), chances, plan)


@lru_cache(maxsize=64)
def _turn(sitting: Sitting, state: State, action: Action) -> Reason | Verdict:
    if state.seat == sitting.seat:
        return verdict(sitting.bot, state, sitting.cards, action)
    return _reason(sitting, state, action)


def review(sitting: Sitting) -> Iterator[Reason | Verdict]:
    """Each turn of the hand that has just ended, computed when it is asked for."""
    if not sitting.state.over:
        raise PokerError(f"hand {sitting.number} is not over")
    return (_turn(sitting, state, action) for state, action in sitting.state.replay())
