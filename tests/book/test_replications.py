"""Every table of replications is well formed, and the verdicts stay as they are."""

import re

import pytest

from pokerbook.site import SOURCES
from tests.book.tables import NAMES, rows

pytestmark = pytest.mark.slow


def find(words, among):
    """The result and verdict of the one claim that has these words."""
    [found] = [row[1:] for row in among if words in row[0]]
    return found


def burns(words):
    return find(words, rows("burns"))


def test_the_appendix_shows_each_file_once():
    page = (SOURCES / "book" / "replications.md").read_text("utf-8")
    assert NAMES
    assert sorted(re.findall(r"\{replications\} (\S+)", page)) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_rows_are_well_formed(name):
    assert rows(name)
    assert len({claim for claim, _, _ in rows(name)}) == len(rows(name))
    for claim, result, verdict in rows(name):
        assert verdict in ("holds", "holds in part", "does not hold")
        for sentence in claim, result:
            assert sentence.endswith(".")
            assert not re.search(r"\b(nan|inf|None)\b|np\.|[{}]", sentence)


def test_burns_verdicts():
    partly = [
        "tight still beats loose",
        "passive still beats aggressive",
        "about 0.21",
        "almost as much as the Eagle",
        "High limits favour skill",
        "Bluffing matters more",
    ]
    assert [burns(words)[1] for words in partly] == ["holds in part"] * len(partly)
    assert [verdict for _, _, verdict in rows("burns")].count("holds") == 27
    assert burns("almost any card")[1] == "does not hold"
    assert len(rows("burns")) == 27 + len(partly) + 1


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("only 0.08", f"{18 / 220:.3f}"),
        ("mostly luck", f"{18 / 220:.3f}"),
        ("about 0.21", f"{46 / 220:.3f} and the Eagle {50 / 220:.3f}"),
        ("One novice beats another", f"{12 / 220:.3f} to {46 / 220:.3f}"),
        ("0.4 to 0.8", f"{78 / 220:.3f} to {184 / 220:.3f}"),
        ("tight still beats loose", "201 of all 286"),
        ("passive still beats aggressive", "152 of all 286"),
        ("lets a bad card win", f"by 6, {4 / 5 * 4 - 1 / 5 * 8:+.2f}"),
    ],
)
def test_burns_results(words, figures):
    assert figures in burns(words)[0]


@pytest.mark.parametrize(
    ("name", "holding", "partly", "failing"),
    [
        (
            "jain_mishra",
            12,
            ["positive potential is", "HR column", "Modelling the opponent"],
            ["0.5127", "Three curves", "EHS column"],
        ),
        (
            "post_2005",
            10,
            ["big blind checks"],
            ["P(H|A) = P(A|H)", "when the flop comes", "P(F|H) × P(S|H)", "moved outside"],
        ),
    ],
)
def test_holdem_verdicts(name, holding, partly, failing):
    expected = dict.fromkeys(partly, "holds in part") | dict.fromkeys(failing, "does not hold")
    assert {words: find(words, rows(name))[1] for words in expected} == expected
    assert [verdict for _, _, verdict in rows(name)].count("holds") == holding
    assert len(rows(name)) == holding + len(expected)


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("moves between", "9 of its 9"),
        ("strength is 0.59", "0.5851"),
        ("positive potential is", "0.2083"),
        ("negative potential is", "0.2737"),
        ("0.5127", "It is 0.5114. Their three two-digit figures give 0.5127"),
        ("EHS column", "In 4 rows of 9"),
    ],
)
def test_jain_and_mishra_results(words, figures):
    assert figures in find(words, rows("jain_mishra"))[0]


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("the rarer", "from 1,302,540 hands with only a high card to 40 straight flushes"),
        ("smaller sample", "2,097,572,400 cases, which give a pair of eights 69.16%"),
        ("raise usually lowers", "falls in 36 of 44 cases, and rises in 0"),
        ("depends on the mistakes", "11 of 12 pairs"),
        ("without forced bets", "and 0.000 with none"),
        ("acts first", "−0.056 in Kuhn poker and −0.086 in Leduc"),
        ("pair of kings", "95.8% on 45 flops"),
        ("one card short", "each of the 55 flush draws"),
        ("three of a kind", "ahead of 99.0%"),
        ("pair of nines", "6 ways against 16"),
    ],
)
def test_remarks_on_the_game(words, figures):
    result, verdict = find(words, rows("the_game"))
    assert figures in result
    assert verdict == "holds"
