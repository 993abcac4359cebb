"""Hold'em states, written briefly."""

import numpy as np

import pokerlib as pl
from pokerlib.cards import read_cards
from pokerlib.games import State, decide, raise_to

BOARD = "Kh9h4c2sJd"


def spot(*actions, stacks=None, board=BOARD, **rules):
    """The state after these actions, with any cards due dealt. A number is a raise to it."""
    state, cards = State.start(pl.holdem(**rules), stacks), read_cards(board)
    for action in actions:
        state = state.after(raise_to(action) if isinstance(action, int) else action)
        while state.cards_due:
            shown = len(state.board)
            state = state.deal(cards[shown : shown + state.game.streets[state.street].board])
    return state


def chances(policy, state, hand):
    """What a policy does with one hand, without the actions that it never takes."""
    cards = read_cards(hand) if isinstance(hand, str) else hand
    actions, table = decide(policy, state, np.array([cards], dtype=np.int32))
    return {action: p for action, p in zip(actions, table[0].tolist(), strict=True) if p}
