"""Runs too long for a chapter. `python -m experiments.NAME` remakes `notebooks/data/NAME.json`."""

from __future__ import annotations

import json
import platform
import re
from pathlib import Path
from typing import Any

from pokerlib.arena import Match
from pokerlib.estimates import Estimate

FOLDER = Path(__file__).resolve().parent.parent / "notebooks" / "data"


def win_rate(result: Match | Estimate[float]) -> dict[str, Any]:
    """A match's result, or a mean in bb/100, as it is stored."""
    mean = result.mean if isinstance(result, Estimate) else result.bb_per_100
    return {"bb_per_100": round(mean, 1), "interval": [round(end, 1) for end in result.interval]}


def hardware() -> str:
    """The processor that this runs on, and how it is timed."""
    description = Path("/proc/cpuinfo")  # on Linux, `platform` gives only the architecture
    models = (
        re.findall(r"model name\s*: (.+)", description.read_text()) if description.exists() else []
    )
    processor = models[0] if models else platform.processor() or platform.machine()
    return f"{processor}, one core, measured with time.process_time"


def store(name: str, results: dict[str, Any]) -> None:
    """Write an experiment's results, with the command that remakes them."""
    record = {"command": f"python -m experiments.{name}", **results}
    (FOLDER / f"{name}.json").write_text(json.dumps(record, indent=1) + "\n", "utf-8")


def stored(name: str) -> dict[str, Any]:
    """An experiment's results."""
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
