import pickle
import random
from dataclasses import replace
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.cards import Deck
from pokerlib.games import CALL, FOLD, Action, Betting, Game, State, Street, raise_to
from pokerlib.games.pared_down_poker import high_card


def table(stacks, blinds=(1, 2), ante=0, **betting):
    """A new hand with hold'em's betting: no limit unless it says otherwise."""
    size = {"bet": blinds[1] or 2, "raise_by": blinds[1] or 2}
    streets = (Street(hole=1, **size), Street(board=3, **size), Street(board=1, **size))
    rules = Betting(**{"limit": "no", **betting})
    game = Game("Test", Deck.numbered(20), streets, rules, high_card, 2, ante, blinds, stack=100)
    return State.start(game, stacks)


def play(state, *actions):
    for action in actions:
        state = state.after(raise_to(action) if isinstance(action, int) else action)
    return state


def dealt(state):
    while state.cards_due:
        shown = len(state.board)
        state = state.deal(range(shown, shown + state.game.streets[state.street].board))
    return state


def checked_down(state):
    while not (state := dealt(state)).over:
        state = state.after(CALL)
    return state


@pytest.mark.parametrize("seats", [2, 3])
def test_heads_up_the_button_is_the_small_blind_first_before_the_flop_and_last_after(seats):
    state = State.start(replace(table([9, 9]).game, seats=seats), [100, 100])
    assert (state.bets, state.seat) == ((2, 1), 1)
    assert dealt(play(state, CALL, CALL)).seat == 0


def test_order_of_play_and_the_big_blinds_option():
    state = play(table([100] * 4), CALL, CALL, CALL)
    assert [move.seat for move in state.history] == [2, 3, 0]
    assert (state.seat, state.actions[0], state.raise_bounds) == (1, CALL, (4, 100))
    assert dealt(state.after(CALL)).seat == 0


def test_a_short_all_in_does_not_reopen_the_betting():
    state = play(table([19, 100, 16, 100]), 16, CALL, 19)
    assert state.raise_bounds == (33, 100)  # the big blind has yet to act
    state = state.after(CALL)
    assert (state.seat, state.to_call, state.actions) == (3, 3, (FOLD, CALL))
    with pytest.raises(pl.PokerError, match=r"seat 3 may fold or call 3$"):
        state.after(raise_to(40))


def test_short_all_ins_that_add_up_to_a_raise_reopen_it():
    state = play(table([18, 100, 100, 14]), 10, 14, 18, CALL)
    assert (state.seat, state.raise_bounds) == (2, (26, 100))


@pytest.mark.parametrize(
    ("strengths", "paid_out"),
    [((3, 2, 1), [150, 100, 0]), ((1, 2, 3), [0, 0, 250]), ((2, 2, 1), [75, 175, 0])],
)
def test_side_pots(strengths, paid_out):
    state = dealt(play(table([50, 100, 100]), 100, CALL, CALL))
    assert [a + b for a, b in zip(state.payoffs(strengths), state.paid, strict=True)] == paid_out


def test_an_unmatched_bet_goes_back():
    assert dealt(play(table([30, 100]), 100, CALL)).payoffs((2, 1)) == (30, -30)


def test_amounts_are_to_and_never_by():
    state = play(table([1000] * 3, (50, 100)), 225)
    assert (state.bets, state.raise_bounds) == ((50, 100, 225), (350, 1000))


def test_every_action_on_offer_can_be_played_near_the_end_of_a_stack():
    state = play(table([1200] * 3, (50, 100)), 300, 900)
    assert state.actions == (FOLD, CALL, raise_to(1200))
    assert [state.after(action).paid[1] for action in state.actions] == [100, 900, 1200]


def test_a_short_big_blind_does_not_lower_the_price():
    state = table([1000, 30, 1000], (50, 100))
    assert (state.to_call, state.raise_bounds[0]) == (100, 200)


def test_a_stack_below_the_blind_or_ante_is_all_in_for_what_is_there():
    state = table([3, 8, 100, 100], (5, 10), ante=4)
    assert (state.paid, state.bets, state.stacks) == ((3, 8, 4, 4), (0, 4, 0, 0), (0, 0, 96, 96))
    assert checked_down(state).payoffs((4, 3, 2, 1)) == (9, 7, -2, -14)


