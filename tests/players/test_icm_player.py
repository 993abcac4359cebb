"""The `icm` player: its values against sums done apart, its beliefs, and its notes."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.arena.dealing import Deal
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.games import CALL, FOLD, decide, raise_to
from pokerlib.players import ICM
from pokerlib.players.notes import TableNotes
from pokerlib.players.tournament.opponent_ranges import OpponentRanges
from pokerlib.players.tournament.outcomes import Outcomes
from tests.players.spots import chances, spot

PRIZES = [2] * 5
BLINDS = {"blinds": (100, 200)}
PLAIN, BOT = ICM(PRIZES, patience=0), ICM(PRIZES)
BUBBLE = spot(*[FOLD] * 4, 5000, stacks=[5000, 4000, 3000, 1500, 1000, 500], **BLINDS)


def share(bot, state, action):
    actions, table = decide(bot, state)
    return table[:, actions.index(action)].mean() if action in actions else 0


def width(belief):
    return belief.weights.mean() / belief.weights.max()


@pytest.mark.parametrize("patience", [0, 0.8])
def test_a_call_is_worth_its_equity_in_icm_with_our_chips_scaled(patience):
    def worth(theirs, ours):
        return pl.icm([theirs, ours * (1 + patience), 3000, 1500, 1000, 500], PRIZES)[1]

    bot = ICM(PRIZES, patience=patience)
    equity = pl.equity("AsAh", bot.belief(BUBBLE, 0)).equity[0]
    expected = {FOLD: worth(5200, 3800), CALL: equity * worth(1000, 8000)}
    assert bot.values(BUBBLE, "AsAh") == pytest.approx(expected, abs=3e-4)


def test_aces_fold_on_the_bubble_and_call_for_chips():
    assert chances(PLAIN, BUBBLE, "AsAh") == {FOLD: 1}
    assert chances(ICM(), BUBBLE, "AsAh") == {CALL: 1}


def test_when_the_winner_takes_all_it_counts_chips():
    state = spot(FOLD, stacks=[900, 1500, 700, 400], **BLINDS)
    assert ICM([3500], patience=0).values(state, "Kd9d") == pytest.approx(
        ICM().values(state, "Kd9d"), rel=1e-3
    )


def test_a_tournament_gives_it_prizes_unless_it_has_its_own():
    assert ICM().for_prizes(PRIZES) == BOT
    assert ICM([7, 3]).for_prizes(PRIZES).prizes == (7, 3)


def test_patience_makes_it_call_less():
    state = spot(*[FOLD] * 8, 1500, stacks=[1500] * 10, **BLINDS)
    assert share(BOT, state, CALL) < share(PLAIN, state, CALL) < share(ICM(), state, CALL)


def test_a_short_caller_does_not_shield_it_from_the_raisers():
    stacks = 1375, 353, 640, 1356, 3819, 916, 1582, 3671, 1288
    state = spot(150, FOLD, FOLD, 525, FOLD, CALL, FOLD, stacks=stacks, blinds=(25, 50))
    values = BOT.values(state, "6h5s")
    assert values[raise_to(1375)] < values[FOLD] / 2


@pytest.mark.parametrize(("ours", "prize"), [(400, 0), (500, 1), (600, 2)])
def test_of_two_who_go_out_it_knows_which_is_paid(ours, prize):
    started = [ours, 500, 3000, 3000, 3000, 3000]
    assert BOT._worth([(0, 0, 3500 + ours, 3000, 3000, 3000)], started, 0) == [prize]


def test_it_steals_more_from_later_seats_and_only_if_allowed():
    states = [spot(*[FOLD] * folds, stacks=[3000] * 7, **BLINDS) for folds in (0, 2, 4)]
    early, middle, late = (share(BOT, state, raise_to(500)) for state in states)
    assert 0 == early < middle < late
    assert list(ICM(steals=False).values(states[2], "AsAh")) == [FOLD, raise_to(3000)]


def test_it_checks_a_poor_hand_in_the_big_blind_over_limpers():
    assert chances(BOT, spot(*[CALL] * 6, stacks=[3000] * 7, **BLINDS), "7s2h") == {CALL: 1}


def test_bolder_actions_mean_narrower_ranges():
    states = [spot(*acts, stacks=[9000] * 6, **BLINDS) for acts in ([CALL], [600], [9000])]
    limp, opening, all_in = (width(BOT.belief(state, 2)) for state in states)
    assert width(BOT.belief(states[0], 4)) == pytest.approx(1)
    assert 0.5 > limp > opening > all_in


def test_after_the_flop_it_remembers_the_raise_before():
    belief = BOT.belief(spot(30, CALL), 1)
    assert belief.chance("AQ") > 20 * belief.chance("Q3")
    assert belief.total == pytest.approx(belief.without("Kh9h4c").total)


def _after_a_pusher(bot, hands=30):
    """We sit in seat 0. Seat 3 pushes every hand, and the others fold."""
    state = spot(FOLD, 1000, FOLD, FOLD, FOLD, stacks=[1000] * 5, **BLINDS)
    for _ in range(hands):
        bot = bot.learn(state, 0, {})
    return bot, state


def test_it_learns_who_pushes_widely():
    bot, _ = _after_a_pusher(ICM())
    pusher = spot(FOLD, 1000, FOLD, stacks=[1000] * 5, **BLINDS)
    folder = spot(1000, FOLD, FOLD, stacks=[1000] * 5, **BLINDS)
    assert width(bot.belief(folder, 2)) < width(ICM().belief(folder, 2))
    assert width(bot.belief(pusher, 3)) > 0.6
    assert share(bot, pusher, CALL) > share(ICM(), pusher, CALL)
    assert _after_a_pusher(ICM(learns=False))[0] == ICM(learns=False)


def test_notes_follow_the_right_opponent_after_an_elimination():
    bot, _ = _after_a_pusher(ICM())
    bust = spot(FOLD, 1000, FOLD, FOLD, CALL, stacks=[1000] * 5, **BLINDS)
    bot = bot.learn(bust, 0, {3: read_cards("AsAd"), 1: read_cards("7d3s")})
    # Seat 1 is out, so the pusher is now second on our left. The button has moved, to us.
    first = spot(1000, stacks=[1000] * 4, **BLINDS)  # we are seat 3: the pusher is seat 1
    notes = [bot._notes.on(first, 3, seat).short for seat in range(3)]
    assert notes == [(31, 0, 0), (0, 0, 31), (0, 0, 0)]


@given(
    st.lists(st.integers(1, 3000), min_size=2, max_size=10),
    st.integers(0, 10**6),
    st.sampled_from(["no", "pot", "fixed"]),
)
def test_in_any_spot_endings_keep_the_chips_and_their_chances_add_up(stacks, seed, limit):
    rng, game = random.Random(seed), pl.holdem(limit=limit, blinds=(25, 50))
    state, deal, seen = pl.State.start(game, stacks), Deal.shuffled(game, len(stacks), rng), []
    while not state.over:
        if state.cards_due:
            state = deal.next_street(state)
        else:
            seen.append(state)
            state = state.after(rng.choice([*state.actions, CALL, CALL, CALL]))
    for state in rng.sample(seen, min(2, len(seen))):
        row = HOLDINGS.cards.tolist().index(sorted(deal.holes[state.seat]))
        outcomes = Outcomes(state, np.array([row]), OpponentRanges(TableNotes(), state, state.seat))
        for action in BOT._choices(state):
            assert state.allows(action)
            endings = outcomes.after_a_fold() if action == FOLD else outcomes.after(action)
            assert sum(chance for _, chance in endings) == pytest.approx(1)
            assert all(np.all(chance >= -1e-12) for _, chance in endings)
            assert all(sum(left) == sum(stacks) and min(left) >= 0 for left, _ in endings)


@pytest.mark.parametrize("actions", [(FOLD, FOLD), (700, FOLD), (CALL,) * 6], ids=str)
def test_one_holding_plays_as_it_does_among_all(actions):
    state = spot(*actions, stacks=[1900, 2500, 700, 4000, 3000, 2900], **BLINDS)
    choices, table = decide(BOT, state)
    assert np.isfinite(table).all()
    for row in range(3, 1326, 97):
        cards = HOLDINGS.cards[row].tolist()
        if not set(cards) & set(state.board):
            assert chances(BOT, state, cards) == {choices[table[row].argmax()]: 1}


@pytest.mark.parametrize(
    "wrong",
    [
        lambda: ICM("2 2"),
        lambda: ICM([-1]),
        lambda: ICM(patience=-0.1),
        lambda: ICM(patience=math.nan),
        lambda: ICM(steals="no"),
        lambda: BOT.values(BUBBLE, "As"),
        lambda: BOT.belief(BUBBLE, 6),
        lambda: decide(BOT, pl.State.start(pl.kuhn())),
    ],
)
def test_bad_input(wrong):
    with pytest.raises(pl.PokerError):
        wrong()
