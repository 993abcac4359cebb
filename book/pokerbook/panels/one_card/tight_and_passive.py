"""Chapter 2: where tight beats loose and passive beats aggressive, and where they do not."""

from __future__ import annotations

from pokerbook.panels.one_card._style_grid import STYLES, style_grid
from pokerbook.shared.one_card import ANTE, BET, CARDS, RAISE
from pokerlib.arena import FaceOffMatrix, face_off_matrix
from pokerlib.games import one_card_high
from pokerlib.panels import Slider, panel
from pokerlib.views import View, row, text


def _challenge(table: FaceOffMatrix, name: str, more_x: int, more_y: int) -> View:
    """What each style loses to the one whose thresholds are higher by so much."""
    chips = {
        (x, y): table[f"{x + more_x, y + more_y}", f"{x, y}"]
        for x, y in STYLES
        if y + more_y <= CARDS
    }
    marks: dict[tuple[object, object], str] = {
        style: "×" if won < 0 else "=" for style, won in chips.items() if won <= 0
    }
    title = f"{name} wins {len(chips) - len(marks)} of {len(chips)}"
    return style_grid(chips, marks, title)


@panel(step=Slider(1, 6, 2, label="Cards apart"), ante=ANTE, bet=BET, raise_by=RAISE)
def tight_and_passive(step: int, ante: int, bet: int, raise_by: int) -> list[View]:
    """Where caution wins."""
    table = face_off_matrix(STYLES, game=one_card_high(ante=ante, bet=bet, raise_by=raise_by))
    return [
        text(
            "Each square is a style (X, Y). Its colour is what the tighter "
            f"(X + {step}, Y + {step}) or the more passive (X, Y + {step}) wins from it. "
            "That more careful style loses at × and draws at =."
        ),
        row(_challenge(table, "Tighter", step, step), _challenge(table, "More passive", 0, step)),
    ]
