"""The sparring partners. No test here tells how a held-out one plays."""

import pickle
from itertools import combinations

import numpy as np
import pytest

import pokerlib as pl
from pokerbook.sparring import HELD_OUT, TUNING, _hands
from pokerlib.cards import HOLDINGS, category, evaluate, read_cards
from pokerlib.games import CALL, FOLD, State, decide

PARTNERS = TUNING | HELD_OUT
START = State.start(pl.holdem())
FLOP = START.after(CALL).after(CALL).deal(read_cards("Kh9h4c"))


def random_hands(count, seed):
    """The decisions and the last states of hands played at random, with uneven stacks."""
    rng = np.random.default_rng(seed)
    decisions, ends = [], []
    for _ in range(count):
        state = State.start(pl.holdem(), rng.choice([12, 45, 300, 1000, 1000], 2).tolist())
        deck = rng.permutation(52).tolist()
        while not state.over:
            if state.cards_due:
                state = state.deal([deck.pop() for _ in range(1 if state.board else 3)])
                continue
            decisions.append(state)
            sizes = [state.sized(pots) for pots in (0.0, 0.5, 2.0)]
            actions = [state.actions[0], CALL, CALL, CALL, *sizes]
            state = state.after(actions[rng.integers(len(actions))])
        ends.append(state)
    return decisions, ends


DECISIONS, ENDS = random_hands(40, seed=0)


def chances(policy, state, cards):
    actions, table = decide(policy, state, np.array([read_cards(cards)]))
    return {action: chance for action, chance in zip(actions, table[0], strict=True) if chance}


def after_hands(policy, ends):
    for end in ends:
        policy = policy.learn(end, 0, {})
    return policy


def answers(policy):
    return b"".join(decide(policy, state)[1].tobytes() for state in DECISIONS[:60])


def test_there_are_two_sets_of_eight_and_no_two_play_alike():
    assert len(TUNING) == len(HELD_OUT) == 8
    assert all(name == policy.name and policy.description for name, policy in PARTNERS.items())
    sittings = set()
    for policy in PARTNERS.values():
        later = after_hands(policy, ENDS * 4) if hasattr(policy, "learn") else policy
        sittings.add((answers(policy), answers(later)))
    assert len(sittings) == 16


@pytest.mark.parametrize("name", PARTNERS)
def test_a_partner_is_legal_and_a_row_depends_on_its_own_holding_alone(name):
    policies = [PARTNERS[name]]
    if hasattr(policies[0], "learn"):
        policies.append(after_hands(policies[0], ENDS * 4))
    rows = np.random.default_rng(1).choice(1326, 5)
    for policy in policies:
        copy = pickle.loads(pickle.dumps(policy))
        for state in DECISIONS:
            actions, table = decide(policy, state)
            some_actions, some = copy(state, HOLDINGS.cards[rows, ::-1])
            assert some_actions == actions
            assert all(map(state.allows, actions))
            assert np.array_equal(some, table[rows])


@pytest.mark.parametrize("partners", [TUNING, HELD_OUT], ids=["tuning", "held out"])
def test_each_set_has_one_who_changes_at_hand_150_and_one_who_adapts(partners):
    changes = []
    for policy in partners.values():
        if hasattr(policy, "learn"):
            before = after_hands(policy, (ENDS * 4)[:149])
            after = after_hands(before, ENDS[:1])
            if answers(before) == answers(policy):
                changes.append("at 150" if answers(after) != answers(policy) else "never")
            else:
                changes.append("earlier")
    assert sorted(changes) == ["at 150", "earlier"]


@pytest.mark.parametrize(
    ("board", "cards", "made", "outs"),
    [
        ("Kh9h4c", "KsQd", _hands.TOP_PAIR, 0),
        ("Kh9h4c", "AsAd", _hands.TOP_PAIR, 0),
        ("Kh9h4c", "QsQd", _hands.WEAK_PAIR, 0),
        ("Kh9h4c", "9s4d", _hands.TWO_PAIR, 0),
        ("Kh9h4c", "4s4d", _hands.MONSTER, 0),
        ("Kh9h4c", "Ah2h", _hands.ACE_HIGH, 9),
        ("Kh9h4c", "QsJd", _hands.NOTHING, 4),
        ("Th9h4c", "QhJh", _hands.NOTHING, 15),
        ("3h4dKc", "As2d", _hands.ACE_HIGH, 4),
        ("KhKd4c", "7s2d", _hands.NOTHING, 0),
        ("5h6d7c8s", "2s2d", _hands.WEAK_PAIR, 0),
        ("5h6d7c8s9s", "Ks2d", _hands.NOTHING, 0),
        ("5h6d7c8s9s", "JsTd", _hands.MONSTER, 0),
        ("Kh9h4c2d7s", "AhQh", _hands.ACE_HIGH, 0),
    ],
)
def test_known_hands(board, cards, made, outs):
    hands = _hands.judge(read_cards(board), np.array([read_cards(cards)]))
    assert (hands.made[0], hands.outs[0]) == (made, outs)


def test_outs_and_percentiles_agree_with_counting():
    board = read_cards("Th9h6c")
    deck = sorted(set(range(52)) - set(board))
    holdings = list(combinations(deck, 2))
    values = evaluate([[*cards, *board] for cards in holdings])
    hands = _hands.judge(board, np.array(holdings))
    for row in range(0, len(holdings), 7):
        beaten = np.mean(values < values[row]) + np.mean(values == values[row]) / 2
        assert hands.percentile[row] == pytest.approx(beaten)
        turns = [[*holdings[row], *board, card] for card in deck if card not in holdings[row]]
        if category(values[row]) < 3:  # below three of a kind, only a draw gets there
            completed = np.isin(category(evaluate(turns)), [4, 5, 8, 9])
            assert hands.outs[row] == completed.sum()


def test_the_rock_tells_the_truth_by_its_size_and_the_liar_does_not():
    def largest(name, cards):
        return max(action.to for action in chances(TUNING[name], FLOP, cards))

    assert largest("rock", "4s4d") > largest("rock", "KsQd") > largest("rock", "7s2d") == 0
    assert largest("liar", "4s4d") < largest("liar", "7s2d")


def test_the_bully_bluffs_a_folder_and_not_a_caller():
    bet = FLOP.sized(0.66)
    bully = TUNING["bully"]
    assert 0 < chances(bully, FLOP, "7s2d")[bet] < 0.3
    folder = after_hands(bully, [FLOP.after(bet).after(FOLD)] * 30)
    caller = after_hands(bully, [FLOP.after(bet).after(CALL)] * 30)
    assert chances(folder, FLOP, "7s2d")[bet] > 0.5
    assert chances(caller, FLOP, "7s2d") == {CALL: 1}


def test_a_partner_refuses_another_game():
    with pytest.raises(pl.PokerError, match="only hold'em"):
        decide(TUNING["rock"], State.start(pl.kuhn()))
