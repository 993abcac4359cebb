"""What a bot has learned of a player: each habit in words, beside its interval."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pokerlib.players.adaptive.reads import Read
from pokerlib.views import View, tag

KEY = "Each bar is an 80% interval, on a scale from 0 to 100%."
TRUTH = " The diamond is the true rate, which the bot is never told."
NOTHING_YET = "Nothing yet. A habit appears once the player has had a chance to show it."


def read_bars(reads: Sequence[Read], title: str, truths: Mapping[str, float] | None = None) -> View:
    """A line for each read. `truths` gives the true rate of each habit, if that is known."""
    lines = [_line(read, truths[read.habit] if truths else None) for read in reads]
    key = KEY + TRUTH * bool(truths) if reads else NOTHING_YET
    return tag(
        "figure",
        tag("figcaption", title),
        tag("ul", *lines, class_="pk-reads") if reads else "",
        tag("p", tag("small", key)),
        class_="pk-figure",
    )


def _line(read: Read, truth: float | None) -> View:
    low, high = read.interval
    marks = [
        tag("i", class_="pk-span", style=f"left:{_percent(low)};right:{_percent(1 - high)}"),
        tag("i", class_="pk-mean", style=f"left:{_percent(read.rate)}"),
    ]
    words = str(read)
    if truth is not None:
        marks.append(tag("i", class_="pk-truth", style=f"left:{_percent(truth)}"))
        words += f"; truly {_percent(truth)}"
    return tag("li", tag("span", words), tag("span", *marks, class_="pk-scale", aria_hidden="true"))


def _percent(share: float) -> str:
    return f"{round(share, 6):.0%}"
