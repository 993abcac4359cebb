"""The claims of Squires's paper. The duels are read from `experiments/squires.py`'s results."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerlib.arena.duels import duel_game
from pokerlib.cards import CLASSES
from pokerlib.estimates import Z95, wilson
from pokerlib.games import CALL, FOLD, raise_to
from pokerlib.players import Bayesian, Frequentist, break_even
from pokerlib.strength import starting_hands

Row = tuple[str, str, str]

DATA = SOURCES / "notebooks" / "data" / "squires.json"
ROWS = json.loads(DATA.read_text("utf-8"))["rows"]


class Share(NamedTuple):
    """So many out of so many."""

    hits: float
    trials: int

    @property
    def rate(self) -> float:
        return self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.hits, self.trials)

    def above(self, other: "Share") -> bool:
        """Whether the 95% interval of the difference lies above zero."""
        variance = sum(share.rate * (1 - share.rate) / share.trials for share in (self, other))
        return self.rate - other.rate > Z95 * variance**0.5

    def __str__(self) -> str:
        return "{:.1%} ({:.1%} to {:.1%})".format(self.rate, *self.interval)


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    for part in _the_rule, _the_example, _the_duel, _the_hands:
        yield from part()


def _won(variant: str) -> Share:
    return Share(ROWS[variant]["wins"], ROWS[variant]["matches"])


def _facing(bet: int) -> pl.State:
    """A pot of 100 on the river, and then this bet."""
    state = pl.State.start(duel_game(50))
    for cards in (0, 1, 2), (3,), (4,):
        state = state.after(CALL).after(CALL).deal(cards)
    return state.after(raise_to(bet))


def _gain(state: pl.State, equity: float) -> float:
    """What the second player gains by calling rather than folding, by the engine's payoffs."""
    win, lose = (state.after(CALL).payoffs(order)[1] for order in ((0, 1), (1, 0)))
    return round(equity * win + (1 - equity) * lose - state.after(FOLD).payoffs()[1], 9)


def _the_rule() -> Iterator[Row]:
    cases = [(_facing(bet), p / 100) for bet in range(25, 1000, 25) for p in range(1, 100, 7)]
    right = sum((_gain(s, p) > 0) == (s.to_call / (s.pot + s.to_call) < p) for s, p in cases)
    yield (
        "A call of b into a pot of M beats a fold just when the equity is above b / (M + b).",
        f"True in {right} of {len(cases)} cases played out on the river, if M includes the bet "
        "being called. On earlier streets it leaves out the betting to come.",
        verdict(right == len(cases)),
    )
    p = 0.4
    desired = 100 * p / (1 - p)
    largest = max(bet for bet in range(1, 400) if _gain(_facing(bet), p) >= 0)
    yield (
        "The desired bet, Mp / (1 − p), is the amount that a player who acts first would have "
        "been willing to call.",
        f"It is the break-even call when M already holds the opponent's bet. But with {p:.0%} "
        f"equity and 100 in the pot it comes to {desired:.0f}, and a bet of up to {largest} into "
        "that pot is worth calling.",
        verdict(abs(desired - largest) < 1),
    )


def _the_example() -> Iterator[Row]:
    eights = float(pl.equity("88", "random").equity[0])
    yield (
        "Before the flop, a pair of eights has 50% equity.",
        f"{eights:.1%} against a random hand.",
        verdict(abs(eights - 0.5) < 0.05),
    )
    raised = pl.State.start(duel_game()).after(raise_to(22))
    jammed = raised.after(raise_to(2000))
    price = break_even(jammed.to_call, jammed.pot)
    yield (
        "With nothing known of the opponent's cards, the eights have the odds to call an all-in.",
        f"After his rule's raise to 22 they need {price:.1%}, and have {eights:.1%}.",
        verdict(eights > price),
    )
    equity = starting_hands().equity
    worst = [CLASSES[row] for row in equity.argmin(axis=0)]
    ours = equity[CLASSES.index("72o"), 0]
    crowds = [opponents for opponents, hand in enumerate(worst, 1) if hand == "72o"]
    yield (
        "Seven-two offsuit is the worst starting hand.",
        f"Heads-up it has {ours:.1%}, and {(equity[:, 0] < ours).sum()} hands have less: the worst "
        f"is {worst[0]}, with {equity[:, 0].min():.1%}. It is the worst against {crowds[0]} to "
        f"{crowds[-1]} opponents, in the library's simulated table.",
        verdict(1 in crowds, len(worst) in crowds),
    )
    prior, steps, true = (
        reader.belief(jammed, 0).without("8s8h").normalised().chance("72o")
        for reader in (Frequentist(), Bayesian(), Bayesian(model=Frequentist()))
    )
    yield (
        "That all-in all but rules out seven-two.",
        f"Its chance starts at {prior:.2%}. With the betting rule as the model it falls to "
        f"{true:.2%}. With his three likelihoods it is {steps:.2%}: the bet is over twice what any "
        "holding wants, so all are weighed alike.",
        verdict(true < prior / 5, steps < prior / 5),
    )


