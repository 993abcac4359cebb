"""Reads text however it was saved, and keeps what a reader stores in versioned files."""

from __future__ import annotations

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from pokerlib._errors import PokerError
from pokerlib.wording import shown

Where: TypeAlias = str | os.PathLike[str]


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, or else Windows-1252, as text with plain line ends."""
    zeros = [data[start:400:2].count(0) for start in (0, 1)]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32", "replace")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif max(zeros) > len(data[:400]) / 4:
        text = data.decode("utf-16-be" if zeros[0] > zeros[1] else "utf-16-le", "replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:  # files joined into one may differ from line to line
            text = "".join(map(_line, data.splitlines(keepends=True)))
    return tidied(text)


def _line(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def tidied(text: str) -> str:
    """Text with plain line ends and spaces, and no byte-order or end-of-file marks."""
    for odd, usual in ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "):
        text = text.replace(odd, usual)
    return text.replace("\ufeff", "").replace("\x1a", "")


def checked_path(path: object) -> Path:
    """A path, with ~ expanded."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise PokerError(f"a path is text or a Path, not {shown(path)}")
    return Path(os.path.expanduser(path))


@contextmanager
def naming(path: object, doing: str = "read") -> Iterator[None]:
    """Put the file's name on any fault."""
    checked_path(path)
    try:
        yield
    except OSError as error:
        raise PokerError(f"cannot {doing} {path}: {error.strerror or error}") from None
    except PokerError as error:
        raise PokerError(f"{path}: {error}") from None


def read_text(path: Where, most: int) -> str:
    """A file of at most so many bytes."""
    with checked_path(path).open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise PokerError(f"it is past the limit of {most:,} bytes")
    return decoded(data)


@contextmanager
def _drafted(path: Where) -> Iterator[tuple[Path, Path]]:
    """A new file beside the target, which is gone afterwards; and the target."""
    target = Path(os.path.realpath(checked_path(path)))
    draft = target.parent / f".{target.name[:100]}.{os.getpid()}.part"
    with naming(path, "write"):
        if target.exists() and not target.is_file():
            raise OSError("it is a folder" if target.is_dir() else "it is not a plain file")
        draft.touch()
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)


def writable(path: Where) -> Path:
    """The file that `write_text` would write. It fails now if that would, and changes nothing."""
    with _drafted(path) as (_, target):
        return target


def write_text(path: Where, text: str) -> None:
    """Write a whole file, or leave the old one as it was."""
    with _drafted(path) as (draft, target):
        draft.write_bytes(text.encode("utf-8", "replace"))
        draft.replace(target)


def check_version(found: object, newest: int) -> None:
    """Refuse a version that this release does not know."""
    if type(found) is not int or found < 1:
        raise PokerError(f"its version must be a whole number from 1, not {shown(found)}")
    if found > newest:
        raise PokerError(f"it is version {found}, and this pokerlib reads up to {newest}: upgrade")


def store(path: Where, kind: str, version: int, content: dict[str, Any]) -> None:
    """Write JSON that names its format and version."""
    record = {"format": f"pokerlib {kind}", "version": version, **content}
    write_text(path, json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n")


def stored(text: str, kind: str, newest: int) -> dict[str, Any]:
    """What `store` wrote."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PokerError(f"it is not a {kind}, or is damaged: {error}") from None
    if not isinstance(record, dict) or record.get("format") != f"pokerlib {kind}":
        raise PokerError(f'it is not a {kind}: its "format" must be "pokerlib {kind}"')
    check_version(record.get("version"), newest)
    return record
