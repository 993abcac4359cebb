"""The 13×13 grid of starting hands: pairs on the diagonal, suited hands above it."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError
from pokerlib.beliefs import Range
from pokerlib.cards import CLASSES, Weights
from pokerlib.cards.standard import CLASS_OF
from pokerlib.views.tables import tint
from pokerlib.views.view import View, figure, tag


def by_class(values: ArrayLike) -> Weights:
    """169 values as they are, or 1,326 averaged in each class, leaving out any NaN."""
    flat = np.asarray(values, dtype=np.float64).ravel()
    if len(flat) == len(CLASSES):
        return flat
    if len(flat) != len(CLASS_OF):
        raise PokerError(f"a grid takes a hold'em Range, or 169 or 1,326 values, not {len(flat)}")
    counts = np.bincount(CLASS_OF, np.isfinite(flat))
    sums = np.bincount(CLASS_OF, np.nan_to_num(flat))
    return np.divide(sums, counts, out=np.full(len(sums), np.nan), where=counts > 0)


def grid(
    values: Range | ArrayLike,
    *,
    title: str = "",
    form: str = ".2f",
    centre: float = 0.0,
    most: float | None = None,
    numbers: bool = False,
    mark: str = "",
    click: str | None = None,
) -> View:
    """A range, or a value for each class or holding: blue above `centre`, and orange below.

    The colour is fullest at `most`, by default the farthest value. `form` formats the values,
    which `numbers` prints in the cells. `mark` outlines a class. With `click`, each cell is a
    button whose token is `click` and its class. NaN is a class that cannot be held.
    """
    means = by_class(values.weights if isinstance(values, Range) else values)
    # Rounded, so that every machine draws a half the same way.
    offsets = [float(f"{mean:.9g}") - centre for mean in means.tolist()]
    span = most - centre if most is not None else np.nanmax(np.abs(offsets), initial=0)
    cells = []
    for name, offset in zip(CLASSES, offsets, strict=True):
        known = not math.isnan(offset)
        written = format(offset + centre, form).replace("-", "−") if known else "none left"
        share = max(-1.0, min(1.0, offset / span)) if known and span else 0.0
        cells.append(_cell(name, written, share, known, numbers, name == mark, click))
    box = tag("div", *cells, class_="pk-grid", data_columns=None if click is None else 13)
    return figure(title, box, class_="pk-figure pk-grid-box")


@lru_cache(maxsize=1024)  # from one frame to the next, most cells stay as they were
def _cell(
    name: str,
    written: str,
    share: float,
    known: bool,
    numbers: bool,
    marked: bool,
    click: str | None,
) -> View:
    button = {} if click is None else _button(click, name, share != 0)
    classes = []
    if marked:
        classes.append("pk-marked")
    if not known:
        classes.append("pk-gone")
    return tag(
        "button" if button else "span",
        name,
        tag("small", written) if numbers and known else "",
        class_=" ".join(classes) or None,
        style=tint(share) if share else None,
        title=f"{name}: {written}",
        **button,
    )


def _button(click: str, name: str, pressed: bool) -> dict[str, object]:
    return {
        "type": "button",
        "data_click": click + name,
        "aria_pressed": str(pressed).lower(),
        "tabindex": 0 if name == CLASSES[0] else -1,
    }
