"""Hands written as PHH load in PokerKit to the same stacks, and read back as they were played."""

import random
from collections import Counter, deque
from dataclasses import replace
from decimal import Decimal

import pytest
from pokerkit import HandHistory

import pokerlib as pl
from pokerlib.arena.dealing import Deal
from pokerlib.arena.sitting import Sitting
from pokerlib.games import CALL, FOLD, State, raise_to
from pokerlib.histories import to_phh, write_hands
from pokerlib.histories.formats.phh import _betting
from tests.histories.samples import CASH, TOURNAMENT, only, read

pytestmark = pytest.mark.filterwarnings("ignore:A card being dealt", "ignore:There is no reason")


def pokerkit_nets(text):
    state = deque(HandHistory.loads(text), maxlen=1).pop()
    assert not state.status
    return list(state.payoffs)


def check_read_back(hand, text):
    back = only(text)
    assert (back.id, back.names, back.cards) == (hand.id, hand.names, hand.cards)
    assert (back.net, back.rake, back.currency) == (hand.net, hand.rake, hand.currency)
    assert (back.state.board, back.other_boards) == (hand.state.board, hand.other_boards)
    assert (back.state.history, back.state.paid) == (hand.state.history, hand.state.paid)
    assert back.state.game.betting.limit == hand.state.game.betting.limit


def check(hand):
    text = to_phh(hand)
    try:
        check_read_back(hand, text)
        assert pokerkit_nets(text) == [hand.net[name] for name in hand.names]
    except Exception as error:
        error.add_note(text)
        raise
    return text


def raises(text):
    return [action.split()[2] for action in HandHistory.loads(text).actions if "cbr" in action]


def recorded(state, deal, number=1):
    names = [f"seat {seat}" for seat in range(len(state.paid))]
    return deal.record(str(number), state, names, state.payoffs(deal.strengths(state)))


def random_hand(seed, min_raise=True, most_seats=10):
    """Any limit, with antes, odd blinds, and stacks down to one chip."""
    rng = random.Random(seed)
    seats, blinds = rng.randint(2, most_seats), rng.choice([(5, 10), (2, 5), (0, 10), (10, 10)])
    limit = rng.choice(["no", "pot", "fixed"])
    ante = rng.choice([0, 0, 3])
    game = pl.holdem(seats, limit=limit, blinds=blinds, ante=ante, min_raise=min_raise)
    depths = rng.choice([[100], [3, 8, 40], [1, 2, 4, 30]])
    state = State.start(game, [rng.randint(1, rng.choice(depths) * 10) for _ in range(seats)])
    deck = rng.sample(range(rng.choice([0, 24]), 52), 2 * seats + 5)  # high cards alone tie often
    deal = Deal(tuple((deck.pop(), deck.pop()) for _ in range(seats)), tuple(deck))
    folds, raises = rng.choice([0.2, 0.6]), rng.choice([0.15, 0.5]) if min_raise else 0.6
    while not state.over:
        if state.cards_due:
            state = deal.next_street(state)
        elif (bounds := state.raise_bounds) and rng.random() < raises:
            low, high = bounds
            modest = rng.randint(low, min(low + 30, high))
            state = state.after(raise_to(rng.choice([low, low, modest, modest, modest, high])))
        else:
            state = state.after(FOLD if state.to_call and rng.random() < folds else CALL)
    return recorded(state, deal, seed)


def scripted(game, stacks, *actions):
    """These actions, and then calls to the end."""
    deal, left = Deal.shuffled(game, len(stacks), random.Random(1)), [*actions]
    state = State.start(game, stacks)
    while not state.over:
        if state.cards_due:
            state = deal.next_street(state)
        else:
            state = state.after(left.pop(0) if left else CALL)
    return recorded(state, deal)


@pytest.mark.slow
def test_random_hands_at_every_table():
    seen = Counter()
    for seed in range(40):
        hand = random_hand(seed)
        text = check(hand if seed % 3 else hand.seen_by("seat 0"))
        seen.update(line.partition(" = ")[0] for line in text.splitlines())
    assert seen["_played_actions"] > 2
    assert seen["_full_call"] > 2


@pytest.mark.slow
def test_heads_up_hands_with_no_least_raise():
    texts = [check(random_hand(seed, min_raise=False, most_seats=2)) for seed in range(20)]
    assert any("_played_actions" in text for text in texts)


@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
def test_the_records_of_a_match(limit, tmp_path):
    game, path = pl.holdem(3, limit=limit, ante=1), tmp_path / "match.phhs"
    players = ["random", "always-call", "random"]
    records = pl.match(*players, hands=6, keep=6, game=game, progress=False).records
    write_hands(records, path)
    with path.open("rb") as file:
        ends = [deque(history, maxlen=1).pop() for history in HandHistory.load_all(file)]
    assert [end.payoffs for end in ends] == [[*hand.net.values()] for hand in records]
    assert [h.net for h in pl.read_hands(path, progress=False).hands] == [h.net for h in records]


