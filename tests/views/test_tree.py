"""The tree view: its arithmetic, its marks and its refusals."""

import re
from dataclasses import replace

import pytest

import pokerlib as pl
from pokerlib.cards import Deck
from pokerlib.games import Street
from pokerlib.players import Eagle, Style, player
from pokerlib.solvers import tree_values
from pokerlib.views import tree
from pokerlib.views.trees import OPEN_LINES, Line, draw_tree, lines

GAME, MOUSE = pl.one_card_high(), player("Mouse")
WITH_BOARD = replace(
    pl.pared_down(checks=True),
    deck=Deck.numbered(6),
    streets=(Street(hole=1), Street(board=1)),
)


def every(line):
    yield line
    for child in line.children:
        yield from every(child)


def test_an_eight_against_the_mouse_is_as_worked_by_hand():
    fold, bet = lines(tree_values(GAME, 0, MOUSE), 8).children
    assert (fold.chosen, bet.chosen) == (False, True)
    assert [line.chance for line in bet.children] == pytest.approx([0.6, 0.2, 0.2])
    assert [line.value for line in bet.children] == pytest.approx([1, 3, -3])
    assert [line.note for line in bet.children] == [
        "You take the pot",
        "Ahead 100% of the time, against 6, 7",
        "Ahead 0% of the time, against 9, 10",
    ]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    "game", [GAME, pl.pared_down(rounds=2), pl.pared_down(limit="no", stack=9), WITH_BOARD]
)
def test_each_value_is_the_mean_or_the_best_of_those_below(game, seat):
    root = lines(tree_values(game, seat, Style(2, 4, bluff=0.2)), 3)
    for line in every(root):
        values = [child.value for child in line.children]
        chances = [child.chance for child in line.children]
        if None in chances:
            (chosen,) = [child for child in line.children if child.chosen]
            assert line.value == pytest.approx(max(values)) == chosen.value
        elif chances:
            assert sum(chances) == pytest.approx(1)
            assert line.value == pytest.approx(sum(map(float.__mul__, chances, values)))


def test_what_the_opponent_never_does_is_left_out():
    _, bet = lines(tree_values(GAME, 0, Style(6, 10)), 10).children
    assert [line.label for line in bet.children] == ["They fold", "They call 2"]


def test_words_mark_the_best_the_equal_and_the_mistaken():
    level = repr(tree(tree_values(GAME, 0, MOUSE), 3))
    assert "You fold ✓ best" in level
    assert "You bet 2 as good" in level
    wrong = repr(tree(tree_values(GAME, 0, player("Jackal"), Eagle(MOUSE)), 8))
    assert "You fold ✗ chosen" in wrong
    assert "You call 2 better" in wrong


def test_a_mixed_choice_gives_its_shares():
    root = lines(tree_values(GAME, 0, MOUSE, Style(6, 8, bluff=0.25)), 0)
    assert [line.note for line in root.children] == ["75% of the time", "25% of the time"]


def keys(game, card):
    return re.findall(r'data-key="([^"]*)"', tree(tree_values(game, 0, MOUSE), card).html)


def test_keys_are_distinct_and_outlast_a_change_of_card_or_stakes():
    assert keys(GAME, 8) == keys(pl.one_card_high(bet=7), 2)
    deep = keys(pl.pared_down(rounds=2), 8)
    assert len(deep) == len(set(deep)) > OPEN_LINES


def test_a_small_tree_starts_open_and_a_large_one_folded():
    small = tree(tree_values(GAME, 0, MOUSE), 8).html
    large = tree(tree_values(pl.pared_down(rounds=2), 0, MOUSE), 8).html
    assert small.count(' open=""') == small.count("<details")
    assert 0 < large.count(' open=""') < OPEN_LINES < large.count("<details")


def test_text_stays_text_and_rare_is_not_never():
    view = draw_tree(Line("<i>", 0, children=(Line("a", 1, 0.001, note="<script>"),)))
    assert "<script>" not in view.html
    assert "<i>" not in view.html
    assert "<1%" in repr(view)


def test_bad_input_names_its_cause(monkeypatch):
    root = tree_values(GAME, 1, Style(10, 10))
    with pytest.raises(pl.PokerError, match="tree_values"):
        tree(GAME, 8)
    with pytest.raises(pl.PokerError, match="11"):
        tree(root, 11)
    with pytest.raises(pl.PokerError, match="holding 10"):
        tree(root.children[root.state.actions[-1]], 10)
    monkeypatch.setattr("pokerlib.views.trees.MOST_LINES", 3)
    with pytest.raises(pl.PokerError, match="over 3 lines"):
        tree(root, 5)
