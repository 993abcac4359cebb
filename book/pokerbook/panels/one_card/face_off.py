"""Chapter 2: the four novices against one another, as a matrix and as Burns's arrows."""

from __future__ import annotations

from pokerbook.shared.one_card import ANTE, BET, RAISE, novice_sliders, novices
from pokerbook.views.arrows import arrows
from pokerlib.arena import FaceOffMatrix, face_off_matrix
from pokerlib.games import one_card_high
from pokerlib.panels import panel
from pokerlib.views import View, matrix, row, text


def _verdict(table: FaceOffMatrix) -> str:
    results = dict(zip(table.rows, table.chips, strict=True))
    unbeaten = [name for name, chips in results.items() if chips.min() >= 0]
    if not unbeaten:
        return "Everyone loses to someone: the arrows run in a circle."
    if len(unbeaten) > 1:
        return f"Nobody beats the {' or the '.join(unbeaten)}."
    if (results[unbeaten[0]] > 0).sum() == len(results) - 1:
        return f"The {unbeaten[0]} beats all three of the others."
    return f"Only the {unbeaten[0]} is unbeaten."


@panel(on_click=None, **novice_sliders(), ante=ANTE, bet=BET, raise_by=RAISE)
def face_off(ante: int, bet: int, raise_by: int, **thresholds: int) -> list[View]:
    """Who beats whom."""
    styles = novices(thresholds)
    table = face_off_matrix(styles, game=one_card_high(ante=ante, bet=bet, raise_by=raise_by))
    notes = [f"({style.x}, {max(style.x, style.y)})" for style in styles]
    return [
        row(
            [
                matrix(
                    table.rows,
                    table.columns,
                    table.chips,
                    title="Chips a game that the row wins from the column",
                ),
                text(_verdict(table)),
            ],
            arrows(table.rows, notes, table.chips, title="Arrows point to the winner"),
        )
    ]
