"""A player made of if-then rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from pokerlib._data import FOLDER
from pokerlib._errors import PokerError, one_of
from pokerlib.cards import Cards
from pokerlib.cards.standard import Written, holding_index, holding_rows
from pokerlib.files import Where, naming, read_text, write_text
from pokerlib.games import CALL, Action, Decision, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.notes import TableNotes
from pokerlib.players.reading import checked_hand
from pokerlib.players.rules import SHIPPED
from pokerlib.players.rules.conditions import Context
from pokerlib.players.rules.parser import MOST_TEXT, Rule, Rules, read_rules
from pokerlib.players.rules.plays import Play
from pokerlib.players.situation import give_up
from pokerlib.wording import shown

_NO_RULE = Rule(0, "no rule applies", (), Play())


@dataclass(frozen=True)
class Profile:
    """Plays the first of its rules that applies, and otherwise checks or folds.

    `docs/profiles.md` has the format. A mistake is reported with its line.

    >>> Profile('''profile 1
    ... name Pairs
    ... if preflop and hand in 22+ then raise
    ... if strength > 80% then call 70%, raise 30%
    ... ''')
    <Profile Pairs>
    """

    text: str
    _notes: TableNotes = field(default=TableNotes(), kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise PokerError(
                f"a profile is text, not {shown(self.text)}: Profile.load reads a file"
            )
        read_rules(self.text)

    @classmethod
    def load(cls, path: Where, *, encoding: str | None = None) -> Profile:
        """Read a text file. Its encoding is detected, unless it is given."""
        with naming(path):
            return cls(read_text(path, 4 * MOST_TEXT, encoding))

    @classmethod
    def shipped(cls, name: str) -> Profile:
        """The library's tight, loose, passive or aggressive profile."""
        return _shipped(one_of("a shipped profile", name, SHIPPED))

    def save(self, path: Where) -> None:
        """Write its text."""
        write_text(path, self.text)

    @property
    def _rules(self) -> Rules:
        return read_rules(self.text)

    @property
    def name(self) -> str:
        """What tables call it."""
        return self._rules.name

    @property
    def learns(self) -> bool:
        """Whether it keeps statistics, which it does if a rule asks about an opponent."""
        return self._rules.uses_notes

    def learn(self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> Profile:
        """The player after a hand in `seat`, given its last state and the cards shown down."""
        return replace(self, _notes=self._notes.after(state, seat, shown)) if self.learns else self

    def _applying(self, state: State, rows: Any) -> Iterator[tuple[Rule, Any]]:
        """Each rule that applies, with the share of the time that it does for each holding."""
        need_holdem(state.game)
        context, left = Context(state, rows, self._notes), 1.0
        some = bool if isinstance(rows, int) else np.any
        for rule in (*self._rules.by_street[state.street], _NO_RULE):
            share = left
            for condition in rule.conditions:
                share = share * condition.test(context)
                if not some(share):
                    break
            else:
                yield rule, share
                left = left - share
                if not some(left):
                    return

    def rule_for(self, state: State, hand: Written) -> str:
        """The rule that these cards follow, with its line."""
        cards = checked_hand(state, hand)
        rule, _ = max(self._applying(state, holding_index(*cards)), key=lambda found: found[1])
        return f"line {rule.line}: {rule.text}" if rule.line else rule.text

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        one = len(holdings) == 1  # in play, where plain numbers are several times as quick
        rows = holding_index(*holdings.tolist()[0]) if one else holding_rows(holdings)
        columns: dict[Action, Any] = {}
        for rule, share in self._applying(state, rows):
            folds, calls, bets = rule.play.chances
            raise_ = rule.play.raise_in(state) if bets else CALL
            for action, chance in (give_up(state), folds), (CALL, calls), (raise_, bets):
                if chance:
                    columns[action] = columns.get(action, 0.0) + share * chance
        if one:
            return tuple(columns), np.array([list(columns.values())])
        if not columns:  # no holding was asked about
            return (CALL,), np.ones((0, 1))
        table = [np.broadcast_to(column, len(holdings)) for column in columns.values()]
        return tuple(columns), np.array(table).T

    def __repr__(self) -> str:
        return f"<Profile {self.name}>"


@cache
def _shipped(name: str) -> Profile:
    return Profile.load(FOLDER / "profiles" / f"{name}.txt", encoding="utf-8")
