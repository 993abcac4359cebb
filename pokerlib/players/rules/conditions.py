"""The conditions of a rule profile. `docs/profiles.md` lists them."""

from __future__ import annotations

import difflib
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

from pokerlib._errors import PokerError
from pokerlib.beliefs.notation import read_weights
from pokerlib.cards import CATEGORIES, category
from pokerlib.cards.showdown import made_hands
from pokerlib.games import State
from pokerlib.players import situation as now
from pokerlib.players.notes import Notes, TableNotes
from pokerlib.players.reading import aggressor, opponents_in_turn
from pokerlib.strength.quick import rough_equity
from pokerlib.strength.standing import outs, standings
from pokerlib.wording import shown


class Context(NamedTuple):
    """What a condition may look at. `rows` is one holding's place, or an array of them."""

    state: State
    rows: Any
    notes: TableNotes

    @property
    def opponent(self) -> Notes:
        """The last opponent still in to have raised, or else the next to our left."""
        seat = aggressor(self.state)
        if seat is None:
            seat = opponents_in_turn(self.state)[0]
        return self.notes.on(self.state, self.state.actor, seat)


T = TypeVar("T")
Measure: TypeAlias = Callable[[Context], Any]


def _made(at: Context) -> Any:
    values = made_hands(at.state.board)[at.rows]
    if not at.state.board:
        return values > 169  # a pocket pair, or else a high card
    return category(values.clip(1))


SHARES: dict[str, Measure] = {
    "strength": lambda at: standings(at.state.board)[at.rows],
    "equity": lambda at: rough_equity(at.state.board)[at.rows],
    "pot-odds": lambda at: now.price(at.state),
    "risk": lambda at: at.state.to_call / at.state.stacks[at.state.actor],
    "opponent-vpip": lambda at: at.opponent.entry_frequency,
    "opponent-folds": lambda at: at.opponent.fold_to_bet,
    "opponent-aggression": lambda at: at.opponent.raise_frequency,
}
CHIPS: dict[str, Measure] = {
    "stack": lambda at: now.depth(at.state),
    "pot": lambda at: at.state.pot / now.big_blind(at.state),
    "to-call": lambda at: at.state.to_call / now.big_blind(at.state),
}
COUNTS: dict[str, Measure] = {
    "outs": lambda at: outs(at.state.board)[at.rows],
    "raises": lambda at: now.raises(at.state),
    "limpers": lambda at: now.limpers(at.state),
    "opponents": lambda at: len(at.state.live) - 1,
    "to-act": lambda at: now.to_act(at.state),
    "players": lambda at: len(at.state.stacks),
    "opponent-hands": lambda at: at.opponent.hands,
}
MEASURES: dict[str, Measure] = SHARES | CHIPS | COUNTS | {"made": _made}
STREETS = {"preflop": {0}, "flop": {1}, "turn": {2}, "river": {3}, "postflop": {1, 2, 3}}
SEATS = {name: {name} for name in now.POSITIONS} | {"blinds": {"small blind", "big blind"}}
SIGNS = {
    **dict.fromkeys(("<=", "=<"), operator.le),
    **dict.fromkeys((">=", "=>"), operator.ge),
    **dict.fromkeys(("!=", "<>", "is not"), operator.ne),
    **dict.fromkeys(("==", "=", "is"), operator.eq),
    "<": operator.lt,
    ">": operator.gt,
}
SLANG = {
    "sb": "smallblind",
    "bb": "bigblind",
    "btn": "button",
    "cutoff": "late",
    "onepair": "pair",
    "twopairs": "twopair",
    "trips": "threeofakind",
    "quads": "fourofakind",
}
NUMBER = r"(?:\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})"

_NAMES = {name: name for name in MEASURES}
_KINDS = {name: rank for rank, name in enumerate(CATEGORIES)}
_MEMBER = re.compile(
    r"(hand|position|street)"
    r"(?:( is not in | is not | not in | ?!= ?)| is in | is | in | ?==? ?)(.+)"
)
_COMPARISON = re.compile(r"([a-z][a-z _-]*?)(?: is)?( ?[<>=!]{1,2} ?| is not | is )(.+)")
_HANDS = re.compile(r"[2-9tjqka]{2}[so]?(?:[-+,: ].*)?")
_UNITS = re.compile(rf"({NUMBER}) ?(%|bbs?|big blinds?)?")
_FORMS = (
    "write it like 'flop', 'hand in QQ+, AK', 'position is button' or 'strength > 80%', and join "
    "conditions with 'and'"
)


@dataclass(frozen=True)
class Condition:
    """A test, which gives each holding a truth or, for a weighted range, a share of the time."""

    test: Measure
    #: The quickest tests are made first.
    cost: int
    #: For a test of the street alone, the streets on which it holds.
    streets: frozenset[int] | None = None
    #: Whether it asks about an opponent.
    uses_notes: bool = False


