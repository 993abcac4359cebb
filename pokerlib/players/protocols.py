"""What a policy may do besides act. To have an ability is to have its method."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias, TypeGuard, runtime_checkable

from pokerlib.games import Policy, State

if TYPE_CHECKING:
    from pokerlib.beliefs import Range
    from pokerlib.cards.standard import Written
    from pokerlib.players.adaptive.reads import Read
    from pokerlib.solvers import Plan

#: By seat, the cards that a player knows when a hand is over: its own, and those shown down.
Shown: TypeAlias = Mapping[int, tuple[int, ...]]


class LearningPolicy(Policy, Protocol):
    """It changes from hand to hand, unless it has an attribute `learns` that is false."""

    def learn(self, state: State, seat: int, shown: Shown, /) -> Policy:
        """The policy for the next hand, after one that it played in `seat`."""
        ...


def is_learning(policy: object) -> TypeGuard[LearningPolicy]:
    """Whether to call `learn`. It is asked after every hand, where `isinstance` is too slow."""
    return getattr(policy, "learn", None) is not None and getattr(policy, "learns", True)


def sees_mucked_cards(policy: LearningPolicy) -> bool:
    """Whether it is an instrument, and no fair player: `learn` is then shown every seat's cards."""
    return getattr(policy, "sees_mucked_cards", False)


@runtime_checkable
class Responder(Protocol):
    """A learner that plays one plain policy throughout each hand."""

    @property
    def response(self) -> Policy:
        """That policy, for the next hand."""
        ...


@runtime_checkable
class RangeReader(Protocol):
    """It keeps a belief about an opponent's cards, which the table draws."""

    def belief(self, state: State, seat: int, /) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards."""
        ...


class HabitReader(Protocol):
    """It can say what it has learned of an opponent's habits, which the table shows."""

    def reads(self) -> Sequence[Read]:
        """Each habit of its one opponent, with an interval."""
        ...


def reads_habits(policy: object) -> TypeGuard[HabitReader]:
    """Whether to call `reads`. In `EHS`, that name is a setting."""
    return callable(getattr(policy, "reads", None))


@runtime_checkable
class Explainer(Protocol):
    """It can show the reasons for a choice, which the review of a hand prints."""

    def explain(self, state: State, hand: Written, /) -> Plan:
        """The tree behind its choice with these cards."""
        ...


@runtime_checkable
class ModelBased(Protocol):
    """It is handed a model of its opponent, which a match names beside the result."""

    @property
    def model_name(self) -> str:
        """What it takes its opponent for."""
        ...


class StandIn(NamedTuple):
    """A quick policy that plays much as a slow one does."""

    policy: Policy
    #: Whether the slow one can still be asked about its first reply.
    after_first_reply: bool = False


@runtime_checkable
class SlowPolicy(Protocol):
    """It is too slow to be asked about every holding all through a tree, as a review would."""

    @property
    def stand_in(self) -> StandIn:
        """Who is asked instead."""
        ...


@runtime_checkable
class DuelPlayer(Protocol):
    """It plays differently when the match goes on until one player is bust."""

    def to_bust(self) -> Policy:
        """The player that it becomes."""
        ...


@runtime_checkable
class TournamentPlayer(Protocol):
    """It plays differently for prizes than for chips."""

    def for_prizes(self, prizes: Sequence[float], /) -> Policy:
        """The player that it becomes."""
        ...


def in_a_duel(policy: Policy) -> Policy:
    """The policy as it plays a match to bust."""
    return policy.to_bust() if isinstance(policy, DuelPlayer) else policy


def in_a_tournament(policy: Policy, prizes: Sequence[float]) -> Policy:
    """The policy as it plays for these prizes."""
    return policy.for_prizes(prizes) if isinstance(policy, TournamentPlayer) else policy
