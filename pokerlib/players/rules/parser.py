"""Reads the text of a rule profile. It is data: nothing in it is ever executed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pokerlib._errors import PokerError
from pokerlib.cards.standard import plain
from pokerlib.files import check_version, tidied
from pokerlib.players.rules.conditions import Condition, condition
from pokerlib.players.rules.plays import Play, play
from pokerlib.wording import shown

VERSION = 1
MOST_TEXT, MOST_LINE, MOST_RULES, MOST_NAME = 200_000, 20_000, 1000, 60
MOST_CONDITIONS, MOST_IN_ALL = 50, 5000  # in one rule, and in a profile

_QUOTES = "\"'“”‘’„«»`"
_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="} | dict.fromkeys(_QUOTES, " "))
_RULE = re.compile(
    r"(?:else,? |otherwise,? )?if (.+?),? then[,:]? (.+)|(?:otherwise|else)[,:]? (?:then )?(.+)"
)


class Rule(NamedTuple):
    """One line."""

    line: int
    text: str
    conditions: tuple[Condition, ...]
    play: Play


@dataclass(frozen=True)
class Rules:
    """A profile as read."""

    name: str
    by_street: tuple[tuple[Rule, ...], ...]
    #: Whether any rule asks about an opponent.
    uses_notes: bool


@lru_cache(maxsize=128)
def read_rules(text: str) -> Rules:
    """A mistake is reported with its line."""
    if len(text) > MOST_TEXT:
        raise PokerError(
            f"a profile of {len(text):,} characters is past the limit of {MOST_TEXT:,}"
        )
    name, started, conditions = "profile", False, 0
    rules: list[Rule] = []
    for number, written, line in _lines(text):
        try:
            if not started:
                _check_header(line)
                started = True
            elif re.match(r"name\b", line):
                name = _name(written)
            elif rules and not rules[-1].conditions:
                raise PokerError(f"it can never apply, after 'otherwise' on line {rules[-1].line}")
            elif len(rules) == MOST_RULES:
                raise PokerError(f"a profile has at most {MOST_RULES:,} rules")
            else:
                rules.append(Rule(number, written, *_rule(line)))
                conditions += len(rules[-1].conditions)
                if conditions > MOST_IN_ALL:
                    raise PokerError(f"a profile has at most {MOST_IN_ALL:,} conditions")
        except PokerError as error:
            raise PokerError(f"line {number}: {error}") from None
    if not rules:
        raise PokerError(
            f"a profile needs the line 'profile {VERSION}', and then at least one rule"
        )
    by_street = tuple(tuple(_for_street(street, rules)) for street in range(4))
    return Rules(name, by_street, any(c.uses_notes for rule in rules for c in rule.conditions))


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that says something: its number, as written, and in plain lower case."""
    for number, typed in enumerate(tidied(text).splitlines(), 1):
        if len(typed) > MOST_LINE:
            raise PokerError(f"line {number}: a line has at most {MOST_LINE:,} characters")
        spaced = " ".join(typed.partition("#")[0].partition("//")[0].split())
        written = "".join(filter(str.isprintable, spaced)).strip()
        if line := " ".join(plain(written).translate(_SIGNS).lower().split()).rstrip(" .,;"):
            yield number, written, line


def _for_street(street: int, rules: list[Rule]) -> Iterator[Rule]:
    """The rules that can apply on a street, with only the tests that are left to make."""
    for rule in rules:
        if all(street in c.streets for c in rule.conditions if c.streets is not None):
            left = sorted((c for c in rule.conditions if c.streets is None), key=lambda c: c.cost)
            yield rule._replace(conditions=tuple(left))


def _check_header(line: str) -> None:
    if not (found := re.fullmatch(r"profile:? ?(?:version |v)?(\d{1,6})(?:\.0)?", line)):
        raise PokerError(f"a profile starts with 'profile {VERSION}', not {shown(line)}")
    check_version(int(found[1]), VERSION)


def _name(written: str) -> str:
    name = written.lstrip(" " + _QUOTES)[len("name") :].lstrip(" :=").strip(" " + _QUOTES)
    if not name:
        raise PokerError("the name is missing: write it like 'name My bot'")
    return name[:MOST_NAME].rstrip()


def _rule(line: str) -> tuple[tuple[Condition, ...], Play]:
    if not (found := _RULE.fullmatch(line)):
        raise PokerError(f"a rule is one line, 'if … then …' or 'otherwise …', not {shown(line)}")
    parts = re.split(r",? (?:and|&&?) ", found[1]) if found[1] else []
    if len(parts) > MOST_CONDITIONS:
        raise PokerError(f"a rule has at most {MOST_CONDITIONS} conditions, not {len(parts):,}")
    conditions = tuple(map(condition, parts))
    streets = [c.streets for c in conditions if c.streets is not None]
    if streets and not frozenset.intersection(*streets):
        raise PokerError("it applies on no street: for either of two, write 'flop or turn'")
    return conditions, play(found[2] or found[3])
