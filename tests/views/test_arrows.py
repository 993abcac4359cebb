"""Burns's arrow diagram."""

import re

import numpy as np
import pytest

from pokerbook.views.arrows import arrows
from pokerlib import PokerError


def drawn(first_from_second, third_from_fourth=0.0, names="ABCD"):
    chips = np.zeros((4, 4))
    chips[0, 1], chips[2, 3] = first_from_second, third_from_fourth
    return arrows(names, names, chips - chips.T).html


def outlines(markup):
    found = re.findall(r'<polygon points="([^"]*)"', markup)
    return [np.array([point.split(",") for point in f.split()], dtype=float) for f in found]


@pytest.mark.parametrize(("chips", "end", "words"), [(1, min, "A wins"), (-1, max, "B wins")])
def test_the_head_points_to_the_winner(chips, end, words):
    (outline,) = outlines(drawn(chips))
    assert np.count_nonzero(outline[:, 0] == end(outline[:, 0])) == 1  # a tip, not a flat tail
    assert f'aria-label="{words} 1.000 from' in drawn(chips)


def test_more_chips_make_a_thicker_arrow():
    thin, thick = (abs(outline[0, 1] - outline[-1, 1]) for outline in outlines(drawn(0.1, 0.4)))
    assert thick > 2 * thin


def test_a_draw_has_no_head():
    assert not outlines(drawn(0))
    assert drawn(0).count(">draw<") == 6


def test_names_stay_text():
    assert "<script" not in drawn(1, names=['"><script>', "B", "C", "D"])


@pytest.mark.parametrize("chips", [np.zeros((3, 3)), np.full((4, 4), np.nan)])
def test_it_needs_four_players_with_results(chips):
    with pytest.raises(PokerError, match="4 × 4 finite"):
        arrows("ABCD", "ABCD", chips)
