"""A table of the shape of Moshman's: the hands to push, by position and stack.

Each cell is worked out by fictitious play in chips, with equal stacks and at most one caller. That
is an approximation for a full table; `solvers.push_fold` solves the two-player game.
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
    return _fictitious_play(whole("stack", stack, 1, DEEPEST), whole("to_act", to_act, 1, 9))


@cache
def _fictitious_play(stack: int, to_act: int) -> Range:
    won, deals = class_match_ups()
    # The blinds: ours, and that of each player behind. With one to act, we are the small blind.
    if to_act == 1:
        posted, behind = 0.5, [1.0]
    else:
        posted, behind = 0.0, [0.0] * (to_act - 2) + [0.5, 1.0]
    pots = {blind: 2 * stack + 1.5 - posted - blind for blind in behind}
    push = np.ones(len(CLASS_SIZES))
    calls = {blind: np.ones(len(CLASS_SIZES)) for blind in pots}
    for number in range(2, _ROUNDS + 2):
        equity = (won @ push) / (deals @ push)  # a caller's
        gain = np.full(len(push), 1.5)  # a push's, if all fold
        faced = {blind: (won @ call, deals @ call) for blind, call in calls.items()}
        for blind in reversed(behind):
            share, called = (part / deals.sum(axis=1) for part in faced[blind])
            gain = (1 - called) * gain + share * pots[blind] - called * (stack - posted)
        # Later rounds weigh more, which settles sooner than a plain mean.
        push += 2 / (number + 1) * ((gain > 0) - push)
        for blind, call in calls.items():
            call += 2 / (number + 1) * ((equity * pots[blind] > stack - blind) - call)
    return Range((push > 0.5)[CLASS_OF])
