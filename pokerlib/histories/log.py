"""Reads a file, a folder or a zip of hand histories."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pokerlib._display import Drawn
from pokerlib._errors import PokerError
from pokerlib._runs import Progress
from pokerlib.files import Where, check_encoding, checked_path, decoded, naming, printable
from pokerlib.histories._replay import replayed
from pokerlib.histories._sources import OTHER_ARCHIVES, Source, sources
from pokerlib.histories.account import Account, Entry
from pokerlib.histories.formats import FORMATS, entries, format_of
from pokerlib.histories.hand import Hand

_START = 8192  # of a file, to tell what it holds
_BATCH = 100  # hands between two looks at the log
_NOT_ASCII = bytes(range(128, 256))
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
        return printable(f"{self.file}, line {self.line}: {self.reason}")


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


def read_hands(path: Where, *, encoding: str | None = None, progress: bool = True) -> Log:
    """Read hold'em hands from PHH, PokerStars or GGPoker files. One bad hand costs no other.

    Each is replayed through the engine, and keeps the result that its file states. Unless
    `encoding` is given, each file's is detected. `docs/histories.md` has the details.
    """
    with Progress(None, " hands", progress) as bar, _collector_paused():
        for log in reading(path, encoding):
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


def reading(path: Where, encoding: str | None = None) -> Iterator[Log]:
    """The one log, again and again as it grows. `read_hands` drains it, and a panel streams it."""
    check_encoding(encoding)
    reader = _Reader(encoding)
    with naming(path), ExitStack() as opened:
        for source in sources(checked_path(path), opened, partial(_is_wanted, encoding)):
            yield from reader.read(source)
        if not reader.met:
            faults = reader.log.skipped
            raise PokerError(printable(faults[0].reason) if len(faults) == 1 else _no_hands())
    yield reader.log


def files_read(path: Where, encoding: str | None = None) -> set[Path]:
    """The files on the disk that `read_hands` would open for their hands."""
    check_encoding(encoding)
    with naming(path), ExitStack() as opened:
        found = sources(checked_path(path), opened, partial(_is_wanted, encoding))
        return {source.file for source in found}


def _no_hands() -> str:
    return "it holds no hand in " + ", or in ".join(form.name for form in FORMATS)


def _is_wanted(encoding: str | None, source: Source) -> bool:
    """Whether a file is named like a hand history, or starts like one."""
    if any(source.name.lower().endswith(form.endings) for form in FORMATS):
        return True
    try:
        return format_of(decoded(source.read(_START), encoding)) is not None
    except PokerError:
        return True  # so that the fault is reported


class _Reader:
    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.log = Log()
        self.met = 0  # hands, good or bad
        self.places: dict[object, tuple[int, ...]] = {}  # of the hands read, by their likeness
        self.occasions: list[dict[str, str]] = []  # of each hand read

    def read(self, source: Source) -> Iterator[Log]:
        try:
            for line, account in _accounts(source, self.encoding):
                self._take(account, source.name, line)
                self.met += 1
                if self.met % _BATCH == 0:
                    yield self.log
        except PokerError as error:
            self.log.skipped.append(Remark(source.name, 1, str(error)))

    def _take(self, account: Account | ValueError, file: str, line: int) -> None:
        if isinstance(account, ValueError):
            self.log.skipped.append(Remark(file, line, str(account)))
            return
        if not account.numbered and not account.id:
            account.id = PurePosixPath(file).stem
        try:
            self._add(account, *replayed(account, file, line))
        except ValueError as error:  # a PokerError, or Python refusing an absurd number
            self.log.skipped.append(Remark(file, line, str(error)))

    def _add(self, account: Account, hand: Hand, difference: str) -> None:
        log, likeness = self.log, _likeness(account, hand)
        places = self.places.get(likeness, ())
        for place in places:
            merged = _merged(log.hands[place], hand)
            if merged and _agree(self.occasions[place], account.occasion):
                log.hands[place] = merged
                log.repeats += 1
                return
        self.places[likeness] = *places[-_MOST_ALIKE:], len(log.hands)
        log.hands.append(hand)
        self.occasions.append(account.occasion)
        if difference:
            log.differences.append(Remark(hand.file, hand.line, difference))


def _accounts(source: Source, encoding: str | None) -> Iterator[Entry]:
    """Each hand of a file, with the line on which it starts."""
    data = source.read()
    if data.startswith(b"PK\x03\x04"):
        raise PokerError("it is a damaged zip, or a zip inside a zip: unpack it first")
    if source.name.lower().endswith(OTHER_ARCHIVES):
        raise PokerError("it is an archive but not a zip: unpack it first")
    text = decoded(data, encoding)
    garbled = _garbled_hands(data, text)
    del data  # a large file is not held twice
    if not garbled and format_of(text) is None:
        raise PokerError(_no_hands())
    yield from _by_line(text)
    for line in garbled:
        yield line, PokerError("it is in another encoding than the file was read in: save it apart")


def _by_line(text: str) -> Iterator[Entry]:
    """The text's entries, with lines for places. A format may give them in any order."""
    line, last = 1, 0
    for place, account in entries(text):
        line += text.count("\n", last, place) - text.count("\n", place, last)
        last = place
        yield line, account


def _garbled_hands(data: bytes, text: str) -> list[int]:
    """The lines of hands that the text has lost, as when UTF-16 and UTF-8 are joined in one file.

    With its zero bytes dropped, ASCII reads the same in every encoding that is detected.
    """
    if b"\0" not in data:
        return []
    bare = decoded(data.replace(b"\0", b"").translate(None, _NOT_ASCII), "ascii")
    if all(len(form.sign.findall(bare)) <= len(form.sign.findall(text)) for form in FORMATS):
        return []
    kept = Counter(_mark(account) for _, account in entries(text))
    lost = []
    for line, account in _by_line(bare):
        if kept[_mark(account)]:
            kept[_mark(account)] -= 1
        else:
            lost.append(line)
    return lost


def _mark(account: Account | ValueError) -> object:
    """What tells a hand from its neighbours, however its names were decoded."""
    return (account.id, *account.stacks) if isinstance(account, Account) else None


def _likeness(account: Account, hand: Hand) -> object:
    """What is the same in every copy of a hand, whatever its format and whoever saved it."""
    state = hand.state
    if account.numbered:
        mark: object = hand.id
    else:  # the cards tell it from other hands, if enough are known; or else its place must
        enough = state.board or all(hand.cards)
        mark = hand.cards, None if enough else hand.id
    results = map(Decimal, hand.net.values())  # which are quicker to hash than `Money`
    return mark, hand.names, state.board, len(state.history), *account.stacks, *results


def _agree(first: dict[str, str], second: dict[str, str]) -> bool:
    return all(first[key] == second[key] for key in first.keys() & second.keys())


def _merged(first: Hand, second: Hand) -> Hand | None:
    """Another player's copy of a hand shows that player's cards. None if the two clash."""
    pairs = [*zip(first.cards, second.cards, strict=True)]
    cards = tuple(one or other for one, other in pairs)
    held = [card for pair in cards if pair for card in pair]
    if len(set(held)) < len(held) or any(a and b and {*a} != {*b} for a, b in pairs):
        return None
    return replace(first, cards=cards)
