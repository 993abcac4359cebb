"""One long sitting, in which a learner keeps all that it learns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pokerlib._errors import PokerError, whole
from pokerlib._runs import checked_seed, final
from pokerlib.arena.dealing import Deal, learned, play, seated, stream
from pokerlib.cards import Weights
from pokerlib.games import Game, Policy, holdem
from pokerlib.games.game import checked_game
from pokerlib.games.policy import name_of
from pokerlib.players import Player, player
from pokerlib.wording import several, shown

MOST_HANDS = 10**7


@dataclass(frozen=True, eq=False, repr=False)
class Training:
    """The result of `train`."""

    #: The player with all that it has learned.
    learner: Policy
    #: The big blinds that it won in each hand.
    won: Weights
    seed: int

    def __repr__(self) -> str:
        hands = several(len(self.won), "hand")
        return f"<Training of {name_of(self.learner)}: {hands}, seed {self.seed}>"


def train(
    learner: Player,
    opponents: Sequence[Player],
    hands: int = 10_000,
    *,
    game: Game | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Training:
    """Play fresh deals with stacks reset, by default at a fixed limit. It can be interrupted."""
    steps = training_steps(learner, opponents, hands, game, seed)
    return final(steps, lambda result: len(result.won), hands, " hands", progress)


def training_steps(
    learner: Player, opponents: Sequence[Player], hands: int, game: Game | None, seed: int
) -> Iterator[Training]:
    """The training so far, after each hand, for a panel to stream."""
    if not isinstance(opponents, list | tuple):
        raise PokerError(f"opponents must be a list, such as ['tight'] * 3, not {shown(opponents)}")
    seats = 1 + whole("the number of opponents", len(opponents), 1, 9)
    rules = holdem(seats, limit="fixed") if game is None else checked_game(game)
    players, seed = [player(who, rules) for who in (learner, *opponents)], checked_seed(seed)
    start = seated(rules, seats)
    won = np.zeros(whole("hands", hands, 1, MOST_HANDS))
    for hand in range(len(won)):
        rng, order = stream(seed, "training", hand), [(s + hand) % seats for s in range(seats)]
        deal = Deal.shuffled(rules, seats, rng)
        state = play([players[place] for place in order], start, deal, rng)
        net = state.payoffs(deal.strengths(state))[order.index(0)]
        won[hand] = net / (rules.blinds[1] or rules.ante or 1)
        for seat, place in enumerate(order):
            players[place] = learned(players[place], state, seat, deal)
        yield Training(players[0], won[: hand + 1], seed)
