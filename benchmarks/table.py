"""The engine beside PokerKit and OpenSpiel, the duel's speed, and a long match's memory."""

from __future__ import annotations

import random
import time

import pyspiel
from pokerkit import Automation, NoLimitTexasHoldem

import pokerlib as pl
from benchmarks.timing import cpu_seconds, peak_megabytes, report
from pokerlib.arena.dealing import Deal, drawn
from pokerlib.games import CALL, FOLD, State

# Every engine plays the same random six-player game: no limit, 100 big blinds, dealt and paid out.
# Each sets up every hand afresh, draws the same numbers for its choices, and counts its decisions.
FOLDS, RAISES = 0.4, 0.15  # fold only when facing a bet; a raise is the size of the pot
HANDS = 500


def _ours() -> int:
    rng, dealer, game = random.Random(1), random.Random(2), pl.holdem(6)
    decisions = 0
    for _ in range(HANDS):
        deal, state = Deal.shuffled(game, 6, dealer), State.start(game)
        while not state.over:
            if state.seat is None:
                state = deal.next_street(state)
                continue
            decisions += 1
            draw = rng.random()
            if draw < RAISES:
                state = state.after(state.sized(1.0))
            else:
                state = state.after(FOLD if draw > 1 - FOLDS and state.to_call else CALL)
        state.payoffs(deal.strengths(state))
    return decisions


def _pokerkit() -> int:
    rng, game = random.Random(1), NoLimitTexasHoldem(tuple(Automation), True, 0, (5, 10), 10)
    decisions = 0
    for _ in range(HANDS):
        state = game(1000, 6)
        while state.status:
            decisions += 1
            draw = rng.random()
            if draw < RAISES and state.can_complete_bet_or_raise_to():
                pot = state.total_pot_amount + (state.checking_or_calling_amount or 0)
                most = state.max_completion_betting_or_raising_to_amount or 0
                state.complete_bet_or_raise_to(min(max(state.bets) + pot, most))
            elif draw > 1 - FOLDS and state.checking_or_calling_amount:
                state.fold()
            else:
                state.check_or_call()
    return decisions


def _open_spiel() -> int:
    rules = {
        "betting": "nolimit",
        "bettingAbstraction": "fcpa",
        "firstPlayer": "3 1 1 1",
        "blind": "5 10 0 0 0 0",
        "stack": " ".join(["1000"] * 6),
        "numBoardCards": "0 3 1 1",
        "numPlayers": 6,
        "numRounds": 4,
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
    }
    dealer = random.Random(2)
    rng, game = random.Random(1), pyspiel.load_game("universal_poker", rules)
    decisions = 0
    for _ in range(HANDS):
        state, deck = game.new_initial_state(), drawn(52, 17, dealer)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.pop())
                continue
            decisions += 1
            draw = rng.random()
            if draw < RAISES:
                legal = state.legal_actions()
                state.apply_action(2 if 2 in legal else legal[-1])  # the pot, or else all-in
            else:
                state.apply_action(0 if draw > 1 - FOLDS and 0 in state.legal_actions() else 1)
        state.returns()
    return decisions


def engines() -> None:
    """Print the time of one hand in each engine, and the decisions that each made."""
    ours = cpu_seconds(_ours, 3) / HANDS
    for peer, work, target in ("PokerKit", _pokerkit, 50), ("OpenSpiel", _open_spiel, 1):
        report("Six-player hand", ours, peer, cpu_seconds(work, 3) / HANDS, target)
        print(f"  decisions in {HANDS} hands: {_ours():,}; {peer} {work():,}")


def main() -> None:
    """Print each figure."""
    engines()
    for name, matches in ("bayesian", 300), ("ev-tree", 20):
        # Other deals load the tables, so that no cache has seen the boards that are timed.
        pl.duel(name, "frequentist", 2, seed=0, progress=False)
        start = time.process_time()
        hands = pl.duel(name, "frequentist", matches, seed=1, progress=False).hands
        rate = hands / (time.process_time() - start)
        print(f"Duel, {name} against frequentist: {rate:,.0f} hands a second")
    for hands in 10_000, 100_000:
        code = f"pl.match('bayesian', 'frequentist', hands={hands}, progress=False)"
        print(f"Peak memory of a match of {hands:,} hands: {peak_megabytes(code):.0f} MB")
