"""The numbers that chapter 4's panels show."""

import pytest

import pokerlib as pl
from pokerbook.panels.one_card.skill_and_stakes import games, loss
from pokerlib.players import Style


def words(name, **values):
    return " ".join(repr(pl.show(name).view(**values)).split())


def test_the_eagle_bets_an_eight_and_folds_it_to_the_mouses_raise():
    shown = words("eagle-tree", card=8)
    assert "Your move Bet 2 The hand is worth +0.60" in shown
    assert "You fold ✓ best −3.00 You call 2 −5.00" in shown


def test_it_calls_that_raise_with_a_nine():
    assert "You call 2 ✓ best 0.00" in words("eagle-tree", card=9)


def test_second_to_act_it_answers_a_bet():
    assert "If they bet Raise to 4" in words("eagle-tree", seat="Second", card=10)


def test_a_wrong_model_shows_its_cost():
    # The Jackal folds 4 cards, calls with 1 and raises with 5: (4 + 3 − 15) / 10 if we give up.
    shown = words("eagle-tree", card=8, opponent="Jackal", model="Mouse")
    assert "The hand is worth −0.80 With a right model +1.20" in shown


@pytest.mark.parametrize(("x", "y", "chips"), [(6, 8, 18), (6, 7, 24), (4, 6, 42), (4, 5, 50)])
def test_the_novices_lose_what_they_do_in_burns_game(x, y, chips):
    assert f"(fixed) {chips / 220:.3f}" in words("skill-and-stakes", x=x, y=y)


@pytest.mark.parametrize("name", games(20))
def test_the_loss_is_the_eagles_face_off(name):
    style, game = Style(5, 8, size=1, bluff=0.2), games(20)[name]
    assert loss(style, game) == pytest.approx(pl.face_off("Eagle", style, game))
