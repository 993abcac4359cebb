"""The engine beside PokerKit and OpenSpiel, the duel's speed, and a long match's memory."""

from __future__ import annotations

import random

import pyspiel
from pokerkit import Automation, NoLimitTexasHoldem

import pokerlib as pl
from benchmarks.timing import cpu_seconds, peak_megabytes, report
from pokerlib.arena.dealing import Deal, drawn
from pokerlib.games import CALL, FOLD, State

# Every engine plays the same random six-player game: no limit, 100 big blinds, dealt and paid out.
FOLDS, RAISES = 0.4, 0.15  # fold only when facing a bet; a raise is the size of the pot


def _ours(hands: int) -> None:
    rng, game = random.Random(1), pl.holdem(6)
    start = State.start(game)  # a state never changes, so one serves every hand, as in a match
    for _ in range(hands):
        deal, state = Deal.shuffled(game, 6, rng), start
        while not state.over:
            if state.seat is None:
                state = deal.next_street(state)
            elif (draw := rng.random()) < RAISES:
                state = state.after(state.sized(1.0))
            else:
                state = state.after(FOLD if draw > 1 - FOLDS and state.to_call else CALL)
        state.payoffs(deal.strengths(state))


def _pokerkit(hands: int) -> None:
    rng, game = random.Random(1), NoLimitTexasHoldem(tuple(Automation), True, 0, (5, 10), 10)
    for _ in range(hands):
        state = game(1000, 6)
        while state.status:
            if (draw := rng.random()) < RAISES and state.can_complete_bet_or_raise_to():
                pot = state.total_pot_amount + (state.checking_or_calling_amount or 0)
                most = state.max_completion_betting_or_raising_to_amount or 0
                state.complete_bet_or_raise_to(min(max(state.bets) + pot, most))
            elif draw > 1 - FOLDS and state.checking_or_calling_amount:
                state.fold()
            else:
                state.check_or_call()


def _open_spiel(hands: int) -> None:
    rules = {
        **{"betting": "nolimit", "bettingAbstraction": "fcpa", "firstPlayer": "3 1 1 1"},
        **{"blind": "5 10 0 0 0 0", "stack": " ".join(["1000"] * 6), "numBoardCards": "0 3 1 1"},
        **{"numPlayers": 6, "numRounds": 4, "numSuits": 4, "numRanks": 13, "numHoleCards": 2},
    }
    rng, game = random.Random(1), pyspiel.load_game("universal_poker", rules)
    for _ in range(hands):
        state, deck = game.new_initial_state(), drawn(52, 17, rng)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.pop())
            elif (draw := rng.random()) < RAISES:
                state.apply_action(2 if 2 in (legal := state.legal_actions()) else legal[-1])
            else:
                state.apply_action(0 if draw > 1 - FOLDS and 0 in state.legal_actions() else 1)
        state.returns()


def engines() -> None:
    """Print the time of one hand in each engine."""
    ours = cpu_seconds(lambda: _ours(3000)) / 3000
    report("Six-player hand", ours, "PokerKit", cpu_seconds(lambda: _pokerkit(100), 3) / 100, 50)
    report("Six-player hand", ours, "OpenSpiel", cpu_seconds(lambda: _open_spiel(3000)) / 3000, 1)


def main() -> None:
    """Print each figure."""
    engines()
    for name, matches in ("bayesian", 300), ("ev-tree", 20):
        played: list[int] = []

        def duel(name: str = name, matches: int = matches, played: list[int] = played) -> None:
            played.append(pl.duel(name, "frequentist", matches, seed=1, progress=False).hands)

        seconds = cpu_seconds(duel, 2)
        print(f"Duel, {name} against frequentist: {played[0] / seconds:,.0f} hands a second")
    for hands in 10_000, 100_000:
        code = f"pl.match('bayesian', 'frequentist', hands={hands}, progress=False)"
        print(f"Peak memory of a match of {hands:,} hands: {peak_megabytes(code):.0f} MB")
