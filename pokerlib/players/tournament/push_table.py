"""A table of the shape of Moshman's: the hands to push, by position and stack.

Each cell is worked out by fictitious play in chips, with equal stacks and at most one caller.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from pokerlib._errors import whole
from pokerlib.beliefs import Range
from pokerlib.cards.standard import CLASS_OF, CLASS_SIZES
from pokerlib.strength.quick import class_match_ups

DEEPEST = 10  # big blinds
_ROUNDS = 100


def push_range(stack: int, to_act: int) -> Range:
    """The hands to push first in, with 1 to 10 big blinds and 1 to 9 players still to act.

    >>> push_range(10, 9).combinations < push_range(10, 1).combinations
    True
    """
    return _solved(whole("stack", stack, 1, DEEPEST), whole("to_act", to_act, 1, 9))


@cache
def _solved(stack: int, to_act: int) -> Range:
    won, deals = class_match_ups()
    posted = 0.5 * (to_act == 1)
    behind = [*[0.0] * (to_act - 2), 0.5, 1.0][-to_act:]  # what each has posted
    pots = {blind: 2 * stack + 1.5 - posted - blind for blind in behind}
    push, calls = np.ones(len(CLASS_SIZES)), {blind: np.ones(len(CLASS_SIZES)) for blind in pots}
    for number in range(2, _ROUNDS + 2):
        equity, gain = (won @ push) / (deals @ push), np.full(len(push), 1.5)
        faced = {blind: (won @ call, deals @ call) for blind, call in calls.items()}
        for blind in reversed(behind):
            share, called = (part / deals.sum(axis=1) for part in faced[blind])
            gain = (1 - called) * gain + share * pots[blind] - called * (stack - posted)
        # Later rounds weigh more, which settles sooner than a plain mean.
        push += 2 / (number + 1) * ((gain > 0) - push)
        for blind, call in calls.items():
            call += 2 / (number + 1) * ((equity * pots[blind] > stack - blind) - call)
    return Range((push > 0.5)[CLASS_OF])
