"""Burns's arrow diagram: four players at the corners, and an arrow to the winner of each pair."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib import PokerError
from pokerlib.views import View, tag
from pokerlib.views.view import figure

Point: TypeAlias = NDArray[np.float64]  # x and y

# A drawing that a phone shows at about full size.
_WIDTH, _HEIGHT = 320, 260
_CORNERS = np.array([(48.0, 26.0), (272.0, 26.0), (48.0, 234.0), (272.0, 234.0)])
_BOX = np.array([92.0, 48.0])  # width and height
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
    return figure(title, drawing)


def _points(*points: Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in np.round(points, 6).tolist())


def _arrow(tail: Point, head: Point, share: float) -> View:
    """From the edge of one box to the edge of another. A draw is a dashed line."""
    along = (head - tail) / np.hypot(*(head - tail))
    across = np.array([-along[1], along[0]])
    moving = along != 0
    margin = _GAP + np.min(_BOX[moving] / 2 / np.abs(along[moving]))
    tail, head = tail + margin * along, head - margin * along
    if not share:
        return tag("polyline", points=_points(tail, head))
    half_width = 0.5 + 4 * share
    neck = head - (10 + 2 * half_width) * along
    shaft = half_width * across
    barb = (half_width + 5) * across
    outline = tail + shaft, neck + shaft, neck + barb, head, neck - barb, neck - shaft, tail - shaft
    return tag("polygon", points=_points(*outline))


def _label(upper: Point, lower: Point, words: str) -> View:
    """Beside its arrow, and clear of the crossing of the diagonals."""
    x, y = (upper + lower) / 2
    if upper[1] == lower[1]:
        y += -14 if y < _HEIGHT / 2 else 15
    elif upper[0] == lower[0]:
        x += -27 if x < _WIDTH / 2 else 27
    else:
        x, y = upper + 0.36 * (lower - upper)
        x += -33 if upper[0] < lower[0] else 33
        y += 4
    return _text(x, y, words)


def _text(x: float, y: float, words: str, kind: str | None = None) -> View:
    return tag("text", words, x=round(x), y=round(y) + 5, class_=kind)


def _player(centre: Point, name: str, note: str) -> View:
    x, y = centre.tolist()
    width, height = _BOX.tolist()
    box = tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=8)
    return tag("g", box, _text(x, y - 9, name, "pk-name"), _text(x, y + 10, note))
