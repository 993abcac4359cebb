"""Every claim in Replications reads "does not hold" when the evidence is against it.

There is a function here for each table. It works the rows out again with other rules, other stored
results or other answers from the library. A new claim that holds needs such a case too.
"""

from copy import deepcopy
from dataclasses import replace
from itertools import islice
from math import nan
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

import pokerlib as pl
from experiments import stored
from pokerlib.arena import Structure
from pokerlib.games import raise_to
from pokerlib.players import CaseLearner, Frequentist, PokiSim, Profile, player
from pokerlib.players.notes import TableNotes
from pokerlib.strength import starting_hands
from tests.book.tables import NAMES, module, rows

pytestmark = pytest.mark.slow


def supposing(table, *parts, first=None, **changes):
    """The rows of some parts of a table, or the first few of each, with other globals."""
    with patch.multiple(table, **changes):
        return [row for part in parts for row in islice(part(), first)]


def always(value):
    return lambda *arguments, **keywords: value


class Library(SimpleNamespace):
    """`pokerlib`, with some of its functions replaced."""

    def __getattr__(self, name):
        return getattr(pl, name)


def with_equity(share):
    return Library(equity=always(SimpleNamespace(equity=[share])))


def with_intervals(results, low=-1000, high=1000):
    """Stored results in which every interval is this one. By default they prove nothing."""
    if isinstance(results, list):
        return [with_intervals(part, low, high) for part in results]
    if isinstance(results, dict):
        parts = {key: with_intervals(part, low, high) for key, part in results.items()}
        return parts | {"interval": [low, high]} if "interval" in parts else parts
    return results


def burns(t):
    game = pl.one_card_high(12, bet=3, raise_by=8)
    start = pl.State.start(game)
    bet = start.after(raise_to(3))
    states = {"START": start, "BET": bet, "RAISED": bet.after(raise_to(11))}
    yield from supposing(t, t._stakes, GAME=game, comb=always(1), **states)
    yield from supposing(t, t._stakes, first=5, call_value=always(nan))
    yield from supposing(t, t._odds, first=4, _chance=always(nan), MOUSE=player("Jackal"))

    won = t._won
    backwards = {"_won": lambda *pair: -10 * won(*pair), "BestResponse": lambda policy: policy}
    yield from supposing(t, t._novices, t._extremes, t._expert, STYLES=[(6, 8)], **backwards)
    draws = SimpleNamespace(chips=np.zeros((len(t.STYLES), len(t.STYLES))))
    yield from supposing(t, t._other_thresholds, face_off_matrix=always(draws))

    steady = {"_played": always((1, 1)), "pl": Library(face_off=always(0.1))}
    yield from supposing(t, t._limits, break_even=always(0.2), _wary=t.MOUSE, **steady)


def jain_mishra(t):
    starting = {name: np.add(figures, 1) for name, figures in t.STARTING.items()}
    yield from supposing(t, t._before_the_flop, STARTING=starting, HOLDINGS=(), CLASSES=())
    another = {"HAND": "5h2h", "FLOP": "3h4cJh9s", "TRANSITIONS": t.TRANSITIONS + 1}
    yield from supposing(t, t._worked_example, **another)
    yield from supposing(t, t._potential, FLOP="3h4cJh9s2d")
    yield from supposing(t, t._betting, call_value=always(1), pl=Library(face_off=always(0)))
    misprints = 0, 0.1, 0, 0, 0, 0.1, 0.1
    table = {hand: np.add(row, misprints) for hand, row in t.REWEIGHTING.items()}
    yield from supposing(t, t._reweighting, REWEIGHTING=table)
    yield from t._playing(with_intervals(stored("yardsticks")))


def knowledge_based(t):
    yield from t._fixed_rules(with_intervals(stored("profiles")))
    yield from supposing(t, t._system, push_value=always(-0.5))
    yield from supposing(t, t._key_number, key_number=lambda state: -len(state.live))
    yield from supposing(t, t._roll_outs, BANDS=[(400, "72o"), (0, "random")])

    def backwards(*spot, opponents):
        true = pl.hand_strength(*spot, opponents=opponents)
        return SimpleNamespace(hsn=1 - true.hsn, optimistic_ehs=1 - true.ehs, ehs=true.ehs)

    yield from supposing(t, t._formulas, SPOTS=5, pl=Library(hand_strength=backwards))
    yield from supposing(t, t._triples, Poki=always(Profile.shipped("tight")))


def long_game(t):
    alike = dict.fromkeys(t.ROWS, t.ROWS["near equilibrium v Mouse"])
    no_deeper = {"BestResponse": lambda policy: policy, "LEVELS": 3}
    yield from supposing(t, t.claims, ROWS=alike, **no_deeper)


def measuring_a_bot(t):
    attacks, pairings = deepcopy((t.ATTACKS, t.PAIRINGS))
    for row in attacks.values():
        row.update(bb_per_100=50, interval=[40, 60])
    for pairing in pairings:
        for scored in pairing["methods"].values():
            scored.update(bb_per_100=-999, interval=[-1000, -998], cut_interval=[0.4, 0.6])
    return supposing(t, t.claims, ATTACKS=attacks, PAIRINGS=pairings)


