"""An opponent that a reader builds. Like the partners, it shares no code with any bot's model."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pokerbook.sparring._hands import OPEN_ENDED, Hands
from pokerbook.sparring._partner import (
    CHECK,
    Changer,
    Partner,
    Rules,
    blinds_to_call,
    price,
    unraised,
)
from pokerlib.cards import DECK
from pokerlib.games import CALL, State

#: The size of a bluff and of a value bet, as multiples of the usual size.
TELLS = {"nothing": (1.0, 1.0), "the truth": (0.6, 1.6), "a lie": (1.6, 0.6)}


@dataclass(frozen=True)
class Sliders:
    """A style of play, in a few numbers."""

    plays: float  # the share of hands that it plays before the flop
    calls: float  # the share of all hands that would call a bet of the pot
    bluffs: float  # the chance that it bets a weak hand
    size: float  # of its usual bet, in pots
    tell: str  # what the size of a bet says of its hand

    def __call__(self, state: State, hands: Hands) -> Rules:
        percentile, _, outs = hands
        bluff, value = (self.size * multiple for multiple in TELLS[self.tell])
        if not state.board:
            played = self.plays / max(blinds_to_call(state) / 2, 1) ** 0.5
            raised = played * (0.6 if unraised(state) else 0.12)
            return [(percentile > 1 - raised, 0.75), (percentile > 1 - played, CALL)]
        if unraised(state):
            weak = (percentile < 0.4) | (outs >= OPEN_ENDED)
            return [
                (percentile > 0.75, value),
                (weak, {bluff: self.bluffs, CHECK: 1 - self.bluffs}),
            ]
        # A bet of the pot sets a price of a third. A better price keeps more hands in.
        called = self.calls ** (3 * price(state))
        return [(percentile > 0.97, value), (percentile > 1 - called, CALL)]

    def player(self, changes: bool = False) -> Partner | Changer:
        """The policy. If it `changes`, it turns into its opposite after 150 hands."""
        if not changes:
            return Partner("your opponent", "Plays as the sliders say.", self)
        other = replace(self, plays=1.1 - self.plays, calls=1 - self.calls, bluffs=1 - self.bluffs)
        return Changer("your opponent", "Plays as the sliders say, and then not.", self, other)


TIMID, WILD = Sliders(0.8, 0.15, 0.0, 0.75, "nothing"), Sliders(0.8, 0.85, 0.9, 0.75, "nothing")


def by_colour(state: State, hands: Hands) -> Rules:
    """Wild if the first card of the flop is red, and timid if it is black."""
    is_red = bool(state.board) and DECK.text(state.board[:1])[-1] in "dh"
    return (WILD if is_red else TIMID)(state, hands)


#: Two plain styles that agree before the flop, and a player who is each of them half of the time.
TWO_FACED = {
    "timid": TIMID.player(),
    "wild": WILD.player(),
    "two-faced": Partner("two-faced", "Wild on a red flop, and timid on a black one.", by_colour),
}
