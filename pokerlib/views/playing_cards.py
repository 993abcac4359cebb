"""Playing cards, and a deck to pick them from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from pokerlib.cards import DECK, read_cards
from pokerlib.cards.standard import RANKS, Written
from pokerlib.views.view import View, tag

_PIPS = "♣♦♥♠"
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def _spoken(card: int) -> str:
    rank = RANKS[card // 4]
    return f"{_RANKS.get(rank, rank)} of {_SUITS[card % 4]}"


def _face(card: int) -> list[View]:
    return [tag("b", RANKS[card // 4]), tag("i", _PIPS[card % 4])]


def cards(hand: Written, *, hidden: int = 0, faint: Written = "") -> View:
    """Cards face up, then `hidden` more face down. `faint` ones are shown as not counting."""
    unused = read_cards(faint)
    faces = (
        tag(
            "span",
            *_face(card),
            class_=f"pk-card pk-suit{card % 4}" + " pk-faint" * (card in unused),
            role="img",
            aria_label=_spoken(card) + ", not used" * (card in unused),
        )
        for card in read_cards(hand)
    )
    back = tag("span", class_="pk-card pk-back", role="img", aria_label="a hidden card")
    return tag("span", *faces, *[back] * hidden, class_="pk-cards")


def deck(chosen: Mapping[int, str], *, title: str = "", click: str = "card:") -> View:
    """All 52 cards as buttons. `chosen` gives a card a short mark; a click is `click` + "Ah"."""
    buttons = [
        _button(card, chosen.get(card), click)
        for suit in (3, 2, 1, 0)
        for card in range(48 + suit, -1, -4)
    ]
    box = tag("div", *buttons, class_="pk-deck", data_columns=13)
    return tag("figure", tag("figcaption", title) if title else "", box, class_="pk-figure")


@lru_cache(maxsize=256)
def _button(card: int, mark: str | None, click: str) -> View:
    face = tag(
        "span",
        *_face(card),
        tag("small", mark) if mark else "",
        role="img",
        aria_label=_spoken(card) + (f", {mark}" if mark else ""),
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
