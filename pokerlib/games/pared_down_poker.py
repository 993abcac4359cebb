"""Burns's Pared-down Poker: a numbered deck, and the highest card wins."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import whole
from pokerlib.cards import Cards, Deck
from pokerlib.games.game import Betting, Game, Street


def high_card(deck: Deck, holdings: Cards, board: tuple[int, ...]) -> NDArray[np.int32]:
    """Rank each holding by its highest private card."""
    return holdings.max(axis=1) // len(deck.suits)


def pared_down(
    cards: int = 11,
    ante: int = 1,
    bet: int = 2,
    raise_by: int = 2,
    *,
    limit: str = "fixed",
    rounds: int = 1,
    raises: int | None = 1,
    checks: bool = False,
    max_bet: int | None = None,
    sizes: Sequence[float] = (0.5, 1.0, math.inf),
    stack: int | None = None,
    seats: int = 2,
) -> Game:
    """Any game of the family. Each of the `rounds` deals every player a card, then has betting.

    `bet` and `raise_by` are the least sizes when the limit is not "fixed". A "spread" limit needs
    `max_bet`, and "no" limit needs a `stack`. `Betting` describes the other settings.

    >>> from pokerlib.games import State
    >>> State.start(pared_down(limit="no", stack=20, sizes=[1, 2, math.inf])).actions
    (FOLD, raise_to(2), raise_to(4), raise_to(19))
    """
    return Game(
        name="Pared-down Poker",
        deck=Deck.numbered(cards),
        streets=(Street(hole=1, bet=bet, raise_by=raise_by),) * whole("rounds", rounds, 1, 5),
        betting=Betting(limit, raises, checks, max_bet, sizes),  # type: ignore[arg-type]
        ranking=high_card,
        seats=seats,
        ante=ante,
        stack=stack,
    )


def one_card_high(cards: int = 11, ante: int = 1, bet: int = 2, raise_by: int = 2) -> Game:
    """One card each from 0 to `cards` − 1; no checking, and one raise at most.

    >>> one_card_high()
    <One Card High: 11 cards, 2 seats, fixed limit, ante 1, bet 2, raise 2>
    """
    return replace(pared_down(cards, ante, bet, raise_by), name="One Card High")
