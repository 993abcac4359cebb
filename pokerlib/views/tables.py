"""Tables, shaded matrices and headline figures."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError
from pokerlib.beliefs.ranges import checked_numbers
from pokerlib.views.view import View, figure, signed, tag


def tint(share: float) -> str:
    """A background for a value from −1 to 1, faint enough for the page's text in either theme."""
    colour = "0,114,178" if share > 0 else "213,94,0"
    return f"background:rgba({colour},{0.5 * min(abs(share), 1):.2f})"


def _table(header: Sequence[object], body: Iterable[View], title: str, kind: str) -> View:
    heads = (tag("th", name, scope="col") if name != "" else tag("td") for name in header)
    grid = tag("table", tag("thead", tag("tr", *heads)), tag("tbody", *body), class_=kind)
    # A wide table scrolls, and a keyboard has to be able to reach it.
    box = tag(
        "div", grid, class_="pk-scroll", tabindex=0, role="group", aria_label=title or "Table"
    )
    return figure(title, box)


def table(header: Sequence[object], rows: Iterable[Sequence[object]], *, title: str = "") -> View:
    """Rows under a header. The first cell of a row names it."""

    def cell(value: object) -> object:
        if not isinstance(value, float):
            return value
        return f"−{-value:.4g}" if value < 0 else f"{value:.4g}"

    body = (
        tag("tr", tag("th", cell(name), scope="row"), *(tag("td", cell(value)) for value in rest))
        for name, *rest in rows
    )
    return _table(header, body, title, "pk-table")


def matrix(
    rows: Sequence[str],
    columns: Sequence[str],
    values: ArrayLike,
    *,
    title: str = "",
    digits: int = 3,
) -> View:
    """Signed numbers, blue where the row gains and orange where it loses. NaN is left blank."""
    grid = checked_numbers("values", values)
    if grid.shape != (len(rows), len(columns)):
        raise PokerError(f"values must have shape {(len(rows), len(columns))}, not {grid.shape}")
    most = float(np.abs(grid[np.isfinite(grid)]).max(initial=0)) or 1.0

    def cell(value: float) -> View:
        if np.isnan(value):
            return tag("td")
        value = round(value, 9)  # so that a half rounds the same way on every machine
        return tag("td", signed(value, digits), style=tint(value / most))

    body = (
        tag("tr", tag("th", name, scope="row"), *map(cell, line))
        for name, line in zip(rows, grid.tolist(), strict=True)
    )
    return _table(["", *columns], body, title, "pk-table pk-matrix")


def stats(figures: Mapping[str, object]) -> View:
    """A few headline figures, each under its name."""
    pairs = (tag("div", tag("dt", name), tag("dd", value)) for name, value in figures.items())
    return tag("dl", *pairs, class_="pk-stats")
