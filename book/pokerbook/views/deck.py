"""A deck to pick cards from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from pokerlib.cards import DECK
from pokerlib.views import View, tag
from pokerlib.views.playing_cards import card_face, card_name
from pokerlib.views.view import figure


def deck(chosen: Mapping[int, str], *, title: str = "", click: str = "card:") -> View:
    """All 52 cards as buttons. `chosen` gives a card a short mark; a click is `click` + "Ah"."""
    buttons = [
        _button(card, chosen.get(card), click)
        for suit in (3, 2, 1, 0)
        for card in range(48 + suit, -1, -4)
    ]
    box = tag("div", *buttons, class_="pk-deck", data_columns=13)
    return figure(title, box)


@lru_cache(maxsize=256)
def _button(card: int, mark: str | None, click: str) -> View:
    face = tag(
        "span",
        *card_face(card),
        tag("small", mark) if mark else "",
        role="img",
        aria_label=card_name(card) + (f", {mark}" if mark else ""),
    )
    return tag(
        "button",
        face,
        type="button",
        class_=f"pk-card pk-suit{card % 4}",
        data_click=click + DECK.text([card]),
        aria_pressed=str(mark is not None).lower(),
        tabindex=0 if card == 51 else -1,
    )
