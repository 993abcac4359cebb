"""A belief about private cards: one weight for each holding."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, number
from pokerlib.beliefs._compact import compact
from pokerlib.beliefs.notation import MOST_WEIGHT, mixed, read_weights
from pokerlib.cards import DECK, HOLDINGS, Holdings, Weights, read_cards
from pokerlib.cards.standard import CLASS_OF, CLASS_SIZES, Written
from pokerlib.games import Game
from pokerlib.wording import shown


def _holdings(over: Game | Holdings) -> Holdings:
    if not isinstance(over, Game | Holdings):
        raise PokerError(f"a range is over a Game or its Holdings, not {shown(over)}")
    return over.holdings() if isinstance(over, Game) else over


def _has_text(values: object) -> bool:
    return isinstance(values, list | tuple) and any(isinstance(value, str) for value in values)


def checked_numbers(name: str, values: ArrayLike) -> Weights:
    """A copy of `values` as floats."""
    try:
        return np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise PokerError(f"{name} must be numbers, not {shown(values)}") from None


def checked_weights(name: str, values: ArrayLike, holdings: Holdings) -> Weights:
    """A read-only copy of `values`, if it has a finite weight of 0 or more for each holding."""
    weights = checked_numbers(name, values)
    if weights.shape != (len(holdings),):
        raise PokerError(
            f"{name} must have one number for each of the {len(holdings):,} holdings, "
            f"not shape {weights.shape}"
        )
    good = (weights >= 0) & (weights <= MOST_WEIGHT)
    if not good.all():
        bad = int(good.argmin())
        huge = MOST_WEIGHT < weights[bad] < np.inf
        rule = f"at most {MOST_WEIGHT:g}" if huge else "finite and at least 0"
        raise PokerError(f"{name} must be {rule}, not {weights[bad]} for {holdings.labels[bad]}")
    weights.flags.writeable = False
    return weights


class Range(Drawn):
    """Weights over a game's holdings. They need not sum to one, and a range never changes.

    Give a hold'em range as text, or any range as one weight for each holding.

    >>> Range("AA, KK, QQ, AKs:0.5")
    <Range QQ+, AKs:0.5>
    >>> from pokerlib.games import one_card_high
    >>> Range.uniform(one_card_high(cards=5)).without(2).normalised()
    <Range 0:0.25, 1:0.25, 3:0.25, 4:0.25>
    """

    __slots__ = ("_holdings", "_weights")

    def __init__(self, weights: str | ArrayLike | Range, over: Game | Holdings = HOLDINGS) -> None:
        self._holdings = weights.holdings if isinstance(weights, Range) else _holdings(over)
        if isinstance(weights, str):
            self._weights = read_weights(self._holdem_text(weights))
        elif weights is None or isinstance(weights, Mapping | set) or _has_text(weights):
            raise PokerError(
                "a range is one text, such as 'QQ+, AKs:0.5', or one number for each holding; "
                f"not {shown(weights)}"
            )
        else:
            values = weights.weights if isinstance(weights, Range) else weights
            self._weights = checked_weights("weights", values, self._holdings)

    def _holdem_text(self, text: str) -> str:
        if self.holdings != HOLDINGS:
            raise PokerError(f"text such as {shown(text)} is for hold'em: use numbers in this game")
        return text

    @classmethod
    def uniform(cls, over: Game | Holdings = HOLDINGS) -> Range:
        """Every holding at weight 1."""
        return cls(np.ones(len(_holdings(over))), over)

    @classmethod
    def mixture(cls, shares: Mapping[str | Range, float]) -> Range:
        """Each range with its share of the probability. The largest weight comes out as 1.

        >>> round(Range.mixture({"AA": 0.9, "KK, QQ": 0.1}).chance("AA"), 3)
        0.9
        """
        if not isinstance(shares, Mapping):
            raise PokerError(f"a mixture maps ranges to shares, not {shown(shares)}")
        parts = [Range(part) for part in shares]
        if len({part.holdings for part in parts}) != 1:
            raise PokerError("a mixture needs one or more ranges, all of one game")
        sizes = [number("a share", share, 0) for share in shares.values()]
        if not any(sizes):
            raise PokerError("a mixture needs a share above 0")
        return cls(mixed([part.weights for part in parts], sizes), parts[0].holdings)

    @property
    def holdings(self) -> Holdings:
        """What the weights are over."""
        return self._holdings

    @property
    def weights(self) -> Weights:
        """One weight for each holding."""
        return self._weights

    @property
    def total(self) -> float:
        """The sum of the weights."""
        return float(self.weights.sum())

    @property
    def combinations(self) -> int:
        """How many holdings have any weight."""
        return int(np.count_nonzero(self.weights))

    @property
    def grid(self) -> Weights:
        """A hold'em range as the 13×13 grid of `CLASSES`: the mean weight in each class."""
        self._holdem_text("AKs")
        return (np.bincount(CLASS_OF, self.weights) / CLASS_SIZES).reshape(13, 13)

    def chance(self, hands: str | ArrayLike | Range) -> float:
        """The probability that the holding is one of `hands`, such as "QQ+"."""
        return self.normalised().scaled(Range(hands, self.holdings).weights).total

    def scaled(self, factors: ArrayLike) -> Range:
        """Each weight times its factor."""
        factors = checked_weights("a likelihood", factors, self.holdings)
        return Range(self.weights * factors, self.holdings)

    def normalised(self) -> Range:
        """The same belief as probabilities."""
        total = self.total
        if not total:
            raise PokerError("the range is empty: no holding has a weight above 0")
        return self._with(self.weights / total)

    def without(self, cards: int | Written) -> Range:
        """Card removal: drop each holding that has a card seen elsewhere."""
        seen: list[int] = []
        parts = cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
        for part in parts:
            seen += read_cards(self._holdem_text(part)) if isinstance(part, str) else [part]
        return self._with(self.weights * self.holdings.without(seen))

    def _with(self, weights: Weights) -> Range:
        """A range of new weights that need no checking."""
        made = Range.__new__(Range)
        weights.flags.writeable = False
        made._holdings, made._weights = self._holdings, weights
        return made

    def _grown(self, holdings: Holdings) -> Range:
        """The same belief after more private cards are dealt."""
        if holdings == self.holdings:
            return self
        return Range(np.repeat(self.weights, len(holdings) // len(self.holdings)), holdings)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Range):
            return NotImplemented
        return self.holdings == other.holdings and np.array_equal(self.weights, other.weights)

    def __reduce__(self) -> tuple[type[Range], tuple[Weights, Holdings]]:
        return Range, (self.weights, self.holdings)  # so that a copy is read-only too

    def __hash__(self) -> int:
        return hash((self.holdings, (self.weights + 0.0).tobytes()))

    def __str__(self) -> str:
        """For hold'em, short text that reads back to the same weights."""
        if self.holdings == HOLDINGS:
            return compact(self.weights)
        pairs = zip(self.holdings.labels, self.weights.tolist(), strict=True)
        return ", ".join(name if w == 1 else f"{name}:{w:.3g}" for name, w in pairs if w)

    def __repr__(self) -> str:
        rounded = Range([float(f"{weight:.3g}") for weight in self.weights], self.holdings)
        text = str(rounded) or "(empty)"
        return f"<Range {text if len(text) <= 200 else text[:199] + '…'}>"


RangeLike: TypeAlias = Written | Range


def spelt(hands: RangeLike) -> str | Range:
    """Hold'em hands as text or a Range. A pair of cards becomes its text."""
    if isinstance(hands, str) or (isinstance(hands, Range) and hands.holdings == HOLDINGS):
        return hands
    if not isinstance(hands, Range):
        with suppress(PokerError):
            if len(cards := read_cards(hands)) == 2:
                return DECK.text(cards)
    raise PokerError(
        "a hand or range is text such as 'AsKs' or 'QQ+, AK', a hold'em Range, or two different "
        f"cards such as ['As', 'Ks']; not {shown(hands)}"
    )


def holdem_weights(hands: RangeLike) -> Weights:
    """The weights of a hold'em range, given as text, a Range or a pair of cards."""
    hands = spelt(hands)
    return read_weights(hands) if isinstance(hands, str) else hands.weights
