"""The adaptive bot as a player: its settings, its legality, and how trust moves it."""

import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.arena.dealing import Deal, learned, play, stream
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.games import CALL, FOLD, Betting, State, decide, raise_to
from pokerlib.players import Adaptive, player
from pokerlib.players.adaptive.bot import search

GAME = pl.holdem()
START = State.start(GAME)
FLOP = START.after(raise_to(25)).after(CALL).deal(read_cards("Td9d6h"))
TURN = FLOP.after(CALL).after(CALL).deal(read_cards("Qc"))
RIVER = TURN.after(CALL).after(CALL).deal(read_cards("2s"))


def taught(opponent, hands, bot=None, teacher="random", seed=0):
    """The bot after it has watched an opponent play somebody else, from that player's chair."""
    bot, players = bot or Adaptive(), [player(teacher, GAME), player(opponent, GAME)]
    for number in range(hands):
        rng, seat = stream(seed, number), number % 2
        deal = Deal.shuffled(GAME, 2, rng)
        state = play(players[::-1] if seat else players, START, deal, rng)
        bot = learned(bot, state, seat, deal)
    return bot


def folder(state, holdings):
    return [FOLD if state.to_call else CALL], [1.0]


def chance_of(kind, policy, state, hand):
    actions, table = decide(policy, state, np.array([read_cards(hand)]))
    return table[0] @ [action.kind == kind for action in actions]


def test_it_has_a_name():
    assert isinstance(player("adaptive", GAME), Adaptive)
    assert pl.match("adaptive", "tight", hands=4, sitting=300, progress=False).hands == 4


@pytest.mark.parametrize("trust", [-0.1, 1.1, math.nan, "high", None])
def test_a_bad_trust_is_refused(trust):
    with pytest.raises(pl.PokerError, match="trust"):
        Adaptive(trust)


def test_other_games_and_empty_chairs_are_refused():
    with pytest.raises(pl.PokerError, match="only hold'em"):
        decide(Adaptive(), State.start(pl.one_card_high()))
    with pytest.raises(pl.PokerError, match="place"):
        taught(folder, 1).reads(2)


@pytest.mark.parametrize("state", [START, FLOP, TURN.after(raise_to(40)), RIVER])
def test_with_no_trust_it_ignores_what_it_has_learned(state):
    fresh, wise = decide(Adaptive(0), state), decide(taught(folder, 20, Adaptive(0)), state)
    assert fresh[0] == wise[0]
    np.testing.assert_array_equal(fresh[1], wise[1])
    assert ((fresh[1] > 0.05) & (fresh[1] < 0.95)).any(axis=1).mean() > 0.1  # it mixes


def test_it_bluffs_a_folder_and_not_a_caller():
    assert chance_of("raise", taught(folder, 60, teacher=limper), RIVER, "4c3c") > 0.9
    assert chance_of("raise", taught("always-call", 60), RIVER, "4c3c") < 0.01


def limper(state, holdings):
    """Gets to a late street, and bets there."""
    return [state.sized(0.5) if state.street > 1 else CALL], [1.0]


def test_it_shoves_the_nuts_into_a_caller():
    bot = taught("always-call", 100, Adaptive(1))
    actions, table = decide(bot, RIVER, np.array([read_cards("KsJs")]))
    assert actions[table.argmax()] == RIVER.sized(math.inf)


def test_more_trust_gains_more_against_the_model():
    bot, holdings = taught("always-call", 30), HOLDINGS.cards[HOLDINGS.without(RIVER.board)]
    actions, values = search(RIVER, holdings, lambda seat: bot.model())
    gains = []
    for trust in 0, 1e-9, 0.3, 0.6, 0.9, 1:
        taken, table = decide(replace(bot, trust=trust), RIVER, holdings)
        gains.append((table * values[:, [actions.index(a) for a in taken]]).sum(axis=1).mean())
    assert gains[1] == pytest.approx(gains[0], abs=1e-3)
    assert np.diff(gains[1:]).min() > 0
    assert gains[-1] == pytest.approx(values.max(axis=1).mean())


@pytest.mark.parametrize("state", [START, FLOP, TURN.after(raise_to(40)), RIVER])
def test_a_holding_gets_the_same_answer_alone_as_among_all(state):
    bot = taught("tight", 10)
    actions, table = decide(bot, state)
    for row in np.flatnonzero(HOLDINGS.without(state.board))[::400]:
        alone = decide(bot, state, HOLDINGS.cards[[row]])
        assert alone[0] == actions
        np.testing.assert_allclose(alone[1][0], table[row], atol=1e-5)


def test_learning_leaves_the_old_bot_as_it_was_and_survives_a_pickle():
    fresh = Adaptive()
    before = decide(fresh, FLOP, HOLDINGS.cards[:3])[1]
    wise = taught(folder, 10, fresh)
    np.testing.assert_array_equal(decide(fresh, FLOP, HOLDINGS.cards[:3])[1], before)
    assert fresh.reads() == []
    assert pickle.loads(pickle.dumps(wise)).reads() == wise.reads() != []
    assert taught(folder, 10, Adaptive(learns=False)).reads() == []


def test_it_keeps_a_posterior_for_each_opponent():
    game, bot = pl.holdem(3), Adaptive()
    players = [player("always-raise", game), folder, player("always-call", game)]
    for number in range(30):
        rng, seat = stream(0, number), number % 3
        deal = Deal.shuffled(game, 3, rng)
        seated = [players[(each - seat) % 3] for each in range(3)]
        bot = learned(bot, play(seated, State.start(game), deal, rng), seat, deal)
    folds = [{read.habit: read.rate for read in bot.reads(place)} for place in (1, 2)]
    habit = "folds to {} of raises before the flop"
    assert folds[0][habit] > 0.85
    assert folds[1][habit] < 0.15


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    limit=st.sampled_from(["no", "pot", "fixed"]),
    stacks=st.lists(st.sampled_from([3, 12, 60, 400, 1000]), min_size=2, max_size=10),
    ante=st.sampled_from([0, 2]),
    trust=st.sampled_from([0, 0.9, 1]),
    others=st.sampled_from(["random", "always-call", "always-raise", "tight"]),
    seed=st.integers(0, 1000),
)
def test_it_plays_and_learns_legally_at_any_table(limit, stacks, ante, trust, others, seed):
    game, rng = pl.holdem(len(stacks), limit=limit, ante=ante), stream(seed)
    seat, deal = seed % len(stacks), Deal.shuffled(game, len(stacks), rng)
    players = [player(others, game)] * len(stacks)
    players[seat] = Adaptive(trust)
    state = play(players, State.start(game, stacks), deal, rng)  # it refuses an illegal action
    for read in learned(players[seat], state, seat, deal).reads():
        assert 0 <= read.interval[0] < read.rate < read.interval[1] <= 1


@pytest.mark.parametrize(
    "game",
    [
        replace(GAME, streets=GAME.streets[:2]),
        replace(GAME, betting=Betting("spread", max_bet=40)),
        replace(GAME, betting=replace(GAME.betting, min_raise=False), blinds=(0, 10)),
        replace(GAME, blinds=(0, 0), ante=5),
    ],
)
def test_it_plays_hold_em_with_other_rules(game):
    assert pl.match("adaptive", "random", game=game, hands=12, progress=False).hands == 12
