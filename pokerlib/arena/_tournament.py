"""One single-table tournament: rising blinds, eliminations and prizes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pokerlib._errors import PokerError, number, whole
from pokerlib.arena.dealing import Deal, learned, play, stream
from pokerlib.games import Game, Policy, State, holdem
from pokerlib.games.game import MOST_CHIPS
from pokerlib.players.protocols import in_a_tournament
from pokerlib.solvers.chip_model import amounts

MOST_HANDS = 100_000  # in one tournament


@dataclass(frozen=True, kw_only=True)
class Structure:
    """The rules of a tournament. The defaults are Schuijtvlot's Double or Nothing.

    He gives the first big blind and eight minutes a level. The later blinds are ours, and so is
    the pace of 75 hands an hour, which makes a level ten hands.

    :param big_blinds: one for each level; after the last they double. The small blind is half.
    :param prizes: from first place down.
    :param buy_in: what a seat costs, the fee included.
    """

    seats: int = 10
    stack: int = 1500
    big_blinds: Sequence[int] = (20, 30, 50, 100, 150, 200, 300, 400, 600, 800, 1000, 1500)
    hands_a_level: int = 10
    prizes: Sequence[float] = (2.0, 2.0, 2.0, 2.0, 2.0)
    buy_in: float = 1.2

    def __post_init__(self) -> None:
        levels = amounts("big blind", self.big_blinds)
        checked = {
            "seats": whole("seats", self.seats, 2, 10),
            "stack": whole("stack", self.stack, 1, MOST_CHIPS // 10),
            "big_blinds": tuple(whole("a big blind", big, 1, MOST_CHIPS) for big in levels),
            "hands_a_level": whole("hands_a_level", self.hands_a_level, 1, 1000),
            "prizes": tuple(amounts("prize", self.prizes)),
            "buy_in": number("buy_in", self.buy_in, 1e-9),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if len(self.prizes) > self.seats:
            raise PokerError(f"there are {len(self.prizes)} prizes for {self.seats} seats")

    def big_blind(self, hand: int) -> int:
        """The big blind in a hand, counted from 1."""
        level = (whole("hand", hand, 1) - 1) // self.hands_a_level
        last = min(level, len(self.big_blinds) - 1)
        return min(self.big_blinds[last] << min(level - last, 64), MOST_CHIPS // 2)


@lru_cache(maxsize=64)
def _game(big_blind: int) -> Game:
    return holdem(blinds=(big_blind // 2, big_blind), stack=1)  # each hand brings its own stacks


class Position(NamedTuple):
    """The tournament after a hand. Its lists are by chair."""

    state: State
    deal: Deal
    chairs: list[int]  # by seat in this hand
    stacks: tuple[int, ...]
    prizes: tuple[float | None, ...]  # None for those still playing


def course(
    entrants: Sequence[Policy], structure: Structure, seed: int, number: int
) -> Iterator[Position]:
    """Each hand, until those left would all win the same.

    A chair's cards depend on the seed, the game and the hand alone, so two bots can be compared on
    the same deals. The button goes to the next player who has chips.
    """
    seats = structure.seats
    ladder = list(structure.prizes) + [0.0] * (seats - len(structure.prizes))
    players = [in_a_tournament(entrant, structure.prizes) for entrant in entrants]
    stacks, button = [structure.stack] * seats, number % seats
    prizes: list[float | None] = [None] * seats
    for hand in range(1, MOST_HANDS + 1):
        chairs = [c for c in (*range(button + 1, seats), *range(button + 1)) if stacks[c]]
        game, rng = _game(structure.big_blind(hand)), stream(seed, "tournament", number, hand)
        dealt = Deal.shuffled(game, seats, rng)
        deal = Deal(tuple([dealt.holes[chair] for chair in chairs]), dealt.board)
        before = [stacks[chair] for chair in chairs]
        state = play([players[chair] for chair in chairs], State.start(game, before), deal, rng)
        net = state.payoffs(deal.strengths(state))
        for seat, chair in enumerate(chairs):
            stacks[chair] += net[seat]
            players[chair] = learned(players[chair], state, seat, deal)
        out = {chair: had for chair, had in zip(chairs, before, strict=True) if not stacks[chair]}
        left = len(chairs) - len(out)
        for chair, prize in placed(out, ladder[left : len(chairs)]).items():
            prizes[chair] = prize
        if len(set(ladder[:left])) == 1:
            prizes = [ladder[0] if prize is None else prize for prize in prizes]
        yield Position(state, deal, chairs, tuple(stacks), tuple(prizes))
        if None not in prizes:
            return
        # The next chair with chips after this button, even if this button has just gone out.
        button = next(chair for chair in chairs if stacks[chair])
    raise PokerError(f"a tournament reached {MOST_HANDS:,} hands: raise the blinds sooner")


def placed(started_with: dict[int, int], prizes: Sequence[float]) -> dict[int, float]:
    """Of those out on one hand, the larger stack finishes higher, and equal stacks share."""
    order = sorted(started_with.values(), reverse=True)
    won = {}
    for chair, chips in started_with.items():
        first, tied = order.index(chips), order.count(chips)
        won[chair] = sum(prizes[first : first + tied]) / tied
    return won