@pytest.mark.parametrize(("limit", "to"), [("pot", 11), ("fixed", 20)])
def test_a_limit_with_no_least_raise_reads_back(limit, to):
    check(scripted(pl.holdem(limit=limit, min_raise=False), [100, 100], raise_to(to)))


def test_the_hands_of_a_duel():
    for bout in pl.duel("random", "always-call", matches=5, stack=60, progress=False).bouts:
        check(bout.biggest)


@pytest.mark.parametrize("bets", [(), (raise_to(2000),)])
@pytest.mark.parametrize("winner", [0, 1])
def test_the_loser_of_a_toss_mucks(bets, winner):
    hand = scripted(pl.holdem(blinds=(0, 10), min_raise=False), [2000, 1500], CALL, *bets)
    royal = tuple(range(32, 52, 4))
    state = hand.state._replace(board=royal)
    net = dict(zip(hand.names, state.payoffs([1 - winner, winner]), strict=True))
    text = check(replace(hand, state=state, cards=((0, 1), (2, 3)), net=net))
    assert f'"p{2 - winner} sm"' in text


def test_a_plain_hand_has_only_standard_fields():
    text = check(scripted(pl.holdem(3, limit="fixed"), [100, 200, 300], raise_to(20), FOLD))
    assert text.startswith('variant = "FT"\nsmall_bet = 10\nbig_bet = 20\n')
    assert "\n_" not in text


def test_a_call_of_a_short_big_blind_is_written_as_a_raise():
    text = check(scripted(pl.holdem(3), [100, 7, 100]))
    assert raises(text) == ["10"]


def test_raises_that_phh_would_refuse_are_joined():
    game = pl.holdem(blinds=(0, 10), min_raise=False)
    text = check(scripted(game, [900, 900], raise_to(100), raise_to(101), raise_to(102)))
    assert raises(text) == ["102"]


@pytest.mark.parametrize("later", [(), (raise_to(7), FOLD), (raise_to(797),)])
def test_a_hand_with_no_legal_betting_is_written_as_blinds(later, monkeypatch):
    monkeypatch.setattr(_betting, "MOST_TRIES", 50)  # the search is in vain
    game = pl.holdem(3, ante=2, min_raise=False)
    hand = scripted(game, [900, 500, 900], raise_to(100), raise_to(101), CALL, FOLD, *later)
    written = HandHistory.loads(text := check(hand))
    assert written.blinds_or_straddles == [chips - 2 for chips in hand.state.paid]
    assert raises(text) == []


@pytest.mark.slow
def test_multiway_hands_with_no_least_raise():
    texts = [check(random_hand(seed, min_raise=False)) for seed in range(100)]
    assert any("_played_blinds" in text for text in texts)


def test_a_hand_at_the_playable_table():
    first = Sitting.start(pl.players.player("always-call"), pl.holdem(), 7)
    with pytest.raises(pl.PokerError, match="hand 1 is not over"):
        _ = first.hand
    for sitting in first.replay("r30ccc"), first.replay("fncccc"):
        assert sitting.hand.net["You"] == sitting.net
        assert sitting.hand.cards[sitting.hand.names.index("You")] == sitting.cards
        check(sitting.hand)


def test_an_imported_tournament_hand():
    check(only(TOURNAMENT))


def test_pokerkit_takes_no_rake():
    hand = only(CASH)
    check_read_back(hand, to_phh(hand))
    theirs = dict(zip(hand.names, pokerkit_nets(to_phh(hand)), strict=True))
    assert theirs == {**hand.net, "Cat": hand.net["Cat"] + Decimal("0.25")}


@pytest.mark.parametrize(
    "name", ['a"b', "o'n\\", "[1]", "x\n[2]\nvariant = 1", "玩家😀", "a\xa0b\x7f", "null", "'''"]
)
def test_any_name_survives(name):
    hand = scripted(pl.holdem(), [100, 100], FOLD)
    check(replace(hand, id=name, names=(name, "Ben"), net={name: 5, "Ben": -5}))


def test_an_export_beside_its_source_counts_once():
    log = read({"a.txt": CASH, "b.phh": to_phh(only(CASH))})
    assert (len(log.hands), log.repeats) == (1, 1)


def test_what_cannot_be_written_is_refused(tmp_path):
    hand = only(CASH)
    kuhn = replace(hand, state=State.start(pl.kuhn()))
    for hands, name, message in [
        ([hand, hand], "two.phh", "holds one hand, not 2"),
        ([kuhn], "kuhn.phhs", "is not hold'em"),
        ("hands.txt", "text.phhs", "give a list of hands"),
        ([hand], "no/such/folder.phhs", "cannot write"),
    ]:
        with pytest.raises(pl.PokerError, match=message):
            write_hands(hands, tmp_path / name)
    assert not list(tmp_path.iterdir())
