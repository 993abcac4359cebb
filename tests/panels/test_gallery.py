"""Every panel of the book, at the extremes of its controls.

A stream is run to its end at one setting. Elsewhere its first few frames stand for it.
"""

import re
from functools import cache, partial
from itertools import islice

import pytest

import pokerlib as pl
from pokerlib.panels import Memory
from pokerlib.views.still import still
from tests.panels.settings import SHORT, corners, moves

FRAMES = 3
LONG_FRAMES = {"learners"}  # each is a whole match

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", pl.panels.names())]


def assert_readable(view):
    words = repr(view)
    assert words
    assert not re.search(r"\b(nan|inf|None)\b|np\.", words)


def assert_drawn(view):
    assert_readable(view)
    drawn = still(view).html
    assert drawn.count('class="marks"') == view.html.count("data-spec=")
    assert "NaN" not in drawn


def opening(panel, values, frames=FRAMES):
    return list(islice(panel.frames(**values), frames))


def test_each_control_renders_at_its_extremes_and_matters(name):
    panel = pl.show(name)
    assert panel.name == name
    few = 1 if name in LONG_FRAMES else 2
    start, moved = opening(panel, {}, few), set()
    for control, value in moves(panel):
        frames = opening(panel, {control: value}, few)
        for view in frames:
            assert_readable(view)
        if frames != start:
            moved.add(control)
    # A control may matter only at another setting of the rest, as a noise floor does.
    for corner in corners(panel):
        before = cache(partial(opening, panel, corner))
        for control, value in moves(panel):
            if control in moved or corner.get(control) == value:
                continue
            if opening(panel, corner | {control: value}) != before():
                moved.add(control)
    # Or only late in a stream, as the length of a run may.
    end = cache(panel.view)
    for control, value in moves(panel):
        if control not in moved and panel.view(**{control: value}) != end():
            moved.add(control)
    assert moved == {key for key, c in panel.controls.items() if not isinstance(c, Memory)}


def test_all_controls_at_once_draw_every_chart(name):
    panel = pl.show(name)
    for corner in {str(corner): corner for corner in corners(panel)}.values():
        assert_drawn(opening(panel, corner)[-1])


def test_two_runs_reach_the_same_end(name):
    values = SHORT.get(name, {})
    view = pl.show(name).view(**values)
    assert_drawn(view)
    assert view == pl.show(name).view(**values)
