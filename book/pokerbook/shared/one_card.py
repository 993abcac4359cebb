"""Controls that the panels of One Card High share."""

from __future__ import annotations

from collections.abc import Mapping

from pokerlib.games import one_card_high
from pokerlib.panels import Slider
from pokerlib.players import NOVICES, Style, player

CARDS = len(one_card_high().deck)

ANTE = Slider(0, 10, 1, label="Ante")
BET = Slider(1, 20, 2, label="Bet")
RAISE = Slider(1, 20, 2, label="Raise by")


def threshold(value: int, label: str) -> Slider:
    """The least card that acts; one past the top card means never."""
    return Slider(0, CARDS, value, label=label)


def novice(name: str) -> Style:
    """One of Burns's four styles."""
    style = player(name)
    assert isinstance(style, Style)
    return style


def novice_sliders() -> dict[str, Slider]:
    """Both thresholds of each novice, starting at Burns's."""
    sliders = {}
    for name in NOVICES:
        sliders[f"{name.lower()}_x"] = threshold(novice(name).x, f"{name} plays from")
        sliders[f"{name.lower()}_y"] = threshold(novice(name).y, f"{name} raises from")
    return sliders


def novices(values: Mapping[str, int]) -> list[Style]:
    """The novices as `novice_sliders` has set them."""
    return [Style(values[f"{n.lower()}_x"], values[f"{n.lower()}_y"], name=n) for n in NOVICES]
