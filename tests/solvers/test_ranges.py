"""Values are measured between the ranges given, or else those that a policy was solved for."""

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.cards import HOLDINGS
from pokerlib.games import CALL, FOLD, decide
from pokerlib.players import player
from pokerlib.solvers import BestResponse, exploitability, river, tree_values, value

# A pot-sized bet from sets or air, into a bluff-catcher.
SPOT = river("Ks9h5d2c7s", pot=100, stack=100, sizes=[1], raises=0)
RANGES = "KK, 43s", "QQ"
FACING = SPOT.after(SPOT.sized(1))


@pytest.fixture(scope="module")
def solved():
    return pl.solve(SPOT, 0.5, ranges=RANGES)


def test_a_solved_policy_is_measured_between_its_own_ranges(solved):
    policy = solved.policy
    assert exploitability(policy, SPOT) == pytest.approx(solved.exploitability)
    assert exploitability(policy, SPOT, ranges=RANGES) == pytest.approx(solved.exploitability)
    assert value(SPOT, policy, policy) == pytest.approx(solved.value)
    assert exploitability(policy, SPOT, ranges=["random", "random"]) > 10


def test_a_best_response_wins_the_exploitability(solved):
    policy = solved.policy

    def disguised(state, holdings):
        return policy(state, holdings)

    for response in BestResponse(policy), BestResponse(disguised, ranges=RANGES):
        won = value(SPOT, response, policy) - value(SPOT, policy, response)
        assert won / 2 == pytest.approx(solved.exploitability)


def test_a_best_response_answers_the_ranges_given():
    queens = HOLDINGS.cards[pl.Range("QQ").weights > 0]
    for bettor, answer in ("KK", FOLD), ("43s", CALL):
        response = BestResponse(player("always-raise"), ranges=[bettor, "QQ"])
        actions, table = decide(response, FACING, queens)
        assert table[:, actions.index(answer)].all()


def test_later_in_the_tree_the_ranges_are_narrowed_by_the_play(solved):
    belief = tree_values(FACING, 1, solved.policy).belief(pl.cards.read_cards("QcQd"))
    assert belief.chance("KK, 43s") == pytest.approx(1)
    assert belief.chance("43s") == pytest.approx(1 / 3, abs=0.02)


def test_known_values_between_given_ranges():
    caller, kuhn = player("always-call"), pl.kuhn()
    assert value(SPOT, caller, caller, ranges=RANGES) == pytest.approx(50 * (3 - 4) / 7)
    king, rest = pl.Range([0, 0, 1], kuhn), pl.Range([1, 1, 0], kuhn)
    assert value(kuhn, caller, caller, ranges=[king, rest]) == 1
    assert np.nanmax(tree_values(kuhn, 1, caller, ranges=[king, rest]).values) == -1


def test_two_policies_solved_for_different_ranges_need_to_be_told_which(solved):
    other = pl.solve(SPOT, 5, ranges=["AA", "QQ"]).policy
    with pytest.raises(pl.PokerError, match="solved for different ranges"):
        value(SPOT, solved.policy, other)
    assert value(SPOT, solved.policy, other, ranges=RANGES) != 0


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (lambda bot: exploitability(bot, SPOT, ranges="AA"), "a pair"),
        (lambda bot: exploitability(bot, SPOT, ranges=["AsAh", "AsQd"]), "dealt together"),
        (lambda bot: exploitability(bot, SPOT, ranges=["KsKh", "QQ"]), "dealt together"),
        (lambda bot: exploitability(bot, pl.kuhn(), ranges=RANGES), "this game's holdings"),
        (lambda bot: tree_values(SPOT, 0, bot, belief=pl.Range("AA"), ranges=RANGES), "not both"),
        (lambda bot: BestResponse(bot, ranges=["AA"]), "a pair"),
        (lambda bot: value(pl.kuhn(), BestResponse(bot, ranges=RANGES), bot), "hold'em river"),
    ],
)
def test_refusals_name_the_cause(run, words):
    with pytest.raises(pl.PokerError, match=words):
        run(player("always-call"))
