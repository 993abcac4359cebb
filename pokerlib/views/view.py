"""A view is a piece of safe HTML. A chart rides in it as a Vega-Lite spec, for a host to draw."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib._errors import PokerError
from pokerlib.wording import shown


@dataclass(frozen=True, repr=False)
class View:
    """Trusted markup. Build one with the functions of this package, which escape all text."""

    html: str

    def __repr__(self) -> str:
        words = _Words()
        words.feed(self.html)
        return "\n".join(filter(None, (line.strip() for line in words.text.split("\n"))))

    def _repr_html_(self) -> str:
        from pokerlib.views.still import still, styled

        return styled(f'<div class="pk-view">{still(self.html, keep_specs=True)}</div>')


class _Words(HTMLParser):
    """A view's text, for a terminal."""

    text = ""
    tooltip = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.tooltip = tag == "title"

    def handle_data(self, data: str) -> None:
        self.text += "" if self.tooltip else data

    def handle_endtag(self, tag: str) -> None:
        self.tooltip = False
        lines = ("p", "tr", "div", "li", "summary", "caption", "figcaption")
        self.text += "\n" if tag in lines else "" if tag in ("b", "i") else "  "


def tag(name: str, /, *content: object, **attributes: object) -> View:
    """An element. All but views is escaped; `data_key` is `data-key`; None drops an attribute."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    inner = "".join(
        part.html if isinstance(part, View) else escape(str(part), quote=False) for part in content
    )
    return View(
        f"<{name}{written}>" if name in ("input", "br") else f"<{name}{written}>{inner}</{name}>"
    )


def numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """`values` as an array, if they are numbers."""
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise PokerError(f"{name} must be numbers, not {shown(values)}") from None


def signed(value: float, digits: int = 2) -> str:
    """A number with its sign and a true minus; zero has neither."""
    written = f"{value:+,.{digits}f}"
    return written.replace("-", "−") if written.strip("+-0.") else written[1:]


def text(words: object) -> View:
    """A paragraph."""
    return tag("p", words)


def row(*views: object) -> View:
    """Views side by side, or one under another where the page is narrow."""
    from pokerlib.views.charts import narrowed

    joined = tag("div", *(tag("div", as_view(view)) for view in views), class_="pk-row")
    return narrowed(joined) if len(views) > 1 else joined


def as_view(thing: object) -> View:
    """The view of what a panel returns: a view, text, a Vega-Lite spec, a result, or a list."""
    from pokerlib.views.charts import chart
    from pokerlib.views.results import picture

    if isinstance(thing, View):
        return thing
    if isinstance(thing, str | Real):
        return text(thing)
    if isinstance(thing, dict):
        return chart(thing)
    if isinstance(thing, list) or type(thing) is tuple:
        return View("".join(as_view(part).html for part in thing))
    view = picture(thing)
    if view is None:
        raise PokerError(
            f"cannot show {shown(thing)}: return a view from pokerlib.views, text, "
            "a Vega-Lite spec, a result, or a list of them"
        )
    return view
