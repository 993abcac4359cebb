"""Equilibria of whole games, against known values and the tree traversal."""

import math
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.beliefs import read_range
from pokerlib.games import CALL, State, decide, raise_to
from pokerlib.players import NOVICES, Style, player
from pokerlib.solvers import (
    Abstraction,
    BestResponse,
    exploitability,
    restricted_nash,
    solve_matrix,
    tabulate,
    value,
)

KNOWN = [(pl.kuhn(), -1 / 18), (pl.leduc(), -0.085606424078), (pl.one_card_high(), -53 / 165)]


def uniform(state, holdings):
    return state.actions, np.full(len(state.actions), 1 / len(state.actions))


@pytest.mark.parametrize(("game", "known"), KNOWN, ids=str)
def test_known_values(game, known):
    exact = pl.solve(game, method="lp")
    assert exact.value == pytest.approx(known, abs=1e-9)
    assert exploitability(exact.policy, game) < 1e-8
    near = pl.solve(game, tolerance=1e-3)
    assert near.exploitability <= 1e-3
    assert abs(near.value - known) <= 2e-3


@pytest.mark.parametrize(("game", "nash_conv"), [(pl.kuhn(), 11 / 12), (pl.leduc(), 4.747222)])
def test_nash_conv_of_uniform_play(game, nash_conv):
    assert 2 * exploitability(uniform, game) == pytest.approx(nash_conv, abs=1e-6)


def test_cfr_plus_takes_about_470_iterations_on_leduc_and_plain_cfr_more():
    plus = pl.solve(pl.leduc(), 1e-3)
    assert 430 <= plus.iterations <= 510
    plain = pl.solve(pl.leduc(), 1e-3, method="cfr", iterations=plus.iterations)
    assert plain.iterations == plus.iterations
    assert 1e-3 < plain.exploitability < 0.05


def test_merging_suits_changes_nothing():
    # The solver merges suits only for rankings that it knows.
    suited = replace(pl.leduc(), ranking=lambda *cards: pl.leduc().ranking(*cards))
    merged, whole = (pl.solve(game, 0, iterations=20) for game in (pl.leduc(), suited))
    assert merged.sequences < whole.sequences / 3
    assert merged.exploitability == pytest.approx(whole.exploitability, rel=1e-6)


@st.composite
def small_games(draw):
    limit = draw(st.sampled_from(["fixed", "spread", "pot", "no"]))
    rounds = draw(st.integers(1, 2))
    bet = draw(st.integers(1, 3))
    return pl.pared_down(
        draw(st.integers(4, 5 if rounds == 2 else 9)),
        ante=draw(st.integers(0, 3)),
        bet=bet,
        raise_by=bet,
        limit=limit,
        rounds=rounds,
        raises=draw(st.integers(0, 3 - rounds)),
        checks=draw(st.booleans()),
        max_bet=bet + 1 if limit == "spread" else None,
        sizes=(1, math.inf),
        stack=draw(st.integers(1, 12) if limit == "no" else st.none() | st.integers(1, 12)),
    )


@settings(max_examples=20)
@given(small_games())
def test_lp_and_cfr_plus_agree_and_the_traversal_confirms_both(game):
    exact, near = pl.solve(game, method="lp"), pl.solve(game, 0.01)
    assert abs(exact.value - near.value) <= 2 * near.exploitability + 1e-7 <= 0.021
    assert exploitability(exact.policy, game) < 1e-6
    assert exploitability(near.policy, game) == pytest.approx(near.exploitability, abs=1e-9)
    assert value(game, near.policy, near.policy) == pytest.approx(near.value, abs=1e-9)


def test_no_policy_gains_from_the_equilibrium():
    equilibrium = pl.solve(pl.one_card_high(), method="lp").policy
    styles = [Style(x, y, bluff=b) for x in range(12) for y in range(x, 12) for b in (0, 0.3)]
    assert pl.arena.face_off_matrix([*styles, uniform], [equilibrium]).chips.max() < 1e-9
    assert pl.face_off("Eagle", equilibrium) == pytest.approx(0, abs=1e-9)


def test_a_solved_policy_serves_the_arena_and_bayes_unchanged():
    game = pl.leduc()
    policy = pl.solve(game, 0.01).policy
    here = pl.match(policy, uniform, hands=1000, game=game, seed=1)
    assert abs(here.bb_per_100 - 100 * pl.face_off(policy, uniform, game)) < 4 * here.stderr
    with ProcessPoolExecutor(1) as pool:
        there = pl.match(policy, uniform, hands=1000, game=game, seed=1, executor=pool)
    assert there.bb_per_100 == here.bb_per_100
    belief = read_range(State.start(game).after(raise_to(2)), 0, policy).weights
    assert belief[4] == belief[5] > belief[0]  # a bet suggests a king, of either suit


def test_a_bet_off_the_menu_is_read_as_the_nearest():
    game = pl.pared_down(limit="no", stack=40, sizes=[1, math.inf], raises=0)
    policy, start = pl.solve(game, 0.01).policy, State.start(game)
    for odd, near in (3, 2), (30, 39):
        read, known = (decide(policy, start.after(raise_to(to)))[1] for to in (odd, near))
        assert np.array_equal(read, known)


def test_a_policy_refuses_another_game():
    with pytest.raises(pl.PokerError, match="made for Kuhn"):
        pl.face_off(pl.solve(pl.kuhn()).policy, "Mouse")


