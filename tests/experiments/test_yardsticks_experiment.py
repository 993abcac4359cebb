"""The stored matches of `ehs` and the yardsticks: a slice of each, and the arithmetic."""

import runpy

import numpy as np
import pytest

import experiments
import pokerlib as pl
from experiments.yardsticks import HANDS, PAIRINGS, SLICE, play, variances, winnings
from pokerbook.site import SOURCES

STORED = experiments.stored("yardsticks")
ROWS = {(row["first"], row["second"], row["seed"]): row for row in STORED["pairings"]}


def test_the_file_has_the_experiments_settings():
    assert (tuple(ROWS), STORED["hands"], STORED["slice_hands"]) == (PAIRINGS, HANDS, SLICE)


@pytest.mark.slow
@pytest.mark.parametrize("pairing", PAIRINGS, ids=str)
def test_a_slice_plays_as_it_did(pairing):
    match = play(*pairing, SLICE)
    assert match.bb_per_100 == pytest.approx(ROWS[pairing]["slice"], abs=2e-3)
    assert 100 * winnings(match)[1].mean() == pytest.approx(match.bb_per_100)


@pytest.mark.slow
def test_variances_are_those_of_the_arenas_own_matches():
    found = variances(winnings(play("random", "always-call", 1, 1000)))
    methods = (False, False), (False, True), (True, False), (True, True)
    for variance, (duplicate, equity) in zip(found, methods, strict=True):
        settings = {"duplicate": duplicate, "all_in_equity": equity, "progress": False}
        match = pl.match("random", "always-call", hands=1000, seed=1, **settings)
        # A plain match has other deals, so it agrees only to within sampling error.
        expected = pytest.approx(match.stderr, rel=1e-6 if duplicate else 0.1)
        assert 100 * np.sqrt(variance / 1000) == expected


@pytest.mark.parametrize("other", ["always-call", "always-raise", "random"])
def test_ehs_beats_each_yardstick(other):
    [row] = [row for key, row in ROWS.items() if key[:2] == ("ehs", other)]
    assert row["interval"][0] > 0


def test_the_replication_verdicts_follow_the_stored_intervals():
    rows = runpy.run_path(str(SOURCES / "book/pokerbook/replications/jain_mishra.py"))["_playing"]
    doubtful = {"bb_per_100": 1, "interval": [-1, 3]}
    unproved = STORED | {
        "pairings": [row | doubtful for row in STORED["pairings"]],
        "model_gain": dict.fromkeys(STORED["model_gain"], doubtful),
    }
    assert {verdict for _, _, verdict in rows(unproved)} == {"does not hold"}
