"""Jain and Mishra on learning an opponent. Matches are `experiments/learning.py`'s."""

import json
from collections.abc import Iterator

import numpy as np

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.cards import HOLDINGS
from pokerlib.strength import income_rates, initial_weights
from pokerlib.views.view import signed

DATA = json.loads((SOURCES / "notebooks/data/learning.json").read_bytes())
ROWS = DATA["rows"]
WIDTHS = (10, 25, 50)  # per cent


def _bits(width: int) -> float:
    """What initial weights gain on the true holding, given every hand of a range as history."""
    played = pl.Range(f"{width}%").weights > 0
    rates = income_rates()[played]
    weights = initial_weights(float(np.median(rates)), float(rates.std())).normalised().weights
    return float(np.log2(len(HOLDINGS) * weights[played]).mean())


def _at(row: str, hand: int) -> tuple[float, float]:
    """The worth of a learner's strategy at one hand, and the margin of its 95% interval."""
    return ROWS[row]["curve"][hand // DATA["every"]], ROWS[row]["band"][hand // DATA["every"]]


def _average(row: str) -> tuple[float, float]:
    """The same, over the whole match."""
    return ROWS[row]["average"], ROWS[row]["margin"]


def _written(figure: float, margin: float) -> str:
    return f"{signed(figure, 3)} ±{margin:.3f}"


def claims() -> Iterator[tuple[str, str, str]]:
    """Each claim, our result and the verdict."""
    gains = [_bits(width) for width in WIDTHS]
    yield (
        "The median and spread of an opponent's past hands give useful initial weights.",
        "For players of the best {}%, {}% and {}% of hands, they gain {:.2f}, {:.2f} and {:.2f} "
        "bits on the true holding. Knowing the range exactly would gain {:.2f}, {:.2f} and "
        "{:.2f}.".format(*WIDTHS, *gains, *np.log2(100 / np.array(WIDTHS))),
        verdict(*(gain > 0 for gain in gains)),
    )
    best = pl.face_off("Eagle", "Jackal")
    narrow, flat = _at("any thresholds v Jackal", 10), _at("flat v Jackal", 195)
    yield (
        "Learning an opponent takes more hands than one opponent will give you.",
        f"Of a possible {best:.3f} chips a hand from the Jackal, a flat "
        f"prior has reached {_written(*flat)} after 195 hands, and a prior over thresholds "
        f"{_written(*narrow)} after 10. We take learning to mean half of what is possible. "
        "This game has eleven cards, and hold'em has far more to learn.",
        verdict(*(figure + margin < best / 2 for figure, margin in (flat, narrow))),
    )
    mouse, jackal, switch = (
        _average(f"any thresholds v {o}") for o in ("Mouse", "Jackal", "switch")
    )
    forgets = _average("any thresholds, forgetting v switch")
    yield (
        "Such a model works only while the opponent's strategy holds still.",
        f"Over a match, a learner wins {_written(*mouse)} chips a hand from the Mouse and "
        f"{_written(*jackal)} from the Jackal, but {_written(*switch)} when one turns into the "
        f"other half way. Forgetting lifts that to {_written(*forgets)}.",
        verdict(*(sum(switch) < steady - margin for steady, margin in (mouse, jackal))),
    )
