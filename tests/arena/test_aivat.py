"""AIVAT has no bias, whoever is known and whatever its values are, and it removes luck."""

import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import permutations, product

import numpy as np
import pytest

import pokerlib as pl
from pokerlib.arena import _exact_values, league
from pokerlib.arena._showdowns import HoldemShowdowns, Showdowns
from pokerlib.arena.aivat import Aivat
from pokerlib.arena.dealing import Deal
from pokerlib.cards import HOLDINGS, Deck, read_cards
from pokerlib.games import CALL, FOLD, Betting, State, Street, kuhn, leduc
from pokerlib.solvers import value

WHO = [(True, True), (True, False), (False, True)]
VALUES = ["exact", "of other players", "rough"]
SHORT_LEDUC = replace(leduc(), deck=Deck(("Q", "K"), ("h", "s")), betting=Betting(raises=0))
KUHN_FOR_STACKS = replace(kuhn(), betting=Betting("no", sizes=(1, np.inf)), stack=6)
TWO_PRIVATE_DEALS = replace(
    kuhn(), deck=Deck.numbered(4), streets=(Street(hole=1), Street(hole=1, bet=2))
)


@dataclass(frozen=True)
class Mixer:
    """Takes each action on the menu with a chance that its seed, the state and its cards fix."""

    seed: int

    def __call__(self, state, holdings):
        actions = state.actions
        story = hash((self.seed, len(state.history), state.pot, state.board)) % 1000
        angles = story + np.outer((holdings.sum(axis=1) + 1) * 1.7, np.arange(1, len(actions) + 1))
        weights = np.maximum(np.sin(angles), 0) + 0.2 * (np.arange(len(actions)) == 0)
        return actions, weights / weights.sum(axis=1, keepdims=True)


class Script:
    """Stands for the generator that draws actions. It follows one line, and notes the others."""

    def __init__(self, line, waiting):
        self.line, self.waiting, self.made, self.chance = line, waiting, (), 1.0

    def choices(self, options, weights):
        if len(self.made) < len(self.line):
            pick = self.line[len(self.made)]
        else:
            pick, *others = np.flatnonzero(weights).tolist()
            self.waiting += [(*self.made, other) for other in others]
        self.made += (pick,)
        self.chance *= weights[pick]
        return [options[pick]]


def every_hand(aivat, players, game):
    """The chance, the score and the real result of each way that a hand can go."""
    hole, board = game._dealt[-1]
    deals, rows = list(permutations(range(len(game.deck)), 2 * hole + board)), []
    for cards in deals:
        deal, waiting = Deal((cards[:hole], cards[hole : 2 * hole]), cards[2 * hole :]), [()]
        while waiting:
            script = Script(waiting.pop(), waiting)
            state, score = aivat.play(players, (0, 1), deal, script, random.Random(0))
            rows.append(
                (script.chance / len(deals), score, state.payoffs(deal.strengths(state))[0])
            )
    return np.array(rows).T


@pytest.mark.parametrize(
    ("game", "values", "known"),
    [
        pytest.param(leduc(), "of other players", (True, True), marks=pytest.mark.slow),
        *product([SHORT_LEDUC, KUHN_FOR_STACKS, TWO_PRIVATE_DEALS], VALUES, WHO),
    ],
)
def test_the_mean_over_every_hand_is_the_exact_value(game, values, known, monkeypatch):
    players = Mixer(1), Mixer(2)
    if values == "rough":
        monkeypatch.setattr(_exact_values, "MOST_STATES", 0)
    valued = (Mixer(3), Mixer(4)) if values == "of other players" else players
    chances, scores, results = every_hand(Aivat(valued, known, game), players, game)
    truth = value(game, *players)
    assert chances.sum() == pytest.approx(1)
    assert chances @ results == pytest.approx(truth, abs=1e-12)
    assert chances @ scores == pytest.approx(truth, abs=1e-12)
    if values == "exact" and all(known):
        assert scores == pytest.approx(truth, abs=1e-12)
    elif values != "rough" or all(known):
        assert chances @ scores**2 < chances @ results**2


@pytest.mark.parametrize("duplicate", [True, False])
def test_a_small_game_is_scored_exactly(duplicate):
    game, players = pl.one_card_high(), ("Mouse", "Lion")
    result = pl.match(*players, hands=20, game=game, aivat=True, duplicate=duplicate)
    assert result.interval == pytest.approx([100 * pl.face_off(*players)] * 2, abs=1e-4)
    assert "AIVAT" in repr(result)
    assert "AIVAT" in result._repr_html_()


@pytest.mark.parametrize("board", ["Td9d6h", "Td9d6hQc", "Td9d6hQc2s"])
@pytest.mark.parametrize("held", [1, 1326])
def test_holdems_showdowns_are_those_of_a_table_of_pairs(board, held):
    cards = read_cards(board)
    weights = np.random.default_rng(0).random(1326) * HOLDINGS.without(cards)
    weights[np.flatnonzero(weights)[held:]] = 0
    quick, slow = (kind(pl.holdem(), random.Random(1)) for kind in (HoldemShowdowns, Showdowns))
    assert quick.leads(cards, weights) == pytest.approx(slow.leads(cards, weights), abs=1e-8)
    assert quick.deals(weights) == pytest.approx(slow.deals(weights))


