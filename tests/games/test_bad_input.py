"""Bad input to the engine and all that stands on it raises a PokerError that names the cause."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import count
from math import inf, nan

import numpy as np
import pytest

import pokerlib as pl
from pokerlib import PokerError, Range, face_off, one_card_high, pared_down, update
from pokerlib.arena import face_off_matrix
from pokerlib.beliefs import likelihood, predict, read_range
from pokerlib.cards import DECK, Deck
from pokerlib.games import CALL, FOLD, Betting, State, Street, decide, raise_to
from pokerlib.players import Cheater, Eagle, Style, break_even, call_value, player
from pokerlib.solvers import BestResponse, tree_values, value

GAME, MOUSE, BET = one_card_high(), Style(6, 8), raise_to(2)
START, PRIOR, OTHER_PRIOR = State.start(GAME), Range.uniform(GAME), Range.uniform(one_card_high(3))
SHOWDOWN = START.after(BET).after(CALL)
WITH_BOARD = replace(GAME, streets=(Street(hole=1, bet=2), Street(board=2)))
CARDS_DUE = State.start(WITH_BOARD).after(BET).after(CALL)
HOLDEM, SHORT_DECK = pl.holdem(), Deck(DECK.ranks[4:], DECK.suits)

GAMES = {
    "cards must be a whole number from 2 to 1,000, not 1$": lambda: one_card_high(1),
    "cards must .* not 1000000000": lambda: one_card_high(10**9),
    "cards must .* too long to show": lambda: one_card_high(10**5000),
    "cards must .* not '11'": lambda: one_card_high("11"),
    "ante must .* not -1": lambda: one_card_high(ante=-1),
    "ante must .* not True": lambda: one_card_high(ante=True),
    "bet must .* not 2.5": lambda: one_card_high(bet=2.5),
    "raise_by must .* not nan": lambda: one_card_high(raise_by=nan),
    "fixed, spread, pot, no; not 'none'": lambda: pared_down(limit="none"),
    "not 'x{58}…$": lambda: pared_down(limit="x" * 10_000),
    "needs a stack": lambda: pared_down(limit="no"),
    "max_bet must .* not None": lambda: pared_down(limit="spread"),
    "max_bet must .* at least 2, not 1": lambda: pared_down(limit="spread", max_bet=1),
    "max_bet is for": lambda: pared_down(max_bet=4),
    "sizes must list": lambda: pared_down(sizes=0.5),
    "a size, in pots, must .* not -1": lambda: pared_down(sizes=[-1]),
    "checks must be True or False, not 'no'": lambda: pared_down(checks="no"),
    "min_raise must be True or False": lambda: Betting(min_raise=[]),
    "seats must .* from 2 to 10": lambda: pared_down(20, seats=11),
    "2 players need 4 cards": lambda: pared_down(3, rounds=2),
    "holdings, and the limit is 2,000": lambda: pared_down(1000, rounds=5),
    "blinds must be": lambda: replace(GAME, blinds=2),
    "the small blind must": lambda: replace(GAME, blinds=(3, 2)),
    "deck must be a Deck": lambda: replace(GAME, deck=52),
    "betting must be a Betting": lambda: replace(GAME, betting="no"),
    "streets must list": lambda: replace(GAME, streets=Street(hole=1)),
    "a street must be a Street": lambda: replace(GAME, streets=[1]),
    "the first street must": lambda: replace(GAME, streets=[]),
    "ranking must be a function": lambda: replace(GAME, ranking="high"),
    "standard deck.* not <Deck of 36": lambda: replace(HOLDEM, deck=SHORT_DECK),
    "standard deck.* not <Deck of 52": lambda: replace(HOLDEM, deck=Deck.numbered(52)),
    "ranking needs the standard": lambda: HOLDEM.ranking(SHORT_DECK, np.array([[0, 1]]), (2, 3, 4)),
    "3 to 5, not 2 and 0": lambda: replace(HOLDEM, streets=HOLDEM.streets[:1]),
    "3 to 5, not 2 and 6": lambda: replace(HOLDEM, streets=(*HOLDEM.streets, Street(board=1))),
    "3 to 5, not 4 and 5": lambda: replace(HOLDEM, streets=(Street(hole=4), *HOLDEM.streets[1:])),
    "sizes may list 1,000": lambda: pl.holdem(sizes=range(1, 10**7)),
    "1,000 shares of the pot at most": lambda: pl.holdem(sizes=count(1)),
    "a size, in pots, must .* not array": lambda: pl.holdem(sizes=np.ones((2, 2))),
    "checks must be True or False, not array": lambda: Betting(checks=np.ones(2)),
    "open_folds must be True or False": lambda: Betting(open_folds=([],)),
    "ante must .* not sNaN": lambda: one_card_high(ante=Decimal("sNaN")),
    "ante must .* not 1.0000000": lambda: one_card_high(ante=Decimal("1." + "0" * 20 + "1")),
    "ante must .* not 1j": lambda: one_card_high(ante=1j),
}
STATES = {
    "game must be a Game": lambda: State.start(one_card_high),
    "stacks must list": lambda: State.start(GAME, 100),
    "a stack must .* not 0": lambda: State.start(GAME, [0, 5]),
    "the number of stacks": lambda: State.start(GAME, [5]),
    "3 players need 3 cards": lambda: State.start(one_card_high(2), [5, 5, 5]),
    "a bet must .* not 0": lambda: raise_to(0),
    "CALL is not legal: seat 0 may fold or bet 2": lambda: START.after(CALL),
    "the hand is over": lambda: SHOWDOWN.after(FOLD),
    "cards are due": lambda: CARDS_DUE.after(FOLD),
    "no cards are due": lambda: START.deal(),
    "cards must be a list": lambda: CARDS_DUE.deal(3),
    "2 public card.*not 1": lambda: CARDS_DUE.deal([3]),
    "numbers, not 'Ah7s'": lambda: CARDS_DUE.deal("Ah7s"),
    "repeats a card": lambda: CARDS_DUE.deal([3, 3]),
    "a card must .* not 11": lambda: CARDS_DUE.deal([3, 11]),
    "the hand is not over": lambda: START.payoffs(),
    "a showdown needs": lambda: SHOWDOWN.payoffs(),
    "a strength for each of the 2": lambda: SHOWDOWN.payoffs(1),
    "a size, in pots, must .* not nan": lambda: START.sized(nan),
    "a size, in pots, must .* not 'pot'": lambda: START.sized("pot"),
    "nobody is to act": lambda: decide(MOUSE, SHOWDOWN),
    "state must be a State": lambda: decide(MOUSE, GAME),
    "a holding is 1 different card": lambda: START.holdings.index([1, 2]),
}
BELIEFS = {
    "each of the 11 holdings": lambda: Range([1, 2], GAME),
    "not -1.0 for 0": lambda: Range([-1] + [1] * 10, GAME),
    "a likelihood must be finite": lambda: update(PRIOR, [inf] * 11),
    "a likelihood must be numbers": lambda: update(PRIOR, "high"),
    "the prior must be a Range": lambda: update([1] * 11, [1] * 11),
    "the range is empty": lambda: update(Range([0] * 11, GAME), [1] * 11),
    "noise must .* not 2": lambda: likelihood(MOUSE, START, BET, noise=2),
    "noise must .* not -1": lambda: read_range(START, 0, MOUSE, noise=-1),
    "may fold or bet 2": lambda: likelihood(MOUSE, START, CALL),
    "state must be a State, not <One": lambda: likelihood(MOUSE, GAME, BET),
    "state must be a State, not None": lambda: read_range(None, 0, MOUSE),
    "seat must .* from 0 to 1, not 2": lambda: read_range(START, 2, MOUSE),
    "belief must be a Range, not": lambda: predict(PRIOR.weights, MOUSE, START),
    "not over the holdings": lambda: predict(OTHER_PRIOR, MOUSE, START),
}
PLAYERS = {
    "one of Mouse, Lion.*not 'Moose'": lambda: face_off("Moose", "Lion"),
    "threshold Y .* from 0 to 11, not 12": lambda: face_off((6, 12), "Lion"),
    r"a player is a name.*\(1, 2, 3\)": lambda: player((1, 2, 3)),
    "a player is a name.*not 6": lambda: player(np.array(6)),
    r"write Eagle\(…\)": lambda: face_off(Eagle, "Lion"),
    "bluff must .* not 2": lambda: Style(6, 8, bluff=2),
    "size must .* not -1": lambda: Style(6, 8, size=-1),
    "model must be a policy.*'Mouse'$": lambda: Eagle("Mouse"),
    "model must be a policy.*'Lion'$": lambda: BestResponse("Lion"),
    "updates must be True or False": lambda: Eagle(updates="no"),
    "an Eagle needs a model": lambda: decide(Eagle(), START),
    "each model the other": lambda: face_off("Eagle", "Frequentist"),
    "formulas need a decision": lambda: face_off("Frequentist", MOUSE, pared_down(rounds=2)),
    "only in a face-off": lambda: decide(Cheater(), START),
    "one card and one round": lambda: face_off("Cheater", MOUSE, pared_down(rounds=2)),
    "give a list of players": lambda: face_off_matrix(["Mouse"], GAME),
    "the number of players": lambda: face_off_matrix([]),
    "index by": lambda: face_off_matrix(["Mouse"])["Mouse"],
    "column must be one of Mouse": lambda: face_off_matrix(["Mouse"])["Mouse", "Lion"],
    "cost must .* not -2": lambda: break_even(-2, 4),
    "the chance of winning must .* not 50": lambda: call_value(50, 2, 4),
}
TREES = {
    "a policy is a function": lambda: value(GAME, "Mouse", MOUSE),
    "seat must .* not -1": lambda: tree_values(GAME, -1, MOUSE),
    "belief must be a Range over": lambda: tree_values(GAME, 0, MOUSE, belief=OTHER_PRIOR),
    "for two players, not 3": lambda: face_off("Mouse", "Lion", pared_down(seats=3)),
    "for two players, not 4": lambda: face_off("Eagle", "Eagle", pared_down(seats=4)),
    "200 actions deep": lambda: value(pared_down(raises=None), MOUSE, MOUSE),
    "50,000 nodes": lambda: value(pared_down(limit="spread", max_bet=900), MOUSE, MOUSE),
    "the spread offers": lambda: value(pared_down(limit="spread", max_bet=10**9), MOUSE, MOUSE),
}
CASES = [case for cases in (GAMES, STATES, BELIEFS, PLAYERS, TREES) for case in cases.items()]


@pytest.mark.parametrize(("cause", "call"), CASES, ids=[cause for cause, _ in CASES])
def test_the_error_names_the_cause(cause, call):
    with pytest.raises(PokerError, match=cause):
        call()


def test_whole_numbers_of_any_type_are_welcome():
    game = one_card_high(np.int32(11), 1.0, np.float64(2), np.int64(2))
    assert game == GAME
    assert State.start(game).after(raise_to(np.int64(2))) == START.after(BET)


@pytest.mark.parametrize("kind", [Decimal, Fraction, np.int64, np.float32])
def test_any_kind_of_real_number_is_accepted(kind):
    assert pl.icm([kind(50), 30], [kind(70), 30]).tolist() == pl.icm([50, 30], [70, 30]).tolist()
    assert pl.holdem(stack=kind(500), sizes=[kind(2)]) == pl.holdem(stack=500, sizes=[2])


@pytest.mark.parametrize("kind", [Decimal, Fraction, np.int64, np.uint64])
def test_a_large_seed_is_exact(kind):
    assert pl.equity("AA", "KK", trials=1, seed=kind(2**62 + 1)).seed == 2**62 + 1


def test_holdem_may_end_on_the_flop_and_use_a_copy_of_the_deck():
    game = replace(HOLDEM, deck=Deck(DECK.ranks, DECK.suits), streets=HOLDEM.streets[:2])
    assert game.ranking(game.deck, np.array([[51, 47]]), (43, 39, 35)).tolist() == [7462]
