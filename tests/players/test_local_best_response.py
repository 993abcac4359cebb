"""Local best response, against a slow computation that shares only the rules and the evaluator."""

import math
import pickle
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.arena.dealing import Deal, learned, play, stream
from pokerlib.cards import HOLDINGS, evaluate, read_cards
from pokerlib.games import CALL, FOLD, State, decide, raise_to
from pokerlib.players import LocalBestResponse, player

GAME = pl.holdem()
START = State.start(GAME)
SIZES = (0, 1 / 3, 1, 2, math.inf)
BOARD = read_cards("Td9d6hQc2s")


def checked_to(cards, start=START, board=BOARD):
    state = start
    for dealt in (board[:3], board[3:4], board[4:])[: cards - 2]:
        state = state.after(CALL).after(CALL).deal(dealt)
    return state


@pl.bot
def high_cards(state, cards):
    """It plays its higher card: a few ranks never do each thing, and the rest mix."""
    high = max(cards) // 4 / 12
    price = state.to_call / (state.pot + state.to_call)
    folds = min(max(2 * price - high + 0.3, 0), 1) if state.to_call else 0
    raises = (1 - folds) * max(high - 0.5, 0) if state.raise_bounds else 0
    chances = {FOLD: folds, state.sized(0.5): raises}
    return {**chances, CALL: 1 - folds - raises}


def chance(state, cards, action):
    actions, table = decide(high_cards, state, np.array([cards]))
    return dict(zip(actions, table[0], strict=True)).get(action, 0.0)


def pot_share(mine, theirs, board):
    deck = [card for card in range(52) if card not in (*mine, *theirs, *board)]
    boards = np.array([(*board, *rest) for rest in combinations(deck, 5 - len(board))])
    ours, others = (
        evaluate(np.hstack([boards, np.tile(cards, (len(boards), 1))])) for cards in (mine, theirs)
    )
    return np.mean((ours > others) + (ours == others) / 2)


def slow_values(state, mine, sizes):
    """The paper's formulas, one holding and one run-out at a time. Stacks must be level."""
    holdings = list(combinations(set(range(52)) - {*mine, *state.board}, 2))
    weights = np.ones(len(holdings))
    for before, action in state.replay():
        if before.seat != state.seat:
            weights *= [chance(before, cards, action) for cards in holdings]
    shares = np.array([pot_share(mine, cards, state.board) for cards in holdings])
    pot, asked, p = state.pot, state.to_call, np.average(shares, weights=weights)
    values = {FOLD: 0.0} if asked else {}
    values[CALL] = p * pot - (1 - p) * asked
    for action in {state.sized(size) for size in sizes}:
        folds = np.array([chance(state.after(action), cards, FOLD) for cards in holdings])
        f, a = np.average(folds, weights=weights), action.to - state.level
        p = np.average(shares, weights=weights * (1 - folds))
        values[action] = f * pot + (1 - f) * (p * (pot + a) - (1 - p) * (asked + a))
    return values


def bet_into(state):
    return state.after(state.sized(0.5))


LIMIT = State.start(pl.holdem(limit="fixed"))
SPOTS = {
    "flop, facing a bet": (bet_into(checked_to(3)), "8d7s"),
    "turn, after a check": (checked_to(4).after(CALL), "AsTs"),
    "river, facing a bet": (bet_into(checked_to(5)), "4c3c"),
    "limit turn": (bet_into(checked_to(4, LIMIT)), "KhJh"),
}


@pytest.mark.parametrize(("state", "hand"), SPOTS.values(), ids=SPOTS)
def test_a_decision_has_the_values_of_the_slow_computation(state, hand):
    lbr, cards = LocalBestResponse(high_cards, SIZES), read_cards(hand)
    expected = slow_values(state, cards, SIZES)
    assert lbr.values(state, hand) == pytest.approx(expected, abs=0.006)
    actions, table = decide(lbr, state, np.array([cards]))
    assert actions[table[0].argmax()] == max(expected, key=expected.get)


def test_before_the_flop_it_has_the_values_that_range_equity_gives():
    state, mine = bet_into(START), "AhJh"
    belief = pl.beliefs.read_range(state, 1, high_cards).without(mine).normalised()
    shove = state.sized(math.inf)
    staying = belief.scaled(1 - pl.beliefs.likelihood(high_cards, state.after(shove), FOLD))
    p, p_called = (pl.equity(mine, theirs).equity[0] for theirs in (belief, staying))
    values = LocalBestResponse(high_cards).values(state, mine)
    assert values[CALL] == pytest.approx(p * 40 - 10, abs=0.006)
    shoved = (1 - staying.total) * 30 + staying.total * (p_called * 2000 - 990)
    assert values[shove] == pytest.approx(shoved, abs=0.006)


@pytest.mark.parametrize("cards", [2, 3, 4, 5])
def test_one_holding_alone_acts_as_it_does_among_all(cards):
    lbr, state = LocalBestResponse("frequentist", SIZES), checked_to(cards).after(CALL)
    actions, table = decide(lbr, state)
    assert set(table.ravel()) == {0, 1}
    assert len(np.unique(table, axis=0)) > 1
    for row in range(0, len(HOLDINGS), 97):
        alone = decide(lbr, state, HOLDINGS.cards[row : row + 1])
        assert alone[0] == actions
        assert alone[1][0].tolist() == table[row].tolist()


def test_against_a_caller_it_moves_in_exactly_when_it_is_the_favourite():
    lbr, turn = LocalBestResponse("always-call", from_street=2), checked_to(4)
    for hand in "Jd8s", "6s3s", "As4s":
        mine = read_cards(hand)
        others = combinations(set(range(52)) - {*mine, *turn.board}, 2)
        p = np.mean([pot_share(mine, cards, turn.board) for cards in others])
        values = lbr.values(turn, hand)
        assert values[raise_to(990)] == pytest.approx(2000 * p - 990, abs=0.006)
        assert max(values, key=values.get) == (raise_to(990) if p > 0.5 else CALL)


