"""The 2005 post on table image and levels of thinking. Matches are `experiments/learning.py`'s."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.arena import LearningCurve
from pokerlib.games import CALL, Action, decide
from pokerlib.solvers import BestResponse, exploitability, tabulate
from pokerlib.views.view import signed

Row = tuple[str, str, str]

DATA = SOURCES / "notebooks" / "data" / "learning.json"
ROWS = json.loads(DATA.read_text("utf-8"))["rows"]
HANDS = 200


def worth(learner: str, plan: str, instead_of: str) -> tuple[str, bool]:
    """The chips a match that one plan wins over another on the same deals, and whether it pays."""
    ours, other = (np.array(ROWS[f"{learner} v {name}"]["runs"]) for name in (plan, instead_of))
    gain = LearningCurve(HANDS * (other - ours)[:, None], 0)
    margin = gain.interval[1] - gain.average
    return f"{signed(gain.average, 1)} ±{margin:.1f}", gain.interval[0] > 0


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    near, pays = worth("near equilibrium", "loose image", "Mouse")
    types, _ = worth("any thresholds", "loose image", "Mouse")
    yield (
        "Poor plays made early, to build an image, can pay in the long run.",
        f"Bluffing for 20 hands before playing as the Mouse is worth {near} chips a match against "
        f"a learner with a prior near equilibrium. Against one with a prior over thresholds it is "
        f"worth {types}. "
        "We also tried a tight image, which wins at first and then loses (chapter 14).",
        "holds" if pays else "does not hold",
    )

    game, levels = pl.one_card_high(), [pl.players.player("Mouse")]
    for _ in range(13):
        levels.append(tabulate(BestResponse(levels[-1]), game))

    @pl.bot
    def stubborn(state: pl.State, cards: tuple[int, ...]) -> dict[Action, float]:
        actions, table = decide(levels[1], state, np.array([cards], dtype=np.int32))
        calls = len(state.history) == 1 and cards[0] in (5, 6, 7)
        return {CALL: 1.0} if calls else dict(zip(actions, table[0].tolist(), strict=True))

    now, later = (
        [measure(who) for who in (levels[1], stubborn)]
        for measure in (partial(pl.face_off, second="Mouse"), partial(exploitability, game=game))
    )
    yield (
        "Folding a little less than is best can stop others from bluffing you out.",
        "The best response to the Mouse folds a 5, 6 or 7 to a bet. Calling with them cuts its win "
        f"from {now[0]:.3f} chips a hand to {signed(now[1], 3)}, and what one who adapts can take "
        f"from {later[0]:.3f} to {later[1]:.3f}.",
        verdict(later[1] < later[0]),
    )

    wins = [pl.face_off(upper, lower) for lower, upper in pairwise(levels)]
    risks = [exploitability(level, game) for level in levels]
    yield (
        "To model an opponent, you must ask what he thinks that you think.",
        f"From the Mouse, each of 13 levels of best response wins {min(wins):.2f} to "
        f"{max(wins):.2f} chips a hand from the level below. But the safest of them can be beaten "
        f"by {min(risks[1:]):.2f}, and the Mouse by only {risks[0]:.2f}: deeper is not safer.",
        ("holds" if risks[-1] < risks[0] else "holds in part")
        if min(wins) > 0
        else "does not hold",
    )
