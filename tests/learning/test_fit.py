"""Fitting a policy to hands, scoring it, and storing it."""

import json
import math
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import pokerlib as pl
from experiments.pros import held_out
from pokerlib.arena.dealing import Deal
from pokerlib.beliefs import read_range
from pokerlib.cards import HOLDINGS, best_hand, read_cards
from pokerlib.games import CALL, FOLD, raise_to
from pokerlib.learning import Fitted, forecasts
from pokerlib.learning.fitting.decisions import CANDIDATES, Decisions, possible
from pokerlib.learning.fitting.em import _Fitting
from pokerlib.learning.fitting.features import HOLDING, SITUATION, holding_features
from pokerlib.learning.fitting.fitted import NOISE
from pokerlib.learning.fitting.network import Network
from pokerlib.players import EVTree
from pokerlib.strength.standing import standings

FROZEN = Path(__file__).with_name("fitted-1.json")
REAL = Path(__file__).resolve().parents[3] / "shared" / "hands" / "pluribus"
BOARD = read_cards("Kh9h4c2sAd")
PROS = Fitted.pros()


def played(*actions, seats=2, **rules):
    """The state after these actions, with the next cards dealt."""
    state, deal = pl.State.start(pl.holdem(seats, **rules)), Deal((), BOARD)
    for action in actions:
        state = state.after(action)
        while state.cards_due:
            state = deal.next_street(state)
    return state


def hand_of(state, *cards, net=(0, 0)):
    held = tuple(read_cards(own) if own else None for own in cards)
    return pl.Hand("1", state, ("Ann", "Bob"), held, dict(zip(("Ann", "Bob"), net, strict=True)))


@cache
def records(*players, hands=24):
    settings = {"duplicate": False, "all_in_equity": False, "progress": False}
    return pl.match(*players, hands=hands, keep=hands, seed=1, **settings).records


def few():
    return records("tight", "loose", "aggressive")


def fit(hands, **settings):
    return pl.fit(hands, **{"rounds": 2, "progress": False} | settings)


TO_THE_RIVER = raise_to(30), CALL, CALL, raise_to(40), CALL, CALL, raise_to(100), CALL, CALL


