"""The stored bases of `casper` hold the cases that their experiment makes."""

import pytest

from experiments.casper_cases import TABLES, cases
from pokerlib.players.cases.case_based import stored_cases


@pytest.mark.slow
@pytest.mark.parametrize(("teacher", "seats"), [(who, n) for who in TABLES for n in TABLES[who]])
def test_the_first_hands_are_in_the_base(teacher, seats):
    made, kept = cases(teacher, seats, 9)._tallies, stored_cases(teacher)._tallies
    assert made[:, 0].sum() > 9
    assert (made[:, 0] <= kept[:, 0]).all()
    # Where the slice has a situation's only case, it has its result too.
    only = (made[:, 0] == 1) & (kept[:, 0] == 1)
    assert made[:, 1][only] == pytest.approx(kept[:, 1][only], abs=0.051)
