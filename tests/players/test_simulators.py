"""Roll-outs against exact values, and the two bots that use them."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.arena.dealing import Deal, learned, play
from pokerlib.cards import HOLDINGS, read_cards
from pokerlib.games import CALL, FOLD, State, raise_to
from pokerlib.players import AKI, Poki, PokiSim
from pokerlib.players import habits as _habits
from pokerlib.players.notes import Notes, TableNotes
from pokerlib.players.simulation import betting_graph
from pokerlib.players.simulation import rollout as _rollout
from pokerlib.strength.sampling import deal_cards
from tests.players.spots import BOARD, chances, spot

MANY = 10**9
TO_THE_RIVER = [CALL] * 6
both = pytest.mark.parametrize("kind", [PokiSim, AKI])


def knowing(bot, *notes):
    return replace(bot, _notes=TableNotes(notes))


@pytest.fixture
def card_blind(monkeypatch):
    """Every opponent acts on a whim, so their cards play no part."""
    monkeypatch.setattr(_rollout, "NOISE", 1.0)
    monkeypatch.setattr(_habits, "NOISE", 1.0)


@both
@pytest.mark.parametrize("streets", range(4))
def test_calling_an_all_in_is_worth_its_equity_against_the_belief(kind, streets):
    state = spot(*[CALL] * 2 * streets, 90 if streets else 100, stack=100)
    bot, hand = kind(trials=10_000), "QhJh"
    theirs = bot.belief(state, 1 - state.seat)
    exact = pl.equity(hand, theirs, board=state.board, progress=False).equity[0]
    values = bot.values(state, hand)
    assert values == {FOLD: 0, CALL: pytest.approx(200 * exact - 90, abs=3.5)}  # 3.5 errors


@both
def test_a_short_stack_wins_only_the_main_pot(kind):
    state = spot(500, CALL, stacks=[500, 40, 500], seats=3)
    bot = kind(trials=4000)
    ranges = [bot.belief(state, seat) for seat in (0, 2)]
    equity = pl.equity("AsAd", *ranges, trials=50_000, seed=1, progress=False).equity[0]
    assert bot.values(state, "AsAd")[CALL] == pytest.approx(120 * equity - 30, abs=3)


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_tied_pot_is_shared_by_all_who_tie(seats):
    state = spot(*[CALL] * (4 * seats - 1), seats=seats, board="AsKsQsJsTs")
    assert PokiSim().values(state, "2c3d")[CALL] == pytest.approx(10)


@both
@pytest.mark.parametrize("hand", ["AcKd", "9c3d", "6c5d"])
def test_the_river_against_a_card_blind_model(card_blind, kind, hand):
    state = spot(*TO_THE_RIVER, CALL, limit="fixed")
    bot = knowing(kind(trials=20_000), Notes(postflop=(3 * MANY, 7 * MANY, 0)))
    equity = pl.equity(hand, "random", board=BOARD).equity[0]
    exact = {CALL: 20 * equity, raise_to(20): 0.3 * 20 + 0.7 * (60 * equity - 20)}
    assert bot.values(state, hand) == pytest.approx(exact, abs=0.7)


@pytest.mark.parametrize("hand", ["9c3d", "4d3d", "Ac3d", "Qc3d"])
def test_the_search_finds_the_best_reply_and_is_not_clairvoyant(card_blind, hand):
    # If we check they always bet, and they always call a raise.
    state = spot(*TO_THE_RIVER, limit="fixed")
    notes = Notes(postflop=(0, MANY, 0), unopened=(0, 0, MANY))
    equity = pl.equity(hand, "random", board=BOARD).equity[0]
    best = max(0, 60 * equity - 20, 100 * equity - 40)
    found = knowing(AKI(trials=20_000), notes).values(state, hand)[CALL]
    assert found == pytest.approx(best, abs=1.2)
    assert found < 60 * equity - 5  # what seeing their cards would win


def test_a_small_search_does_not_profit_by_its_own_luck(card_blind):
    state = spot(*TO_THE_RIVER, limit="fixed")
    notes = Notes(postflop=(0, MANY, 0), unopened=(0, 0, MANY))
    equity = pl.equity("Ac3d", "random", board=BOARD).equity[0]
    bots = (knowing(AKI(trials=24, seed=seed), notes) for seed in range(150))
    found = np.array([bot.values(state, "Ac3d")[CALL] for bot in bots])
    best = max(0, 60 * equity - 20, 100 * equity - 40)
    assert found.mean() < best + 2 * found.std() / len(found) ** 0.5


def test_a_raise_that_the_cap_forbids_tells_the_search_nothing():
    # Our raise on the turn is the last that the rules allow.
    state = spot(*[CALL] * 4, 20, limit="fixed", raises=1)
    here = betting_graph.betting_node(state.after(raise_to(40)), 0.75)
    notes = {0: Notes(postflop=(0, MANY, MANY))}
    trials = _rollout.Rollout(state, (0, 1), {0: np.ones(1326)}, notes, 100, 0.75, True, 0)
    assert trials._split(here, 0) == (2**100 - 1, 0)


def test_showdowns_are_dealt_from_the_tables_without_shared_cards():
    ranges = [pl.Range("AA").weights, pl.Range("AA, KK").weights]
    board = read_cards("7d2h9c")
    rows, boards = deal_cards(ranges, read_cards("Ks3c"), board, 3000, np.random.default_rng(1))
    assert (boards[:, :3] == board).all()
    assert all(len({*deal}) == 11 for deal in np.hstack([*HOLDINGS.cards[rows], boards]).tolist())
    cards = HOLDINGS.cards[rows[1:]]
    assert (cards[0] // 4 == 12).all()
    assert (cards[1, :, 0] // 4 == 12).mean() == pytest.approx(1 / 4, abs=0.03)  # 1 AA, 3 KK


def test_ranges_that_want_the_same_cards_are_widened():
    aces = np.maximum(pl.Range("AA").weights, 1e-9)
    rows, _ = deal_cards([aces] * 3, (0, 1), (), 5, np.random.default_rng(1))
    assert all(len(set(deal.ravel())) == 8 for deal in HOLDINGS.cards[rows.T])


@both
def test_values_depend_on_the_inputs_alone(kind, monkeypatch):
    state = spot(CALL, CALL, CALL, 10, seats=3, limit="fixed")
    first = kind().values(state, "QhJh")
    kind().values(spot(CALL, CALL, CALL, seats=3, limit="fixed", board="2c3c4d5d6s"), "AsAd")
    assert kind().values(state, "JhQh") == first != kind(seed=1).values(state, "QhJh")
    monkeypatch.setattr(betting_graph, "MOST_NODES", 0)  # so that nothing is remembered
    assert kind().values(state, "QhJh") == first


@both
def test_it_takes_the_action_of_most_value_with_each_holding(kind):
    state, bot = spot(*TO_THE_RIVER, 20, limit="fixed"), kind()
    hands = ["QsTs", "3c5d", "9c8c"]
    actions, table = bot(state, np.array([read_cards(hand) for hand in hands]))
    for hand, row in zip(hands, table, strict=True):
        values = bot.values(state, hand)
        assert row[actions.index(max(values, key=values.get))] == 1
    assert table[0, -1] == 1  # the best possible hand raises


def test_poki_sim_is_poki_before_the_flop():
    for hand in "AsAd", "7c2d", "Ts9s":
        assert chances(PokiSim(), spot(seats=6), hand) == chances(Poki(), spot(seats=6), hand)


@pytest.mark.parametrize(
    ("notes", "weakness"),
    [
        (Notes(), 0),
        (Notes(postflop=(10, 10, 10)), 0),
        (Notes(postflop=(15, 0, 0)), 0),  # too few to tell
        (Notes(postflop=(30, 5, 5)), 0.5),
        (Notes(postflop=(5, 30, 5)), 0.5),
        (Notes(hands=50, won=25), 0.25),
        (Notes(hands=50, won=-25), 0),
        (Notes(postflop=(30, 5, 5), hands=50, won=500), 1),
    ],
)
def test_the_discount_grows_with_weakness_and_touches_only_the_fold(notes, weakness):
    state = spot(*TO_THE_RIVER, 20, limit="fixed")
    plain, keen = (knowing(AKI(discount=d), notes).values(state, "Ac3d") for d in (0, 2))
    assert keen == plain | {FOLD: -20 * weakness}


def test_the_discount_turns_a_fold_into_a_call():
    state = spot(*TO_THE_RIVER, 20, limit="fixed")
    caller = Notes(postflop=(0, 100, 0), unopened=(0, 90, 10))
    assert chances(knowing(AKI(discount=0), caller), state, "Ac3d") == {FOLD: 1}
    assert chances(knowing(AKI(discount=4), caller), state, "Ac3d") == {CALL: 1}


@pytest.mark.slow
def test_the_record_of_winnings_adds_up_to_what_it_won():
    run = pl.arena.train(AKI(trials=4), ["random", "always-call"], 12, seed=1, progress=False)
    notes = run.learner._notes.by_place
    assert sum(each.won for each in notes) == pytest.approx(run.won.sum())
    assert [each.hands for each in notes] == [12, 12]
    assert notes[0].preflop[0] > 0 == notes[1].preflop[0]  # it knows which of them folds


@pytest.mark.parametrize("action", [FOLD, CALL, raise_to(20)])
def test_the_model_acts_as_often_as_the_statistics_say(action):
    state, counts = spot(CALL, CALL, 10, limit="fixed"), {"fold": 5, "call": 3, "raise": 2}
    notes = Notes(postflop=tuple(MANY * count for count in counts.values()))
    possible = HOLDINGS.without(state.board) > 0
    share = _habits.likelihood(notes, state, action)[possible].mean()
    assert share == pytest.approx(counts[action.kind] / 10, abs=0.02)


@pytest.mark.slow
@settings(max_examples=15, deadline=None)
@given(
    st.sampled_from(["fixed", "pot", "no"]),
    st.lists(st.integers(1, 150), min_size=2, max_size=10),
    st.integers(0, 2),
    st.integers(0, 10**6),
)
def test_they_play_any_table(limit, stacks, ante, seed):
    game, rng = pl.holdem(limit=limit, ante=ante), random.Random(seed)
    kinds = [AKI(trials=30), PokiSim(trials=10), pl.players.player("random")]
    players = [kinds[(seat + seed) % 3] for seat in range(len(stacks))]
    deal = Deal.shuffled(game, len(stacks), rng)
    end = play(players, State.start(game, stacks), deal, rng)
    for seat, player in enumerate(players):
        assert type(learned(player, end, seat, deal)) is type(player)
    for state, _ in list(end.replay())[-2:]:
        values = kinds[0].values(state, deal.holes[state.seat])
        assert all(state.allows(action) for action in values)
        assert all(-state.stacks[state.seat] - 1e-9 <= v <= sum(stacks) for v in values.values())


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: AKI(trials=1), "trials"),
        (lambda: AKI(discount=-1), "discount"),
        (lambda: PokiSim(size="big"), "size"),
        (lambda: PokiSim(seed=-1), "seed"),
        (lambda: AKI().values(spot(), "As"), "two cards"),
        (lambda: AKI().values(spot(CALL, CALL), "KhQd"), "Kh"),
        (lambda: AKI().values(spot(FOLD), "AsAd"), "a player to act"),
        (lambda: AKI().values(State.start(pl.kuhn()), "AsAd"), "hold'em"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(pl.PokerError, match=words):
        call()
