"""Random hands, played step by step here and in PokerKit. docs/table.md lists the differences."""

import random
from collections import Counter
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pokerkit as kit
import pytest

import pokerlib as pl
from pokerlib.cards import DECK
from pokerlib.games import CALL, FOLD, State, raise_to
from pokerlib.games.pots import pots

DIFFERENCES = {
    "Short big blind",
    "Idle check",
    "Covering bet",
    "Short first raise",
    "Short raises that add up",
    "Short raise and the cap",
}
BY_HAND = kit.Automation.HOLE_DEALING, kit.Automation.BOARD_DEALING, kit.Automation.CARD_BURNING
LIMITS = {
    "fixed": kit.BettingStructure.FIXED_LIMIT,
    "pot": kit.BettingStructure.POT_LIMIT,
    "no": kit.BettingStructure.NO_LIMIT,
}


class RememberedHand(kit.StandardHighHand):
    """PokerKit's own ranking, which it would otherwise work out many times in each showdown."""

    entry = cached_property(kit.StandardHighHand.entry.fget)

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return cls.best(tuple(hole_cards), tuple(board_cards))

    @classmethod
    @lru_cache(maxsize=64)
    def best(cls, hole, board):
        return super().from_game(hole, board)


def their_table(game, stacks):
    fixed, big = game.betting.limit == "fixed", game.blinds[1]
    # PokerKit's cap leaves out the big blind, so four bets are three before the flop.
    deals = (2, 0, 1, 3), (0, 3, 1, 4), (0, 1, 2, 4), (0, 1, 2, 4)
    streets = tuple(
        kit.Street(
            not hole,
            (False,) * hole,
            board,
            False,
            kit.Opening.POSITION,
            big * size if fixed else big,
            cap if fixed else None,
        )
        for hole, board, size, cap in deals
    )
    automations = tuple(step for step in kit.Automation if step not in BY_HAND)
    rules = kit.Deck.STANDARD, (RememberedHand,), streets, LIMITS[game.betting.limit]
    return kit.State(automations, *rules, True, game.ante, game.blinds, 0, stacks, len(stacks))


def raises_by(state):
    """The size of each bet and raise of this round, and whether it was a full one."""
    least, found = state.game.streets[state.street].bet, []
    for before, action in state.replay():
        if before.street == state.street and action.kind == "raise":
            by = action.to - before.level
            found.append((by, by >= least))
            least = max(least, by)
    return found, least


def why_only_one_may_raise(state, theirs):
    raises, full = raises_by(state)
    owed = state.level - state.bets[state.seat]
    shorts = [by for by, is_full in raises if not is_full]
    if state.raise_bounds is None:
        acted = any((m.street, m.seat) == (state.street, state.seat) for m in state.history)
        assert acted
        assert len(shorts) == len(raises) > 0
        assert max(shorts) <= owed < full
        return "Short first raise"
    assert shorts
    if len(raises) == theirs.street.max_completion_betting_or_raising_count:
        return "Short raise and the cap"
    assert len(shorts) > 1
    assert owed >= full or not state.bets[state.seat]
    return "Short raises that add up"


def shared_bounds(state, theirs, seen):
    """The amounts that both engines allow, once any disagreement is accounted for."""
    low = theirs.min_completion_betting_or_raising_to_amount
    high = theirs.max_completion_betting_or_raising_to_amount
    bounds = state.raise_bounds
    if (bounds is None) != (low is None):
        seen[why_only_one_may_raise(state, theirs)] += 1
        return None
    if bounds is not None and bounds != (low, high):
        covered = max(state.bets[s] + state.stacks[s] for s in state.live if s != state.seat)
        assert bounds[0] == covered < low
        assert bounds[1] == high or bounds[1] < low == high
        seen["Covering bet"] += 1
    return bounds


def compare_payoffs(state, holes, theirs, seen):
    strengths = None
    if len(state.live) > 1:
        strengths = state.game.ranking(DECK, np.array(holes), state.board).tolist()
    ours = state.payoffs(strengths)
    assert sum(ours) == 0
    seen["side pots"] += len([p for p in pots(state.paid, state.live) if len(p[1]) > 1]) > 1
    assert list(ours) == theirs.payoffs


