"""A log of hands, and its players' statistics."""

from __future__ import annotations

import math
from base64 import b64encode
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from pokerlib.histories import Log, Remark
from pokerlib.learning import PlayerStatistics, Rate, Statistics
from pokerlib.learning.tracking.chances import RATES
from pokerlib.learning.tracking.statistics import STYLES
from pokerlib.views.charts import COLOURS, Spec, chart
from pokerlib.views.tables import stats, table
from pokerlib.views.view import View, as_view, signed, tag
from pokerlib.wording import several

MOST_ROWS, MOST_MARKS = 50, 12
LINES = 20  # of text, in the height of the chart of styles
_DOT = {"type": "circle", "size": 70, "opacity": 1}
_LABEL = {"type": "text", "align": "left", "dx": 4, "limit": 70}
_LEADER = {"type": "rule", "strokeDash": [1, 2], "opacity": 0.6}


def log_view(log: Log) -> View:
    """The counts, with the skipped hands and the differences folded away."""
    lists = {"Skipped": log.skipped, "Differences": log.differences}
    counts = {"Hands read": len(log.hands), "Repeats": log.repeats}
    counts |= {title: len(remarks) for title, remarks in lists.items()}
    folded = (_folded(title, remarks) for title, remarks in lists.items() if remarks)
    return as_view([stats({title: f"{count:,}" for title, count in counts.items()}), *folded])


def _folded(title: str, remarks: Sequence[Remark]) -> View:
    items = [tag("li", str(remark)) for remark in remarks[:MOST_ROWS]]
    items += [tag("li", f"and {len(remarks) - MOST_ROWS:,} more")] * (len(remarks) > MOST_ROWS)
    return tag(
        "details", tag("summary", title), tag("ul", *items), data_key=title, class_="pk-remarks"
    )


def statistics_view(players: Statistics) -> View:
    """The habits and results of those with the most hands."""
    return as_view([habits_table([*players], players), results_table([*players])])


def _some(title: str, players: Sequence[PlayerStatistics], most: int = MOST_ROWS) -> str:
    return title + f": the first {most} of {len(players):,} players" * (len(players) > most)


def _named(player: PlayerStatistics) -> View:
    return _stacked(player.name, several(player.hands, "hand"))


def _stacked(head: str, *notes: str) -> View:
    lines = (part for note in notes for part in (" ", tag("small", note)))
    return tag("span", head, *lines, class_="pk-stacked")


def _rate(rate: Rate) -> View:
    low, high = (round(100 * end) for end in rate.interval)
    counts = f"{rate.count:,}", f"of {rate.chances:,}"
    lines = counts if rate.chances >= 1000 else [" ".join(counts)]  # to keep the column narrow
    return _stacked(_percent(rate.mean), f"{low}–{high}%", *lines)


def _percent(share: float) -> str:
    return f"{round(share, 9):.0%}"


def habits_table(players: Sequence[PlayerStatistics], among: Statistics) -> View:
    """Each rate's posterior mean, interval and counts, and last the pool's prior."""
    rows = [[_named(player), *map(_rate, player.rates.values())] for player in players[:MOST_ROWS]]
    rows += [[_stacked("The pool", "the prior"), *map(_rate, among.pool.values())]] * bool(rows)
    title = _some("Posterior mean, 95% interval and chances taken", players)
    return table(["Player", *RATES.values()], rows, title=title)


def results_table(players: Sequence[PlayerStatistics]) -> View:
    """What each has won, and the rate at which they may be winning."""

    def row(player: PlayerStatistics) -> list[object]:
        low, high = (signed(end, 0) for end in player.interval)
        span = f"{low} to {high}" if math.isfinite(player.interval[0]) else "unknown"
        nets = "; ".join(money(net, currency, "+") for currency, net in player.net.items())
        return [_named(player), nets, signed(player.bb_per_100, 0), span]

    heads = ["Player", "Net", "bb/100", "95% interval"]
    return table(heads, map(row, players[:MOST_ROWS]), title=_some("Results", players))


def money(amount: int | Decimal, currency: str, plus: str = "") -> str:
    """An exact amount, after a sign such as $ or before a code such as USD."""
    sign, digits = "−" if amount < 0 else plus * (amount > 0), f"{abs(Decimal(amount)):,f}"
    return sign + (f"{digits} {currency}" if currency.isalpha() else currency + digits)


def results_chart(players: Sequence[PlayerStatistics]) -> View:
    """Each win rate with its interval, beside the line of breaking even."""
    points = [
        {"name": p.name, "rate": p.bb_per_100, "low": p.interval[0], "high": p.interval[1]}
        for p in players[:MOST_MARKS]
    ]
    across = {"type": "quantitative", "title": "Big blinds won in 100 hands"}
    name = {"field": "name", "sort": None, "title": None, "axis": {"labelLimit": 90}}
    span = {"y": name, "x": {**across, "field": "low"}, "x2": {"field": "high"}}
    layers = [
        {"data": {"values": [{}]}, "mark": "rule", "encoding": {"x": {"datum": 0}}},
        {"mark": {"type": "rule", "color": COLOURS[0], "strokeWidth": 2.5}, "encoding": span},
        {"mark": _DOT, "encoding": {"y": name, "x": {**across, "field": "rate"}}},
    ]
    spec = {"data": {"values": points}, "layer": layers, "height": 26 * max(len(points), 1)}
    return chart(spec, _some("Win rates, with 95% intervals", players, MOST_MARKS))


