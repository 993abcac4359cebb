"""Reads the text that PokerStars writes in English, and GGPoker's dialect of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from pokerlib._errors import PokerError
from pokerlib.histories._account import DEALER, Account, Amount, Step
from pokerlib.histories._stars_lines import AMOUNT, Lines, amount
from pokerlib.wording import shown

MOST_LINE = 500  # characters; the rest of a line is passed over

#: A hand's first line. It may follow the last line of the hand before with no line end between.
SIGN = re.compile(
    r"(?:Poker(?:[Ss]tars)?|POKERSTARS|Betfair|Full Tilt)"  # the last two use PokerStars' tables
    r"(?: [A-Za-z+.]{1,12}){0,3} (?:Hand|Game|HAND|GAME) ?#(\w{1,30}):"
    r"(?=[^\n]{0,300}\d ?/ ?\D{0,4}\d)"
)
_TABLE = re.compile(r"\n[ \t]*Table '[^\n]{0,300}is the button")
_SUMMARY = re.compile(r"\n[ \t]*\*\*\* ?SUMMARY ?\*\*\*(?s:.{0,300}?\n[ \t]*Total pot)?")
#: A line that cannot be in a summary, and so is what is left of another hand.
_DEBRIS = re.compile(
    r"^[ \t]*(?:Poker(?:Stars)?\b[^\n\"]{0,40}#|Table '|Seat \d+: .{1,200} in chips|"
    r"\*\*\* ?[A-Z]|Total pot |(?!Seat )[^\n\"]{1,60}: (?:posts|folds|checks|calls|bets|raises))",
    re.MULTILINE,
)
_CANCELLED = re.compile(r"(?i)(?:the )?hand (?:was |has been )?cancell?ed\.?")
_STAKES = re.compile(rf"[(,] ?{AMOUNT} ?/ ?{AMOUNT}")
_CAP = re.compile(rf"{AMOUNT} (?i:cap)\b")
_HOLDEM = re.compile(r"(?i)(?:(?:no|pot|fixed)[ -])?(?:limit )?(?:texas )?hold.?em")
_OTHER_GAME = re.compile(
    r"(?i)(?:\d[ -]card |PLO-?\d? ?)?omaha(?: hi/lo)?|\bPLO\d?\b|(?:7 card )?\bstud\b(?: hi/lo)?|"
    r"\brazz\b|\bbadugi\b|\bcourchevel\b|(?:triple|single|5 card) draw|"
    r"(?:6\+|short ?deck|split|swap) hold.?em|short ?deck|\bfusion\b"
)


def sections(text: str) -> Iterator[tuple[int, str, str]]:
    """Each hand's place in the text, no name, and its own text."""
    starts = [found.start() for found in SIGN.finditer(text) if not _is_chat(text, found.start())]
    first = starts[0] if starts else len(text)
    # A hand whose first line is lost must be reported, and must not spoil the one before.
    if debris := _DEBRIS.search(text, 0, first):
        starts.insert(0, debris.start())
    for start, end in pairwise([*starts, len(text)]):
        for low, high in pairwise([start, *_lost_starts(text, start, end), end]):
            yield low, "", text[low:high]