def open_problems(t):
    misled = pl.Range.mixture({"72o": 0.9, "random": 0.1})
    settled = dict.fromkeys(t.ROWS, t.ROWS["four novices v Jackal"])
    yield from supposing(t, t.claims, initial_weights=always(misled), ROWS=settled)


def post_2005(t):
    pairs = SimpleNamespace(combinations=1)
    one_class = {"CLASS_OF": [0], "pl": Library(Range=always(pairs))}
    yield from supposing(t, t._counting, ANY_TWO=pl.Range("22+"), **one_class)
    limpers, checked = t._dealt_out()
    all_check = always((limpers, np.ones_like(checked)))
    yield from supposing(t, t._updating, t._predicting, _dealt_out=all_check)
    yield from supposing(t, t._checking, Fitted=SimpleNamespace(pros=always(player("always-call"))))
    yield from supposing(t, t._fancy_moves, play=always("Give up"))
    yield from supposing(t, t._shortcuts, _suit_gap=always(5), pl=with_equity(0.9))

    def worst(plan):
        return min(plan.children, key=lambda line: line.value)

    one_spot = always(t._plan(t.BOARD, "9c9d", 0.6, 0.1))
    yield from supposing(t, t._practice, pl=with_equity(0), _plan=one_spot, _one_step=worst)


def real_players(t):
    results = with_intervals(stored("real_players"))
    yield from t._reading(results["bits"])
    yield from t._foreseeing(results)


def schuijtvlot(t):
    unsolved = SimpleNamespace(exploitability=1, value=1, rows=[1, 0, 0], columns=[0, 0, 1])
    wrong = {"solve_matrix": always(unsolved), "pl": Library(face_off=always(0))}
    yield from supposing(t, t._equilibrium, t._forms, **wrong)
    yield from supposing(t, t._holdem, holdem_size=always((10, 10, 10)), comb=always(3))
    whole = SimpleNamespace(sequences=100, exploitability=0, history=[(1, 0)])
    yield from supposing(t, t._abstraction, _leduc=always(whole))


def simulation_and_cases(t):
    careless = {"PokiSim": lambda trials, seed=0: PokiSim(trials=20, seed=seed)}
    yield from supposing(t, t._trials, TableNotes=always(TableNotes()), **careless)
    never_sure = always(CaseLearner(enough=1000))
    yield from supposing(t, lambda: [t._guesses()], CaseLearner=never_sure)
    two, six, discount, learning, yardsticks = (with_intervals(stored(name)) for name in t.FILES)
    yield from t._simulators(two, six, discount)
    yield from t._learner(learning)
    yield from t._learner(with_intervals(learning, 1, 2))
    seats = np.ones((len(two["names"]), len(two["names"])))
    yield t._imitator(two | {"bb_per_100": 100 * seats, "stderr": seats}, yardsticks)


def squires(t):
    gain = t._gain
    yield from supposing(t, t._the_rule, _gain=lambda state, equity: -gain(state, equity))
    equity = starting_hands().equity.copy()
    equity[0, [0, -1]] = 0
    aces_worst = always(replace(starting_hands(), equity=equity))
    deaf = {"Bayesian": always(Frequentist()), "pl": with_equity(0.3)}
    yield from supposing(t, t._the_example, starting_hands=aces_worst, **deaf)
    losing = {name: row | {"wins": 0.3 * row["matches"]} for name, row in t.ROWS.items()}
    yield from supposing(t, t._the_duel, ROWS=losing)
    alike = t.ROWS["control"] | {"good cards": [{"folded": 10, "faced": 100}] * 2}
    yield from supposing(t, t._the_hands, ROWS={"default": alike, "control": alike})


def the_game(t):
    flat = SimpleNamespace(ppot=np.zeros(1326))
    plays_all = {"opening": {"all cards": [1] * 169}}
    yield from supposing(
        t,
        t.claims,
        _counts=always(list(range(1, 11))),
        DEALS=100,
        read_range=always(pl.Range.uniform(pl.one_card_high())),
        pl=Library(face_off=always(0.1), solve=always(SimpleNamespace(value=0))),
        strength=always(0.4),
        all_strengths=always(flat),
        json=SimpleNamespace(loads=always(plays_all)),
    )


def tournaments(t):
    yield from supposing(t, t._survival, RULES=Structure(prizes=[10]), HALF_AN_HOUR=1)
    bots = {"sklansky": {"prizes": "2 " * 50}, "moshman": {"prizes": "2 0 " * 25}}
    field = {"seed": 1, "bots": bots}
    yield from t._bots(field)
    yield from supposing(t, lambda: t._record(field), CASHES=200)


@pytest.mark.parametrize("name", NAMES)
def test_every_claim_can_fail(name):
    tried = [*rows(name), *globals()[name](module(name))]
    failed = {claim for claim, _, verdict in tried if verdict == "does not hold"}
    assert [claim for claim, _, _ in rows(name) if claim not in failed] == []
