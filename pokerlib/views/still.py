"""Draws a view's charts as SVG, for Jupyter and for the page before any script runs."""

from __future__ import annotations

import hashlib
import re
from html.parser import HTMLParser

from pokerlib._errors import PokerError
from pokerlib.views.sheets import rules_for
from pokerlib.views.view import Attributes, Chart, View, map_charts


def still(view: View, keep_specs: bool = False) -> View:
    """The view with each chart drawn. A page keeps the specs, to redraw at its own width."""
    return map_charts(view, lambda chart: chart.element(_svg(chart), keep_specs))


def _svg(chart: Chart) -> str:
    try:
        import vl_convert
    except ImportError:
        raise PokerError("drawing a chart needs pokerlib's `book` extra") from None
    try:
        svg = vl_convert.vegalite_to_svg(chart.spec, allowed_base_urls=[])
    except ValueError as error:
        cause = " ".join(str(error).splitlines()[:2])
        raise PokerError(f"the chart cannot be drawn: {cause}") from error
    # Every drawing numbers its clips and gradients from the start, and a page has several.
    prefix = "pk" + hashlib.sha256(chart.json.encode()).hexdigest()[:8]

    def tidied(tag: re.Match[str]) -> str:
        """One of vl-convert's tags, with ids of its own and two decimal places."""
        unique = re.sub(r'( id="|="url\(#)', rf"\1{prefix}", tag[0])
        return re.sub(r"(\.\d\d)\d{3,}", r"\1", unique)

    return re.sub(r"<[^>]*>", tidied, svg)


class _Classes(HTMLParser):
    """Collects the classes that some HTML uses."""

    def __init__(self) -> None:
        super().__init__()
        self.used: set[str] = set()

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self.used.update((dict(attrs).get("class") or "").split())


def styled(view: View) -> str:
    """A view's HTML with the rules that it uses, since a notebook has no style sheet of ours."""
    classes = _Classes()
    classes.feed(view.html)
    return f"<style>{rules_for(classes.used)}</style>{view.html}"
