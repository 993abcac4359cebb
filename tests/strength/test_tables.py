import math

import numpy as np
import pytest

import pokerlib as pl
from experiments import preflop_tables
from pokerlib.cards import CLASSES, DECK
from pokerlib.cards.showdown import EVERY, run_outs, unseen
from pokerlib.cards.standard import CLASS_OF
from pokerlib.strength import starting_hands
from pokerlib.strength.pairs import apart, count_wins
from pokerlib.strength.preflop import MATCH_UPS, preflop_wins
from pokerlib.strength.starting import STARTING_HANDS
from tests.strength import oracle

# Jain and Mishra's simulated percentages against 1 to 9 opponents.
PUBLISHED = """
AA 85.3 73.4 63.9 55.9 49.2 43.6 38.8 34.7 31.1
KK 82.4 68.9 58.2 49.8 43.0 37.5 32.9 29.2 26.1
QQ 79.9 64.9 53.5 44.7 37.9 32.5 28.3 24.9 22.2
AKs 67.0 50.7 41.4 35.4 31.1 27.7 25.0 22.7 20.7
AQs 66.1 49.4 39.9 33.7 29.4 26.0 23.3 21.1 19.3
JJ 77.5 61.2 49.2 40.3 33.6 28.5 24.6 21.6 19.3
KQs 63.4 47.1 38.2 32.5 28.3 25.1 22.5 20.4 18.6
AJs 65.4 48.2 38.5 32.2 27.8 24.5 22.0 19.9 18.1
KJs 62.6 45.9 36.8 31.1 26.9 23.8 21.3 19.3 17.6
ATs 64.7 47.1 37.2 31.0 26.7 23.5 21.0 18.9 17.3
AKo 65.4 48.2 38.6 32.4 27.9 24.4 21.6 19.2 17.2
TT 75.1 57.7 45.2 36.4 30.0 25.3 21.8 19.2 17.2
QJs 60.3 44.1 35.6 30.1 26.1 23.0 20.7 18.7 17.1
KTs 61.9 44.9 35.7 29.9 25.8 22.8 20.4 18.5 16.9
QTs 59.5 43.1 34.6 29.1 25.2 22.3 19.9 18.1 16.6
JTs 57.5 41.9 33.8 28.5 24.7 21.9 19.7 17.9 16.5
99 72.1 53.5 41.1 32.6 26.6 22.4 19.4 17.2 15.6
AQo 64.5 46.8 36.9 30.4 25.9 22.5 19.7 17.5 15.5
A9s 63.0 44.8 34.6 28.4 24.2 21.1 18.8 16.9 15.4
KQo 61.4 44.4 35.2 29.3 25.1 21.8 19.1 16.9 15.1
"""


@pytest.mark.parametrize("row", PUBLISHED.strip().splitlines(), ids=lambda row: row.split()[0])
def test_the_published_rows(row):
    hand, *percentages = row.split()
    assert 100 * starting_hands()[hand] == pytest.approx(list(map(float, percentages)), abs=0.4)


def test_aces_against_one_hand():
    assert round(100 * starting_hands()["AA"][0], 1) == 85.2


def test_the_average_hand_has_an_even_share_and_no_income():
    table = starting_hands()
    chances = np.array([pl.Range(name).combinations for name in CLASSES]) / 1326
    margin = 6 * np.sqrt(chances**2 @ table.stderr**2) + 1e-6
    players = np.arange(2, 11)
    assert (abs(chances @ table.equity - 1 / players) <= margin).all()
    assert (abs(chances @ table.income) <= players * margin).all()


def test_the_exact_column_remade():
    remade = [preflop_tables.starting_hand(name, 1).equity[0] for name in CLASSES]
    assert starting_hands().equity[:, 0] == pytest.approx(remade, abs=5.1e-7)
    assert not starting_hands().stderr[:, 0].any()


@pytest.mark.parametrize(("name", "opponents"), [("AA", 2), ("72o", 4)])
def test_a_sampled_cell_remade(name, opponents):
    remade, place = (
        preflop_tables.starting_hand(name, opponents),
        (CLASSES.index(name), opponents - 1),
    )
    stored = [starting_hands().equity[place], starting_hands().stderr[place]]
    assert stored == pytest.approx([remade.equity[0], remade.stderr[0]], abs=5.1e-7)


def test_the_rows_are_in_the_order_of_the_classes():
    lines = STARTING_HANDS.read_text("utf-8").splitlines()
    assert tuple(line.partition(",")[0] for line in lines[1:]) == CLASSES


def test_the_table_lists_its_classes():
    table = starting_hands()
    assert list(table) == list(CLASSES)
    assert "AKs" in table
    assert "AK" not in table


def test_a_row_needs_one_class():
    assert np.array_equal(starting_hands()["AhKh"], starting_hands()["aks"])
    with pytest.raises(pl.PokerError, match="'AK' is not one class"):
        starting_hands()["AK"]


@pytest.mark.parametrize("seed", range(4))
def test_a_stored_match_up_dealt_out(seed):
    cards = np.random.default_rng(seed).permutation(52)[:4].astype(np.uint8)
    boards = run_outs((), unseen(cards.tolist()), 5)
    mine, theirs = oracle.values(cards[:2], boards), oracle.values(cards[2:], boards)
    found = pl.equity(DECK.text(cards[:2]), DECK.text(cards[2:]))
    assert found.win == pytest.approx([np.mean(mine > theirs), np.mean(mine < theirs)], abs=1e-12)


def test_no_stored_match_up_has_more_wins_than_boards():
    wins, possible = preflop_wins(EVERY, EVERY), apart(EVERY, EVERY)
    assert np.array_equal(wins > 0, possible)
    assert (wins + wins.T).max() < math.comb(48, 5)


@pytest.mark.slow
def test_a_slice_of_the_match_ups_remade(monkeypatch):
    """Six classes against every holding, on every board. The whole table takes minutes."""
    rows = [CLASSES.index(name) for name in ("AA", "22", "KQs", "76s", "53s", "J8o")]
    mine = np.flatnonzero(np.isin(CLASS_OF, rows))
    wins = np.zeros((len(EVERY), len(EVERY)), dtype=np.int32)

    def only_mine(ours, theirs):
        wins[mine] = count_wins(ours[:, mine], theirs)
        return wins

    monkeypatch.setattr(preflop_tables, "count_wins", only_mine)
    with np.load(MATCH_UPS) as stored:
        assert np.array_equal(preflop_tables.match_ups()[rows], stored["wins"][rows])
