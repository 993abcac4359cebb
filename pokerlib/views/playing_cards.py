"""Playing cards, and the record of a hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokerlib.cards import DECK, read_cards
from pokerlib.cards.standard import RANKS, Written
from pokerlib.views.tables import table
from pokerlib.views.view import View, as_view, tag

if TYPE_CHECKING:
    from pokerlib.histories import Hand

_PIPS = "♣♦♥♠"
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def card_name(card: int) -> str:
    """A card as a screen reader says it: “ace of spades”."""
    rank = RANKS[card // 4]
    return f"{_RANKS.get(rank, rank)} of {_SUITS[card % 4]}"


def card_face(card: int) -> list[View]:
    """A card's rank and pip."""
    return [tag("b", RANKS[card // 4]), tag("i", _PIPS[card % 4])]


def cards(hand: Written, *, hidden: int = 0, faint: Written = "") -> View:
    """Cards face up, then `hidden` more face down. `faint` ones are shown as not counting."""
    unused = read_cards(faint)
    faces = []
    for card in read_cards(hand):
        classes, label = f"pk-card pk-suit{card % 4}", card_name(card)
        if card in unused:
            classes += " pk-faint"
            label += ", not used"
        faces.append(tag("span", *card_face(card), class_=classes, role="img", aria_label=label))
    back = tag("span", class_="pk-card pk-back", role="img", aria_label="a hidden card")
    return tag("span", *faces, *[back] * hidden, class_="pk-cards")


def hand_view(hand: Hand) -> View:
    """A finished hand: who held what, what each won, and the play on each street."""
    deck = hand.state.game.deck

    def drawn(dealt: tuple[int, ...] | None) -> object:
        return "not shown" if dealt is None else cards(dealt) if deck == DECK else deck.text(dealt)

    seats = zip(hand.names, hand.cards, strict=True)
    players = (
        [name, drawn(held), f"{hand.net[name]:+,}".replace("-", "−")] for name, held in seats
    )
    streets = (
        tag("p", tag("b", street.capitalize()), " ", drawn(board), " ", "; ".join(moves))
        for street, board, moves in hand._streets
    )
    return as_view([table(["Player", "Cards", "Net"], players, title=f"Hand {hand.id}"), *streets])
