"""Learners over 200 hands of One Card High: priors, responses, a switch and a table image."""

from __future__ import annotations

from typing import Any

from experiments import store
from pokerbook.shared.reads import GAME, OPPONENTS, counter, equilibrium, named_prior
from pokerlib.arena import learning_curve
from pokerlib.games import Policy
from pokerlib.learning import BayesianLearner, FrequencyLearner
from pokerlib.solvers import BestResponse, tabulate

SEED = 14
RUNS = 30
EVERY = 5  # hands between the stored points of a curve


def bayesian(prior: str, respond_to: str = "mean", strength: float = 2, **more: Any) -> Policy:
    """A learner with one of the panel's priors."""
    return BayesianLearner(named_prior(prior, strength), respond_to, **more)


def pairings() -> dict[str, tuple[Policy, dict[int, Policy]]]:
    """Each row's learner, and who it faces from which hand."""
    mouse, jackal = OPPONENTS["Mouse"], OPPONENTS["Jackal"]
    learners = {
        "four novices": bayesian("Four novices"),
        "any thresholds": bayesian("Any thresholds"),
        "near equilibrium": bayesian("Near equilibrium"),
        "near equilibrium, counting": counter(named_prior("Near equilibrium", 2), 2),
        "flat": bayesian("Flat"),
        "flat, counting": counter(named_prior("Flat", 2), 2),
        "counts alone": FrequencyLearner(GAME, strength=0.01),
    }
    rows: dict[str, tuple[Policy, dict[int, Policy]]] = {
        f"{name} v {who}": (learner, {0: OPPONENTS[who]})
        for who in ("Jackal", "Mouse", "Bluffer")
        for name, learner in learners.items()
    }
    for response in "mode", "sample":
        rows[f"any thresholds, {response} v Jackal"] = (
            bayesian("Any thresholds", response),
            {0: jackal},
        )
    for strength in 2, 50:
        sure = bayesian("Near the Mouse", strength=strength)
        rows[f"near the Mouse, {strength} v Jackal"] = sure, {0: jackal}
    forgetful = {
        "any thresholds": learners["any thresholds"],
        "any thresholds, forgetting": bayesian("Any thresholds", forget=0.05),
    }
    for name, learner in forgetful.items():
        rows[f"{name} v switch"] = learner, {0: mouse, 100: jackal}
    rows["any thresholds, forgetting v Mouse"] = forgetful["any thresholds, forgetting"], {0: mouse}

    # The thief best-responds to one who best-responds to the Mouse.
    thief = tabulate(BestResponse(tabulate(BestResponse(mouse), GAME)), GAME)
    scripts: dict[str, dict[int, Policy]] = {
        "equilibrium": {0: equilibrium()},
        "image 0": {0: thief},
        "image 20": {0: mouse, 20: thief},
        "image 100": {0: mouse, 100: thief},
    }
    watchers = {"any thresholds": learners["any thresholds"]}
    watchers["near equilibrium"] = learners["near equilibrium"]
    watchers["near equilibrium, forgetting"] = bayesian("Near equilibrium", forget=0.05)
    for name, learner in watchers.items():
        rows |= {f"{name} v {plan}": (learner, script) for plan, script in scripts.items()}
    for name in "any thresholds", "near equilibrium":
        rows[f"{name} v loose image"] = learners[name], {0: OPPONENTS["Bluffer"], 20: mouse}
    return rows


def row(learner: Policy, opponent: dict[int, Policy], runs: int) -> dict[str, Any]:
    """The learner's chips a hand: over each match, and hand by hand."""
    curve = learning_curve(learner, opponent, GAME, runs=runs, seed=SEED, progress=False)
    return {
        "average": round(curve.average, 5),
        "margin": round(curve.interval[1] - curve.average, 5),
        "runs": curve.values.mean(axis=1).round(5).tolist(),
        "curve": curve.mean[::EVERY].round(4).tolist(),
        "band": (curve.band[1] - curve.mean)[::EVERY].round(4).tolist(),
    }


def main() -> None:
    """Play every row and store the results."""
    rows = {}
    for name, pairing in pairings().items():
        rows[name] = row(*pairing, RUNS)
        print(f"{name}: {rows[name]['average']:+.3f} ±{rows[name]['margin']:.3f}", flush=True)
    store("learning", {"seed": SEED, "every": EVERY, "rows": rows})


if __name__ == "__main__":
    main()
