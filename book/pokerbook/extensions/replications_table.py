"""`{replications} name` tabulates the claims that `book/pokerbook/replications/name.py` checks."""

from __future__ import annotations

import runpy
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from pokerbook.replications.verdicts import VERDICTS
from pokerlib.views import View, tag

FOLDER = Path(__file__).resolve().parent.parent / "replications"


def rows(name: str) -> list[tuple[str, str, str]]:
    """Each claim, our result and the verdict, as the file's `claims()` computes them."""
    found = list(runpy.run_path(str(FOLDER / f"{name}.py"))["claims"]())
    for claim, _, verdict in found:
        if verdict not in VERDICTS:
            raise ValueError(f"the verdict on {claim!r} must be one of {VERDICTS}, not {verdict!r}")
    return found


def _cell(text: str) -> View:
    """What stands between backticks is code."""
    parts = enumerate(text.split("`"))
    return tag("td", *(tag("code", part) if place % 2 else part for place, part in parts))


class Replications(SphinxDirective):
    """The table of one source's claims."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        head = tag("tr", *(tag("th", h, scope="col") for h in ("Claim", "Our result", "Verdict")))
        body = (
            tag("tr", _cell(claim), _cell(result), tag("td", verdict, data_verdict=verdict))
            for claim, result, verdict in rows(self.arguments[0])
        )
        table = tag("table", tag("thead", head), tag("tbody", *body), class_="pk-claims")
        return [nodes.raw("", table.html, format="html")]
