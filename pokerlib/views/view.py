"""A view is a small tree. Its leaves are safe HTML, or charts that keep their spec as data."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from html import escape
from html.parser import HTMLParser
from numbers import Real
from typing import Any, TypeAlias

from pokerlib._errors import PokerError
from pokerlib.wording import shown

Spec: TypeAlias = dict[str, Any]  # a Vega-Lite spec, or a part of one
Attributes: TypeAlias = list[tuple[str, str | None]]

_VOID_ELEMENTS = ("input", "br")
_BLOCK_ELEMENTS = ("p", "tr", "div", "li", "summary", "caption", "figcaption")


class View:
    """Trusted markup. Build one with the functions of this package, which escape all text.

    Two views are equal if their HTML is.
    """

    __match_args__ = ("html",)

    def __init__(self, html: str) -> None:
        self._html = html

    @property
    def html(self) -> str:
        """The view as HTML. A chart is an empty element with its spec in `data-spec`."""
        return self._html

    def __eq__(self, other: object) -> bool:
        return self.html == other.html if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.html)

    def __repr__(self) -> str:
        parser = _PlainText()
        parser.feed(self.html)
        lines = (line.strip() for line in parser.text.split("\n"))
        return "\n".join(line for line in lines if line)

    def _repr_html_(self) -> str:
        from pokerlib.views.still import still, styled

        return styled(tag("div", still(self, keep_specs=True), class_="pk-view"))


class Chart(View):
    """A Vega-Lite spec for a host to draw, and the label that a screen reader speaks."""

    def __init__(self, spec: Spec, label: str) -> None:
        self.spec = spec
        self.label = label

    @cached_property
    def json(self) -> str:
        """The spec as compact JSON."""
        return json.dumps(self.spec, separators=(",", ":"))

    @cached_property
    def html(self) -> str:
        """The empty element that a page draws the chart in."""
        return self.element().html

    def element(self, svg: str = "", keep_spec: bool = True) -> View:
        """The chart's element, around a drawing if there is one."""
        spec = self.json if keep_spec else None
        return tag(
            "div", View(svg), class_="pk-chart", role="img", aria_label=self.label, data_spec=spec
        )


class _Branch(View):
    """Views one after another, with a chart somewhere among them."""

    def __init__(self, children: list[View]) -> None:
        self.children = children

    @cached_property
    def html(self) -> str:
        return "".join(child.html for child in self.children)


def joined(views: Iterable[View]) -> View:
    """Views one after another. Without a chart among them they become a single leaf."""
    children = list(views)
    if any(isinstance(child, Chart | _Branch) for child in children):
        return _Branch(children)
    return View("".join(child.html for child in children))


def map_charts(view: View, change: Callable[[Chart], View]) -> View:
    """The view with `change(chart)` in the place of each chart."""
    if isinstance(view, Chart):
        return change(view)
    if isinstance(view, _Branch):
        return joined(map_charts(child, change) for child in view.children)
    if 'class="pk-chart"' not in view.html:
        return view
    # A chart's `.html` was pasted into `View(html)`, so its spec has to be read back.
    parser = _PastedCharts()
    parser.feed(view.html)
    children, rest = [], view.html
    for start_tag, chart in parser.charts:
        before, element, after = rest.partition(f"{start_tag}</div>")
        if element:  # otherwise it is drawn already
            children += [View(before), change(chart)]
            rest = after
    return joined([*children, View(rest)])


class _PastedCharts(HTMLParser):
    """Collects each chart in some HTML, with its start tag as written."""

    def __init__(self) -> None:
        super().__init__()
        self.charts: list[tuple[str | None, Chart]] = []

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        attributes = dict(attrs)
        written = attributes.get("data-spec")
        if attributes.get("class") != "pk-chart" or not written:
            return
        try:
            spec = json.loads(written)
        except ValueError as error:
            raise PokerError(f"a chart's data-spec is not JSON: {error}") from None
        chart = Chart(spec, attributes.get("aria-label") or "Chart")
        self.charts.append((self.get_starttag_text(), chart))


class _PlainText(HTMLParser):
    """Collects a view's text, for a terminal."""

    text = ""
    in_tooltip = False

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self.in_tooltip = tag == "title"

    def handle_data(self, data: str) -> None:
        if not self.in_tooltip:
            self.text += data

    def handle_endtag(self, tag: str) -> None:
        self.in_tooltip = False
        if tag in _BLOCK_ELEMENTS:
            self.text += "\n"
        elif tag not in ("b", "i"):
            self.text += "  "


def tag(name: str, /, *content: object, **attributes: object) -> View:
    """An HTML element. Its attributes are escaped, and so is any content that is not a view.

    `data_key` is written `data-key`, and `class_` is `class`. None or False drops an attribute.

    >>> tag("p", "2 < 3", tag("b", "!"), class_="note").html
    '<p class="note">2 &lt; 3<b>!</b></p>'
    """
    start = f"<{name}"
    for key, value in attributes.items():
        if value is not None and value is not False:
            written = "" if value is True else escape(str(value))
            start += f' {key.rstrip("_").replace("_", "-")}="{written}"'
    start += ">"
    if name in _VOID_ELEMENTS:
        return View(start)
    # Text is gathered as a string up to the next chart, since most elements have none.
    children: list[View] = []
    markup = start
    for part in content:
        if not isinstance(part, View):
            markup += escape(str(part), quote=False)
        elif isinstance(part, (Chart, _Branch)):
            children += [View(markup), part]
            markup = ""
        else:
            markup += part.html
    last = View(f"{markup}</{name}>")
    return _Branch([*children, last]) if children else last


def figure(title: str, *content: object, class_: str = "pk-figure") -> View:
    """Some content under a caption. An empty title gives no caption."""
    caption = tag("figcaption", title) if title else ""
    return tag("figure", caption, *content, class_=class_)


def signed(value: float, digits: int = 2) -> str:
    """A number with its sign and a true minus; zero has neither."""
    written = f"{value:+,.{digits}f}"
    is_zero = not written.strip("+-0.")
    return written[1:] if is_zero else written.replace("-", "−")


def text(words: object) -> View:
    """A paragraph."""
    return tag("p", words)


def row(*views: object) -> View:
    """Views side by side, or one under another where the page is narrow."""
    from pokerlib.views.charts import narrowed

    columns = tag("div", *(tag("div", as_view(view)) for view in views), class_="pk-row")
    return map_charts(columns, narrowed) if len(views) > 1 else columns


def as_view(thing: object) -> View:
    """The view of what a panel returns: a view, text, a Vega-Lite spec, a result, or a list."""
    from pokerlib.views.charts import chart

    if isinstance(thing, View):
        return thing
    if isinstance(thing, str | Real):
        return text(thing)
    if isinstance(thing, dict):
        return chart(thing)
    if isinstance(thing, list) or type(thing) is tuple:
        return joined(as_view(part) for part in thing)
    from pokerlib.views.results import picture  # last, since it imports most of the library

    view = picture(thing)
    if view is None:
        raise PokerError(
            f"cannot show {shown(thing)}: return a view from pokerlib.views, text, "
            "a Vega-Lite spec, a result, or a list of them"
        )
    return view
