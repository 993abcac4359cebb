"""The `pokerlib` command."""

from __future__ import annotations

import argparse
import codecs
import io
import os
import random
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from pokerlib._cli import _report, _terminal
from pokerlib._errors import PokerError, one_of, whole
from pokerlib.arena.opponents import LIMITS, OPPONENTS, opponent_from
from pokerlib.arena.sitting import MOST_HANDS, Sitting
from pokerlib.files import writable
from pokerlib.games import holdem

_PLAIN = {"−": "-", "–": "-", "±": "+/-", "…": "..."}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pokerlib", description="Bayesian Poker, a live book.")
    parser.add_argument("--version", action="version", version=version("pokerlib"))
    commands = parser.add_subparsers(title="commands", dest="command")

    book = commands.add_parser("book", help="build the book and serve it on this machine")
    book.add_argument("--output", type=Path, metavar="DIR", help="build into DIR/_build/html")
    book.add_argument("--no-serve", action="store_true", help="only build")
    book.set_defaults(run=_serve_book)

    lab = commands.add_parser(
        "lab",
        help="open a copy of the notebooks in JupyterLab",
        epilog="Any other --option=value goes to JupyterLab.",
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("bayesian-poker"),
        help="where the copy lives (default: %(default)s); a file already there is never replaced",
    )
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    lab.set_defaults(run=_open_lab)

    play = commands.add_parser("play", help="play heads-up hold'em against a bot in the terminal")
    option = play.add_argument
    option(
        "--opponent",
        default="bayesian",
        metavar="BOT",
        help=f"{_one_of(OPPONENTS)}; or the file of a profile, a case base or a fitted policy",
    )
    option("--limit", default="no", help=_one_of(LIMITS))
    option("--seed", type=int, help="fixes the cards and the bot's dice (default: a new one)")
    option(
        "--blinds",
        type=int,
        nargs=2,
        default=(5, 10),
        metavar=("SMALL", "BIG"),
        help="default: 5 10",
    )
    option("--stack", type=int, help="each player's chips in every hand (default: 100 big blinds)")
    option("--hands", type=int, default=MOST_HANDS, help="stop after so many (at most %(default)s)")
    option("--no-grid", action="store_true", help="show the bot's belief only when asked")
    option("--no-review", action="store_true", help="do not review each hand")
    option("--save", metavar="FILE", help="write the hands as PHH, to a new file ending in .phhs")
    play.set_defaults(run=_play)

    hands = commands.add_parser("hands", help="read hand histories, and report on the players")
    option = hands.add_argument
    option("path", metavar="PATH", help="a PHH, PokerStars or GGPoker file, or a folder or zip")
    option(
        "--player", metavar="NAME", help="report on this player in full; --fit saves their policy"
    )
    option("--csv", metavar="FILE", help="write every player's statistics")
    option("--phh", metavar="FILE", help="write the hands as PHH")
    option("--fit", metavar="FILE", help="fit a policy and save it, for `pokerlib play --opponent`")
    option("--all", action="store_true", help="list every player, skipped hand and difference")
    hands.set_defaults(run=_read_hands)

    for command in book, lab:
        command.add_argument("--port", type=int, help="the port to serve on")
        command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _one_of(names: Iterable[str]) -> str:
    return f"{', '.join(names)} (default: %(default)s)"


def _play(args: argparse.Namespace) -> int:
    name = args.opponent
    if name not in OPPONENTS and (Path(name).suffix or os.path.isfile(name)):
        opponent = opponent_from(name)
    else:
        name = one_of("--opponent", name.replace("_", "-"), OPPONENTS)
        opponent = OPPONENTS[name]
    limit = one_of("--limit", args.limit.removesuffix("-limit"), LIMITS)
    hands = whole("--hands", args.hands, 1, MOST_HANDS)
    seed = random.randrange(1_000_000) if args.seed is None else whole("--seed", args.seed)
    game = holdem(limit=limit, blinds=tuple(args.blinds), stack=args.stack)
    if args.save is not None:
        _check_save(args.save, hands)
    sitting = Sitting.start(opponent.policy, game, seed)
    print(f"You play {name}: {limit} limit, blinds {game.blinds[0]}/{game.blinds[1]}, seed {seed}.")
    print(opponent.reads, "Type help for the commands.", sep="\n")
    grids, reviews = not args.no_grid, not args.no_review
    _terminal.play(sitting, hands=hands, grids=grids, reviews=reviews, save=args.save)
    return 0


def _check_save(path: str, hands: int) -> None:
    if writable(path).exists():
        raise PokerError(f"{path} is there already, and --save replaces no file: choose a new name")
    if path.lower().endswith(".phh") and hands > 1:
        raise PokerError(f"a .phh file holds one hand: name it {path}s")


def _read_hands(args: argparse.Namespace) -> int:
    outputs = _report.Outputs(csv=args.csv, phh=args.phh, policy=args.fit)
    _report.run(args.path, args.player, outputs, every=args.all)
    return 0


def _serve_book(args: argparse.Namespace) -> int:
    from pokerbook.commands import serve_book

    return serve_book(args)


def _open_lab(args: argparse.Namespace) -> int:
    from pokerbook.commands import open_lab

    return open_lab(args)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


def _forgive_encodings() -> None:
    """A pipe on Windows has no minus sign, and a keyboard may send bytes that are no text."""
    codecs.register_error("pokerlib.plainer", _plainer)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "pokerlib.plainer"):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # a caller has already read from it
                stream.reconfigure(errors=errors)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    _forgive_encodings()
    parser = _parser()
    args, extra = parser.parse_known_args(argv)
    if extra and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if args.command is None:
        parser.print_help()
        return 0
    args.extra = extra
    try:
        if getattr(args, "port", None) is not None:
            whole("--port", args.port, 0, 65535)
        return args.run(args)
    except PokerError as error:
        print(f"pokerlib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
