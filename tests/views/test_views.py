import json
import pickle
from dataclasses import replace
from html.parser import HTMLParser
from math import inf, nan

import numpy as np
import pytest

import pokerlib as pl
from pokerlib import views
from pokerlib.arena import face_off_matrix
from pokerlib.views import sheets, tag
from pokerlib.views.results import CUT_SHORT
from pokerlib.views.still import still
from pokerlib.views.view import as_view, signed

TEXT = """"'><marquee id="x" loop="1.23456">&amp;"""


class Page(HTMLParser):
    """What a browser would make of some markup."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.specs = set(), [], []
        self.feed(markup)
        self.close()

    def handle_starttag(self, name, attributes):
        self.tags.add(name)
        self.specs += [json.loads(value) for key, value in attributes if key == "data-spec"]

    def handle_data(self, data):
        self.texts.append(data.strip())


TITLES = {"title": TEXT, "x_title": TEXT, "y_title": TEXT}
WITH_TEXT = {
    "tag": lambda: tag("p", TEXT, title=TEXT),
    "text": lambda: views.text(TEXT),
    "row": lambda: views.row(TEXT, [TEXT]),
    "stats": lambda: views.stats({TEXT: TEXT}),
    "table": lambda: views.table([TEXT, TEXT], [[TEXT, TEXT]], title=TEXT),
    "matrix": lambda: views.matrix([TEXT], [TEXT], [[1]], title=TEXT),
    "chart": lambda: views.chart({"mark": "bar", "description": TEXT}, TEXT),
    "curves": lambda: views.curves([1], {TEXT: [1], "b": [2]}, x_rules={TEXT: 1}, **TITLES),
    "bars": lambda: views.bars([TEXT], {TEXT: [1], "b": [2]}, **TITLES),
    "scatter": lambda: views.scatter({TEXT: ([1], [1])}, labels={TEXT: [TEXT]}, **TITLES),
    "heatmap": lambda: views.heatmap([TEXT], [1], [[1]], marks={(TEXT, 1): TEXT}, **TITLES),
    "a result": lambda: as_view(face_off_matrix({TEXT: "Mouse"})),
}


@pytest.mark.parametrize("name", WITH_TEXT)
def test_a_users_text_stays_text(name):
    page = Page(WITH_TEXT[name]().html)
    assert "marquee" not in page.tags
    assert TEXT in page.texts


def test_a_users_text_stays_text_in_a_drawn_chart():
    page = Page(views.curves([1, 2], [1, 2], x_title=TEXT)._repr_html_())
    assert {"svg", "marquee"} & page.tags == {"svg"}
    assert TEXT in page.texts


def test_a_chart_carries_its_numbers_as_strict_json():
    view = views.curves(np.arange(3), {"a": [1 / 3, nan, inf]}, bands={"a": ([0] * 3, [1] * 3)})
    points = Page(view.html).specs[0]["data"]["values"]
    assert [(p["x"], p["y"], p["high"]) for p in points] == [
        (0, 0.333333, 1),
        (1, None, 1),
        (2, None, 1),
    ]


def test_a_heat_map_is_indexed_by_y_then_x_and_skips_gaps():
    view = views.heatmap(["a", "b"], [0, 1], [[1, 2], [nan, 4]])
    cells = Page(view.html).specs[0]["data"]["values"]
    assert {(c["x"], c["y"]): c["value"] for c in cells} == {("a", 0): 1, ("b", 0): 2, ("b", 1): 4}


def test_numbers_have_a_true_minus_and_zero_has_no_sign():
    assert [signed(x) for x in (1234.5, -0.5, -0.001, 0)] == ["+1,234.50", "−0.50", "0.00", "0.00"]
    assert repr(views.table(["a", "b"], [[-0.25, 1e-9]])).split() == ["a", "b", "−0.25", "1e-09"]
    assert repr(as_view(np.int64(3))) == "3"


def test_a_matrix_is_shaded_by_its_finite_values():
    html = views.matrix(["r"], ["a", "b", "c", "d"], [[2, -1, nan, inf]]).html
    assert 'rgba(0,114,178,0.50)">+2.000' in html
    assert 'rgba(213,94,0,0.25)">−1.000' in html
    assert "nan" not in html


BAD = {
    "one value for each x": lambda: views.curves([1, 2], [1]),
    "'a' must be numbers": lambda: views.bars([1], {"a": ["tall"]}),
    "the limit is 50,000": lambda: views.curves(np.arange(50_001), np.zeros(50_001)),
    "series must map": lambda: views.scatter(([1], [2])),
    r"shape \(1, 2\), not \(2, 1\)": lambda: views.heatmap([1, 2], [1], [[1], [2]]),
    "values must be numbers": lambda: views.matrix(["a", "b"], ["c"], [[1], [2, 3]]),
    "spec must be a dict": lambda: views.chart("bar"),
    "only numbers, text": lambda: views.chart({"data": {"values": {1, 2}}}),
    "cannot be drawn": lambda: views.chart({"data": {"values": []}})._repr_html_(),
    "not JSON": lambda: still(views.View('<div class="pk-chart" data-spec="{"></div>')),
    "cannot show None": lambda: views.row(None),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_error_names_the_cause(cause):
    with pytest.raises(pl.PokerError, match=cause):
        BAD[cause]()


def test_charts_side_by_side_are_drawn_narrower():
    curve = views.curves([1, 2], [1, 2])
    alone, paired = (views.row(*[curve] * n)._repr_html_() for n in (1, 2))
    assert (alone.count('viewBox="0 0 600 '), paired.count('viewBox="0 0 360 ')) == (1, 2)


def test_a_row_narrows_charts_at_any_depth_and_changes_nothing_else():
    curve, sized = views.curves([1, 2], [1, 2]), views.chart({"mark": "bar", "width": 200})
    lookalike = views.View('<i data-spec="{&quot;width&quot;:600,&quot;a&quot;:1}"></i>')
    paired = views.row(tag("div", as_view(["text", curve])), sized, lookalike)
    assert [spec["width"] for spec in Page(paired.html).specs] == [360, 200, 600]
    assert Page(curve.html).specs[0]["width"] == 600


def test_a_chart_keeps_a_copy_of_its_spec():
    spec = {"mark": "bar", "data": {"values": [{"a": 1}]}}
    view = views.chart(spec)
    spec["data"]["values"].clear()
    assert Page(view.html).specs[0]["data"]["values"] == [{"a": 1}]


def test_a_view_made_from_html_is_the_same_view():
    view = as_view(["before", views.curves([1, 2], [1, 2], title=TEXT), views.bars(["a"], [1])])
    pasted = views.View(html=view.html)
    assert len({view, pasted, pickle.loads(pickle.dumps(view))}) == 1
    assert pasted._repr_html_() == view._repr_html_()
    assert views.row(pasted, pasted) == views.row(view, view)
    drawn = still(view, keep_specs=True)
    assert still(drawn) == drawn != view


def test_a_notebook_gets_only_the_rules_of_its_classes():
    assert ".pk-card " in views.cards("As")._repr_html_()
    assert ".pk-card " not in views.text("pk-card")._repr_html_()


def test_a_notebook_gets_an_added_sheet_and_a_media_rule_whole(tmp_path, monkeypatch):
    rule = "@media (max-width: 9rem) { .pk-mine { color: red; } }"
    (tmp_path / "mine.css").write_text(rule)
    monkeypatch.setattr(sheets, "_folders", set())
    sheets.add_sheets(tmp_path)
    assert tag("p", class_="pk-mine")._repr_html_().startswith(f"<style>{rule}</style>")


def test_the_picture_of_an_interrupted_run_says_so():
    whole = pl.equity("AsAh", "random", "random", progress=False)
    part = replace(whole, interrupted=True)
    assert CUT_SHORT in part._repr_html_()
    assert CUT_SHORT in repr(as_view([part]))
    assert "cut short" not in whole._repr_html_()
