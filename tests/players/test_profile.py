"""Rule profiles: each condition and play, the ways people type, mistakes, limits and files."""

import itertools
import pickle
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.cards import DECK, HOLDINGS, best_hand, read_cards
from pokerlib.games import CALL, FOLD, decide, raise_to
from pokerlib.players import Profile
from pokerlib.players.rules import SHIPPED
from pokerlib.players.rules import conditions as _conditions
from pokerlib.players.rules import parser as _rules
from pokerlib.players.rules import plays as _plays
from pokerlib.views.view import as_view
from tests.players.spots import chances, spot

FROZEN = Path(__file__).with_name("profile_version_1.txt")
PAGE = (Path(__file__).parents[2] / "docs" / "profiles.md").read_text("utf-8")

# The blinds are 5 and 10, stacks are 1,000, and the board is Kh 9h 4c, 2s, Jd.
OPEN = spot()
RAISED = spot(30)
LIMPED = spot(CALL, FOLD, CALL, seats=6)
FLOP = spot(CALL, CALL)
BET = spot(CALL, CALL, 20)
TURN = spot(*[CALL] * 4)
RIVER = spot(*[CALL] * 6)


def rules(*lines):
    return Profile("\n".join(["profile 1", *lines]))


def share(condition, state, hand="AsAd"):
    """How often a condition holds."""
    play, action = ("call", CALL) if state.to_call else ("all-in", state.sized(np.inf))
    return chances(rules(f"if {condition} then {play}"), state, hand).get(action, 0)


def played(play, state=RAISED):
    return chances(rules(f"otherwise {play}"), state, "AsAd")


