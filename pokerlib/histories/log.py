"""Reads a file, a folder or a zip of hand histories."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pokerlib._display import Drawn
from pokerlib._errors import PokerError
from pokerlib._runs import Progress
from pokerlib.files import Where, checked_path, decoded, naming
from pokerlib.histories import _phh, _stars
from pokerlib.histories._account import MOST_HAND, Account
from pokerlib.histories._replay import replayed
from pokerlib.histories._sources import OTHER_ARCHIVES, Source, sources
from pokerlib.histories.hand import Hand

NO_HANDS = "it holds no hand in PHH, or in the English text of PokerStars or GGPoker"
_START = 8192  # of a file, to tell what it holds
_STEP = 100  # hands between two looks at the log
_MOST_ALIKE = 100  # hands that differ only in their cards, and are searched for a repeat


class Remark(NamedTuple):
    """What is wrong with a hand, or with a whole file."""

    #: The file's name.
    file: str
    #: Where the hand starts, counted from 1.
    line: int
    #: The fault, in words.
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


@dataclass(eq=False, repr=False)
class Log(Drawn):
    """The result of `read_hands`."""

    #: In the order of the files' names, and then as written.
    hands: list[Hand] = field(default_factory=list)
    #: Each hand, or whole file, that could not be read.
    skipped: list[Remark] = field(default_factory=list)
    #: Hands that were read, whose stated result or betting the engine disputes.
    differences: list[Remark] = field(default_factory=list)
    #: How many times a hand that had been read came up again.
    repeats: int = 0

    def __repr__(self) -> str:
        counts = len(self.hands), len(self.skipped), self.repeats, len(self.differences)
        return "Hands read: {:,}. Skipped: {:,}. Repeats: {:,}. Differences: {:,}.".format(*counts)


def read_hands(path: Where, *, progress: bool = True) -> Log:
    """Read hold'em hands from PHH, PokerStars or GGPoker files. One bad hand costs no other.

    Each is replayed through the engine, and keeps the result that its file states.
    `docs/histories.md` has the details and the limits.
    """
    with Progress(None, " hands", progress) as bar, _collector_paused():
        for log in reading(path):
            bar.reach(len(log.hands))
    return log


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Hands hold no cycles, and searching them for some takes longer the more there are."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on and not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()  # they are now old objects, which the next search leaves alone
        if was_on:
            gc.enable()


def reading(path: Where) -> Iterator[Log]:
    """The one log, again and again as it grows, for a panel to stream."""
    reader = _Reader()
    with naming(path), ExitStack() as opened:
        for source in sources(checked_path(path), opened, _holds_hands):
            yield from reader.read(source)
        if not reader.met:
            faults = reader.log.skipped
            raise PokerError(faults[0].reason if len(faults) == 1 else NO_HANDS)
    yield reader.log


def files_read(path: Where) -> set[Path]:
    """The files on the disk that `read_hands` would open for their hands."""
    with naming(path), ExitStack() as opened:
        return {source.file for source in sources(checked_path(path), opened, _holds_hands)}


def _holds_hands(source: Source) -> bool:
    try:
        start = decoded(source.read(_START))
    except PokerError:
        return True  # so that the fault is reported
    return bool(_stars.SIGN.search(start) or len(_phh.SIGN.findall(start)) > 1)


class _Reader:
    def __init__(self) -> None:
        self.log, self.met = Log(), 0
        self.places: dict[object, tuple[int, ...]] = {}  # of the hands read, by their likeness

    def read(self, source: Source) -> Iterator[Log]:
        try:
            text = _text(source)
            form = _phh if _is_phh(text) else _stars
        except PokerError as error:
            self.log.skipped.append(Remark(source.name, 1, str(error)))
            return
        line, counted, stem = 1, 0, PurePosixPath(source.name).stem
        for start, name, section in form.sections(text):
            line, counted = line + text.count("\n", counted, start), start
            try:
                if len(section) > MOST_HAND:
                    raise PokerError(f"it is past the limit of {MOST_HAND:,} characters a hand")
                account = form.account(section, name or stem)
                self._add(account, *replayed(account, source.name, line))
            except ValueError as error:  # a PokerError, or Python refusing an absurd number
                self.log.skipped.append(Remark(source.name, line, str(error)))
            self.met += 1
            if self.met % _STEP == 0:
                yield self.log

    def _add(self, account: Account, hand: Hand, difference: str) -> None:
        log, likeness = self.log, _likeness(account, hand)
        places = self.places.get(likeness, ())
        for place in places:
            if merged := _merged(log.hands[place], hand):
                log.hands[place] = merged
                log.repeats += 1
                return
        self.places[likeness] = *places[-_MOST_ALIKE:], len(log.hands)
        log.hands.append(hand)
        if difference:
            log.differences.append(Remark(hand.file, hand.line, difference))


def _is_phh(text: str) -> bool:
    """Whichever format comes first is the file's. Its start nearly always tells."""
    for part in text[:_START], text:
        stars = _stars.SIGN.search(part)
        phh = _phh.SIGN.search(part, 0, stars.start() if stars else len(part))
        if stars or phh:
            return bool(phh)
    raise PokerError(NO_HANDS)


def _text(source: Source) -> str:
    data = source.read()
    if data.startswith(b"PK\x03\x04"):
        raise PokerError("it is a damaged zip, or a zip inside a zip: unpack it first")
    if source.name.lower().endswith(OTHER_ARCHIVES):
        raise PokerError("it is an archive but not a zip: unpack it first")
    return decoded(data)


def _likeness(account: Account, hand: Hand) -> object:
    """What is the same in every copy of a hand, whatever its format and whoever saved it."""
    state = hand.state
    if account.numbered:
        mark: object = hand.id
    else:  # the cards tell it from other hands, if enough are known; or else its place must
        mark = hand.cards, bool(state.board) or all(hand.cards) or hand.id
    return mark, hand.names, state.board, len(state.history), *account.stacks, *hand.net.values()


def _merged(first: Hand, second: Hand) -> Hand | None:
    """Another player's copy of a hand shows that player's cards. None if the two clash."""
    pairs = [*zip(first.cards, second.cards, strict=True)]
    cards = tuple(one or other for one, other in pairs)
    held = [card for pair in cards if pair for card in pair]
    if len(set(held)) < len(held) or any(a and b and {*a} != {*b} for a, b in pairs):
        return None
    return replace(first, cards=cards)
