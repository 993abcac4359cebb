"""The 2005 post on table image and levels of thinking. Matches are `experiments/learning.py`'s."""

import json
from collections.abc import Iterator
from functools import partial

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
LEVELS = 13
EXACT = 1e-7


def worth(learner: str, plan: str, instead_of: str) -> tuple[str, bool]:
    """The chips a match that one plan wins over another on the same deals, and whether it pays."""
    ours, other = (np.array(ROWS[f"{learner} v {name}"]["runs"]) for name in (plan, instead_of))
    gain = LearningCurve(HANDS * (other - ours)[:, None], 0)
    margin = gain.interval[1] - gain.average
    return f"{signed(gain.average, 1)} ±{margin:.1f}", gain.interval[0] > 0


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    learners = "near equilibrium", "any thresholds"
    plans = "loose image", "image 20", "image 100"
    tried = [worth(learner, plan, "Mouse") for plan in plans for learner in learners]
    yield (
        "Poor plays made early, to build an image, can pay in the long run.",
        "We try two learners, with priors near equilibrium and over thresholds, and compare each "
        "plan with playing as the Mouse throughout. Bluffing for the first 20 hands is worth {} "
        "and {} chips a match. Turning from the Mouse to stealing is worth {} and {} after 20 "
        "hands, and {} and {} after 100.".format(*(chips for chips, _ in tried)),
        verdict(*(pays for _, pays in tried)),
    )

    game, levels = pl.one_card_high(), [pl.players.player("Mouse")]
    for _ in range(LEVELS):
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

    # Level 2 is made to beat level 1, so only the levels beyond it are a test.
    wins = [pl.face_off(level, levels[1]) for level in levels[3:]]
    beaten = [won > EXACT for won in wins]
    risks = [exploitability(level, game) for level in levels]
    yield (
        "To model an opponent, you must ask what he thinks that you think.",
        "Level 1 is the best response to the Mouse, and each further level is the best response to "
        "the one below. We ask whether a player who stays at level 1 loses to those who think "
        f"further. It loses to {sum(beaten)} of the {len(wins)} levels from 3 to {LEVELS}, which "
        f"score {signed(min(wins))} to {signed(max(wins))} chips a hand against it. Deeper is not "
        f"safer: the safest level can be beaten by {min(risks[1:]):.2f}, and the Mouse by "
        f"{risks[0]:.2f}.",
        verdict(*beaten),
    )
