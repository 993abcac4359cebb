"""A map with one square for each pair of thresholds."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from pokerbook.shared.one_card import CARDS
from pokerlib.views import View, heatmap

STYLES = [(x, y) for x in range(CARDS + 1) for y in range(x, CARDS + 1)]


def style_grid(
    chips: Mapping[tuple[int, int], float], marks: Mapping[tuple[object, object], str], title: str
) -> View:
    """X across and Y up. A style that is not in `chips` is left blank."""
    thresholds = range(CARDS + 1)
    return heatmap(
        thresholds,
        thresholds,
        [[round(chips.get((x, y), np.nan), 9) for x in thresholds] for y in thresholds],
        title=title,
        x_title="X: plays from (tighter →)",
        y_title="Y: raises from (more passive →)",
        value_title="Chips a game",
        marks=marks,
        height=260,
    )