def test_the_gradient_matches_finite_differences():
    rng, size = np.random.default_rng(0), 12
    network = Network(*(rng.normal(0, 0.4, shape) for shape in Network.shapes(3, 4)))
    seen = rng.random((size, HOLDING)), rng.random((size, SITUATION))
    types, taken = np.repeat([0, 2], size // 2), rng.integers(3, size=size)  # nobody is type 1
    legal = (rng.random((size, 3)) < 0.7) | np.eye(3, dtype=bool)[taken]

    def loss():
        logs = np.array([network.log_chances(network.hidden(*seen), t, legal) for t in range(3)])
        return -logs[types, np.arange(size), taken].mean()

    for weights, slopes in zip(network, network.gradient(*seen, types, legal, taken), strict=True):
        for place in np.ndindex(weights.shape):
            weights[place] += 1e-6
            above = loss()
            weights[place] -= 2e-6
            below = loss()
            weights[place] += 1e-6
            assert slopes[place] == pytest.approx((above - below) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("length", range(len(TO_THE_RIVER) + 1))
def test_one_holding_equals_its_row_among_all(length):
    state = played(*TO_THE_RIVER[:length])
    actions, table = PROS(state, HOLDINGS.cards)
    assert table.sum(axis=1) == pytest.approx(1)
    assert table.min() > 0
    for row in range(0, len(HOLDINGS), 131):
        own_actions, own = PROS(state, HOLDINGS.cards[row : row + 1])
        assert own_actions == actions
        assert own[0] == pytest.approx(table[row], abs=1e-12)


def test_the_mixture_keeps_a_joint_posterior_over_type_and_holding():
    final = played(*TO_THE_RIVER, raise_to(200))
    turns = [(state, action) for state, action in final.replay() if state.seat == 1]

    def column(model, state, action):
        actions, table = model(state, HOLDINGS.cards)
        chances = table[:, [own.kind for own in actions].index(action.kind)]
        return (chances - NOISE / len(actions)) / (1 - NOISE)

    pure = [replace(PROS, types=tuple(row)) for row in np.eye(len(PROS.types))]
    each = np.array([[column(model, *turn) for turn in turns] for model in pure])
    joint = np.average(each.prod(axis=1), axis=0, weights=PROS.types)
    assert np.prod([column(PROS, *turn) for turn in turns], axis=0) == pytest.approx(joint)
    averaged = np.tensordot(PROS.types, each, 1).prod(axis=0)
    assert np.abs(averaged - joint).max() > 1e-3


def by_rank(state, holdings):
    """Raises with an ace 80% of the time, and otherwise 20%; folds 10% when there is a bet."""
    bold = np.where(holdings.max(axis=1) >= 48, 0.8, 0.2)
    folds = np.full(len(bold), 0.1 * bool(state.to_call))
    return (FOLD, CALL, state.sized(1.0)), np.transpose([folds, 1 - bold - folds, bold])


def test_log_loss_by_hand():
    hand = hand_of(played(raise_to(25), CALL, CALL, raise_to(10), FOLD), "7c2d", "AsQs")
    assert pl.log_loss(by_rank, [hand]) == pytest.approx(-np.log([0.8, 0.7, 0.8, 0.8, 0.1]).mean())
    assert pl.log_loss("random", hand) == pytest.approx(np.log([3, 3, 2, 2, 3]).mean())
    assert pl.log_loss("always-call", [hand]) == math.inf
    noisy = -np.log([0.1, 0.8, 0.85, 0.15, 0.1]).mean()
    assert pl.log_loss("always-call", [hand], noise=0.3) == pytest.approx(noisy)
    assert forecasts(by_rank, [hand])[1].tolist() == [2, 1, 1, 2, 0]


@pytest.mark.parametrize("model", [by_rank, PROS], ids=["a function", "fitted"])
def test_unseen_cards_are_summed_over(model):
    hand = hand_of(played(raise_to(25), raise_to(80), raise_to(200), FOLD), "AcQd", "")
    chances, taken = forecasts(model, [hand])
    opens, again = (state for state, _ in hand.state.replay() if state.seat == 1)
    holdings = [cards for cards in HOLDINGS.cards if not {*cards} & {*hand.cards[0]}]
    first, second = (
        np.concatenate([model(state, part)[1] for part in np.array_split(holdings, 30)])[:, 2]
        for state in (opens, again)
    )
    assert len(holdings) == 1225
    assert taken.tolist() == [2, 2, 2, 0]
    assert chances[0, 2] == pytest.approx(first.mean())
    assert chances[0, 2] * chances[2, 2] == pytest.approx((first * second).mean())


@pytest.mark.slow
def test_the_batch_agrees_with_asking_one_decision_at_a_time():
    model = fit(few(), rounds=4)
    hands = [*few()[:8], *(hand.seen_by("loose") for hand in few()[8:11])]
    quick, taken = forecasts(model, hands, noise=0.1, by_name=False)
    slow, also = forecasts(lambda state, cards: model(state, cards), hands, noise=0.1)
    assert quick == pytest.approx(slow, abs=1e-6)
    assert taken.tolist() == also.tolist()
    named = forecasts(model, hands)[0]
    actors = np.array([hand.names[move.seat] for hand in hands for move in hand.state.history])
    for name in model.players:
        own = model.player(name)
        expected = forecasts(lambda state, cards, own=own: own(state, cards), hands)[0]
        assert named[actors == name] == pytest.approx(expected[actors == name], abs=1e-6)


@pytest.mark.parametrize("name", ["ehs", "bayesian", "tight", "casper", "always-raise"])
def test_any_policy_can_be_scored(name):
    hands = few()[0], few()[1].seen_by()
    chances, taken = forecasts(name, hands, noise=0.05)
    assert len(taken) == sum(len(hand.state.history) for hand in hands)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert 0 < pl.log_loss(name, hands, noise=0.05) <= -math.log(0.05 / 3)


def test_a_mucked_hand_is_one_that_lost():
    state = played(*[CALL] * 8)
    hand = hand_of(state, "9c8c", "", net=(10, -10))
    shown = best_hand([*BOARD, *hand.cards[0]]).value
    free = HOLDINGS.cards[HOLDINGS.without(BOARD + hand.cards[0])]
    beaten = pl.cards.evaluate(np.hstack([free, np.tile(BOARD, (len(free), 1))])) < shown
    assert HOLDINGS.cards[possible(hand, 1)].tolist() == free[beaten].tolist()


def test_each_unseen_decision_finds_the_features_of_its_candidate():
    hands, data = [h.seen_by("tight") for h in few()], Decisions(None, np.random.default_rng(0))
    for hand in hands:
        data.add(hand)
    data.close()
    picks = np.arange(len(data.candidate_row)) % CANDIDATES * (data.candidate_row >= 0)
    found = data.holdings(np.arange(len(data)), picks)
    turns = [(hand, state) for hand in hands for state, _ in hand.state.replay()]
    for features, line, (hand, state) in zip(found, data.line, turns, strict=True):
        cards = hand.cards[state.seat]
        row = (
            HOLDINGS.index(cards)
            if cards
            else data.candidates[data.candidate_row[line], picks[line]]
        )
        assert not {*HOLDINGS.cards[row]} & {*hand.state.board}
        assert features * 255 == pytest.approx(holding_features(state.board)[row])


def shover(top):
    """Heads-up, goes all-in or calls with the best hands, and folds the rest."""

    def policy(state, holdings):
        good = standings(())[HOLDINGS.index(holdings[0])] > 1 - top
        return (FOLD, CALL if state.history else state.sized(math.inf)), [1 - good, 1 * good]

    policy.name = f"top {top:.0%}"
    return policy


@pytest.mark.slow
def test_known_players_are_recovered_from_unseen_cards_and_shown_ones_alone_mislead():
    hands = [hand.seen_by() for hand in records(shover(0.3), shover(0.7), hands=1200)]
    assert np.mean([all(hand.cards) for hand in hands]) < 0.25
    summed, shown = (fit(hands, rounds=30, shown_only=only) for only in (False, True))
    for top in 0.3, 0.7:
        errors = [
            np.abs(table[:, 2] - (standings(()) > 1 - top)).mean()
            for model in (summed, shown)
            for table in [model.player(f"top {top:.0%}")(played(), HOLDINGS.cards)[1]]
        ]
        assert errors[0] < 0.12  # the right rate with the wrong cards would give 0.42
        assert errors[1] > 0.9 - top


@pytest.mark.slow
def test_a_fit_depends_on_its_seed_and_not_on_rounding_errors(tmp_path, monkeypatch):
    def saved(seed):
        fit([hand.seen_by() for hand in few()], rounds=6, seed=seed).save(tmp_path / "fit.json")
        return (tmp_path / "fit.json").read_text()

    first, descend, rng = saved(0), _Fitting._descend, np.random.default_rng(0)
    assert saved(1) != first

    def on_another_machine(self, gradient, step):
        descend(self, gradient * (1 + 1e-14 * rng.normal(size=len(gradient))), step)

    monkeypatch.setattr(_Fitting, "_descend", on_another_machine)
    assert saved(0) == first


@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
@pytest.mark.parametrize("seats", [2, 3, 6, 10])
def test_it_plays_and_is_read_at_every_table(limit, seats):
    game = pl.holdem(seats, limit=limit, stack=150, ante=1)
    others = ["random", "always-call"] * 5
    result = pl.match(PROS, *others[: seats - 1], hands=seats, game=game, keep=3, progress=False)
    assert result.hands == seats
    assert math.isfinite(pl.log_loss(PROS, result.records))
    start = pl.State.start(pl.holdem(seats, limit=limit))
    belief = read_range(start.after(start.sized(0.75)), start.seat, PROS)
    assert belief.chance("AA") / 6 > 3 * belief.chance("72o") / 12


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
def test_it_serves_an_ev_tree(limit):
    state = played(*[CALL] * 7, limit=limit)
    state = state.after(state.sized(1.0))
    actions, table = EVTree(PROS)(state, np.array([read_cards("5c3c"), read_cards("7c6d")]))
    best, worst = (actions[column] for column in table.argmax(axis=1))
    assert best.kind == "raise"
    assert worst != CALL


def test_bets_are_the_median_size_and_only_the_named_players_count():
    hands = [hand_of(played(raise_to(to), FOLD), "7c2d", "AsQs") for to in (20, 40, 200)]
    model = fit(hands, players="Bob")
    assert (model.players, model.decisions, model.types) == (("Bob",), 3, (1.0,))
    assert model(played(), HOLDINGS.cards)[0] == (FOLD, CALL, raise_to(40))


def test_the_steps_end_with_the_fit():
    models = list(dict.fromkeys(filter(None, pl.fit.steps(few(), rounds=2))))
    assert len(models) == 2
    assert pl.log_loss(models[-1], few()) == pl.log_loss(fit(few()), few())


def interrupt(monkeypatch, after):
    """Press Ctrl-C in the round that follows so many whole ones."""
    whole = _Fitting.round

    def round_(fitting, done):
        yield
        if done >= after / 4:
            raise KeyboardInterrupt
        yield from whole(fitting, done)

    monkeypatch.setattr(_Fitting, "round", round_)


def test_an_interrupted_fit_is_its_last_whole_round_and_says_so(monkeypatch, tmp_path):
    rounds = list(dict.fromkeys(filter(None, pl.fit.steps(few(), rounds=4))))
    assert not rounds[-1].interrupted
    assert "cut short" not in repr(rounds[-1])
    interrupt(monkeypatch, after=2)
    model = pl.fit(few(), rounds=4)
    for policy in model, model.player("loose"):
        assert policy.interrupted
        assert "cut short" in repr(policy)
    model.save(tmp_path / "cut.json")
    rounds[1].save(tmp_path / "second.json")
    assert (tmp_path / "cut.json").read_bytes() == (tmp_path / "second.json").read_bytes()


def test_a_fit_interrupted_in_its_first_round_has_nothing_to_return(monkeypatch):
    interrupt(monkeypatch, after=0)
    with pytest.raises(KeyboardInterrupt):
        pl.fit(few(), rounds=4)


def test_it_saves_and_loads(tmp_path):
    model = fit(few()).player("loose")
    model.save(tmp_path / "loose.json")
    again = Fitted.load(tmp_path / "loose.json")
    assert repr(again) == repr(model)
    assert again.players == model.players
    for length in 0, 4:
        ours, theirs = (m(played(*TO_THE_RIVER[:length]), HOLDINGS.cards) for m in (model, again))
        assert ours[0] == theirs[0]
        assert np.array_equal(ours[1], theirs[1])


SPOTS = [
    (played(), "7c2d"),
    (played(CALL, raise_to(40), CALL, seats=6, limit="pot"), "AsQs"),
    (played(CALL, raise_to(40), raise_to(120), seats=3), "JdJc"),
    (played(*TO_THE_RIVER[:4]), "QhTh"),
    (played(*TO_THE_RIVER[:6]), "Kd9c"),
    (played(*TO_THE_RIVER, raise_to(800)), "5c3c"),
    (played(CALL, CALL, raise_to(10), limit="fixed"), "Ac4d"),
]
# What version 1 meant when it was released. Neither these nor the file may ever change.
ANSWERS = [
    (30, 9.9281e-05, 0.920172338, 0.079728381),
    (170, 0.000757894, 0.86842169, 0.130820415),
    (372, 0.000144894, 0.935542123, 0.064312983),
    (152, 0.0016141, 0.930433894, 0.067952006),
    (84, 0.826115827, 0.173884173),
    (830, 0.000167934, 0.973400896, 0.02643117),
    (20, 9.687e-05, 0.916163379, 0.083739751),
]


@pytest.mark.parametrize(("spot", "answer"), [*zip(SPOTS, ANSWERS, strict=True)])
def test_a_version_1_file_always_means_the_same(spot, answer):
    actions, table = Fitted.load(FROZEN)(spot[0], np.array([read_cards(spot[1])]))
    assert [actions[-1].to, *table[0]] == pytest.approx(answer, abs=1e-8)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "upgrade"),
        ({"version": "1"}, "version"),
        ({"format": "pokerlib case base"}, "not a fitted policy"),
        ({"name": None}, "'name'"),
        ({"decisions": -1}, "decisions"),
        ({"types": []}, "types"),
        ({"types": [0.04] * 25}, "types"),
        ({"types": [1.0]}, "shape"),
        ({"types": [0.5, 0.4]}, "sum to 1"),
        ({"types": [1.5, -0.5]}, "from 0 to 1"),
        ({"types": ["0.5", "0.5"]}, "numbers"),
        ({"sizes": [[-1, 1]] * 4}, "sizes"),
        ({"sizes": [[math.nan, 1]] * 4}, "sizes"),
        ({"sizes": [[10**400, 1]] * 4}, "sizes"),
        ({"players": {"Ann": [1]}}, "Ann"),
        ({"players": []}, "players"),
        ({"weights": {"bias": [0, 0]}}, "holding"),
        ({"weights": {"bias": [0] * 2000}}, "hidden units"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_name(tmp_path, change, words):
    (tmp_path / "bad.json").write_text(json.dumps(json.loads(FROZEN.read_text()) | change))
    with pytest.raises(pl.PokerError, match=f"bad.json: .*{words}"):
        Fitted.load(tmp_path / "bad.json")


def test_a_file_that_is_cut_short_or_missing_is_refused(tmp_path):
    (tmp_path / "cut.json").write_text(FROZEN.read_text()[:500])
    for name in "cut.json", "none.json":
        with pytest.raises(pl.PokerError, match=name):
            Fitted.load(tmp_path / name)


def test_the_largest_weights_still_give_legal_chances(tmp_path):
    record = json.loads(FROZEN.read_text())
    record["weights"]["out_bias"] = [1000, -1000, -1000]
    (tmp_path / "steep.json").write_text(json.dumps(record))
    actions, table = Fitted.load(tmp_path / "steep.json")(played(CALL), HOLDINGS.cards)
    assert FOLD not in actions
    assert table.sum(axis=1) == pytest.approx(1)


UNSEEN = hand_of(played(FOLD), "", "")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fit([]), "no decisions"),
        (lambda: fit("hands.txt"), "read_hands"),
        (lambda: fit([1]), "must be a Hand"),
        (lambda: fit([UNSEEN] * 100_001), "limit of 100,000"),
        (lambda: fit([UNSEEN], shown_only=True), "no decisions with known cards"),
        (lambda: fit([UNSEEN], shown_only="yes"), "shown_only"),
        (lambda: fit([UNSEEN], players=["Ann"]), "'Ann' makes no decision"),
        (lambda: fit([UNSEEN], players=[["Bob"]]), "must list names"),
        (lambda: fit([UNSEEN], players=3), "must list names"),
        (lambda: fit([UNSEEN], types=21), "types"),
        (lambda: fit([UNSEEN], rounds=0), "rounds"),
        (lambda: fit([UNSEEN], seed=-1), "seed"),
        (lambda: PROS.player("Ann"), "no player is called 'Ann'"),
        (lambda: PROS(pl.State.start(pl.kuhn()), np.array([[0]])), "hold'em"),
        (lambda: pl.log_loss(PROS, []), "no decisions"),
        (lambda: pl.log_loss(PROS, [UNSEEN], noise=2), "noise"),
        (lambda: pl.log_loss(PROS, [UNSEEN], by_name="Bob"), "by_name"),
        (lambda: pl.log_loss([UNSEEN], PROS), "player"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(pl.PokerError, match=words):
        call()


@pytest.mark.slow
@pytest.mark.skipif(not REAL.is_dir(), reason="the Pluribus hands are not beside the checkout")
def test_the_stored_policy_foresees_sittings_that_it_never_saw():
    files = sorted(path for path in REAL.iterdir() if held_out(path.name))[::4]
    hands = [hand for path in files for hand in pl.read_hands(path, progress=False).hands]
    assert len(hands) > 300
    assert pl.log_loss(PROS, hands) <= 0.31
