"""Exact amounts."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

MOST_PLACES = 6  # of decimals


def _mixing(name: str) -> Callable[..., Any]:
    method = getattr(Decimal, name)

    def mixed(*operands: Any) -> Any:
        exact = (Decimal(repr(float(x))) if isinstance(x, float) else x for x in operands)
        result = method(*exact)
        return Money(result) if isinstance(result, Decimal) else result

    return mixed


class Money(Decimal):
    """A `Decimal` that also works with floats, taking each as it is written.

    >>> Money("0.10") + Money("0.20") == 0.3
    True
    """

    __slots__ = ()

    __add__, __radd__ = _mixing("__add__"), _mixing("__radd__")
    __sub__, __rsub__ = _mixing("__sub__"), _mixing("__rsub__")
    __mul__, __rmul__ = _mixing("__mul__"), _mixing("__rmul__")
    __truediv__, __rtruediv__ = _mixing("__truediv__"), _mixing("__rtruediv__")
    __neg__, __abs__, __eq__, __ne__ = map(_mixing, ("__neg__", "__abs__", "__eq__", "__ne__"))
    __lt__, __le__, __gt__, __ge__ = map(_mixing, ("__lt__", "__le__", "__gt__", "__ge__"))

    def __hash__(self) -> int:
        """That of the float which it equals, so that either finds the other in a set."""
        nearest = float(self)
        return hash(nearest) if self == nearest else super().__hash__()

    def __repr__(self) -> str:
        return f"{self:f}"


@lru_cache(maxsize=1 << 14)
def money(chips: int, places: int) -> Money:
    """What so many chips are worth, when each is one in the last decimal place."""
    return Money(f"{chips}e-{places}")


@lru_cache(maxsize=MOST_PLACES + 1)
def in_chips(places: int) -> Callable[[int | Decimal], int]:
    """The other way: a function from an amount to its chips."""
    scale = 10**places
    return (lambda amount: round(amount * scale)) if places else round
