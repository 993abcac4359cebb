"""Chapter 2: every style against one opponent."""

from __future__ import annotations

from pokerbook.panels.one_card._style_grid import STYLES, style_grid
from pokerbook.shared.one_card import ANTE, BET, RAISE, novice, threshold
from pokerlib.arena import face_off_matrix
from pokerlib.games import one_card_high
from pokerlib.panels import panel
from pokerlib.views import View, stats


@panel(
    x=threshold(novice("Mouse").x, "Rival plays from"),
    y=threshold(novice("Mouse").y, "Rival raises from"),
    ante=ANTE,
    bet=BET,
    raise_by=RAISE,
)
def style_map(x: int, y: int, ante: int, bet: int, raise_by: int) -> list[View]:
    """Every style against one rival."""
    rival = x, max(x, y)
    table = face_off_matrix(STYLES, [rival], one_card_high(ante=ante, bet=bet, raise_by=raise_by))
    chips = dict(zip(STYLES, table.chips[:, 0].round(9).tolist(), strict=True))
    winners, most = [style for style in STYLES if chips[style] > 0], max(chips.values())
    best = [style for style in winners if chips[style] == most]
    figures = {f"Styles that beat {rival}": f"{len(winners)} of {len(STYLES) - 1}"}
    if best:
        figures["Best of them"] = f"{best[0]}" if len(best) == 1 else f"{len(best)} tie"
        figures["Chips a game for the best"] = f"{most:.3f}"
    marks: dict[tuple[object, object], str] = {
        style: "★" if style in best else "+" for style in winners
    }
    title = "What each style wins from the rival ●: + beats it, ★ by the most"
    return [stats(figures), style_grid(chips, {**marks, rival: "●"}, title)]