@pytest.mark.parametrize(
    ("measure", "state", "hand", "value"),
    [
        ("strength", OPEN, "AsAd", 1 - 3 / 1326),
        ("strength", OPEN, "3s2d", 6 / 1326),
        ("strength", FLOP, "KsKd", 1 - 1.5 / 1176),
        ("equity", OPEN, "AsAd", 0.852037),
        ("pot-odds", RAISED, "AsAd", 20 / 60),
        ("pot-odds", FLOP, "AsAd", 0),
        ("pot-odds", spot(500, stacks=[100, 1000]), "AsAd", 90 / 200),
        ("risk", RAISED, "AsAd", 20 / 990),
        ("stack", spot(stacks=[80, 1000]), "AsAd", 8),
        ("stack", BET, "AsAd", 99),
        ("pot", BET, "AsAd", 4),
        ("to-call", OPEN, "AsAd", 0.5),
        ("outs", FLOP, "AhQh", 9),
        ("outs", FLOP, "QsJs", 4),
        ("outs", FLOP, "QhJh", 12),
        ("outs", spot(CALL, CALL, board="3h4cJh"), "6h5h", 15),
        ("outs", TURN, "5s3s", 8),
        ("outs", RIVER, "AhQh", 0),
        ("raises", OPEN, "AsAd", 0),
        ("raises", spot(30, 90), "AsAd", 2),
        ("raises", spot(30, CALL, 20), "AsAd", 1),
        ("limpers", LIMPED, "AsAd", 2),
        ("limpers", spot(CALL, 30, CALL, seats=6), "AsAd", 1),
        ("opponents", LIMPED, "AsAd", 4),
        ("to-act", LIMPED, "AsAd", 2),
        ("to-act", RAISED, "AsAd", 0),
        ("players", LIMPED, "AsAd", 6),
        ("opponent-hands", OPEN, "AsAd", 0),
        ("opponent-vpip", OPEN, "AsAd", 1 / 3),
        ("opponent-folds", OPEN, "AsAd", 1 / 3),
        ("opponent-aggression", OPEN, "AsAd", 1 / 3),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_each_measure(measure, state, hand, value):
    above = f"{measure} > {value + 1e-5:.6f}"
    assert share(f"{measure} >= {max(value - 1e-5, 0):.6f} and not {above}", state, hand) == 1
    assert share(above, state, hand) == 0


def test_statistics_count_what_the_opponent_did():
    player = rules("if opponent-hands = 3 then call")
    # Seat 0 watches seat 1 fold; raise and then fold to a bet; limp and then fold to a bet.
    for hand in spot(FOLD), spot(30, CALL, 20, FOLD), spot(CALL, CALL, 20, FOLD):
        player = player.learn(hand, 0, {})
    seen = _conditions.Context(RAISED, 0, player._notes)
    figures = [_conditions.MEASURES[f"opponent-{m}"](seen) for m in ("vpip", "folds", "aggression")]
    assert figures == pytest.approx([5 / 12, 5 / 11, 4 / 14])
    assert chances(player, RAISED, "7s2d") == {CALL: 1}


def test_the_opponent_is_the_last_raiser_or_else_the_next_to_our_left():
    player = rules("if opponent-vpip > 35% then call")
    player = player.learn(spot(30, FOLD, FOLD, seats=3), 0, {})  # only seat 2 played
    assert chances(player, spot(30, seats=3), "7s2d") == {CALL: 1}
    assert chances(player, spot(CALL, seats=3), "7s2d") == {FOLD: 1}


@pytest.mark.parametrize(
    ("condition", "learns"),
    [
        ("opponents = 1", False),
        ("flop  # whatever the opponent does", False),
        ("not Opponent VPIP > 50%", True),
        ("strength > opponent_folds", True),
        ("ｏｐｐｏｎｅｎｔ-hands > 5", True),
    ],
)
def test_it_keeps_statistics_only_if_a_rule_asks(condition, learns):
    condition, _, comment = condition.partition("#")
    assert rules(f"if {condition} then call #{comment}").learns is learns


@pytest.mark.parametrize(
    ("sign", "truths"),
    [
        *((sign, [0, 1, 0]) for sign in ("=", "==", "is")),
        *((sign, [1, 0, 1]) for sign in ("!=", "≠", "<>", "is not")),
        *((sign, [0, 1, 1]) for sign in ("<=", "≤", "=<", "is <=")),
        *((sign, [1, 1, 0]) for sign in (">=", "≥", "=>")),
        ("<", [0, 0, 1]),
        (">", [1, 0, 0]),
    ],
)
def test_each_sign(sign, truths):
    assert [share(f"raises {sign} {n}", RAISED) for n in range(3)] == truths


def test_one_measure_against_another():
    assert [share("equity > pot-odds", BET, hand) for hand in ("AhQh", "3s2d")] == [1, 0]
    assert [share(f"stack {sign} pot", BET) for sign in "><"] == [1, 0]


@pytest.mark.parametrize(
    ("condition", "truths"),
    [
        ("preflop", [1, 0, 0, 0]),
        ("Pre-flop", [1, 0, 0, 0]),
        ("flop", [0, 1, 0, 0]),
        ("street is turn", [0, 0, 1, 0]),
        ("the river", [0, 0, 0, 1]),
        ("post flop", [0, 1, 1, 1]),
        ("not preflop", [0, 1, 1, 1]),
        ("flop or turn", [0, 1, 1, 0]),
        ("street is not in flop, river", [1, 0, 1, 0]),
        ("postflop and not river", [0, 1, 1, 0]),
    ],
)
def test_streets(condition, truths):
    assert [share(condition, state) for state in (OPEN, FLOP, TURN, RIVER)] == truths


def test_positions():
    names = ["early", "middle", "late", "button", "small blind", "big blind"]
    for place in range(6):
        state = spot(*[CALL] * place, seats=6)
        assert [share(f"position is {name}", state) for name in names] == list(np.eye(6)[place])
        for condition in "blinds", "position in SB, BB", "position != early, middle, cutoff or btn":
            assert share(condition, state) == (place > 3)
    assert (share("button", OPEN), share("small blind", OPEN), share("big blind", RAISED)) == (
        1,
        0,
        1,
    )


def test_made_hands_are_those_of_the_evaluator():
    board, seen = "Th9h8h8c2s", set()
    state = spot(*[CALL] * 6, board=board)
    for hand in "As3d", "As2d", "8s3d", "7s6d", "Ah3h", "TsTd", "8s8d", "QhJh":
        seen.add(kind := best_hand(hand + board).category)
        assert [share(f"made {s} {kind}", state, hand) for s in ("is", ">", "<")] == [1, 0, 0]
    assert len(seen) == 8
    assert [share("made is a pair", OPEN, hand) for hand in ("2s2d", "AsKs")] == [1, 0]
    assert [share("made is high card", FLOP, hand) for hand in ("2s2d", "AsQs")] == [0, 1]


def test_weighted_ranges_share_a_holding_between_rules():
    assert [share("hand in QQ+, AKs:0.25", OPEN, h) for h in ("QsQd", "AsKs", "AsKd")] == [
        1,
        0.25,
        0,
    ]
    for condition in "not hand in AA:0.25", "hand not in AA:25%", "hand is not in AA:0.25":
        assert share(condition, OPEN) == 0.75
    player = rules("if hand in AA:0.25 then all-in", "if hand in AA:0.6 then 50/50/0")
    expected = {raise_to(1000): 0.25, CALL: 0.225, FOLD: 0.525}
    assert chances(player, OPEN, "AsAd") == pytest.approx(expected)
    assert player.rule_for(OPEN, "AsAd").startswith("line 3")


@pytest.mark.parametrize(
    ("plays", "expected"),
    [
        (("fold", "check", "check/fold", "Check-fold"), {FOLD: 1}),
        (("call", "limp", "check/call", "call 100%", "0/1/0"), {CALL: 1}),
        (
            ("raise", "bet", "raise 0.75 pot", "raise 75% of the pot", "bet 3/4 pot"),
            {raise_to(75): 1},
        ),
        (("raise half pot", "raise half-pot", "raise 50% pot", "raise .5pot"), {raise_to(60): 1}),
        (
            ("raise pot", "bet the pot", "raise 1 pot", "raise to 9 bb", "raise 9BB"),
            {raise_to(90): 1},
        ),
        (("raise 0 pots", "raise to 3 big blinds"), {raise_to(50): 1}),
        (
            ("all-in", "all in", "allin", "push", "go all-in", "raise to 999 bb"),
            {raise_to(1000): 1},
        ),
        (
            (
                *("20/50/30", "0.2 / 0.5 / 0.3", "20%/50%/30%", "20/50/30%"),
                "fold 20%, call 50%, raise 30%",
                "30% raise, 50 % call or 20% fold",
                "fold 0.2; call 0.5 and raise 0.3",
                "fold 10,check 10,call 50,raise 30",
            ),
            {FOLD: 0.2, CALL: 0.5, raise_to(75): 0.3},
        ),
        (("33/33/33",), {FOLD: 1 / 3, CALL: 1 / 3, raise_to(75): 1 / 3}),
        (("call 99, raise 1%",), {CALL: 0.99, raise_to(75): 0.01}),
        (("call 85%, bet 50% pot 15%",), {CALL: 0.85, raise_to(60): 0.15}),
    ],
    ids=lambda part: part[0] if isinstance(part, tuple) else "",
)
def test_each_play(plays, expected):
    for play in plays:
        assert played(play) == pytest.approx(expected), play


def test_a_play_becomes_the_nearest_legal_action():
    assert played("fold", FLOP) == {CALL: 1}
    for play in "raise", "raise to 3 bb", "all-in":
        assert played(play, spot(limit="fixed")) == {raise_to(20): 1}
        assert played(play, spot(20, 30, 40, limit="fixed")) == {CALL: 1}
        assert played(play, spot(1000)) == {CALL: 1}
    assert played("all-in", spot(limit="pot")) == {raise_to(30): 1}


def test_the_first_rule_wins_and_with_none_it_gives_up():
    player = rules("", "if hand in AA then call  # a trap", "if hand in QQ+ then all-in")
    hands = "AsAd", "KsKd", "7s2d"
    assert [chances(player, OPEN, h) for h in hands] == [{CALL: 1}, {raise_to(1000): 1}, {FOLD: 1}]
    assert [player.rule_for(OPEN, hand) for hand in hands] == [
        "line 3: if hand in AA then call",
        "line 4: if hand in QQ+ then all-in",
        "no rule applies",
    ]


@pytest.mark.parametrize("name", [*SHIPPED, "frozen"])
def test_one_holding_alone_gets_its_row_among_all(name):
    player = Profile.load(FROZEN) if name == "frozen" else Profile.shipped(name)
    for state in OPEN, RAISED, LIMPED, FLOP, BET, TURN, RIVER:
        actions, table = decide(player, state)
        for row in np.flatnonzero(HOLDINGS.without(state.board))[::-97]:
            among = {a: p for a, p in zip(actions, table[row], strict=True) if p}
            assert chances(player, state, HOLDINGS.cards[row][::-1]) == pytest.approx(among)
        assert len(decide(player, state, HOLDINGS.cards[:0])[1]) == 0


USUAL = (
    "profile 1\nname Zoë's bot\nif preflop and hand in QQ+, A5s-A2s then raise\notherwise call\n"
)


@pytest.mark.parametrize(
    "text",
    [
        USUAL.replace("\n", "\r\n"),
        USUAL.replace("\n", "\r"),
        USUAL.replace("\n", "  # why\u2028"),
        USUAL.replace("\n", " // why\n"),
        USUAL.replace(" ", "\t"),
        USUAL.replace(" ", " \xa0"),
        USUAL.replace("\n", "\n\u200b  "),
        "\ufeff" + USUAL + "\x1a",
        "Profile: v1\nName: “Zoë's bot”\n"
        "If Pre-flop, and hand is in “qq+, a5s–a2s”, then Raise.\nElse: call;",
        "PROFILE 1\nNAME = Zoë's bot\nIF PREFLOP & HAND=‘QQ+’, 'A5S-A2S' THEN BET\nOTHERWISE, CALL",
        USUAL.replace("otherwise call", "else if players > 1 then call"),
    ],
    ids=ascii,
)
def test_the_ways_people_type(text):
    player, (actions, table) = Profile(text), decide(Profile(USUAL), OPEN)
    assert player.name == "Zoë's bot"
    assert player.rule_for(OPEN, "AsAd").startswith("line 3: ")
    assert decide(player, OPEN)[0] == actions
    assert (decide(player, OPEN)[1] == table).all()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("raise with aces", "a rule is one line, 'if … then …'"),
        ("if flop then", "a rule is one line"),
        ("name", "the name is missing"),
        ("if QQ+, AK then call", "write it like 'hand in QQ+, AK'"),
        ("if hand in AA and KK then call", "with commas between the hands"),
        ("if strenght > 80% then call", "did you mean strength?"),
        ("if colour > 1 then call", "'colour' is not a measure: use strength, equity"),
        ("if prefop then call", "did you mean preflop?"),
        ("if position is buton then call", "did you mean button?"),
        ("if position is ,, then call", "is not a position"),
        ("if made >= top two then call", "not a kind of hand: use high card, pair"),
        ("if hand in AKx then call", "cannot read 'akx' in the range"),
        ("if hand in AA:200% then call", "a share of the time, not 2"),
        ("if hand in AA:0,5 then call", "write a decimal with a point"),
        ("if strength > 0,8 then call", "write a decimal with a point"),
        ("if flop then raise 0,5 pot", "write a decimal with a point"),
        ("if flop then 0,2/0,5/0,3", "write a decimal with a point"),
        ("if strength > 80 then call", "0% to 100%, so it is never 80"),
        ("if strength > -1 then call", "'-1' is not a number"),
        ("if stack < 10% then call", "stack is not a share"),
        ("if raises < 2 bb then call", "not counted in big blinds"),
        ("if strength > outs then call", "not in the same units"),
        ("if 40% < strength < 80% then call", "cannot read the condition"),
        ("if strength then call", "cannot read the condition"),
        ("if strength >> 0.5 then call", "cannot read the condition"),
        ("if strength > 80% or outs >= 8 then call", "give each its own rule"),
        ("if hand in AA or position is button then call", "give each its own rule"),
        ("if flop and turn then call", "write 'flop or turn'"),
        ("if flop then raise 3x", "write 'raise to 3 bb' or 'raise 3 pots'"),
        ("if flop then raise 50%", "as in 'raise 50% pot'"),
        ("if flop then bet 100%", "as in 'raise 50% pot'"),
        ("if flop then raise 3", "write a size with its unit"),
        ("if flop then raise 1½ pot", "is not a play"),
        ("if flop then dance", "'dance' is not a play"),
        ("if flop then call or raise", "give each play of 'call or raise' its chance"),
        ("if flop then call 70%", "add up to 70%, not 100%"),
        ("if flop then call 70%, raise 40%", "add up to 110%"),
        ("if flop then 0/0/0", "add up to 0%"),
        ("if flop then raise 50%, all-in 50%", "one size of raise"),
    ],
)
def test_a_mistake_is_reported_with_its_line(line, message):
    with pytest.raises(pl.PokerError, match=f"^line 4: .*{re.escape(message)}"):
        rules("# a comment", "", line)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs the line 'profile 1'"),
        ("profile 1\nname x", "at least one rule"),
        ("\notherwise call", "line 2: a profile starts with 'profile 1'"),
        ("profile 2\nsome new syntax", "line 1: it is version 2, .* reads up to 1: upgrade"),
        ("profile 0\notherwise call", "line 1: its version must be a whole number from 1"),
        ("profile 1\notherwise call\nif flop then bet", "line 3: .* after 'otherwise' on line 2"),
        (b"profile 1", "a profile is text"),
        (FROZEN, "Profile.load reads a file"),
    ],
)
def test_what_is_not_a_profile(text, message):
    with pytest.raises(pl.PokerError, match=message):
        Profile(text)