@pytest.mark.parametrize("board", ["", "Td9d6h", "Td9d6hQc"])
def test_sampled_showdowns_are_right_on_average(board):
    ours, theirs = (HOLDINGS.index(read_cards(hand)) for hand in ("AdKd", "9s9c"))
    weights = np.eye(1, 1326, theirs)[0]
    samples = [
        HoldemShowdowns(pl.holdem(), random.Random(seed)).leads(read_cards(board), weights)[ours]
        for seed in range(300)
    ]
    truth = 2 * pl.equity("AdKd", "9s9c", board=board).equity[0] - 1
    assert np.mean(samples) == pytest.approx(truth, abs=4 * np.std(samples) / 300**0.5 + 1e-9)


def shoves_pairs(state, holdings):
    pair = holdings[:, 0] // 4 == holdings[:, 1] // 4
    return [state.sized(np.inf), FOLD if state.to_call else CALL], np.c_[pair, ~pair]


def test_holdem_is_scored_at_its_known_value():
    """Suits and ranks aside, a caller is a random hand, against which a checked pot is even."""
    edge = 2 * pl.equity("22+", "random").equity[0] - 1
    paired = 1 / 17
    unpaired_edge = -edge * paired / (1 - paired)
    truth = 100 * (paired * 100 * edge + (1 - paired) * (unpaired_edge - 0.5) / 2)
    for known in True, "first":
        result = pl.match(shoves_pairs, "always-call", hands=400, aivat=known)
        assert result.bb_per_100 == pytest.approx(truth, abs=4 * result.stderr)
        assert result.stderr < truth / 3


@pytest.mark.parametrize("limit", ["fixed", "pot", "no"])
@pytest.mark.parametrize("aivat", [True, "second"])
def test_the_hands_are_those_of_a_plain_match(limit, aivat):
    settings = {"hands": 30, "keep": 30, "game": pl.holdem(limit=limit), "duplicate": False}
    plain = pl.match(Mixer(1), "random", all_in_equity=False, **settings)
    scored = pl.match(Mixer(1), "random", aivat=aivat, **settings)
    assert [(hand.state, hand.net) for hand in scored.records] == [
        (hand.state, hand.net) for hand in plain.records
    ]
    assert scored.stderr < plain.stderr


@dataclass(frozen=True)
class Restless:
    """Never bets or calls in its first hand, and takes up a new style after each."""

    played: int = 0

    def __call__(self, state, holdings):
        return Mixer(self.played)(state, holdings) if self.played else (state.actions[:1], [1])

    def learn(self, state, seat, shown):
        return Restless(self.played + 1)


def test_a_learner_is_scored_as_it_stands_in_each_hand():
    game, other = kuhn(), Mixer(9)
    each = [pl.face_off(Restless(played), other, game) for played in range(3)]
    result = pl.match(Restless(), other, hands=600, game=game, sitting=3, aivat=True)
    assert result.bb_per_100 == pytest.approx(100 * np.mean(each), abs=4 * result.stderr)
    assert abs(100 * each[0] - result.bb_per_100) > 8 * result.stderr


def one_at_a_time(state, holdings):
    assert len(holdings) == 1
    return [CALL], [1]


@pytest.mark.parametrize("game", [leduc(), pl.holdem()])
def test_a_player_who_is_not_known_is_asked_only_about_its_own_cards(game):
    players = {"known": Mixer(1), "secret": one_at_a_time}
    first = pl.match(*players.values(), hands=10, game=game, aivat="first")
    assert league(players, 10, game=game, aivat=["known"]).bb_per_100[0, 1] == first.bb_per_100
    with pytest.raises(pl.PokerError, match="one_at_a_time failed"):
        pl.match(*players.values(), hands=10, game=game, aivat="second")


def test_a_league_is_exact_in_a_small_game():
    names, game = ["Mouse", "Lion", "Jackal"], pl.one_card_high()
    result = league(names, 4, game=game, aivat=True)
    assert result.bb_per_100[2, 0] == pytest.approx(100 * pl.face_off("Jackal", "Mouse"))
    assert not any(result.ties.values())


def test_workers_change_nothing():
    settings = {"hands": 60, "aivat": True, "sitting": 10}
    with ProcessPoolExecutor(1) as pool:
        shared = pl.match(Restless(), "random", executor=pool, **settings)
    assert shared.interval == pl.match(Restless(), "random", **settings).interval


def test_blinds_that_are_all_in_leave_no_luck():
    game = pl.holdem(stack=5)
    assert State.start(game).seat is None
    result = pl.match("random", "tight", hands=4, game=game, aivat=True, duplicate=False)
    assert result.bb_per_100 == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pl.match("tight", "tight", "tight", aivat=True), "two seats"),
        (lambda: pl.match("tight", "loose", aivat="tight"), '"first" or "second"'),
        (lambda: pl.match("tight", "loose", aivat=["tight"]), "aivat"),
        (lambda: league(["tight", "loose", "ehs"], seats=3, aivat=True), "two seats"),
        (lambda: league(["tight", "loose"], aivat="first"), "list of names"),
        (lambda: league(["tight", "loose"], aivat=["ehs"]), "a name in aivat"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pl.PokerError, match=cause):
        call()
