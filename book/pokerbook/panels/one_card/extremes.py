"""Chapter 2: the four novices against the four extremes."""

from __future__ import annotations

from pokerbook.shared.one_card import ANTE, BET, RAISE
from pokerlib.arena import face_off_matrix
from pokerlib.games import one_card_high
from pokerlib.panels import panel
from pokerlib.players import EXTREMES, NOVICES
from pokerlib.views import View, matrix, stats


@panel(ante=ANTE, bet=BET, raise_by=RAISE)
def extremes(ante: int, bet: int, raise_by: int) -> list[View]:
    """Novices against extremes."""
    game = one_card_high(ante=ante, bet=bet, raise_by=raise_by)
    table = face_off_matrix(NOVICES, EXTREMES, game)
    best = {}
    for extreme, chips in zip(EXTREMES, table.chips.T.round(9), strict=True):
        names = [name for name, won in zip(NOVICES, chips, strict=True) if won == chips.max()]
        best[f"Best against the {extreme}"] = "All equal" if len(names) == 4 else ", ".join(names)
    title = "Chips a game that the novice wins from the extreme"
    return [matrix(table.rows, table.columns, table.chips, title=title), stats(best)]
