"""The Independent Chip Model, against its definition and PokerKit."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import calculate_icm

import pokerlib as pl
from pokerlib.solvers.chip_model import own_values

STACKS = st.lists(st.integers(1, 10**6), min_size=1, max_size=5)
PRIZES = st.lists(st.floats(0, 1000), min_size=1, max_size=8)  # in any order


def recursion(stacks, prizes):
    values = np.zeros(len(stacks))
    for first, chips in enumerate(stacks if prizes else ()):
        rest = recursion(stacks[:first] + stacks[first + 1 :], prizes[1:])
        values += chips / sum(stacks) * np.insert(rest, first, prizes[0])
    return values


@pytest.mark.parametrize(
    ("stacks", "prizes", "values"),
    [
        ([50, 30, 20], [70, 30], [45.178571, 32.25, 22.571429]),
        (
            [5000, 4000, 3000, 1500, 1000, 500],
            [20] * 5,
            [19.810776, 19.656574, 19.313640, 17.339683, 15.068846, 8.810480],
        ),
    ],
)
def test_known_values(stacks, prizes, values):
    assert pl.icm(stacks, prizes) == pytest.approx(values, abs=1e-6)


@given(STACKS, PRIZES)
def test_it_is_the_plain_recursion(stacks, prizes):
    assert pl.icm(stacks, prizes) == pytest.approx(recursion(stacks, prizes), abs=1e-8)


@given(STACKS, PRIZES)
def test_pokerkit_agrees(stacks, prizes):
    prizes = prizes[: len(stacks)]
    assert pl.icm(stacks, prizes) == pytest.approx(calculate_icm(prizes, stacks), abs=1e-6)


def test_players_with_no_chips_share_the_last_places():
    assert pl.icm([0, 30, 0, 10], [50, 30, 15, 5]) == pytest.approx([10, 45, 10, 35])
    assert pl.icm([0, 7], [10]) == pytest.approx([0, 10])


@pytest.mark.parametrize("stacks", [[1e15, 1, 1], [1e15, 1e8, 3, 1e-9], [1e-300, 2e-300, 5e-300]])
def test_huge_ratios_and_tiny_stacks(stacks):
    assert pl.icm(stacks, [5, 3, 2]) == pytest.approx(recursion(stacks, [5, 3, 2]), abs=1e-9)


def test_stacks_too_small_to_add_to_the_total_keep_their_ratio():
    assert pl.icm([1e15, 3e-80, 1e-80], [0, 4]) == pytest.approx([0, 3, 1])


@pytest.mark.slow
def test_hundreds_of_players():
    stacks, prizes = np.arange(1, 301), np.linspace(100, 1, 30)
    values = pl.icm(stacks, prizes)
    assert values.sum() == pytest.approx(prizes.sum())
    assert (np.diff(values) > 0).all()
    assert (np.diff(values / stacks) < 0).all()
    share = stacks / stacks.sum()
    odds = share / (1 - share)
    assert pl.icm(stacks, [0, 1]) == pytest.approx(share * (odds.sum() - odds))


def test_any_iterable_will_do():
    assert pl.icm(iter([1, 3]), np.array([8])) == pytest.approx([2, 6])


@pytest.mark.parametrize(
    ("stacks", "prizes", "cause"),
    [
        ([], [1], "at least one stack"),
        ([1], [], "at least one prize"),
        ([0, 0], [1], "must have chips"),
        ([1e15, 1e-300], [1], "1e-300"),
        ([5, -1], [1], "-1"),
        ([5, np.nan], [1], "nan"),
        ([5, 1], [np.inf], "inf"),
        ([5, "1"], [1], "'1'"),
        ([5, True], [1], "True"),
        ("50 30", [1], "list of numbers"),
        (b"12", [1], "list of numbers"),
        ({"Ann": 5}, [1], "list of numbers"),
        ([5, 1], {70, 30}, "list of numbers"),
        (np.array(5), [1], "list of numbers"),
        ([5, 1], 100, "list of numbers"),
        (range(1, 10**12), [1], "limit of 500"),
    ],
)
def test_bad_input_is_named(stacks, prizes, cause):
    with pytest.raises(pl.PokerError, match=cause):
        pl.icm(stacks, prizes)


@given(st.lists(st.integers(1, 15_000), min_size=2, max_size=10), st.integers(1, 5))
def test_the_bots_quick_values_are_good_to_four_figures(stacks, paid):
    prizes = [1.0] * min(paid, len(stacks))
    tables = np.array([stacks, stacks[::-1], [0, *stacks[1:]]], dtype=np.float64)
    exact = [pl.icm(table, prizes)[0] for table in tables[:2]]
    assert own_values(tables, 0, prizes) == pytest.approx([*exact, 0], abs=2e-4)


def test_any_kind_of_number_will_do():
    mixed = pl.icm([Decimal(50), 30, Fraction(20)], [Decimal("70.0"), np.int64(30)])
    assert mixed == pytest.approx([45.178571, 32.25, 22.571429])
