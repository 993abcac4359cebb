"""Draws a view's charts as SVG, for Jupyter and for the page before any script runs."""

from __future__ import annotations

import hashlib
import html
import json
import re
from functools import cache
from importlib.resources import files

from pokerlib._errors import PokerError

_CHART = re.compile(r'(<div class="pk-chart"[^>]*?)( data-spec="([^"]*)")></div>')
_RULE = re.compile(r"[^{}]+\{(?:[^{}]|\{[^{}]*\})*\}")  # an @media block counts as one


def still(markup: str, keep_specs: bool = False) -> str:
    """The markup with each chart drawn. A page keeps the specs, to redraw at its own width."""

    def drawn(match: re.Match[str]) -> str:
        spec = match[2] if keep_specs else ""
        return f"{match[1]}{spec}>{_svg(html.unescape(match[3]))}</div>"

    return _CHART.sub(drawn, markup)


def _svg(spec: str) -> str:
    try:
        import vl_convert
    except ImportError:
        raise PokerError("drawing a chart needs pokerlib's `book` extra") from None
    try:
        svg = vl_convert.vegalite_to_svg(json.loads(spec), allowed_base_urls=[])
    except ValueError as error:
        cause = " ".join(str(error).splitlines()[:2])
        raise PokerError(f"the chart cannot be drawn: {cause}") from error
    # Every drawing numbers its clips and gradients from the start, and a page has several.
    prefix = "pk" + hashlib.sha256(spec.encode()).hexdigest()[:8]

    def tidied(tag: re.Match[str]) -> str:
        unique = re.sub(r'( id="|="url\(#)', rf"\1{prefix}", tag[0])
        return re.sub(r"(\.\d\d)\d{3,}", r"\1", unique)

    return re.sub(r"<[^>]*>", tidied, svg)


@cache
def css() -> str:
    """The style sheet of every view."""
    sheets = sorted((files("pokerlib.views") / "_css").iterdir(), key=lambda sheet: sheet.name)
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def styled(markup: str) -> str:
    """The markup with the rules that it uses, for a notebook, which has no style sheet of ours."""
    used = set(re.findall(r"pk-[\w-]+", markup))
    rules = _RULE.findall(re.sub(r"/\*.*?\*/", "", css(), flags=re.DOTALL))
    needed = (rule for rule in rules if used >= set(re.findall(r"\.(pk-[\w-]+)", rule)))
    return f"<style>{' '.join(' '.join(needed).split())}</style>{markup}"
