"""Each statistical bound fails a correct sampler less than once in a million seeds."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from scipy import stats

import pokerlib as pl
from pokerlib.cards import read_cards
from pokerlib.strength.equities import playable
from pokerlib.strength.sampling import _CROWDED, Dealer

RISK = 1e-7
Z = 6  # standard errors: one chance in 500 million for each figure
CROWDED = {
    "crowded": (["AA, AKs, KK"] * 3 + ["AsKs, AsQs, AA, KK"], "2s7s9d"),
    "crowded, weighted": (["AA, KK:0.02", "AA, AKs:0.03", "AA, AQs:0.01, 99:0.002"], "2s7s9d"),
    "crowded, rare": (["AA, KK:1e-9", "AA, AKs:1e-9", "AA, AQs:1e-9"], "2c3d7h"),
}
CASES = {
    "weighted": (["AA", "22, QQ:0.01"], ""),
    "overlapping": (["QQ+, AK", "AA, AQs:0.3, KQ"], ""),
    "any two": (["AsKs, AsQd:0.5", "random"], "2s7s"),
    "multiway": (["AA, 76s:0.4", "AKs, KK:0.2, 76s", "AK:0.7, QQ"], "Qs7h2s"),
    "two random": (["9s8s", "random", "random"], "Qs7h2s6d9c"),
    **CROWDED,
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_sample_agrees_with_the_count(case):
    hands, board = CASES[case]
    cards = read_cards(board)
    assert (Dealer(playable(hands, cards, ()), cards, (), 0).fit < _CROWDED) == (case in CROWDED)
    exact, sample = (pl.equity(*hands, board=board, trials=n) for n in (None, 150_000))
    assert exact.exact
    assert sample.trials == 150_000
    assert (abs(sample.equity - exact.equity) <= Z * sample.stderr).all()
    assert sample.stderr.max() < 0.005
    assert sample.equity.sum() == pytest.approx(1)
    np.testing.assert_allclose([sample.win, sample.tie], [exact.win, exact.tie], atol=Z * 0.005)


@pytest.mark.slow
@pytest.mark.parametrize("case", ["overlapping", "multiway", "crowded", "crowded, weighted"])
def test_intervals_cover_95_times_in_100(case):
    (hands, board), runs = CASES[case], 1000
    exact = pl.equity(*hands, board=board).equity
    samples = [pl.equity(*hands, board=board, trials=2000, seed=seed) for seed in range(runs)]
    covered = sum((s.interval[:, 0] <= exact) & (exact <= s.interval[:, 1]) for s in samples)
    least, most = stats.binom.interval(1 - RISK, runs, 0.95)
    assert ((least <= covered) & (covered <= most)).all()
    squares = sum(((s.equity - exact) / s.stderr) ** 2 for s in samples)
    least, most = stats.chi2.interval(1 - RISK, runs)  # nor are the intervals too wide
    assert ((least <= squares) & (squares <= most)).all()


def test_dead_cards_are_never_dealt():
    hearts = [rank + "h" for rank in "3456789TJ"]
    options = {"board": "2hQh2c", "dead": hearts}
    exact, sample = (pl.equity("AhKh", "random", trials=n, **options) for n in (None, 50_000))
    assert abs(sample.equity[0] - exact.equity[0]) <= Z * sample.stderr[0]


def test_ten_players_who_use_the_whole_deck():
    found = pl.equity(*["random"] * 10, dead=range(27), trials=1000)
    assert (abs(found.equity - 0.1) <= Z * found.stderr).all()


@pytest.mark.parametrize("precision", [0.01, 0.002])
def test_a_sample_stops_as_soon_as_it_is_precise_enough(precision):
    hands = ["AKs", "random", "random"]
    *early, last = pl.equity.steps(*hands, precision=precision)
    assert np.ptp(last.interval, axis=1).max() <= 2 * precision
    assert all(np.ptp(step.interval, axis=1).max() > 2 * precision for step in early)
    assert np.array_equal(pl.equity(*hands, precision=precision).equity, last.equity)


def test_a_sample_with_no_losses_claims_no_certainty():
    hands = ["AsKs", "random", "random"]
    found = pl.equity(*hands, board="QsJsTs", trials=100)
    assert found.interval[0].tolist() == [0.97, 1]
    assert "100.00% ±3.00" in repr(found)
    found = pl.equity(*hands, board="QsJsTs", precision=2e-5)
    assert np.ptp(found.interval, axis=1).max() <= 2e-5


@pytest.mark.slow
def test_a_seed_gives_one_result_here_or_in_a_pool():
    hands = ["QQ+, AK:0.5", "22+", "random"]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for options in {"trials": 140_000}, {"precision": 0.003}:
            here, there = (pl.equity(*hands, seed=5, executor=e, **options) for e in (None, pool))
            assert here.trials == there.trials
            assert np.array_equal([here.equity, here.stderr], [there.equity, there.stderr])
    assert (pl.equity(*hands, seed=6, **options).equity != here.equity).all()


@pytest.mark.parametrize("trials", [None, 10**9])
@pytest.mark.parametrize("hands", [["AA"] * 3, ["KK+"] * 5, ["Ax"] * 5, ["AKs"] * 5 + ["random"]])
def test_ranges_that_cannot_be_dealt_together_are_refused(hands, trials):
    with pytest.raises(pl.PokerError, match="cannot be dealt together"):
        pl.equity(*hands, trials=trials)


def test_ranges_that_only_just_fit_are_dealt():
    found = pl.equity(*["TT+"] * 10, trials=3000)
    assert (abs(found.equity - 0.1) <= Z * found.stderr).all()


def test_an_interrupted_sample_says_so(monkeypatch):
    batch = Dealer.batch

    def only_the_first(dealer, numbered):
        if numbered[0]:
            raise KeyboardInterrupt
        return batch(dealer, numbered)

    monkeypatch.setattr(Dealer, "batch", only_the_first)
    part, whole = (pl.equity("AA", "KK", trials=trials) for trials in (10**6, 2**16))
    assert (part.interrupted, whole.interrupted) == (True, False)
    assert part.equity.tolist() == whole.equity.tolist()
    assert "65,536 trials (cut short)" in repr(part)
    assert "cut short" in part._repr_html_()
    assert "cut short" not in repr(whole)
