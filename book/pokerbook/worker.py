"""The Python side of the book's web worker. Requests and replies are JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from pokerbook.recipes import rebuilt
from pokerlib.panels.hosting import error_message


def replies(request: str) -> Iterator[str]:
    """The replies to one request, each computed when asked for. The last has `done`."""
    try:
        for reply in _replies(json.loads(request)):
            yield json.dumps(reply)
    except Exception as error:
        yield json.dumps({"error": error_message(error), "done": True})


def _replies(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    panel, values = rebuilt(request["recipe"]), request["values"]
    if "click" in request:
        yield {"changes": panel.click(values, request["click"]), "done": True}
        return
    for frame in panel.frames(**values):
        if request.get("warm"):  # one unseen frame loads what the first real input will need
            break
        yield {"html": frame.html}
    yield {"done": True}