def _the_duel() -> Iterator[Row]:
    default, control = _won("default"), _won("control")
    yield (
        "The player who updates beats the one who does not, even with a rough model.",
        f"It wins {default} of {default.trials:,} matches. When neither updates, the same seat "
        f"wins {control}.",
        verdict(default.interval[0] > 0.5 and default.above(control)),
    )
    readings = [_won(v) for v in ("default", "every action", "author's program", "matched chips")]
    yield (
        "With stacks of 2,000 and a blind of 10, it wins about 75% of matches.",
        "{} as we read the text; {} if checks and calls update too; {} with three settings from "
        "his program, known second-hand; {} if the pot counts only matched chips.".format(
            *readings
        ),
        verdict(*(reading.interval[1] > 0.725 for reading in readings)),
    )
    blinds = [default, *(_won(f"blind {blind}") for blind in (50, 100, 400))]
    low, high = blinds[-1].interval
    yield (
        "A larger blind narrows the gap, towards a coin toss.",
        "Blind 10: {}; 50: {}; 100: {}; 400: {}.".format(*blinds),
        verdict(
            all(default.above(larger) for larger in blinds[1:]),
            abs((low + high) / 2 - 0.5) < 0.05,
        ),
    )
    models = [_won(v) for v in ("true policy", "default", "flatter", "backwards")]
    yield (
        "The further the model is from the opponent's real play, the smaller the edge.",
        "The true policy: {}; his likelihoods: {}; flatter ones, 0.35, 0.6 and 0.45: {}; backwards "
        "ones, 0.6, 0.1 and 0.3: {}.".format(*models),
        verdict(*(better.above(worse) for better, worse in pairwise(models))),
    )
    yield (
        "A wrong model narrows the Bayesian's win, but never turns it into a loss.",
        f"With the backwards likelihoods it wins {models[-1]}. He reports this only of the models "
        "that he tried, and does not list them.",
        verdict(all(model.interval[1] > 0.5 for model in models)),
    )


def _the_hands() -> Iterator[Row]:
    facts, control = (ROWS[variant]["deciding"] for variant in ("default", "control"))
    pattern = "first stronger, second above average"
    his, mirror = (
        Share(facts[fact], facts["hands"])
        for fact in (pattern, "second stronger, first above average")
    )
    chance = Share(control[pattern], control["hands"])
    yield (
        "In the hands that matter most, the frequentist is above average and the Bayesian is "
        "stronger.",
        f"At the last action of each match's biggest hand, that is so in {his}, and the reverse in "
        f"{mirror}. When neither updates, it is so in {chance}. Strength is equity against a "
        "random hand.",
        verdict(his.above(chance), his.interval[0] > 0.5),
    )
    bayesian, frequentist = (Share(c["folded"], c["faced"]) for c in ROWS["default"]["good cards"])
    yield (
        "Facing large bets, the Bayesian gives up above-average hands more often.",
        f"When such a hand meets a bet of the pot or more, the Bayesian folds it in {bayesian} of "
        f"{bayesian.trials:,} hands, and the frequentist in {frequentist.hits} of "
        f"{frequentist.trials:,}.",
        verdict(bayesian.above(frequentist)),
    )
