"""The heads-up no-limit league: its plan, its stored pairs, and the way in which it grows."""

import numpy as np
import pytest

import experiments
from experiments import no_limit_league as league
from experiments import stored

NAMES, PAIRS = (stored(league.PAIRS)[key] for key in ("names", "pairs"))


def test_the_stored_league_is_that_of_its_pairs():
    assert set(league.FOUNDERS) <= set(NAMES)
    assert league.every_pair(NAMES, PAIRS) == PAIRS
    made, kept = league.summary(NAMES, PAIRS), stored(league.SUMMARY)
    assert made | {"hardware": kept["hardware"]} == kept
    table = np.array(kept["bb_per_100"], dtype=float)
    assert np.nan_to_num(table + table.T) == pytest.approx(0)
    means = [kept["standings"][name]["bb_per_100"] for name in NAMES]
    assert means == pytest.approx(np.nanmean(table, axis=1), abs=0.06)


@pytest.mark.slow
def test_each_pair_starts_as_it_did():
    made = {tuple(pair["names"]): league.first_round(pair) for pair in PAIRS}
    assert made == pytest.approx({tuple(pair["names"]): pair["slice"] for pair in PAIRS}, abs=0.02)


def test_the_plan_buys_its_margin_where_it_is_cheapest_and_keeps_to_its_time():
    names = ["a", "b", "c"]
    pairs = league.every_pair(names, [])
    for pair, ms in zip(pairs, (1, 1, 25), strict=True):
        pair["pilot"] = {"spread": 10, "ms": ms}
    hands, margins = league.plan(names, pairs, minutes=60)
    assert max(margins) <= league.MARGIN
    assert margins[0] == pytest.approx(1.96 * 1000 * (1 / hands[0] + 1 / hands[1]) ** 0.5 / 2, 1e-4)
    assert min(hands[:2]) > hands[2]
    hands, margins = league.plan(names, pairs, minutes=1)
    assert np.dot(hands, [1, 1, 25]) <= 60_000
    assert max(margins) > league.MARGIN


def test_a_newcomer_leaves_the_other_pairs_alone(tmp_path, monkeypatch):
    for module in experiments, league:
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    for name, value in {"FOUNDERS": ("tight", "casper"), "LEG": 10, "PILOT_HANDS": 10}.items():
        monkeypatch.setattr(league, name, value)
    league.main(None, minutes=0, again=False, forecast=False)
    [first] = stored(league.PAIRS)["pairs"]
    league.main("aggressive", minutes=0, again=False, forecast=False)
    pairs = stored(league.PAIRS)["pairs"]
    assert pairs[0] == first
    assert [pair["number"] for pair in pairs] == [0, 1, 2]
    assert stored(league.SUMMARY)["hands_in_all"] == 30
    league.main(None, minutes=0, again=True, forecast=False)
    assert [pair["legs"] for pair in stored(league.PAIRS)["pairs"]] == [p["legs"] for p in pairs]
