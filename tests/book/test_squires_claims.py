"""The verdicts on Squires's claims stay as they are, and follow the data."""

import runpy

import pytest

from pokerbook.site import SOURCES

pytestmark = pytest.mark.slow

VERDICTS = {
    "beats a fold": "holds",
    "The desired bet": "does not hold",
    "has 50% equity": "does not hold",
    "odds to call an all-in": "holds",
    "worst starting hand": "holds in part",
    "rules out seven-two": "holds in part",
    "even with a rough model": "holds",
    "about 75%": "does not hold",
    "larger blind": "holds",
    "The further the model": "holds",
    "never turns it into a loss": "does not hold",
    "hands that matter most": "holds in part",
    "gives up above-average hands": "holds",
}


@pytest.fixture
def module():
    return runpy.run_path(str(SOURCES / "book/pokerbook/replications" / "squires.py"))


def verdicts(module):
    rows = list(module["claims"]())
    assert len(rows) == len(VERDICTS)
    return {words: verdict for claim, _, verdict in rows for words in VERDICTS if words in claim}


def test_the_verdicts(module):
    assert verdicts(module) == VERDICTS


def test_other_results_would_give_other_verdicts(module):
    for row in module["ROWS"].values():
        row["wins"] = 0.75 * row["matches"]
    found = verdicts(module)
    assert found["about 75%"] == found["never turns it into a loss"] == "holds"
    assert found["larger blind"] == found["The further the model"] == "does not hold"
    assert found["even with a rough model"] == "does not hold"