def test_tabulating_keeps_the_play():
    game = pl.leduc()
    response = BestResponse(uniform)
    assert pl.face_off(tabulate(response, game), uniform, game) == pytest.approx(4.747222 / 2)


@pytest.mark.parametrize("method", ["lp", "cfr+"])
def test_matrix_games(method):
    weighted = solve_matrix([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], method)
    assert weighted.rows == pytest.approx([0.25, 0.5, 0.25], abs=1e-3)
    oblong = solve_matrix([[3, -1, 9], [-2, 1, 9]], method)
    assert oblong.value == pytest.approx(1 / 7, abs=1e-3)
    assert oblong.rows == pytest.approx([3 / 7, 4 / 7], abs=1e-3)
    assert oblong.columns == pytest.approx([2 / 7, 5 / 7, 0], abs=1e-3)


@pytest.mark.parametrize("name", NOVICES[::3])
def test_the_restricted_response_runs_from_equilibrium_to_best_response(name):
    game, model, points = pl.one_card_high(), player(name), []
    for trust in 0, 0.2, 0.5, 0.8, 1:
        scores = []
        for method in "lp", "cfr+":
            policy = restricted_nash(model, game, trust, method=method)
            scores.append((pl.face_off(policy, model), exploitability(policy, game)))
        exact, near = (trust * gain - (1 - trust) * risk for gain, risk in scores)
        assert exact - 2e-3 <= near <= exact + 1e-9
        points.append(scores[0])
    gains, risks = np.array(points).T
    assert risks[0] == pytest.approx(0, abs=1e-9)
    assert gains[-1] == pytest.approx(pl.face_off("Eagle", model))
    assert (np.diff(gains) > -1e-9).all()
    assert (np.diff(risks) > -1e-9).all()


def test_buckets_that_lose_nothing_solve_the_whole_game():
    whole = pl.solve(pl.one_card_high(), method="lp", abstraction=Abstraction(buckets=11))
    assert whole.value == pytest.approx(-53 / 165)
    assert whole.exploitability < 1e-8


@pytest.mark.parametrize(
    "left_out",
    [
        {"buckets": 2},
        {"buckets": (3, 1)},
        {"drop": [0]},
        {"drop": [1]},
        {"merge": [0]},
        {"raises": 0},
    ],
    ids=str,
)
def test_an_abstraction_is_smaller_and_exploitable_in_the_real_game(left_out):
    game = pl.leduc()
    small = pl.solve(game, method="lp", abstraction=Abstraction(**left_out))
    assert small.sequences < pl.solve(game, iterations=1).sequences
    assert small.history[-1][1] < 1e-8
    # The traversal checks that the policy is legal at every node of the real game.
    assert small.exploitability == pytest.approx(
        pl.face_off(BestResponse(small.policy), small.policy, game)
    )
    assert small.exploitability > 0.05
    assert "in the real game" in repr(small)


def test_a_dropped_round_is_checked_or_called():
    policy = pl.solve(pl.leduc(), 0.1, abstraction=Abstraction(drop=[0])).policy
    start = State.start(pl.leduc())
    assert decide(policy, start)[0] == decide(policy, start.after(raise_to(2)))[0] == (CALL,)


@pytest.mark.parametrize(
    ("game", "settings_", "words"),
    [
        (pl.holdem(), {}, "68,924,419,200 .* limit is 2,500"),
        (pl.holdem(), {"abstraction": Abstraction(buckets=2)}, "124,322 nodes.* 20,000"),
        (pl.holdem(limit="fixed"), {"abstraction": Abstraction(buckets=8)}, "4,096 paths"),
        (pl.holdem(limit="fixed"), {"abstraction": Abstraction(buckets=6)}, "sequences.* limit"),
        (pl.pared_down(limit="spread", max_bet=500, raises=3), {}, "over .* nodes"),
        (pl.pared_down(raises=None), {}, "100 actions"),
        (pl.pared_down(40, rounds=2, limit="spread", max_bet=5), {}, "an iteration.* limit"),
        (pl.one_card_high(1000), {"method": "lp"}, "linear program.* limit"),
        (pl.pared_down(seats=3), {}, "two players"),
        ("leduc", {}, "must be a Game"),
        (pl.kuhn(), {"method": "simplex"}, "cfr"),
        (pl.kuhn(), {"tolerance": -1}, "tolerance"),
        (pl.kuhn(), {"ranges": ["AA", "KK"]}, "river"),
        (pl.kuhn(), {"abstraction": 3}, "Abstraction"),
        (pl.kuhn(), {"abstraction": Abstraction(merge=[0])}, "no next round"),
        (pl.leduc(), {"abstraction": Abstraction(buckets=[2])}, "one number of buckets or 2"),
        (pl.leduc(), {"abstraction": Abstraction(drop=[2])}, "round to drop"),
        (pl.one_card_high(), {"abstraction": Abstraction(drop=[0])}, "may check"),
    ],
)
def test_refusals_name_the_cause(game, settings_, words):
    with pytest.raises(pl.PokerError, match=words):
        pl.solve(game, iterations=1, **settings_)


@pytest.mark.parametrize("payoffs", [[], [1, 2], [[1], [1, 2]], [["a"]], [[math.nan]]])
def test_a_matrix_must_be_a_table_of_numbers(payoffs):
    with pytest.raises(pl.PokerError, match="table of finite numbers"):
        solve_matrix(payoffs)


def test_a_solution_draws_itself():
    html = pl.solve(pl.kuhn(), method="lp")._repr_html_()
    assert "−0.055556" in html
    assert "a linear program" in html
