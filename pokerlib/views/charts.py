"""Curves, bars, scatters and heat maps, as Vega-Lite specs."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pokerlib._errors import PokerError, instance
from pokerlib.beliefs.ranges import checked_numbers
from pokerlib.views.view import Chart, Spec, View, figure, tag
from pokerlib.wording import shown

Series: TypeAlias = Mapping[str, ArrayLike]
Spans: TypeAlias = Mapping[str, tuple[ArrayLike, ArrayLike]]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes repeat the message.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8a8a8a")
DASHES = ((1, 0), (7, 4), (2, 3), (9, 3, 2, 3), (12, 4), (4, 4), (1, 5))
SHAPES = {"circle": "●", "square": "■", "triangle": "▲", "diamond": "◆", "triangle-down": "▼"}
MOST_POINTS = 50_000

_TEXT_COLOUR = "currentColor"  # the page's text colour, so that one drawing serves light and dark
_LABELS = {
    "labelColor": _TEXT_COLOUR,
    "titleColor": _TEXT_COLOUR,
    "labelFontSize": 12,
    "titleFontSize": 12,
}
_WIDTH, _HALF_WIDTH = 600, 360  # px
_CONFIG = {
    "aria": False,
    "background": "transparent",
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {
        **_LABELS,
        "domainColor": _TEXT_COLOUR,
        "tickColor": _TEXT_COLOUR,
        "gridColor": _TEXT_COLOUR,
        "gridOpacity": 0.12,
        "titleFontWeight": "normal",
        "labelOverlap": True,
        "labelSeparation": 4,
    },
    "axisQuantitative": {"tickCount": 6},
    "legend": {**_LABELS, "titleFontWeight": "normal", "orient": "top", "titleLimit": 280},
    "range": {"category": COLOURS},
    "mark": {"color": COLOURS[0]},
    "rule": {"color": _TEXT_COLOUR},
    "text": {"color": _TEXT_COLOUR, "fontSize": 12},
}


def _plain(value: Any) -> Any:
    """A copy in JSON's own types. A float keeps six digits, and is a gap if it is not finite."""
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        return float(f"{value:.6g}") + 0.0  # adding zero turns −0.0 into 0.0
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, dict):
        return {str(key): _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(part) for part in value]
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    raise PokerError(f"a chart holds only numbers, text, lists and dicts, not {shown(value)}")


def chart(spec: Spec, title: str = "") -> View:
    """Any Vega-Lite spec with its data inline, in the book's style."""
    return chart_figure(instance("a Vega-Lite spec", spec, dict), title, View(""))


def chart_figure(spec: Spec, title: str, key: View) -> View:
    """A chart under its title and its legend."""
    fit = {"type": "fit-x", "contains": "padding"}
    full = {"width": _WIDTH, "height": 230, "autosize": fit, "config": _CONFIG, **spec}
    return figure(title, key, Chart(_plain(full), title or "Chart"))


def narrowed(chart: Chart) -> Chart:
    """A chart of the usual width at half width, for a host that cannot redraw it to fit."""
    if chart.spec.get("width") != _WIDTH:
        return chart
    return Chart({**chart.spec, "width": _HALF_WIDTH}, chart.label)


def legend(names: Sequence[str], marks: Sequence[str] = ()) -> View:
    """A line or a mark for each series, in HTML, since Vega's legend cannot wrap on a phone."""
    if len(names) < 2:
        return View("")
    keys = []
    for i, name in enumerate(names):
        colour = COLOURS[i % len(COLOURS)]
        if marks:
            key = tag("i", marks[i % len(marks)], style=f"color:{colour}", aria_hidden="true")
        else:
            dash = " ".join(map(str, DASHES[i % len(DASHES)]))
            line = tag("path", d="M0 5H28", stroke=colour, stroke_width=3, stroke_dasharray=dash)
            key = tag("svg", line, width=28, height=10, aria_hidden="true")
        keys.append(tag("span", key, " ", name))
    return tag("div", *keys, class_="pk-legend")


def by_series(names: Sequence[str], styles: Sequence[object] = COLOURS) -> Spec:
    """An encoding that gives each series its own colour, or one of some other styles."""
    scale = {"domain": list(names), "range": list(styles)}
    return {"field": "series", "type": "nominal", "scale": scale, "legend": None}


def axis(
    field: str, title: str, form: str, log: bool = False, domain: Sequence[float] | None = None
) -> Spec:
    """An encoding of a numeric field along an axis. `form` is a d3 format for its ticks."""
    scale: Spec = {"type": "log"} if log else {"zero": False}
    if domain:
        scale |= {"domain": domain, "nice": False}
    ticks: Spec = {"format": form} if form else {}
    if form == "d":
        ticks["tickMinStep"] = 1
    return {"field": field, "type": "quantitative", "title": title, "scale": scale, "axis": ticks}


