"""The stored tournaments: a slice of each, the arithmetic, and the verdicts that rest on them."""

import runpy
from itertools import product

import numpy as np
import pytest
from scipy import stats

import experiments
from experiments.tournaments import BOTS, FIELDS, MIRROR_GAMES, NO_STEALS, mirror, play, written
from pokerbook.site import SOURCES

STORED = experiments.stored("tournaments")
SLICES = [
    *(("default", bot, 2) for bot in (*BOTS, NO_STEALS)),
    *((field, bot, 2) for field, bot in zip([*FIELDS][1:], BOTS * 2, strict=False)),
]
VERDICTS = {
    "little reason to gather": "holds",
    "half an hour": "holds",
    "fourth place or better": "holds in part",
    "does poorly": "holds",
    "gamble too readily": "does not hold",
    "was 11%": "holds",
    "are few": "holds",
    "was excessive": "does not hold",
    "safe to say": "does not hold",
}


def returns(field, bot):
    return np.array(STORED["fields"][field]["bots"][bot]["prizes"].split(), dtype=float) / 1.2 - 1


def test_the_file_has_the_experiments_settings():
    found = {
        n: (f["looseness"], f["skill"], f["seed"], f["games"]) for n, f in STORED["fields"].items()
    }
    assert found == {n: (f.looseness, f.skill, *rest) for n, (f, *rest) in FIELDS.items()}
    assert all(seed < 1000 for _, seed, _ in FIELDS.values())  # the rest were for tuning
    assert STORED["mirror"]["games"] == MIRROR_GAMES


@pytest.mark.slow
@pytest.mark.parametrize(("field", "bot", "games"), SLICES)
def test_a_slice_plays_as_it_did(field, bot, games):
    series = play(bot, field, games)
    assert series.profits / 1.2 == pytest.approx(returns(field, bot)[:games], abs=1e-4)


@pytest.mark.slow
def test_the_mirror_plays_as_it_did():
    assert written(mirror(1).prizes[0]) == STORED["mirror"]["first_game"]


@pytest.mark.parametrize("field", FIELDS)
def test_the_figures_follow_from_the_games(field):
    for bot, lead in STORED["fields"][field]["icm_leads"].items():
        theirs = returns(field, bot)
        gaps = returns(field, "icm")[: len(theirs)] - theirs
        expected = stats.t.interval(0.95, len(gaps) - 1, gaps.mean(), stats.sem(gaps))
        assert lead["interval"] == pytest.approx(expected, abs=2e-4)
        assert STORED["fields"][field]["bots"][bot]["roi"] == pytest.approx(theirs.mean(), abs=2e-4)


@pytest.mark.parametrize("field", ["default", "held out"])
@pytest.mark.parametrize("bot", ["moshman", "sklansky"])
def test_icm_leads_both_of_the_papers_bots(field, bot):
    assert STORED["fields"][field]["icm_leads"][bot]["interval"][0] > 0


def test_ten_identical_bots_each_lose_the_fee():
    intervals = [chair["interval"] for chair in STORED["mirror"]["chairs"]]
    assert [low < -1 / 6 < high for low, high in intervals] == [True] * 10


@pytest.fixture(scope="module")
def module():
    return runpy.run_path(str(SOURCES / "book/pokerbook/replications/tournaments.py"))


@pytest.mark.slow
def test_the_verdicts(module):
    rows = list(module["claims"]())
    assert len(rows) == len(VERDICTS)
    assert {w: row[2] for row in rows for w in VERDICTS if w in row[0]} == VERDICTS


@pytest.mark.parametrize(("cashes", "length"), [(7, 3), (8, 2), (5, 5), (4, 5), (10, 4)])
def test_the_chance_of_a_streak_by_listing_every_order(module, cashes, length):
    orders = ["".join(o) for o in product("WL", repeat=10) if o.count("W") == cashes]
    share = np.mean(["W" * length in order for order in orders])
    assert module["streak_chance"](10, cashes, length) == pytest.approx(share)
