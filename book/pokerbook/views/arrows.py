"""Burns's arrow diagram: four players at the corners, and an arrow to the winner of each pair."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from pokerlib import PokerError
from pokerlib.views import View, tag

# Points are complex numbers, x + yj, in a drawing that a phone shows at about full size.
_WIDTH, _HEIGHT = 320, 260
_CORNERS = (48 + 26j, 272 + 26j, 48 + 234j, 272 + 234j)
_BOX = 92 + 48j
_GAP = 5  # between an arrow and a box


def arrows(
    names: Sequence[str], notes: Sequence[str], chips: ArrayLike, *, title: str = ""
) -> View:
    """`chips[i, j]` is what i wins from j. Corners fill as a page is read; notes go under names."""
    grid = np.round(np.asarray(chips, dtype=np.float64), 9)
    if (len(names), len(notes), grid.shape) != (4, 4, (4, 4)) or not np.isfinite(grid).all():
        raise PokerError("an arrow diagram needs 4 names, 4 notes and 4 × 4 finite numbers")
    most = float(np.abs(grid).max()) or 1.0
    shapes, sentences = [], []
    for i, j in combinations(range(4), 2):
        winner, loser = (i, j) if grid[i, j] > 0 else (j, i)
        won = abs(float(grid[i, j]))
        amount = f"{won:.{3 if won < 10 else 2}f}"  # there is room for four digits
        shapes += [
            _arrow(_CORNERS[loser], _CORNERS[winner], won / most),
            _label(_CORNERS[i], _CORNERS[j], amount if won else "draw"),
        ]
        outcome = f"wins {amount} from" if won else "draws with"
        sentences.append(f"{names[winner]} {outcome} {names[loser]}.")
    drawing = tag(
        "svg",
        *shapes,
        *map(_player, _CORNERS, names, notes),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        class_="pk-arrows",
        role="img",
        aria_label=" ".join(sentences),
    )
    return tag("figure", tag("figcaption", title) if title else "", drawing, class_="pk-figure")


def _points(*points: complex) -> str:
    return " ".join(f"{round(p.real, 6):.1f},{round(p.imag, 6):.1f}" for p in points)


def _arrow(tail: complex, head: complex, share: float) -> View:
    """From the edge of one box to the edge of another. A draw is a dashed line."""
    along = (head - tail) / abs(head - tail)
    sides = ((_BOX.real, along.real), (_BOX.imag, along.imag))
    margin = _GAP + min(side / 2 / abs(part) for side, part in sides if part)
    tail, head = tail + margin * along, head - margin * along
    if not share:
        return tag("polyline", points=_points(tail, head))
    half = 0.5 + 4 * share
    neck, shaft, barb = head - (10 + 2 * half) * along, half * along * 1j, (half + 5) * along * 1j
    outline = tail + shaft, neck + shaft, neck + barb, head, neck - barb, neck - shaft, tail - shaft
    return tag("polygon", points=_points(*outline))


def _label(upper: complex, lower: complex, words: str) -> View:
    """Beside its arrow, and clear of the crossing of the diagonals."""
    middle = (upper + lower) / 2
    if upper.imag == lower.imag:
        place = middle + (-14j if middle.imag < _HEIGHT / 2 else 15j)
    elif upper.real == lower.real:
        place = middle + (-27 if middle.real < _WIDTH / 2 else 27)
    else:
        place = upper + 0.36 * (lower - upper) + (-33 if upper.real < lower.real else 33) + 4j
    return _text(place, words)


def _text(place: complex, words: str, kind: str | None = None) -> View:
    return tag("text", words, x=round(place.real), y=round(place.imag) + 5, class_=kind)


def _player(centre: complex, name: str, note: str) -> View:
    corner = centre - _BOX / 2
    box = tag("rect", x=corner.real, y=corner.imag, width=_BOX.real, height=_BOX.imag, rx=8)
    return tag("g", box, _text(centre - 9j, name, "pk-name"), _text(centre + 10j, note))
