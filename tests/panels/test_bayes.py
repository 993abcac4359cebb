"""The numbers that chapter 3's panels show."""

import re

import pytest

import pokerlib as pl
from pokerbook.panels.one_card import counting_deals
from pokerlib.players import Eagle, Style


def figures(view):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", view.html))


def read(**values):
    return pl.show("prior-to-posterior").view(**values)


@pytest.mark.parametrize(
    ("values", "before", "after", "evidence"),
    [
        ({}, 8 / 10, 0, 2 / 10),
        ({"card": 9}, 9 / 10, 1 / 2, 2 / 10),
        ({"bluff": 20}, 8 / 10, 1.2 / 3.2, 3.2 / 10),
        ({"noise": 100}, 8 / 10, 8 / 10, 1 / 3),
        ({"seen": "bet first"}, 8 / 10, 2 / 4, 4 / 10),
        ({"seen": "call your bet", "card": 7}, 7 / 10, 1, 1 / 10),
        ({"seen": "fold to your bet", "card": 2}, 2 / 10, 2 / 5, 5 / 10),
        ({"seen": "bet, then call a raise", "card": 9, "bluff": 100}, 9 / 10, 1 / 2, 2 / 10),
    ],
)
def test_the_posterior_is_the_one_worked_by_hand(values, before, after, evidence):
    assert list(figures(read(**values)).values()) == [f"{p:.1%}" for p in (before, after, evidence)]


def test_the_verdict_follows_the_pot_odds():
    assert "a call is worse than a fold" in repr(read(bluff=5))
    assert "a call beats a fold" in repr(read(bluff=10))
    assert "a call ties with a fold" in repr(read(card=6, x=5, y=5))


@pytest.mark.parametrize(
    "values", [{"y": 11}, {"y": 10, "card": 10}, {"seen": "call your bet", "y": 6}]
)
def test_an_impossible_action_explains_itself_until_there_is_noise(values):
    assert "cannot happen" in repr(read(**values))
    shown = figures(read(**values, noise=1))
    assert shown["Ahead, after"] == shown["Ahead, before"]


def versus(**values):
    shown = figures(pl.show("bayesian-versus-frequentist").view(**values))
    return [float(figure.replace("−", "-")) for figure in shown.values()]


@pytest.mark.parametrize(("x", "y", "chips"), [(6, 8, 18), (6, 7, 24), (4, 6, 42), (4, 5, 50)])
def test_with_a_right_model_the_bayesian_is_burnss_eagle(x, y, chips):
    assert versus(x=x, y=y)[0] == round(chips / 220, 3)


def test_the_error_is_in_the_model_and_the_bluffs_are_in_the_opponent():
    game, opponent = pl.one_card_high(ante=3, bet=5, raise_by=5), Style(6, 8, bluff=0.35)
    a, b = (pl.face_off(Eagle(Style(4, 6), updates=u), opponent, game) for u in (True, False))
    assert versus(ante=3, bet=5, error=-2, bluff=35) == pytest.approx([a, b, a - b], abs=6e-4)


def test_secret_bluffs_make_updating_lose():
    assert versus(bluff=25)[2] > 0 > versus(bluff=30)[2]


@pytest.fixture
def counting(monkeypatch):
    monkeypatch.setattr(counting_deals, "PAUSE", 0)
    return pl.show("counting-deals")


def interval(view):
    return [float(end.rstrip("%")) for end in figures(view)["95% interval"].split(" to ")]


def test_the_interval_narrows_as_the_frames_arrive(counting):
    first, *_, last = (high - low for low, high in map(interval, counting.frames()))
    assert last < 3 < 30 < first


def test_most_intervals_cover_the_exact_posterior(counting):
    views = [counting.view(seed=seed) for seed in range(100)]
    assert {figures(view)["Ahead, exact"] for view in views} == {"37.5%"}
    assert len({figures(view)["Ahead, counted"] for view in views}) > 10
    assert sum(low <= 37.5 <= high for low, high in map(interval, views)) >= 85


def test_a_frame_with_no_raise_knows_nothing(counting):
    firsts = (next(counting.frames(card=10, bluff=0, seed=seed)) for seed in range(2000))
    assert interval(next(view for view in firsts if "no raise yet" in repr(view))) == [0, 100]
