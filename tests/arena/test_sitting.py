"""A person against a bot: the replay, what the bot can see, and the review."""

import random
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pytest

from pokerlib import PokerError
from pokerlib.arena.dealing import Deal
from pokerlib.arena.opponents import LIMITS, OPPONENTS
from pokerlib.arena.review import Reason, Verdict, review, verdict
from pokerlib.arena.sitting import MOST_HANDS, Sitting, written
from pokerlib.beliefs import read_range
from pokerlib.cards import HOLDINGS, best_hand, read_cards
from pokerlib.games import CALL, FOLD, State, decide, holdem, one_card_high, raise_to
from pokerlib.players import EHS
from tests.arena.opponents import NAMES


def sit(name, seed=1, limit="no"):
    return Sitting.start(OPPONENTS[name].make(holdem()), holdem(limit=limit), seed)


def wander(sitting, hands, rng):
    """Every moment of some hands, played with calls and small raises."""
    while True:
        yield sitting
        if not sitting.state.over:
            sitting = sitting.after(written(rng.choice([CALL, CALL, sitting.state.sized(0.4)])))
        elif sitting.number < hands:
            sitting = sitting.after("n")
        else:
            return


def with_cards(sitting, seat):
    """The same moment, with two cards from the stub in one seat."""
    deal = sitting.deal
    holes = list(deal.holes)
    holes[seat] = tuple(sorted(set(range(52)) - {*holes[0], *holes[1], *deal.board})[-2:])
    return replace(sitting, deal=deal._replace(holes=tuple(holes)))


@pytest.mark.parametrize("name", NAMES)
def test_with_the_persons_cards_swapped_the_bot_acts_and_believes_the_same(name, monkeypatch):
    fair, actions = Deal.shuffled, 0

    def swapped(game, seats, rng):
        return with_cards(replace(first, deal=fair(game, seats, rng)), first.seat).deal

    for seed in range(4):
        for number in 1, 2:  # on the button, and with the bot first to act
            start = OPPONENTS[name].make(holdem()), holdem(), seed, number, 0, ""
            first = Sitting._dealt(*start)
            with monkeypatch.context() as patch:
                patch.setattr(Deal, "shuffled", swapped)
                other = Sitting._dealt(*start)
            for moment in wander(first, number, random.Random(seed)):
                twin = other.replay(moment.record)
                assert set(twin.cards).isdisjoint(moment.cards)
                assert twin.state == moment.state
                if moment.belief() is not None:
                    assert np.array_equal(twin.belief().weights, moment.belief().weights)
            actions += sum(move.seat != first.seat for move in moment.state.history)
    assert actions >= 8


def test_a_bot_is_handed_its_own_cards_and_learns_the_persons_only_at_a_showdown():
    asked, told = [], []

    class Spy:
        def __call__(self, state, holdings):
            asked.extend(map(tuple, holdings.tolist()))
            return (state.sized(0.0) if state.level == 10 else CALL,), [1.0]

        def learn(self, state, seat, shown):
            told.append(shown)
            return self

    folded = Sitting.start(Spy(), holdem(), 1).replay("cf")
    shown = folded.replay("ncccc")
    shown.after("n")
    assert set(asked) == {folded.bot_cards, shown.bot_cards}
    assert told == [{0: folded.bot_cards}, {0: shown.cards, 1: shown.bot_cards}]


@pytest.mark.parametrize("limit", LIMITS)
def test_a_record_replays_to_the_same_moment_and_total(limit):
    moments = list(wander(sit("ehs", limit=limit), 8, random.Random(1)))
    last, again = moments[-1], sit("ehs", limit=limit).replay(moments[-1].record)
    assert (again.state, again.deal, again.bot) == (last.state, last.deal, last.bot)
    assert again.total == sum(moment.net for moment in moments) != 0
    assert last.bot != OPPONENTS["ehs"].make(holdem()), "it learned nothing"


def test_the_button_alternates_and_the_better_hand_is_paid():
    assert sit("always-call").after("f").total == -5
    for moment in wander(sit("always-call"), 6, random.Random(1)):
        assert moment.seat == moment.number % 2
        if moment.state.over:
            board = moment.state.board
            yours, its = (best_hand(two + board).value for two in (moment.cards, moment.bot_cards))
            assert moment.net == np.sign(yours - its) * moment.state.pot // 2


