"""What a panel needs in order to use the value of a `Files` control."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from pokerlib import PokerError
from pokerlib.files import checked_path, naming

MOST_FILES = 100_000


def _files(path: str) -> Iterator[Path]:
    top = checked_path(path)
    if not os.path.isdir(top):
        yield top
    for parent, _, names in os.walk(top):
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def stamp(path: str) -> int:
    """A number that changes when the files do, to key a cache with."""
    if not path or sys.platform == "emscripten":  # there each choice gets a new folder
        return 0

    def marks(file: Path) -> object:
        try:
            status = file.stat()
        except OSError:
            return file
        return file, status.st_size, status.st_mtime_ns

    return hash(frozenset(map(marks, islice(_files(path), MOST_FILES))))


def only_file(path: str) -> Path:
    """The one file that was chosen."""
    with naming(path):
        found = [*islice(_files(path), 2)]
        if len(found) != 1:
            raise PokerError(f"it holds {'several files' if found else 'no file'}: choose one")
    return found[0]


@contextmanager
def as_chosen(path: str) -> Iterator[None]:
    """In a fault, name the file as the reader knows it, without the folder that a host made."""
    try:
        yield
    except PokerError as error:
        folder, found = path.rstrip(os.sep), [*islice(_files(path), 2)]
        name = found[0].name if len(found) == 1 else "Your choice"
        words = str(error).replace(f"{path}: ", f"{name}: ", 1)
        raise PokerError(words.replace(folder + os.sep, "") if folder else words) from None
