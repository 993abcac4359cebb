"""Every holding on a board as a point: one path for each kind of hand, so that it draws at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pokerlib.cards import HOLDINGS, Weights
from pokerlib.views import View, tag
from pokerlib.views.charts import COLOURS

# A drawing that a phone shows at about full size, and the plot inside it.
_WIDTH, _HEIGHT = 340, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 326, 14, 254
_CELL = 2  # holdings of a kind that are this close share a mark
_TICKS = (0, 0.25, 0.5, 0.75, 1)

# Each kind has a colour and a shape, drawn from its centre with a radius of r.
_MARKERS = (
    (COLOURS[3], "m-{r} -{r}h{d}v{d}h-{d}z"),
    (COLOURS[0], "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z"),
    (COLOURS[1], "m0 -{r}l{r} {d}h-{d}z"),
    (COLOURS[2], "m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z"),
    (COLOURS[6], "m0 {r}l{r} -{d}h-{d}z"),
)


@cache
def _labels() -> list[str]:
    return HOLDINGS.labels


@cache
def _shape(kind: int, count: int) -> str:
    radius = round(2.2 + 0.5 * min(count, 49) ** 0.5, 1)
    return _MARKERS[kind][1].format(r=radius, d=2 * radius)


def _path(kind: int, outline: str) -> View:
    return tag(
        "path", d=outline, fill=_MARKERS[kind][0], stroke=_MARKERS[kind][0], class_="pk-marks"
    )


def key(kind: int) -> View:
    """A kind's mark, for a legend."""
    return tag(
        "svg", _path(kind, "M7 7" + _shape(kind, 30)), width=14, height=14, aria_hidden="true"
    )


def _place(share: Weights, start: int, end: int) -> list[int]:
    # Rounded twice, so that every machine draws a half the same way.
    cells = np.round(np.round(share * (end - start) / _CELL, 6)).astype(np.int32)
    return [start + _CELL * cell for cell in cells.tolist()]


def cloud(
    x: Weights,
    y: Weights,
    kinds: NDArray[np.int8],
    mine: int,
    *,
    titles: Sequence[str],
    diagonal: bool = False,
) -> View:
    """Two figures from 0 to 1 for each holding, or NaN; `mine` is ringed. A click gives a holding.

    `titles` are those of the figure, of x and of y.
    """
    live = np.flatnonzero(np.isfinite(x))
    across, up = _place(x[live], _LEFT, _RIGHT), _place(y[live], _BOTTOM, _TOP)
    marks: dict[tuple[int, int, int], list[int]] = {}
    places = zip(kinds[live].tolist(), across, up, strict=True)
    for holding, place in zip(live.tolist(), places, strict=True):
        marks.setdefault(place, []).append(holding)
    outlines, targets = [""] * len(_MARKERS), ""
    for (kind, left, top), holdings in marks.items():
        outlines[kind] += f"M{left} {top}{_shape(kind, len(holdings))}"
        name = _labels()[holdings[-1]]
        tip = name if len(holdings) == 1 else f"{name} and {len(holdings) - 1} more"
        # No reader's text is here, and hundreds of calls to `tag` would be the slowest step.
        targets += f'<circle cx="{left}" cy="{top}" r="5" data-click="{name}">'
        targets += f"<title>{tip}</title></circle>"
    row = int(np.searchsorted(live, mine))
    title, x_title, y_title = titles
    drawing = tag(
        "svg",
        *_axes(x_title, y_title),
        tag("path", d=f"M{_LEFT} {_BOTTOM}L{_RIGHT} {_TOP}", class_="pk-level") if diagonal else "",
        *(_path(kind, outline) for kind, outline in reversed([*enumerate(outlines)]) if outline),
        tag("g", View(targets), class_="pk-targets"),
        _you(across[row], up[row]),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        class_="pk-cloud",
        role="img",
        aria_label=f"{title}. {x_title} runs across, and {y_title} up. "
        f"Your hand is at {round(x[mine], 9):.2f}, {round(y[mine], 9):.2f}.",
    )
    return tag("figure", tag("figcaption", title), drawing, class_="pk-figure")


def _axes(x_title: str, y_title: str) -> list[View]:
    lines, words = "", []
    for tick in _TICKS:
        x, y = round(_LEFT + tick * (_RIGHT - _LEFT)), round(_BOTTOM + tick * (_TOP - _BOTTOM))
        lines += f"M{x} {_TOP}V{_BOTTOM}M{_LEFT} {y}H{_RIGHT}"
        if tick in (0, 0.5, 1):
            words += [tag("text", tick, x=x, y=_BOTTOM + 21), tag("text", tick, x=30, y=y + 4)]
    middle = (_TOP + _BOTTOM) // 2
    return [
        tag("path", d=lines, class_="pk-lines"),
        *words,
        tag("text", x_title, x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 6),
        tag("text", y_title, transform=f"translate(12 {middle}) rotate(-90)"),
    ]


def _you(x: int, y: int) -> View:
    """A ring, and a label on a stalk: above it, where there is room."""
    way = -1 if y > _TOP + 30 else 1
    centre, end = min(max(x, _LEFT + 12), _RIGHT - 6), y + 26 * way
    return tag(
        "g",
        tag("circle", cx=x, cy=y, r=8),
        tag("path", d=f"M{x} {y + 8 * way}V{end}"),
        tag("rect", x=centre - 17, y=end - 9, width=34, height=18, rx=4),
        tag("text", "you", x=centre, y=end + 4),
        class_="pk-you",
    )