def play_both(seed, seen):
    rng = random.Random(seed)
    seats, blinds = rng.randint(2, 10), rng.choice([(5, 10), (1, 2), (2, 5), (0, 10)])
    game = pl.holdem(seats, limit=rng.choice([*LIMITS]), blinds=blinds, ante=rng.choice([0, 0, 3]))
    depths = rng.choice([[100], [3, 8, 40], [1, 4, 6, 30]])
    stacks = [rng.randint(1, rng.choice(depths) * blinds[1]) for _ in range(seats)]
    deck = rng.sample(range(rng.choice([0, 24]), 52), 2 * seats + 5)  # high cards alone tie often
    holes = [(deck.pop(), deck.pop()) for _ in range(seats)]
    state, theirs = State.start(game, stacks), their_table(game, stacks)
    for seat, hole in enumerate(holes):
        theirs.deal_hole(DECK.text(hole).replace(" ", ""), seat)
    folds, raises = rng.choice([0.1, 0.4]), rng.choice([0.15, 0.5])
    while True:
        if state.seat is None and theirs.actor_index is not None:
            assert [s for s in state.live if state.stacks[s]] == [theirs.actor_index]
            assert theirs.checking_or_calling_amount == 0
            assert not theirs.can_complete_bet_or_raise_to()
            seen["Idle check"] += 1
            theirs.check_or_call()
        if state.over:
            break
        if state.cards_due:
            cards = [deck.pop() for _ in range(game.streets[state.street].board)]
            state = state.deal(cards)
            theirs.burn_card("??")
            theirs.deal_board(DECK.text(cards).replace(" ", ""))
            continue
        if state.level > max(state.bets):
            assert (state.street, state.level) == (0, blinds[1])
            assert stacks[seats > 2] < blinds[1] + game.ante
            assert state.to_call >= theirs.checking_or_calling_amount
            seen["Short big blind"] += 1
            return  # the prices differ, so the two hands part here
        assert state.seat == theirs.actor_index
        assert state.to_call == theirs.checking_or_calling_amount
        assert (state.allows(FOLD), state.allows(CALL)) == (theirs.can_fold(), True)
        bounds = shared_bounds(state, theirs, seen)
        if bounds and rng.random() < raises:
            to = rng.choice([*bounds, bounds[0], rng.randint(*bounds)])
            state = state.after(raise_to(to))
            theirs.complete_bet_or_raise_to(
                max(to, theirs.min_completion_betting_or_raising_to_amount)
            )
        elif state.to_call and rng.random() < folds:
            state = state.after(FOLD)
            theirs.fold()
        else:
            state = state.after(CALL)
            theirs.check_or_call()
    assert not theirs.status
    compare_payoffs(state, holes, theirs, seen)
    seen["finished"] += 1


def compare(seeds):
    seen = Counter()
    for seed in seeds:
        try:
            play_both(seed, seen)
        except Exception as error:
            error.add_note(f"in hand {seed}")
            raise
    assert seen["finished"] > 0.8 * len(seeds)
    assert seen["side pots"] > 0.2 * len(seeds)
    return seen


pytestmark = pytest.mark.filterwarnings("ignore:A card being dealt")


def test_a_hundred_hands_agree():
    compare(range(100))


@pytest.mark.slow
def test_thousands_of_hands_agree_and_meet_the_differences():
    assert DIFFERENCES - set(compare(range(100, 2100))) <= {"Short raises that add up"}


def test_short_raises_that_add_up_which_are_too_rare_to_meet_at_random():
    game, stacks = pl.holdem(5), [230, 999, 999, 160, 220]
    state, theirs = State.start(game, stacks), their_table(game, stacks)
    for _ in stacks:
        theirs.deal_hole("????")
    for to in 100, 160, 220, 230:
        state = state.after(raise_to(to))
        theirs.complete_bet_or_raise_to(to)
    state = state.after(CALL)
    theirs.check_or_call()
    seen = Counter()
    shared_bounds(state, theirs, seen)
    assert (state.raise_bounds, seen) == ((320, 999), {"Short raises that add up": 1})


def test_every_difference_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "table.md").read_text("utf-8")
    assert {name for name in DIFFERENCES if f"| {name} |" not in page} == set()
