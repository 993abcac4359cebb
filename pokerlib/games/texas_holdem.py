"""Texas hold'em."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pokerlib._errors import PokerError, one_of, whole
from pokerlib.cards import DECK
from pokerlib.games._best_five import best_five
from pokerlib.games.game import Betting, Game, Street
from pokerlib.wording import shown

STREETS = ("pre-flop", "flop", "turn", "river")


def is_holdem(game: Game) -> bool:
    """Whether a game has hold'em's cards, whatever its betting."""
    return game.ranking is best_five


def need_holdem(game: Game) -> None:
    """Refuse any other game."""
    if not is_holdem(game):
        raise PokerError(f"this player knows only hold'em, not {game}")


def holdem(
    seats: int = 2,
    *,
    limit: str = "no",
    blinds: tuple[int, int] = (5, 10),
    ante: int = 0,
    stack: int | None = None,
    raises: int | None = None,
    sizes: Sequence[float] = (0.5, 1.0, math.inf),
    min_raise: bool = True,
) -> Game:
    """Hold'em for 2 to 10 seats, with "no", "pot" or "fixed" limit.

    Stacks default to 100 big blinds. A fixed limit bets the big blind, doubles it on the turn and
    the river, and allows three raises unless `raises` says otherwise. A small blind of 0 leaves
    a single blind. Without `min_raise`, one chip is a legal bet or raise.

    >>> holdem(6)
    <Hold'em: 52 cards, 6 seats, no limit, blinds 5/10, stacks of 1,000>
    """
    fixed = one_of("limit", limit, ("no", "pot", "fixed")) == "fixed"
    if not isinstance(blinds, tuple | list) or len(blinds) != 2:
        raise PokerError(f"blinds must be (small, big), not {shown(blinds)}")
    big = whole("the big blind", blinds[1], 1)
    early = big if min_raise or fixed else 1
    late = 2 * big if fixed else early
    deals = (2, 0, early), (0, 3, early), (0, 1, late), (0, 1, late)
    cap = 3 if fixed and raises is None else raises
    return Game(
        name="Hold'em",
        deck=DECK,
        streets=tuple(Street(hole, board, size, size) for hole, board, size in deals),
        betting=Betting(limit, cap, sizes=sizes, min_raise=min_raise),  # type: ignore[arg-type]
        ranking=best_five,
        seats=seats,
        ante=ante,
        blinds=blinds,
        stack=100 * big if stack is None else stack,
    )
