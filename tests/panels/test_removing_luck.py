"""The AIVAT panel shows what the library's matches give."""

import pytest

import pokerlib as pl
from pokerbook.panels.equilibrium.removing_luck import FRAME, PAIRINGS, _policy
from pokerlib.views.view import signed


def shown(result):
    margin = result.interval[1] - result.bb_per_100
    return f"{signed(round(result.bb_per_100, 6), 0)} ±{round(margin, 6):.0f}"


@pytest.mark.parametrize(("known", "aivat"), [("Both", True), ("The first", "first")])
@pytest.mark.parametrize("players", ["regular v maniac", "Leduc: equilibrium v random"])
def test_its_two_rates_are_those_of_two_matches(players, known, aivat):
    frames = pl.show("removing-luck").frames(players=players, known=known, seed=3)
    _, words = next(frames), repr(next(frames))
    policies = list(map(_policy, PAIRINGS[players].names))
    settings = {"hands": FRAME, "game": PAIRINGS[players].game, "seed": 3, "duplicate": False}
    plain = pl.match(*policies, all_in_equity=False, **settings)
    assert words.index(shown(plain)) < words.index(
        shown(pl.match(*policies, aivat=aivat, **settings))
    )
    assert ("No luck is left" in words) == ("Leduc" in players and known == "Both")