def check_decimals(text: str) -> None:
    """Refuse 0,5, which may be one number or two."""
    if comma := re.search(r"\d{1,12},\d{1,12}", text):
        raise PokerError(
            f"{shown(comma[0])} is unclear: write a decimal with a point, as in 0.5, and no "
            "comma within a number"
        )


@lru_cache(maxsize=256)
def _canonical(word: str) -> str:
    bare = re.sub(r"^(?:a|the) |[ _-]", "", word)
    return SLANG.get(bare, bare)


def _known(word: str, options: Mapping[str, T], what: str) -> T:
    """The value of the option that a word spells, whatever its hyphens and spaces."""
    spelt, bare = {_canonical(option): option for option in options}, _canonical(word)
    if bare in spelt:
        return options[spelt[bare]]
    near = difflib.get_close_matches(bare[:100], spelt, 1, 0.75)
    hint = f"did you mean {spelt[near[0]]}?" if near else f"use {', '.join(options)}"
    raise PokerError(f"{shown(word)} is not {what}: {hint}")


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(re.split(r" ?, ?(?:or )?| or ", text.strip(" ,"))))


def _listed(text: str, table: dict[str, Any], what: str) -> frozenset[Any]:
    return frozenset().union(*(_known(word, table, what) for word in _words(text)))


def _opposite(found: Condition) -> Condition:
    streets = None if found.streets is None else frozenset(range(4)) - found.streets
    return replace(found, test=lambda at: 1.0 - found.test(at), streets=streets)


@lru_cache(maxsize=256)  # an editor reads the same lines again at each change
def condition(text: str) -> Condition:
    """Read one condition, in lower case with single spaces."""
    if text.startswith("not ") and not text.startswith("not not "):
        return _opposite(condition(text[4:]))
    if re.search(r" or (?:not )?(?:hand|position|street|[a-z _-]{1,30}[<>=!])", text) or (
        " or " in text and re.search(r"[<>]|made ", text)
    ):
        raise PokerError(f"{shown(text)} joins two conditions with 'or': give each its own rule")
    if member := _MEMBER.fullmatch(text):
        found = _member(member[1], member[3])
        return _opposite(found) if member[2] else found
    if (comparison := _COMPARISON.fullmatch(text)) and comparison[2].strip() in SIGNS:
        return _compared(comparison[1], comparison[2].strip(), comparison[3])
    if _HANDS.fullmatch(text):
        raise PokerError(
            f"{shown(text)} is not a condition: write it like 'hand in QQ+, AK', with commas "
            "between the hands"
        )
    if re.search(r"[^a-z ,_-]", text) or text.partition(" ")[0] in (*MEASURES, "hand", "position"):
        raise PokerError(f"cannot read the condition {shown(text)}: {_FORMS}")
    first = _words(text)[0]
    _known(first, STREETS | SEATS, "a street or a position")
    return _member("street" if _canonical(first) in STREETS else "position", text)


def _member(subject: str, text: str) -> Condition:
    if subject == "hand":
        weights = read_weights(text)
        if weights.max() > 1:
            raise PokerError(f"a weight in a rule is a share of the time, not {weights.max():g}")
        return Condition(
            lambda at: weights.item(at.rows) if type(at.rows) is int else weights[at.rows], 0
        )
    if subject == "position":
        seats = _listed(text, SEATS, "a position")
        return Condition(lambda at: now.position(at.state) in seats, 1)
    streets = _listed(text, STREETS, "a street")
    return Condition(lambda at: at.state.street in streets, 0, streets)


def _compared(subject: str, sign: str, text: str) -> Condition:
    names, holds = [_known(subject, _NAMES, "a measure")], SIGNS[sign]
    left = MEASURES[names[0]]
    if names[0] != "made" and text[0].isalpha():
        names.append(_known(text, _NAMES, "a number or a measure"))
        if not any(kind.keys() >= set(names) for kind in (SHARES, CHIPS, COUNTS)):
            raise PokerError(f"{names[0]} and {names[1]} are not in the same units")
        right = MEASURES[names[1]]
    else:
        right = _constant(_value(names[0], text))
    return Condition(
        lambda at: holds(left(at), right(at)),
        cost=2 if {"strength", "equity", "made", "outs"}.isdisjoint(names) else 3,
        uses_notes=any(name.startswith("opponent-") for name in names),
    )


def _constant(value: float) -> Measure:
    return lambda _: value


def _value(name: str, text: str) -> float:
    if name == "made":
        return _known(text, _KINDS, "a kind of hand")
    check_decimals(text)
    if not (found := _UNITS.fullmatch(text)):
        raise PokerError(f"{shown(text)} is not a number: write it like 2, 0.75 or 75%")
    value, unit = float(found[1]) / (100 if found[2] == "%" else 1), found[2]
    if unit and name not in (SHARES if unit == "%" else CHIPS):
        what = "a share" if unit == "%" else "counted in big blinds"
        raise PokerError(f"{name} is not {what}, so it cannot be {text}")
    if name in SHARES and value > 1:
        raise PokerError(f"{name} runs from 0 to 1, or 0% to 100%, so it is never {text}")
    return value
