"""A slice shows that stored matches play as they did. This shows that their intervals keep up."""

import pytest

import pokerlib as pl
from experiments import stored

MATCHES = [
    ("abstract", "pairings"),
    ("limit_yardsticks", "pairings"),
    ("sparring", "pairings"),
    ("profiles", "yardsticks"),
    ("profiles", "fresh_deals"),
    ("profiles", "exploited"),
]


def least_margin(limit, hands):
    """What a match of this length allows for rare pots, scaled from one in which none is won."""
    game = pl.holdem(limit=limit)
    even = pl.match("always-call", "always-raise", hands=20, game=game, progress=False)
    return even.interval[1] * even.hands / hands


@pytest.mark.parametrize(("name", "part"), MATCHES)
def test_no_stored_interval_is_narrower_than_a_match_now_gives(name, part):
    for row in stored(name)[part]:
        low, high = row["interval"]
        assert (high - low) / 2 > least_margin(row.get("limit", "fixed"), row["hands"]) - 0.06, row