def _tooltip(x: str, y: str, y_format: str, named: bool) -> list[Spec]:
    form = ".1%" if y_format.endswith("%") else ".4~r"
    fields = [{"field": "x", "title": x or "x"}, {"field": "y", "title": y or "y", "format": form}]
    return [{"field": "series", "title": "Series"}, *fields] if named else fields


def _points(name: str, x: ArrayLike, y: ArrayLike, spans: Spans | None = None) -> list[Spec]:
    columns = {"x": np.asarray(x), "y": checked_numbers(repr(name) if name else "y", y)}
    if spans and name in spans:
        columns["low"], columns["high"] = (checked_numbers("a span", s) for s in spans[name])
    shapes = {column.shape for column in columns.values()}
    if len(shapes) > 1 or columns["x"].ndim != 1:
        raise PokerError(f"{name!r} needs one value for each x, not shapes {sorted(shapes)}")
    if len(columns["x"]) > MOST_POINTS:
        raise PokerError(f"{name!r} has {len(columns['x']):,} points; the limit is {MOST_POINTS:,}")
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True), series=name) for row in rows]


def _series(series: Series | ArrayLike) -> Series:
    return series if isinstance(series, Mapping) else {"": series}


def _rules(along: str, rules: Mapping[str, float] | None) -> list[Spec]:
    """Labelled reference lines across a chart."""
    if not rules:
        return []
    data = {"values": [{along: at, "label": label} for label, at in rules.items()]}
    place = {along: {"field": along, "type": "quantitative"}}
    layers: list[Spec] = [
        {"data": data, "mark": {"type": "rule", "opacity": 0.55}, "encoding": place}
    ]
    for line, point in enumerate(data["values"]):
        if along == "x":  # labels stack above the plot, and lean away from the nearer edge
            align = {"expr": "scale('x', datum.x) > width / 2 ? 'right' : 'left'"}
            corner = {"y": 0, "dy": -8 - 14 * line, "align": align}
        else:
            corner = {"x": 4, "dy": -7, "align": "left"}
        words = {**place, "text": {"field": "label"}}
        mark = {"type": "text", **corner}
        layers.append({"data": {"values": [point]}, "mark": mark, "encoding": words})
    return layers


def curves(
    x: ArrayLike,
    series: Series | ArrayLike,
    *,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
    x_format: str = "",
    y_format: str = "",
    x_domain: Sequence[float] | None = None,
    y_domain: Sequence[float] | None = None,
    log_x: bool = False,
    log_y: bool = False,
    bands: Spans | None = None,
    x_rules: Mapping[str, float] | None = None,
    y_rules: Mapping[str, float] | None = None,
    shade: tuple[float, float] | None = None,
    steps: bool = False,
    height: int = 230,
) -> View:
    """One line for each named series.

    `bands` gives a series its (low, high); rules map a label to a place; `shade` greys a span
    of x. Formats are d3's: "%" for shares, "d" for whole numbers.
    """
    series = _series(series)
    points = [point for name, y in series.items() for point in _points(name, x, y, bands)]
    across = axis("x", x_title, x_format, log_x, x_domain)
    across["scale"]["nice"] = False
    up = axis("y", y_title, y_format, log_y, y_domain)
    place = {"x": across, "y": up, "color": by_series(list(series))}
    join = {"interpolate": "step" if steps else "linear", "clip": bool(x_domain or y_domain)}
    layers: list[Spec] = []
    if shade:
        data = {"values": [{"x": shade[0], "to": shade[1]}]}
        mark = {"type": "rect", "color": COLOURS[-1], "opacity": 0.3}
        layers += [{"data": data, "mark": mark, "encoding": {"x": across, "x2": {"field": "to"}}}]
    if bands:
        span = {**place, "y": {**up, "field": "low"}, "y2": {"field": "high"}}
        layers += [{"mark": {"type": "area", "opacity": 0.2, **join}, "encoding": span}]
    dashed = {**place, "strokeDash": by_series(list(series), DASHES)}
    layers += [{"mark": {"type": "line", "strokeWidth": 2.5, **join}, "encoding": dashed}]
    if len(points) <= 300:  # dots that carry the tooltips; unseen, unless they are all there is
        tips = {**place, "tooltip": _tooltip(x_title, y_title, y_format, len(series) > 1)}
        dots = {"type": "circle", "size": 120, "opacity": int(len(points) == len(series))}
        layers += [{"mark": {**dots, "clip": join["clip"]}, "encoding": tips}]
    layers += _rules("x", x_rules) + _rules("y", y_rules)
    spec = {"data": {"values": points}, "layer": layers, "height": height}
    return chart_figure(spec, title, legend(list(series)))


