"""A person against a policy, heads-up: a pure replay of a seed and the person's moves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from pokerlib._errors import PokerError, whole
from pokerlib.arena.dealing import Deal, act, learned, numbered, stream
from pokerlib.beliefs import Range
from pokerlib.games import CALL, FOLD, Action, Game, Policy, State, raise_to
from pokerlib.games.policy import name_of
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.histories import Hand
from pokerlib.players.protocols import RangeReader, reads_habits
from pokerlib.wording import shown

if TYPE_CHECKING:
    from pokerlib.players.adaptive.reads import Read

MOST_HANDS = 200  # in one sitting: a shared link holds every move, and must be replayed
NEXT = "n"
_MOVE = re.compile(r"[fcn]|r[1-9][0-9]{0,12}")


def written(action: Action) -> str:
    """An action as a move of a record: "f", "c" or "r60"."""
    return action.kind[0] + (str(action.to) if action.to else "")


@dataclass(frozen=True, eq=False, repr=False)
class Sitting:
    """A moment at which the person is to act, or a hand has just ended.

    Both stacks are topped up for each hand. The person has the button first, and then it
    alternates. The cards depend on the seed and the hand's number alone. A sitting remembers what
    followed it, so to replay a record again costs one look-up a move.
    """

    bot: Policy  # with all that it learned before this hand
    seed: int
    number: int  # of this hand, from 1
    banked: int  # the person's chips from earlier hands
    deal: Deal
    state: State
    record: str  # the person's moves so far
    _followed: dict[str, Sitting] = field(default_factory=dict, init=False)

    @classmethod
    def start(cls, bot: Policy, game: Game, seed: int) -> Sitting:
        """The first hand."""
        need_holdem(game)
        if game.seats != 2:
            raise PokerError(f"a sitting is for two players, not {game.seats}")
        return cls._dealt(bot, game, whole("seed", seed), 1, 0, "")

    @classmethod
    def _dealt(
        cls, bot: Policy, game: Game, seed: int, number: int, banked: int, record: str
    ) -> Sitting:
        deal = Deal.shuffled(game, 2, stream(seed, "sitting", number))
        return cls(bot, seed, number, banked, deal, State.start(game), record)._answered()

    def _answered(self) -> Sitting:
        """Let the dealer and the bot go on. The bot is given the state and its own cards."""
        state = self.state
        while not state.over and state.seat != self.seat:
            if state.cards_due:
                state = self.deal.next_street(state)
            else:
                dice = stream(self.seed, "dice", self.number, len(state.history))
                state = state.after(act(self.bot, state, self.bot_cards, dice))
        return replace(self, state=state)

    @property
    def seat(self) -> int:
        """The person's seat. Seat 1 has the button."""
        return self.number % 2

    @property
    def cards(self) -> tuple[int, ...]:
        """The person's cards."""
        return self.deal.holes[self.seat]

    @property
    def bot_cards(self) -> tuple[int, ...]:
        """The bot's cards, which are not to be shown until the hand is over."""
        return self.deal.holes[1 - self.seat]

    @property
    def net(self) -> int:
        """What the person won in this hand; 0 until it is over."""
        state = self.state
        return state.payoffs(self.deal.strengths(state))[self.seat] if state.over else 0

    @property
    def hand(self) -> Hand:
        """The record of this hand once it is over, with all its cards. The person is "You"."""
        if not self.state.over:
            raise PokerError(f"hand {self.number} is not over")
        names = numbered(["You", name_of(self.bot)])
        if self.seat == 1:
            names = names[::-1]
        net = self.state.payoffs(self.deal.strengths(self.state))
        return self.deal.record(f"{self.seed}.{self.number}", self.state, names, net)

    @property
    def total(self) -> int:
        """What the person has won in all."""
        return self.banked + self.net

    @property
    def finished(self) -> bool:
        """Whether the last hand of the sitting is over."""
        return self.state.over and self.number == MOST_HANDS

    @property
    def keeps_belief(self) -> bool:
        """Whether the bot has a range for the person."""
        return isinstance(self.bot, RangeReader)

    def belief(self, state: State | None = None) -> Range | None:
        """The bot's range for the person, now or earlier in the hand; None if it keeps none."""
        if not isinstance(self.bot, RangeReader):
            return None
        return self.bot.belief(state or self.state, self.seat)

    @cached_property
    def _wiser(self) -> Policy:
        """The bot, with what it has learned from this hand if that is over."""
        if not self.state.over:
            return self.bot
        return learned(self.bot, self.state, 1 - self.seat, self.deal)

    def reads(self) -> Sequence[Read] | None:
        """What the bot has learned of the person's habits; None if it cannot say."""
        return self._wiser.reads() if reads_habits(self._wiser) else None

    def after(self, move: str) -> Sitting:
        """The sitting after one move: "f", "c", "r60", or "n" for the next hand."""
        if move not in self._followed:
            if not _MOVE.fullmatch(move):
                raise PokerError(f"a move is f, c, r60 or n, not {shown(move)}")
            self._followed[move] = self._next_hand() if move == NEXT else self._played(move)
        return self._followed[move]

    def _played(self, move: str) -> Sitting:
        action = {"f": FOLD, "c": CALL}.get(move) or raise_to(int(move[1:]))
        return replace(self, state=self.state.after(action), record=self.record + move)._answered()

    def _next_hand(self) -> Sitting:
        if not self.state.over:
            raise PokerError(f"hand {self.number} is not over")
        if self.finished:
            raise PokerError(f"a sitting ends after {MOST_HANDS} hands")
        game, record = self.state.game, self.record + NEXT
        return self._dealt(self._wiser, game, self.seed, self.number + 1, self.total, record)

    def replay(self, record: str) -> Sitting:
        """The sitting after all the moves of a record, such as "r30ccnf"."""
        sitting = self
        for move in moves(record):
            sitting = sitting.after(move)
        return sitting

    def remembers(self, move: str) -> bool:
        """Whether `after` has this move's answer ready."""
        return move in self._followed


def moves(record: str) -> Iterator[str]:
    """Each move of a record, unchecked."""
    return (found[0] for found in re.finditer(r"(?s).[0-9]*", record))
