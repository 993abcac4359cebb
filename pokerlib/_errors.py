"""The library's one error, and the checks that raise it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from numbers import Complex, Number, Real
from typing import Any, TypeVar

from pokerlib.wording import shown

T = TypeVar("T")


class PokerError(ValueError):
    """Bad input. The message names the value and says what would be right."""

    __module__ = "pokerlib"


def _is_real(value: object) -> bool:
    if type(value) in (int, float):  # far quicker than asking the abstract classes
        return True
    if isinstance(value, Real):
        return not isinstance(value, bool)
    return isinstance(value, Number) and not isinstance(value, Complex)  # as a Decimal is


def _finite(value: Any) -> float | None:
    if not _is_real(value):
        return None
    try:
        return float(value) if math.isfinite(value) else None
    except (OverflowError, TypeError, ValueError):  # too large, a span of time, a signalling NaN
        return None


def _span(low: float, high: float) -> str:
    if high == math.inf:
        return "" if low == -math.inf else f" of at least {low:,}"
    return f" from {low:,} to {high:,}"


def whole(name: str, value: Any, low: float = 0, high: float = math.inf) -> int:
    """`value` as an int, if it is a whole number within the bounds."""
    if _finite(value) is not None:
        integer = int(value)  # not by way of a float, which has only 53 bits
        if integer == value and low <= integer <= high:
            return integer
    raise PokerError(f"{name} must be a whole number{_span(low, high)}, not {shown(value)}")


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """`value` as a float, if it is a finite number within the bounds."""
    real = _finite(value)
    if real is None or not low <= real <= high:
        raise PokerError(f"{name} must be a number{_span(low, high)}, not {shown(value)}")
    return real


def flag(name: str, value: object) -> bool:
    """`value` as a bool, if it is true or false and not, say, the text "no"."""
    with suppress(TypeError):  # an array cannot be looked up in a set
        if value in {True, False}:
            return bool(value)
    raise PokerError(f"{name} must be True or False, not {shown(value)}")


def instance(name: str, value: object, kind: type[T]) -> T:
    """`value`, if it is of this class."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise PokerError(f"{name} must be {article} {kind.__name__}, not {shown(value)}")
    return value


def one_of(name: str, value: object, options: Iterable[str]) -> str:
    """The option that `value` spells, in any case."""
    options = list(options)
    for option in options:
        if isinstance(value, str) and value.strip().casefold() == option.casefold():
            return option
    raise PokerError(f"{name} must be one of {', '.join(options)}; not {shown(value)}")
