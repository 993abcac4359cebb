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
from pokerlib.players.notes import PRIOR, Notes, TableNotes
from pokerlib.strength.quick import rough_equity
from pokerlib.strength.standing import outs, standings
from pokerlib.wording import shown


class Spot(NamedTuple):
    """What a condition may look at. `rows` is one holding's place, or an array of them."""

    state: State
    rows: Any
    notes: TableNotes

    @property
    def opponent(self) -> Notes:
        """The last opponent still in to have raised, or else the next to our left."""
        state, own = self.state, self.state.actor
        others = sorted(set(state.live) - {own}, key=lambda seat: (seat < own, seat))
        raisers = [m.seat for m in state.history if m.action.kind == "raise" and m.seat in others]
        return self.notes.on(state, own, raisers[-1] if raisers else others[0])


T = TypeVar("T")
Measure: TypeAlias = Callable[[Spot], Any]


def _aggression(notes: Notes) -> float:
    tallies = notes.preflop, notes.postflop, notes.unopened
    return (sum(counts[2] for counts in tallies) + PRIOR) / (sum(map(sum, tallies)) + 3 * PRIOR)


def _made(spot: Spot) -> Any:
    values = made_hands(spot.state.board)[spot.rows]
    return category(values.clip(1)) if spot.state.board else values > 169


SHARES: dict[str, Measure] = {
    "strength": lambda s: standings(s.state.board)[s.rows],
    "equity": lambda s: rough_equity(s.state.board)[s.rows],
    "pot-odds": lambda s: now.price(s.state),
    "risk": lambda s: s.state.to_call / s.state.stacks[s.state.actor],
    "opponent-vpip": lambda s: (s.opponent.entered + PRIOR) / (s.opponent.hands + 3 * PRIOR),
    "opponent-folds": lambda s: (
        (s.opponent.postflop[0] + PRIOR) / (sum(s.opponent.postflop) + 3 * PRIOR)
    ),
    "opponent-aggression": lambda s: _aggression(s.opponent),
}
CHIPS: dict[str, Measure] = {
    "stack": lambda s: now.depth(s.state),
    "pot": lambda s: s.state.pot / now.big_blind(s.state),
    "to-call": lambda s: s.state.to_call / now.big_blind(s.state),
}
COUNTS: dict[str, Measure] = {
    "outs": lambda s: outs(s.state.board)[s.rows],
    "raises": lambda s: now.raises(s.state),
    "limpers": lambda s: now.limpers(s.state),
    "opponents": lambda s: len(s.state.live) - 1,
    "to-act": lambda s: now.to_act(s.state),
    "players": lambda s: len(s.state.stacks),
    "opponent-hands": lambda s: s.opponent.hands,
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
    effort: int
    #: For a test of the street alone, the streets on which it holds.
    streets: frozenset[int] | None = None
    #: Whether it asks about an opponent.
    watches: bool = False


def check_decimals(text: str) -> None:
    """Refuse 0,5, which may be one number or two."""
    if comma := re.search(r"\d{1,12},\d{1,12}", text):
        raise PokerError(
            f"{shown(comma[0])} is unclear: write a decimal with a point, as in 0.5, and no "
            "comma within a number"
        )


@lru_cache(maxsize=256)
def _bare(word: str) -> str:
    bare = re.sub(r"^(?:a|the) |[ _-]", "", word)
    return SLANG.get(bare, bare)


def _known(word: str, options: Mapping[str, T], what: str) -> T:
    """The value of the option that a word spells, whatever its hyphens and spaces."""
    spelt, bare = {_bare(option): option for option in options}, _bare(word)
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
    return replace(found, test=lambda spot: 1.0 - found.test(spot), streets=streets)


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
    return _member("street" if _bare(first) in STREETS else "position", text)


def _member(subject: str, text: str) -> Condition:
    if subject == "hand":
        weights = read_weights(text)
        if weights.max() > 1:
            raise PokerError(f"a weight in a rule is a share of the time, not {weights.max():g}")
        return Condition(
            lambda s: weights.item(s.rows) if type(s.rows) is int else weights[s.rows], 0
        )
    if subject == "position":
        seats = _listed(text, SEATS, "a position")
        return Condition(lambda spot: now.position(spot.state) in seats, 1)
    streets = _listed(text, STREETS, "a street")
    return Condition(lambda spot: spot.state.street in streets, 0, streets)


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
        lambda spot: holds(left(spot), right(spot)),
        effort=2 if {"strength", "equity", "made", "outs"}.isdisjoint(names) else 3,
        watches=any(name.startswith("opponent-") for name in names),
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