def test_the_last_hand_asks_no_more_of_the_bot_than_the_first():
    @dataclass
    class Counter:
        asked: int = 0

        def __call__(self, state, holdings):
            self.asked += 1
            return (CALL,), [1.0]

    bot = Counter()
    start = Sitting.start(bot, holdem(), 1)
    record = "ccccn" * (MOST_HANDS - 1)
    start.replay(record)
    before = bot.asked
    last = start.replay(record + "cccc")
    assert bot.asked - before == 3  # its first action came with the deal
    assert last.finished
    with pytest.raises(PokerError, match="ends after 200 hands"):
        last.after("n")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("x", "a move is"),
        ("r", "a move is"),
        ("c5", "a move is"),
        ("r" + "9" * 5000, "a move is"),
        ("r5", "raise to 20 up to 1,000"),
        ("n", "not over"),
        ("fc", "the hand is over"),
    ],
)
def test_a_bad_record_is_refused(record, message):
    with pytest.raises(PokerError, match=message):
        sit("bayesian").replay(record)


def test_other_games_and_unfinished_hands_are_refused():
    for game, message in (holdem(3), "two players"), (one_card_high(), "only hold'em"):
        with pytest.raises(PokerError, match=message):
            Sitting.start(EHS(), game, 1)
    with pytest.raises(PokerError, match="not over"):
        review(sit("ehs"))


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("name", NAMES)
def test_a_review_has_every_turn_and_no_hindsight(name, limit):
    *_, end = wander(sit(name, 2, limit), 1, random.Random(2))
    turns = list(review(end))
    assert [(turn.state, turn.action) for turn in turns] == list(end.state.replay())
    for turn, blind in zip(turns, review(with_cards(end, 1 - end.seat)), strict=True):
        if isinstance(turn, Verdict):
            assert turn.cost == blind.cost
        else:
            assert turn.chances[turn.action] > 0
            assert sum(turn.chances.values()) == pytest.approx(1)
            assert turn.plan is None or turn.equity == pytest.approx(turn.plan.equity, abs=0.05)
    assert {type(turn) for turn in turns} == {Reason, Verdict}


MINE, BOARD = read_cards("Ks4d"), read_cards("Qs8h4c2d7s")


def river():
    state = State.start(holdem()).after(raise_to(30)).after(CALL)
    for dealt in BOARD[:3], BOARD[3:4]:
        state = state.deal(dealt).after(CALL).after(CALL)
    return state.deal(BOARD[4:])


@cache
def outcomes():
    """1, 0 or −1 against each holding."""
    yours, possible = best_hand(MINE + BOARD).value, HOLDINGS.without(MINE + BOARD)
    pairs = zip(HOLDINGS.cards.tolist(), possible, strict=True)
    return np.array(
        [np.sign(yours - best_hand((*two, *BOARD)).value) if p else 0 for two, p in pairs]
    )


def value(turn, action):
    return next(line.value for line in turn.plan.children if line.action == action)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ehs", "ev-tree"])
def test_a_bet_off_the_menu_is_valued_at_its_own_size_against_the_real_bot(name):
    bot, state, bet = OPPONENTS[name].make(holdem()), river().after(CALL), raise_to(700)
    assert bet not in state.actions
    weights = read_range(state, 0, bot, 1e-6).without(MINE).normalised().weights
    actions, chances = decide(bot, state.after(bet))
    results = {FOLD: 30, CALL: 730 * outcomes()}
    # Raised, a pair of fours takes the better of folding and calling all-in.
    expected = sum(
        weights @ (column * results[action])
        if action in results
        else max(-730 * weights @ column, 1000 * weights @ (column * outcomes()))
        for action, column in zip(actions, chances.T, strict=True)
    )
    turn = verdict(bot, state, MINE, bet)
    assert value(turn, bet) == pytest.approx(expected, abs=0.01)
    assert turn.cost == pytest.approx(value(turn, turn.best) - expected, abs=0.01)


@pytest.mark.slow
def test_every_legal_size_is_in_its_own_tree():
    state, caller = river().after(raise_to(45)), OPPONENTS["always-call"].make(holdem())
    edge = outcomes().sum() / 990
    for to in range(90, 971, 7):
        turn = verdict(caller, state, MINE, raise_to(to))
        assert value(turn, raise_to(to)) == pytest.approx((30 + to) * edge)