def _lost_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Where other hands begin between two first lines: after a summary, or at a second table."""
    tables = [found.start() + 1 for found in _TABLE.finditer(text, start, end)]
    for table in [*tables[1:], end]:
        while summary := _SUMMARY.search(text, start, table):
            if not (debris := _DEBRIS.search(text, summary.end(), table)):
                break
            yield (start := debris.start())
        if table < end and text.count("\n", start, table) > 1:  # else it has just been begun
            yield (start := table)


def _is_chat(text: str, place: int) -> bool:
    before = text[max(place - MOST_LINE, 0) : place].rpartition("\n")[2]
    after = text[place : place + MOST_LINE].partition("\n")[0]
    return ' said, "' in before and after.rstrip().endswith('"')


def _game(header: str) -> tuple[str, Amount, Amount, Amount | None]:
    """The limit, the two stakes and the cap."""
    games = [*_OTHER_GAME.finditer(header), *_HOLDEM.finditer(header)]
    named = max(games, key=lambda found: found.end(), default=None)  # a title may come first
    if named is None or named.re is _OTHER_GAME:
        game = named[0] if named else f"another game, in {shown(header, 120)}"
        raise PokerError(f"it is {game}, and only Texas hold'em is read")
    if not (stakes := _STAKES.search(header, named.end())):
        raise PokerError(f"cannot find the stakes in {shown(header, 120)}")
    rules = header[named.end() : stakes.start()].lower()
    rules = (rules if "limit" in rules else named[0].lower()).replace("-", " ")
    if "no limit" in rules or "limit" not in rules:
        limit = "no"
    else:
        limit = "pot" if "pot limit" in rules else "fixed"
    cap = _CAP.search(header, stakes.end())
    return limit, amount(stakes[1]), amount(stakes[2]), amount(cap[1]) if cap else None


def account(text: str, _: str) -> Account:
    """One hand."""
    if "\n> Table '" in text:  # quoted in an e-mail
        text = text.replace("\n>", "\n")
    header, *rest = (line.strip()[:MOST_LINE] for line in text.strip().split("\n"))
    if not (number := SIGN.match(header)):
        raise PokerError("its first line is missing or damaged")
    if "ancel" in text and any(map(_CANCELLED.fullmatch, rest)):
        raise PokerError("the hand was cancelled")
    limit, low, high, cap = _game(header)
    # A limit game is named by its bets, and any other by its blinds.
    lines = Lines(low if limit == "fixed" else high)
    for line in filter(None, rest):
        lines.take(line)
    if lines.pot is None:
        raise PokerError("it is cut short: it has no summary")
    if lines.pot and not lines.won:
        raise PokerError("nobody is paid the pot")
    if _is_bomb_pot(lines):
        raise PokerError("it is a bomb pot, which has no betting before the flop")
    names, cap, posters = _dealt_in(lines), cap or lines.cap, lines.posters
    seat = {name: place for place, name in enumerate(names)}
    small = _blind(lines, "small blind", 0 if limit == "fixed" else low)
    big = _blind(lines, "big blind", lines.big_blind)
    late = high if big == low else 2 * big  # some tournaments name a limit game by its blinds
    last_to_post = posters["straddle"][-1:] or posters["big blind"] or posters["small blind"]
    silent = sorted(lines.said_to_fold - lines.away - {*names})
    return Account(
        id=number[1],
        names=[lines.whole_names[name] for name in names],
        stacks=[min(lines.stacks[name], cap or lines.stacks[name]) for name in names],
        limit=limit,
        blinds=(small, big),
        bets=(big, late if limit == "fixed" else big),
        antes=[lines.antes[name] for name in names],
        live=[lines.live[name] for name in names],
        dead=[lines.dead[name] for name in names],
        first=(seat[last_to_post[0]] + 1) % len(names) if last_to_post else 0,
        steps=[
            step if step.seat == DEALER else Step(seat[name], step.kind, step.to)
            for name, step in lines.steps
        ],
        cards=[lines.cards.get(name) for name in names],
        mucked={seat[name] for name in names if _gave_up(lines, name)},
        other_boards=tuple(board for run, board in lines.boards.items() if run and len(board) == 5),
        net=_net(lines, names),
        rake=lines.rake,
        cashed_out={seat[name] for name in lines.cashed_out if name in seat},
        currency=lines.currency,
        places=2 if lines.currency else 0,
        doubt=f"{silent[0]} never acts, so is left out, but folds in the summary" if silent else "",
    )


def _is_bomb_pot(lines: Lines) -> bool:
    if any(lines.live.values()) or not lines.steps or lines.steps[0][1].seat != DEALER:
        return False
    return sum(lines.stacks[name] > lines.antes[name] for name in lines.posters["ante"]) > 1


def _blind(lines: Lines, kind: str, named: Amount) -> Amount:
    """What was posted, unless it was all-in: the first line may name the next level's blinds."""
    name = next(iter(lines.posters[kind]), None)
    if name is None or name in lines.posters["straddle"]:
        return named
    posted = lines.live[name]
    return posted if lines.antes[name] + posted < lines.stacks[name] else max(named, posted)


def _gave_up(lines: Lines, name: str) -> bool:
    return name not in lines.won and (name in lines.mucked or name not in lines.cards)


def _dealt_in(lines: Lines) -> list[str]:
    """Those who posted or acted, from left of the button, whose seat may be empty."""
    chairs, small, big = lines.chairs, lines.posters["small blind"], lines.posters["big blind"]
    playing = {name for name, step in lines.steps if step.seat != DEALER}
    playing.update(*lines.posters.values())
    names = sorted(playing, key=lambda name: (chairs[name] <= lines.button, chairs[name], name))
    if len(names) != 2:
        first = small or ([] if lines.button else big)  # a surer guide than the button
    elif lines.button in (chairs[name] for name in names):
        first = []
    else:  # two players and a dead button: go by who opens the flop
        openers = [name for (_, step), (name, _) in pairwise(lines.steps) if step.seat == DEALER]
        first = [*filter(None, openers), *big][:1]
    place = names.index(first[0]) if first else 0
    return names[place:] + names[:place]


def _net(lines: Lines, names: list[str]) -> list[Amount]:
    paid = [lines.paid[name] for name in names]
    # Older files have no line for an uncalled bet.
    if not lines.returned and len(names) > 1 and sum(paid) != lines.pot:
        staked = [lines.paid[name] - lines.dead[name] for name in names]
        second, most = sorted(staked)[-2:]
        paid[staked.index(most)] -= most - second
    return [lines.won.get(name, 0) - chips for name, chips in zip(names, paid, strict=True)]