def bars(
    labels: Sequence[object],
    series: Series | ArrayLike,
    *,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
    y_format: str = "",
    y_domain: Sequence[float] | None = None,
    intervals: Spans | None = None,
    height: int = 200,
) -> View:
    """A group of bars at each label. `intervals` gives a series its (low, high)."""
    series, names = _series(series), [str(label) for label in labels]
    points = [point for name, y in series.items() for point in _points(name, names, y, intervals)]
    up = axis("y", y_title, y_format, domain=y_domain)
    up["scale"]["zero"] = not y_domain
    place = {
        "x": {"field": "x", "sort": None, "title": x_title, "axis": {"labelAngle": 0}},
        "xOffset": {"field": "series", "sort": None},
    }
    tips = _tooltip(x_title, y_title, y_format, len(series) > 1)
    filled = {**place, "y": up, "color": by_series(list(series)), "tooltip": tips}
    layers = [{"mark": {"type": "bar", "clip": bool(y_domain)}, "encoding": filled}]
    if intervals:
        span = {**place, "y": {**up, "field": "low"}, "y2": {"field": "high"}}
        layers.append({"mark": {"type": "rule", "strokeWidth": 1.5}, "encoding": span})
    spec = {"data": {"values": points}, "layer": layers, "height": height}
    return chart_figure(spec, title, legend(list(series), "■"))


def scatter(
    series: Spans,
    *,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
    x_format: str = "",
    y_format: str = "",
    x_domain: Sequence[float] | None = None,
    y_domain: Sequence[float] | None = None,
    labels: Mapping[str, Sequence[str]] | None = None,
    height: int = 280,
) -> View:
    """The points (x, y) of each named series. `labels` names a series' points in the tooltips."""
    if not isinstance(series, Mapping):
        raise PokerError(f"series must map each name to its (x, y), not {shown(series)}")
    points, tips = [], _tooltip(x_title, y_title, y_format, len(series) > 1)
    for name, (x, y) in series.items():
        own = _points(name, x, y)
        for point, label in zip(own, (labels or {}).get(name, ()), strict=False):
            point["label"] = label
        points += own
    encoding = {
        "x": axis("x", x_title, x_format, domain=x_domain),
        "y": axis("y", y_title, y_format, domain=y_domain),
        "color": by_series(list(series)),
        "shape": by_series(list(series), list(SHAPES)),
        "tooltip": [{"field": "label", "title": "Name"}, *tips] if labels else tips,
    }
    mark = {"type": "point", "filled": True, "size": 60, "opacity": 0.8}
    spec = {"data": {"values": points}, "mark": mark, "encoding": encoding, "height": height}
    return chart_figure(spec, title, legend(list(series), list(SHAPES.values())))


def heatmap(
    x: Sequence[object],
    y: Sequence[object],
    values: ArrayLike,
    *,
    title: str = "",
    x_title: str = "",
    y_title: str = "",
    value_title: str = "",
    marks: Mapping[tuple[object, object], str] | None = None,
    height: int = 300,
) -> View:
    """`values[y, x]`, blue above zero and orange below; NaN is a gap. `marks` is by (x, y)."""
    grid = checked_numbers("values", values)
    if grid.shape != (len(y), len(x)):
        raise PokerError(f"values must have shape {(len(y), len(x))}, not {grid.shape}")
    cells = [
        {"x": x[j], "y": y[i], "value": grid[i, j], "mark": (marks or {}).get((x[j], y[i]), "")}
        for i, j in np.argwhere(np.isfinite(grid)).tolist()
    ]
    most = max((abs(cell["value"]) for cell in cells), default=0) or 1
    scale = {"domain": [-most, 0, most], "range": ["#E8823A", "#f4f4f4", "#3D9AD6"]}
    place = {
        "x": {"field": "x", "type": "ordinal", "title": x_title, "sort": list(x)},
        "y": {"field": "y", "type": "ordinal", "title": y_title, "sort": list(y)[::-1]},
    }
    colour = {"field": "value", "type": "quantitative", "title": value_title}
    tips: list[Spec] = [*place.values(), {**colour, "format": ".3f"}]
    filled = {
        "x": {**place["x"], "axis": {"labelAngle": 0}},
        "y": place["y"],
        "color": {**colour, "scale": {**scale, "interpolate": "rgb"}},
        "tooltip": [{key: part for key, part in tip.items() if key != "sort"} for tip in tips],
    }
    words = {"type": "text", "color": "#111", "fontWeight": "bold"}
    layers = [
        {"mark": "rect", "encoding": filled},
        {"mark": words, "encoding": {**place, "text": {"field": "mark"}}},
    ]
    return chart_figure(
        {"data": {"values": cells}, "layer": layers, "height": height}, title, View("")
    )
