"""How soon the heavier panels answer in Chromium."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from benchmarks.browser import live_panel, redraws, timed

FLOPS = "2c7dJh", "5s9sKs", "Th9h2d", "8c8d3s", "Kd6c4h", "7h6h5c", "Js3d2s"
RIVERS = "Ks9h5d2c7s", "AhTh7h4c4d", "Qs8d6c5h2h"


def _report(work: str, times: Sequence[float], target: int) -> None:
    verdict = "met" if median(times) <= target else "MISSED"
    spread = f"median of {len(times)}; at worst {max(times):,.0f}"
    print(f"{work}: {median(times):,.0f} ms ({spread}; target {target:,}, {verdict})", flush=True)


def _holdem() -> None:
    weights = [f"random, AA:0.{n}, 72o:0.{10 - n}" for n in range(1, 10)]
    with live_panel("every-holding") as panel:
        _report("Every holding, new weights", redraws(panel, "against", weights), 100)
        _report("Every holding, new flop", redraws(panel, "board", FLOPS), 500)
    with live_panel("equity-calculator") as panel:
        timed(panel, "hand_1", "random")
        times = redraws(panel, "hand_2", weights)
        _report("Calculator, full ranges before the flop, new weights", times, 100)
        _report("Calculator, full ranges, new flop", redraws(panel, "board", FLOPS), 500)
        times = redraws(panel, "hand_2", weights)
        _report("Calculator, full ranges on a flop, new weights", times, 100)


def _players() -> None:
    with live_panel("duel") as panel:
        firsts, lasts = zip(*(timed(panel, "seed") for _ in range(3)), strict=True)
        _report("Duel, first frame", firsts, 1000)
        _report("Duel, 200 matches (±7 points)", lasts, 15_000)
    with live_panel("table") as panel:
        for opponent in "bayesian", "ev-tree", "ehs", "adaptive":
            timed(panel, "opponent", opponent)
            times = []
            for _ in range(30):
                buttons = panel.locator(".pk-moves button")
                moves = [b.get_attribute("data-click") or "" for b in buttons.all()]
                times.append(timed(panel, moves[min(1, len(moves) - 1)])[0])
            _report(f"Table, answer of {opponent}", times, 1000)


def _equilibrium() -> None:
    with live_panel("push-fold") as panel:
        _report("Push/fold, new stack", redraws(panel, "stack", range(3, 20, 2)), 500)
    with live_panel("river-solver") as panel:
        _report("River, full ranges, to 0.5% of the pot", redraws(panel, "board", RIVERS), 5000)


def main() -> None:
    """Print each figure beside its target."""
    for measure in _holdem, _players, _equilibrium:
        measure()