def test_it_plays_only_holdem():
    with pytest.raises(pl.PokerError, match="knows only hold'em"):
        decide(Profile(USUAL), pl.State.start(pl.kuhn()))


@pytest.mark.slow
def test_each_limit_of_size():
    def rule(count):
        return f"if {' and '.join(['flop'] * count)} then call"

    assert rules(*[rule(1)] * 999, rule(50), "name " + "x" * 99).name == "x" * 60
    for lines, message in [
        ([rule(1)] * 1001, "line 1002: a profile has at most 1,000 rules"),
        ([rule(51)], "at most 50 conditions, not 51"),
        ([rule(50)] * 100 + [rule(1)], "line 102: a profile has at most 5,000 conditions"),
        (["otherwise " + "call 1%, " * 99 + "call 1%"], "a mix has at most 10 plays"),
        (["#" * 20_001], "line 2: a line has at most 20,000 characters"),
        (["#" * 200_000], "past the limit of 200,000"),
    ]:
        with pytest.raises(pl.PokerError, match=message):
            rules(*lines)


@pytest.mark.parametrize(
    "filler", ["a", "1", "a ", "if ", "not ", "1,", "a or ", "< ", "is ", "1/"]
)
def test_a_very_long_line_is_refused_briefly(filler):
    # A pattern that backtracked would take minutes over any of these.
    for form in "{}!", "if {}! then call", "if pot > {}! then call", "otherwise raise {}!":
        with pytest.raises(pl.PokerError) as error:
            rules(form.format(filler * (19_900 // len(filler))))
        assert len(str(error.value)) < 400


WORDS = "if then and or not is in hand position made strength pot raises flop AA 50% 1 0.5 , > = / "
WORDS += "call raise bb to all-in otherwise name # ( : ' ½ ٣ İ ❦"


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(*[st.lists(st.sampled_from(WORDS.split()), max_size=4)] * 2)
def test_any_words_either_play_or_are_refused(condition, play):
    for line in f"if {' '.join(condition)} then call", f"otherwise {' '.join(play)}":
        player = None
        with suppress(pl.PokerError):
            player = rules(line)
        if player:
            assert sum(chances(player, BET, "AsAd").values()) == pytest.approx(1)


def test_nothing_is_executed(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r},'w')"
    for form in (
        "{}",
        "if {} then call",
        "if pot > {} then call",
        "if hand in {} then call",
        "else {}",
    ):
        with pytest.raises(pl.PokerError):
            rules(form.format(code))
    rules(f"name {code}", "otherwise call")
    assert not list(tmp_path.iterdir())


def test_a_name_stays_text():
    player = rules("name <img src=x onerror=alert(1)>\x1b[2J\u202e", "otherwise call")
    assert player.name == "<img src=x onerror=alert(1)>[2J"
    html = as_view(pl.match(player, "tight", hands=4, progress=False)).html
    assert "&lt;img" in html
    assert "<img" not in html


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_in_any_encoding(tmp_path, encoding):
    (path := tmp_path / "bot.txt").write_bytes(USUAL.replace("\n", "\r\n").encode(encoding))
    assert Profile.load(path) == Profile(USUAL)


def test_it_saves_loads_and_pickles(tmp_path):
    player = Profile.load(FROZEN)
    player.save(path := tmp_path / "bot.txt")
    assert Profile.load(str(path)) == player == pickle.loads(pickle.dumps(player))


def test_a_fault_names_the_file(tmp_path):
    path = tmp_path / "bot.txt"
    with pytest.raises(pl.PokerError, match=r"cannot read .*bot\.txt"):
        Profile.load(path)
    for data, message in [
        (b"profile 1\nif", "line 2"),
        (bytes(range(256)), r"line \d+: a profile starts"),
        (b" " * 800_001, "it is past the limit"),
    ]:
        path.write_bytes(data)
        with pytest.raises(pl.PokerError, match=rf"bot\.txt: {message}"):
            Profile.load(path)


@pytest.mark.parametrize(
    ("state", "hand", "expected"),
    [
        (spot(stacks=[100, 100]), "As2d", {raise_to(100): 1}),
        (spot(seats=6), "7s2d", {FOLD: 1}),
        (OPEN, "AsKs", {raise_to(30): 0.5, CALL: 0.5}),
        (RAISED, "AsAd", {FOLD: 1}),
        (FLOP, "Ks9s", {raise_to(10): 1}),
        (BET, "AhQh", {CALL: 0.6, raise_to(80): 0.4}),
        (BET, "Ks3d", {FOLD: 0.1, CALL: 0.7, raise_to(65): 0.2}),
        (BET, "7s2d", {FOLD: 1}),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_version_1_always_opens_and_plays_the_same(state, hand, expected):
    assert chances(Profile.load(FROZEN), state, hand) == pytest.approx(expected)


def test_the_reference_lists_every_word_and_limit():
    words = _conditions.MEASURES, _conditions.STREETS, _conditions.SEATS, SHIPPED
    assert [word for word in itertools.chain(*words) if f"`{word}`" not in PAGE] == []
    limits = [v for m in (_rules, _plays) for k, v in vars(m).items() if k.startswith("MOST_")]
    assert [limit for limit in limits if f"| {limit:,} |" not in PAGE] == []


def test_outs_are_the_cards_that_make_a_straight_or_a_flush():
    made = ("straight", "flush", "straight flush")
    for hand in "AhQh", "QsJs", "QhTh", "5s3s", "5h3h", "As7d":
        seen = read_cards(hand + "Kh9h4c2s")
        unseen = (card for card in range(52) if card not in seen)
        count = sum(best_hand(DECK.text([*seen, card])).category in made for card in unseen)
        assert share(f"outs = {count}", TURN, hand) == 1
