"""One entry names a bot everywhere."""

import subprocess
import sys

import pytest

import pokerlib as pl
from pokerlib.arena.opponents import OPPONENTS
from pokerlib.arena.review import stand_in_note
from pokerlib.games.policy import name_of
from pokerlib.players import player
from pokerlib.players.protocols import StandIn
from pokerlib.players.registry import BOTS, Bot, bots_for

HOLDEM = pl.holdem()


@pytest.mark.parametrize("game", [HOLDEM, pl.one_card_high()], ids=["hold'em", "one card"])
def test_each_name_makes_the_policy_that_answers_to_it(game):
    names = list(bots_for(game))
    assert [name_of(player(name, game)) for name in names] == names


def test_the_table_offers_every_holdem_bot():
    assert list(OPPONENTS) == list(bots_for(HOLDEM))
    assert {"pros", "random"} <= set(OPPONENTS)
    assert "Mouse" not in OPPONENTS


def test_a_new_entry_plays_in_a_match_and_a_league(monkeypatch):
    caller = pl.bot(lambda state, cards: pl.games.CALL)
    monkeypatch.setitem(BOTS, "station", Bot(lambda game: caller, "It calls."))
    assert pl.match("station", "always-call", hands=10).bb_per_100 == 0
    assert pl.arena.league(["Station", "tight"], hands=10).hands == 10
    with pytest.raises(pl.PokerError, match="who plays hold'em"):
        pl.face_off("station", "Lion")


def test_pros_is_a_name_like_any_other():
    by_name = pl.match("pros", "tight", hands=6, keep=6)
    fitted = pl.learning.Fitted.pros()
    assert by_name.bb_per_100 == pl.match(fitted, "tight", hands=6).bb_per_100
    assert pl.log_loss("pros", by_name.records) == pl.log_loss(fitted, by_name.records)


def test_each_ev_tree_says_which_model_it_has():
    result = pl.match("tight", "ev-tree", hands=2)
    for shown in repr(result), result._repr_html_():
        assert "ev-tree takes its opponent for frequentist." in shown
    at_the_table = OPPONENTS["ev-tree"]
    assert f"its model is {at_the_table.make(HOLDEM).model_name}" in at_the_table.description
    assert "takes its opponent" not in repr(pl.match("tight", "loose", hands=2))


def test_any_bot_may_name_its_stand_in():
    class Slow:
        stand_in = StandIn(player("tight"))

    assert stand_in_note(Slow()) == " A quicker bot (tight) stands in for this one."
    assert stand_in_note(player("tight")) == ""


def test_listing_the_bots_imports_none_of_them():
    code = "import sys, pokerlib.arena.opponents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "players.registry" in loaded
    assert "players.bayesian" not in loaded
    assert "learning.fitting" not in loaded
