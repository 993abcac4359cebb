"""The sources' methods, tried on professionals. Every result is from the stored experiment."""

import json
from collections.abc import Iterator
from typing import Any

from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.games import STREETS
from pokerlib.views.view import signed

Row = tuple[str, str, str]
Stored = dict[str, Any]


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    real = json.loads((SOURCES / "notebooks" / "data" / "real_players.json").read_text("utf-8"))
    yield from _reading(real["bits"])
    yield from _foreseeing(real)


def _gain(mean: float, interval: list[float], digits: int = 2) -> str:
    return "{} ({} to {})".format(*(signed(value, digits) for value in (mean, *interval)))


def _loss(figure: Stored) -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(figure["mean"], *figure["interval"])


def _lower(first: Stored, second: Stored) -> bool:
    return bool(first["interval"][1] < second["interval"][0])


def _reading(bits: Stored) -> Iterator[Row]:
    def gains(reader: str) -> str:
        ends = (bits[reader][street] for street in ("pre-flop", "river"))
        first, last = (_gain(end["mean"], end["interval"]) for end in ends)
        return f"{first} bits before the flop, and {last} by the river"

    def on_every_street(reader: str) -> str:
        return verdict(*(bits[reader][street]["interval"][0] > 0 for street in STREETS))

    yield (
        "The 2005 post: with a model of an opponent, actions give a posterior over their cards.",
        f"On professionals' true cards, a fitted policy gains {gains('Fitted policy')}.",
        on_every_street("Fitted policy"),
    )
    squires = "Squires's rule"
    yield (
        "Squires: bets alone give tells. He tests his rule on bots, heads-up; we try it on people.",
        f"At tables of six it gains {gains(squires)}.",
        on_every_street(squires),
    )
    yield (
        "Jain and Mishra: weights from an opponent's history and actions improve on equal weights.",
        f"Knowing the pool's history, re-weighting gains {gains('Re-weighting, informed')}. With "
        f"no history it gains {gains('Re-weighting')}. The thresholds are ours.",
        on_every_street("Re-weighting, informed"),
    )


def _foreseeing(real: Stored) -> Iterator[Row]:
    loss, named = real["log_loss"], real["gain_by_name"]
    yield (
        "The 2005 post: the same model, summed over the range, predicts the next action.",
        f"With the actor's cards hidden, its held-out log-loss is {_loss(loss['cards hidden'])} "
        f"nats, against {_loss(loss['frequencies'])} for frequencies by street.",
        verdict(_lower(loss["cards hidden"], loss["frequencies"])),
    )
    yield (
        "Jain and Mishra propose a Bayesian network, to model both the game and the opponent.",
        f"Given the cards, ours scores {_loss(loss['pool'])} for the pool. Knowing the player "
        f"gains a further {_gain(named['mean'], named['interval'], 3)} nats.",
        verdict(_lower(loss["pool"], loss["frequencies"]), named["interval"][0] > 0),
    )
    ours, stock = loss["professionals' cases"], loss["poki's cases"]
    matches = real["matches"]["no"], real["matches"]["fixed"]
    no, fixed = (_gain(match["bb_per_100"], match["interval"], 0) for match in matches)
    yield (
        "Schuijtvlot: a case base of a skilled person's hands might give very different results. "
        "We ask whether it plays more like such people, and whether it wins more.",
        f"It foresees professionals with a log-loss of {_loss(ours)}, against {_loss(stock)} for "
        f"`poki`'s cases. Against five `casper`s with those, it wins {no} bb/100 at no limit, and "
        f"{fixed} at a fixed limit.",
        verdict(_lower(ours, stock), any(match["interval"][0] > 0 for match in matches)),
    )