def styles_table(players: Sequence[PlayerStatistics]) -> View:
    """The probability of each of Burns's styles."""

    def cell(chance: float, likeliest: bool) -> View:
        words = "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else _percent(chance)
        return tag("b" if likeliest else "span", words)

    rows = (
        [_named(p), *(cell(chance, style == p.style) for style, chance in p.styles.items())]
        for p in players[:MOST_ROWS]
    )
    return table(["Player", *STYLES], rows, title=_some("The probability of each style", players))


def _window(shares: Sequence[float]) -> list[float]:
    """Whole twentieths around these shares, with room for the names of the styles."""
    room = max((max(shares) - min(shares)) / 10, 0.01)
    low, high = round(20 * (min(shares) - room), 6), round(20 * (max(shares) + room), 6)
    return [max(math.floor(low), 0) / 20, min(math.ceil(high), 20) / 20]


def _apart(places: Sequence[float], gap: float, end: float) -> list[float]:
    """These rising places, moved until they are a gap apart and none is past the end."""
    pushed = accumulate(places, lambda before, place: max(place, before + gap))
    return [min(place, end - gap * (len(places) - n)) for n, place in enumerate(pushed, 1)]


def styles_chart(players: Sequence[PlayerStatistics], among: Statistics) -> View:
    """Burns's grid, cut at the pool's means. Each player is a cross of two intervals."""
    points: list[Spec] = []
    for player in sorted(players[:MOST_MARKS], key=lambda p: round(p.rates["vpip"].mean, 6)):
        x, y = player.rates["aggression"], player.rates["vpip"]
        ends = zip(("left", "right", "top", "bottom"), (*x.interval, *y.interval), strict=True)
        points.append({"name": player.name, "x": x.mean, "y": y.mean, **dict(ends)})
    middle = {"x": among.pool["aggression"].mean, "y": among.pool["vpip"].mean}
    wide, tall = (
        _window([middle[axis], *(point[end] for point in points for end in sides)])
        for axis, sides in (("x", ("left", "right")), ("y", ("top", "bottom")))
    )
    # Real players crowd together, so their names go down the margin, each on a line of its own.
    lines = _apart([point["y"] for point in points], (tall[1] - tall[0]) / LINES, tall[1])
    for point, line in zip(points, lines, strict=True):
        point |= {"edge": wide[1], "line": line}
    shares = {"type": "quantitative", "axis": {"format": "%", "grid": False, "tickCount": 5}}
    across = {**shares, "field": "x", "title": "Aggression", "scale": {"domain": wide}}
    down = {**shares, "field": "y", "title": "VPIP", "scale": {"domain": tall[::-1]}}
    place = {"x": across, "y": down}
    margin = {"x": {**across, "field": "edge"}, "y": {**down, "field": "line"}}
    arm = {"type": "rule", "color": COLOURS[0], "opacity": 0.7, "strokeWidth": 2}
    cut = {"data": {"values": [middle]}, "mark": {"type": "rule", "strokeDash": [5, 4]}}
    layers: list[Spec] = [
        {**cut, "encoding": {"x": across}},
        {**cut, "encoding": {"y": down}},
        {"mark": _LEADER, "encoding": {**place, "x2": {"field": "edge"}, "y2": {"field": "line"}}},
        {
            "mark": arm,
            "encoding": {**place, "x": {**across, "field": "left"}, "x2": {"field": "right"}},
        },
        {
            "mark": arm,
            "encoding": {**place, "y": {**down, "field": "top"}, "y2": {"field": "bottom"}},
        },
        {"mark": _DOT, "encoding": {**place, "tooltip": {"field": "name"}}},
        {"mark": _LABEL, "encoding": {**margin, "text": {"field": "name"}}},
    ]
    for corner, style in enumerate(STYLES):
        loose, bold = divmod(corner, 2)
        inward = {"align": ("left", "right")[bold], "dx": 6 - 12 * bold, "dy": 10 - 20 * loose}
        mark = {"type": "text", "text": style, "fontWeight": "bold", "fontSize": 14, **inward}
        data = {"values": [{"x": wide[bold], "y": tall[loose]}]}
        layers.append({"data": data, "mark": mark, "encoding": place})
    spec = {"data": {"values": points}, "layer": layers, "height": 320}
    return chart(spec, _some("Burns's grid, with 95% intervals", players, MOST_MARKS))


def download(words: str, name: str, csv: str) -> View:
    """A link that saves a table. The file is in the link, so nothing is fetched."""
    # By the mark, a spreadsheet knows UTF-8.
    content = b64encode(csv.encode("utf-8-sig", "replace")).decode()
    address = f"data:text/csv;charset=utf-8;base64,{content}"
    return tag("p", tag("a", words, href=address, download=name, class_="pk-download"))