def test_a_caller_loses_the_published_amount_to_it_and_nothing_if_it_cannot_bet():
    game, lbr = pl.holdem(stack=2000), LocalBestResponse("always-call", from_street=2)
    result = pl.match(lbr, "always-call", hands=300, game=game)
    assert abs(result.bb_per_100 - 4900) < 4 * result.stderr < 3000
    result = pl.match(replace(lbr, sizes=(), from_street=1), "always-call", hands=100, game=game)
    assert result.bb_per_100 == 0


def test_it_only_checks_or_calls_before_its_first_street():
    lbr = LocalBestResponse("random", from_street=2)
    for state in START, START.after(raise_to(1000)), bet_into(checked_to(3)):
        assert decide(lbr, state)[0] == (CALL,)
    assert len(decide(lbr, checked_to(4))[0]) == 3


def test_chips_that_cannot_be_called_are_not_at_stake():
    state = checked_to(5, State.start(GAME, [1000, 110]))
    equity = 1 - 9 / 990 / 2  # the best hand, which nine others tie
    value = LocalBestResponse("always-call").values(state, "KsJs")[raise_to(990)]
    assert value == pytest.approx(equity * 220 - 100)


def test_its_posterior_has_no_noise_floor():
    state = START.after(START.sized(0.5))
    belief = LocalBestResponse(high_cards).belief(state, 1)
    assert belief == pl.beliefs.read_range(state, 1, high_cards)
    assert belief.chance("72") == 0


@dataclass(frozen=True)
class Diarist:
    """It remembers all that it is told, and folds to some bets."""

    diary: tuple = ()

    def learn(self, state, seat, shown):
        return Diarist((*self.diary, (state, seat, dict(shown))))

    def __call__(self, state, holdings):
        return player("tight")(state, holdings)


@pytest.mark.parametrize("victim", [Diarist(), player("ehs"), player("aggressive")])
def test_it_keeps_an_exact_copy_of_what_a_learner_knows(victim):
    players, endings = [LocalBestResponse(victim, sizes=(1,), from_street=3), victim], set()
    for number in range(12):
        rng, order = stream(number), [number % 2, 1 - number % 2]
        deal = Deal.shuffled(GAME, 2, rng)
        state = play([players[place] for place in order], START, deal, rng)
        endings.add(len(state.live))
        for seat, place in enumerate(order):
            players[place] = learned(players[place], state, seat, deal)
        assert players[0].policy == players[1] != victim
    assert endings == {1, 2}


@dataclass(frozen=True)
class Counter:
    """Its raise gives away how many hands it has played, so a copy that is out of step fails."""

    hands: int = 0

    def learn(self, state, seat, shown):
        return Counter(self.hands + 1)

    def __call__(self, state, holdings):
        return (CALL if state.raises > 1 or state.street else raise_to(30 + self.hands),), [1.0]


@pytest.mark.parametrize("settings", [{}, {"duplicate": False}, {"aivat": "second"}], ids=str)
def test_in_a_match_it_faces_a_learner_as_it_is_in_that_hand_of_the_sitting(settings):
    def played(model):
        lbr = LocalBestResponse(model, from_street=3)
        return pl.match(lbr, Counter(), hands=16, sitting=4, keep=16, **settings)

    raises = [
        next(move.action.to for move in hand.state.history if move.action.to)
        for hand in played(Counter()).records
    ]
    assert sorted(raises) == sorted([30, 31, 32, 33] * 4)
    with pytest.raises(pl.PokerError, match="would never raise to 30"):
        played(Counter(1))


def test_it_reads_a_users_bot_afresh_after_an_edit():
    habits = {"facing a bet": FOLD}
    bot = pl.bot(lambda state, cards: habits["facing a bet"] if state.to_call > 5 else CALL)
    lbr, state = LocalBestResponse(bot), checked_to(5)
    assert lbr.values(state, "4c3c")[raise_to(20)] == state.pot
    habits["facing a bet"] = CALL
    assert lbr.values(state, "4c3c")[raise_to(20)] < 0


def test_it_follows_what_its_opponent_becomes_in_a_duel_or_a_tournament():
    assert LocalBestResponse("ev-tree").to_bust().policy.edge == 0.9
    assert LocalBestResponse("icm").for_prizes((2, 1)).policy.prizes == (2, 1)


def test_it_can_be_sent_to_a_worker():
    lbr = LocalBestResponse("ehs", [0, 1], 1)
    assert pickle.loads(pickle.dumps(lbr)) == lbr


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: LocalBestResponse("Mouse"), "One Card High"),
        (lambda: LocalBestResponse("tight", sizes=1), "sizes must list"),
        (lambda: LocalBestResponse("tight", sizes=(-1,)), "a size"),
        (lambda: LocalBestResponse("tight", from_street=4), "from_street"),
        (lambda: decide(LocalBestResponse("random"), State.start(pl.kuhn())), "only hold'em"),
        (lambda: decide(LocalBestResponse("tight"), State.start(pl.holdem(3))), "heads-up only"),
        (lambda: pl.match(LocalBestResponse("always-call"), "always-raise"), "would never raise"),
        (lambda: LocalBestResponse("ehs").learn(START.after(FOLD), 0, {}), "that player's cards"),
    ],
)
def test_it_refuses_what_it_cannot_do(call, cause):
    with pytest.raises(pl.PokerError, match=cause):
        call()
