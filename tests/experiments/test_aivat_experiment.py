"""The stored measurements of AIVAT: a slice of each, and what they must show."""

import pytest

from experiments import aivat, stored

ROWS = {(row["game"], row["first"], row["second"]): row for row in stored("aivat")["pairings"]}


def test_the_file_has_the_experiments_settings():
    assert list(ROWS) == aivat.PAIRINGS
    assert (stored("aivat")["hands"], stored("aivat")["seed"]) == (aivat.HANDS, aivat.SEED)


@pytest.mark.slow
@pytest.mark.parametrize("pairing", ROWS)
def test_each_match_starts_as_it_did(pairing):
    for method, result in ROWS[pairing]["methods"].items():
        start = aivat.rounds(*pairing, method, aivat.SLICE)
        assert start.sum() == pytest.approx(result["slice"], abs=1e-3)


@pytest.mark.parametrize("second", ["equilibrium", "random"])
def test_every_method_agrees_with_the_exact_value_in_leduc(second):
    row = ROWS["leduc", "equilibrium", second]
    for result in row["methods"].values():
        stderr = 100 * result["sd"] / aivat.HANDS**0.5
        assert result["bb_per_100"] == pytest.approx(row["exact_bb_per_100"], abs=3 * stderr + 0.01)


@pytest.mark.parametrize(("second", "least"), [("equilibrium", 0.99), ("random", 0.7)])
@pytest.mark.parametrize("method", ["both known", aivat.BORROWED])
def test_it_removes_most_of_the_luck_in_leduc(second, least, method):
    assert ROWS["leduc", "equilibrium", second]["methods"][method]["cut_interval"][0] > least


def test_it_removes_most_of_the_luck_at_no_limit():
    cuts = [row["methods"]["both known"]["cut"] for key, row in ROWS.items() if key[0] != "leduc"]
    assert min(cuts) > 0.5
    assert sum(cuts) / len(cuts) > 0.65