def test_nobody_acts_when_the_blinds_settle_the_hand():
    state = dealt(table([30, 1000], (50, 100)))
    assert (state.over, state.history, state.payoffs((2, 1))) == (True, (), (30, -30))


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    state = checked_down(play(table([100] * 3), CALL, FOLD))
    assert state.payoffs((9, 1, 1)) == (-1, 1, 0)


@pytest.mark.parametrize(
    ("betting", "opening", "next_"),
    [
        ({"limit": "fixed"}, (4, 4), (6, 6)),
        ({"limit": "spread", "max_bet": 6}, (4, 8), (14, 14)),
        ({"limit": "pot"}, (4, 7), (12, 23)),
        ({"limit": "pot", "min_raise": False}, (4, 7), (9, 23)),
        ({"limit": "fixed", "raises": 1}, (4, 4), None),
    ],
    ids=str,
)
def test_the_limits(betting, opening, next_):
    state = table([100] * 3, **betting)
    assert state.raise_bounds == opening
    assert play(state, opening[1]).raise_bounds == next_


def test_a_size_is_a_share_of_the_pot_after_calling():
    state = table([100] * 3)
    sizes = [state.sized(pots).to for pots in (0, 1, 2.0, 1e308, inf)]
    assert sizes == [4, 7, 12, 100, 100]


@pytest.mark.parametrize(
    "action", [raise_to(3), raise_to(101), Action("raise", 4.0), Action("call", 2), "fold", None]
)
def test_a_refusal_names_the_legal_actions(action):
    state = table([100] * 3)
    assert not state.allows(action)
    with pytest.raises(pl.PokerError, match="may fold or call 2 or raise to 4 up to 100"):
        state.after(action)


def test_a_state_survives_pickling_and_reads_as_a_hand():
    state = play(State.start(pl.one_card_high()), 2, 4)
    assert {pickle.loads(pickle.dumps(state))} == {state}
    assert str(state) == "One Card High: seat 0 bet 2, seat 1 raise to 4; pot 8; seat 0 to act"


@st.composite
def new_hands(draw):
    limit, big = draw(st.sampled_from(["fixed", "spread", "pot", "no"])), draw(st.integers(0, 6))
    seats = draw(st.integers(2, 10))
    return table(
        draw(st.lists(st.integers(1, 60), min_size=seats, max_size=seats)),
        blinds=(draw(st.integers(0, big)), big),
        ante=draw(st.integers(0, 3)),
        limit=limit,
        max_bet=8 if limit == "spread" else None,
        raises=draw(st.none() | st.integers(0, 3)),
        checks=draw(st.booleans()),
        min_raise=draw(st.booleans()),
    )


def check_the_offer(state):
    assert state.seat in state.live
    assert state.stacks[state.seat] > 0
    assert state.actions
    assert all(state.allows(action) for action in state.actions)
    edges = [to + step for to in state.raise_bounds or (state.pot + 2,) for step in (-1, 0, 1)]
    for action in {*state.actions, FOLD, CALL, *(Action("raise", to) for to in edges)}:
        if state.allows(action):
            assert min(state.after(action).stacks) >= 0
        else:
            with pytest.raises(pl.PokerError, match=state.label(state.actions[0])):
                state.after(action)


@settings(max_examples=120)
@given(new_hands(), st.integers(0, 10**6))
def test_random_hands_keep_the_rules(state, seed):
    rng, steps = random.Random(seed), []
    brought = [a + b for a, b in zip(state.stacks, state.paid, strict=True)]
    while not (state := dealt(state)).over:
        check_the_offer(state)
        steps.append((state, rng.choice(state.actions)))
        state = state.after(steps[-1][1])
        assert [a + b for a, b in zip(state.stacks, state.paid, strict=True)] == brought
    assert list(state.replay()) == steps

    paid, strengths = state.paid, [rng.randrange(3) for _ in brought]
    net, most = state.payoffs(strengths), max(paid[seat] for seat in state.live)
    assert sum(net) == 0
    for seat, chips in enumerate(net):
        assert -paid[seat] <= chips <= sum(min(p, paid[seat]) for p in paid) - paid[seat]
        if seat not in state.live:
            assert chips == -paid[seat]
            continue
        assert paid[seat] == most or not state.stacks[seat]  # matched, or all-in
        if strengths[seat] == max(strengths[other] for other in state.live):
            assert chips >= 0
