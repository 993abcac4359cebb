"""The verdicts on simulation and cases stay as they are, and follow the results."""

import runpy

import pytest

from experiments import stored
from pokerbook.site import SOURCES

pytestmark = pytest.mark.slow

VERDICTS = {
    "more accurate": "holds",
    "deceptive plays": "holds",
    "great improvement": "holds in part",
    "discount on folding": "does not hold",
    "at random less often": "holds",
    "best against three": "holds",
    "six or eight": "holds in part",
    "CASPER": "holds",
}


@pytest.fixture
def module():
    return runpy.run_path(str(SOURCES / "book/pokerbook/replications" / "simulation_and_cases.py"))


def test_the_verdicts(module):
    rows = list(module["claims"]())
    assert len(rows) == len(VERDICTS)
    assert {words: row[2] for row in rows for words in VERDICTS if words in row[0]} == VERDICTS


def test_other_results_would_give_other_verdicts(module):
    learning, discount = stored("case_learning"), stored("fold_discount")
    for row in learning["sittings"]:
        row["all"]["interval"] = [-2, -1]
    assert [row[2] for row in module["_learner"](learning)] == ["does not hold", "holds"]
    for row in discount["tables"]:
        row["gain"]["interval"] = [1, 2]
    leagues = stored("league_limit_2"), stored("league_limit_6")
    assert list(module["_simulators"](*leagues, discount))[-1][2] == "holds"
