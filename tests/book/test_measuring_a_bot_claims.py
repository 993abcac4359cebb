"""Each verdict on the local best response and AIVAT follows the stored results."""

import runpy

import pytest

from pokerbook.site import SOURCES


@pytest.fixture
def module():
    return runpy.run_path(str(SOURCES / "book/pokerbook/replications/measuring_a_bot.py"))


def verdicts(module):
    return [verdict for _, _, verdict in module["claims"]()]


def scorings(module):
    return [(each, scored) for each in module["PAIRINGS"] for scored in each["methods"].values()]


def test_the_papers_matches_against_a_caller_hold(module):
    assert verdicts(module)[:3] == ["holds"] * 3


def test_every_claim_can_hold(module):
    for key, row in module["ATTACKS"].items():
        if "; five;" in key:
            row["interval"] = [80, 90]
    for pairing, scored in scorings(module):
        exact = pairing["exact_bb_per_100"] or 0
        scored.update(bb_per_100=exact, interval=[exact - 1, exact + 1], cut_interval=[0.9, 1])
    assert verdicts(module) == ["holds"] * 8
