"""`AA@0.5` is half of one per cent, and says so each time it is read."""

import warnings

import pytest

import pokerlib as pl

READERS = [
    pl.Range,
    lambda text: pl.Range.mixture({text: 1}),
    lambda text: pl.Range.uniform().chance(text),
    lambda text: pl.equity("KsKh", text, board="2c7d9hTsJc", progress=False),
    lambda text: pl.hand_strength("KsKh", "2c7d9hTsJc", text),
]


@pytest.mark.parametrize("read", READERS)
def test_every_reading_warns_on_the_users_own_line(read):
    for _ in range(2):
        with pytest.warns(UserWarning, match=r"weight of 0\.005, .* weight of 0\.5") as caught:
            read("QQ@50, AA@0.5")
        assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize(
    ("text", "weight"), [("AA@0.5", 0.005), ("AA @ .25", 0.0025), ("AA@1", 0.01)]
)
def test_the_number_is_still_a_percentage(text, weight):
    with pytest.warns(UserWarning, match="some programs"):
        assert pl.Range(text).weights.max() == weight


@pytest.mark.parametrize("text", ["AA@0.5%", "AA@0.5 %", "AA:0.5", "AA@50", "AA@1.5", "22+, AA@0"])
def test_a_weight_with_one_reading_is_silent(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        pl.Range(text)
    assert not caught
