"""Chapter 19: the chance that four readers give a player's true cards, action by action."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from pokerbook.shared.readers import bits, read_files, readers
from pokerlib import PokerError
from pokerlib.arena.dealing import Deal, play, stream
from pokerlib.beliefs import Range
from pokerlib.cards import CLASSES
from pokerlib.cards.standard import CLASS_OF, holding_index
from pokerlib.games import STREETS, State, holdem
from pokerlib.histories import Hand
from pokerlib.learning import Fitted
from pokerlib.panels import Button, Choice, Files, panel
from pokerlib.players import player
from pokerlib.players.reading import moves_of
from pokerlib.views import View, cards, curves, grid, row, table, tag, text
from pokerlib.views.view import signed

SEATS = 6
COLUMNS = {"Squires's rule": "Squires", "Re-weighting": "Weights", "Fitted policy": "Fitted"}
BLUEST = 8  # times the uniform chance
GRIDS = "Fitted policy", "Re-weighting", "Squires's rule", "Uniform"


@panel(
    who=Choice(("pros", "tight", "loose", "aggressive", "random"), label="Simulated player"),
    reader=Choice(GRIDS, label="Draw the range of"),
    hand=Button("Another hand"),
    files=Files("Or your hand histories"),
)
def true_hand(who: str, reader: str, hand: int, files: str) -> Iterator[list[View]]:
    """Four readers, and the cards that were really there."""
    if files:
        hands = yield from read_files(files)
        record, seat, source = _chosen(hands, hand)
    else:
        record, seat, source = _dealt(who, hand)
    held, ways = record.cards[seat] or (), readers(Fitted.pros())
    gains: dict[str, list[float]] = {name: [0.0] for name in ways}
    rows: list[list[str]] = []
    for before, action in moves_of(record.state, seat):
        state = before.after(action)
        beliefs = {name: read(state, seat) for name, read in ways.items()}
        for name, belief in beliefs.items():
            gains[name].append(round(bits(belief, held, state), 4))
        words = f"{len(rows) + 1}. {STREETS[before.street].capitalize()}: "
        chances = (beliefs[name].weights[holding_index(*held)] for name in COLUMNS)
        odds = (f"{round(1 / chance, 4):,.0f}" for chance in chances)
        rows.append([words + record._label(before, action), *odds])
        last = ", ".join(f"{name} {signed(own[-1], 1)}" for name, own in gains.items())
        yield [
            tag("p", f"{record.names[seat]} holds ", cards(held), " Board ", cards(state.board)),
            row(_curves(gains), _grid(reader, beliefs[reader], held, state)),
            table(
                ["Their action", *COLUMNS.values()], rows, title="The true cards get one chance in…"
            ),
            text(f"Bits gained: {last}. {source}"),
        ]


def _dealt(who: str, number: int) -> tuple[Hand, int, str]:
    """The first hand in which the player, among five pros, acts on the turn and never folds."""
    game = holdem(SEATS)
    own = Fitted.pros() if who == "pros" else player(who, game)
    for attempt in count():
        rng, seat = stream("true hand", number, attempt), (number + attempt) % SEATS
        deal = Deal.shuffled(game, SEATS, rng)
        players = [own if other == seat else Fitted.pros() for other in range(SEATS)]
        state = play(players, State.start(game), deal, rng)
        if seat in state.live and any(m.seat == seat and m.street > 1 for m in state.history):
            break
    names = ["The player" if other == seat else f"Pro {other}" for other in range(SEATS)]
    record = deal.record(str(number), state, names, state.payoffs(deal.strengths(state)))
    return record, seat, f"Hand {number}: {who}, at a table of six."


def _chosen(hands: Sequence[Hand], number: int) -> tuple[Hand, int, str]:
    """One of the seats whose cards are known: those shown down come first."""
    seats = [
        (hand, seat)
        for hand in hands
        for seat in sorted({move.seat for move in hand.state.history})
        if hand.cards[seat]
    ]
    if not seats:
        raise PokerError("these hands show nobody's cards, so there is nothing to score")
    seats.sort(key=lambda pair: not pair[0].seen_by().cards[pair[1]])
    hand, seat = seats[number % len(seats)]
    source = f"Hand #{hand.id}, from {hand.file}. Only cards that the files show can be scored"
    return hand, seat, f"{source}: this is {number % len(seats) + 1:,} of {len(seats):,}."


def _curves(gains: dict[str, list[float]]) -> View:
    return curves(
        np.arange(len(gains["Uniform"])),
        {name: gains[name] for name in ("Squires's rule", "Re-weighting", "Uniform", GRIDS[0])},
        title="Bits gained on the true cards",
        x_title="Their actions",
        x_format="d",
        y_title="Bits",
    )


def _grid(reader: str, belief: Range, held: tuple[int, ...], state: State) -> View:
    free = Range.uniform().without(state.board).weights > 0
    times = np.where(free, belief.weights * math.comb(52 - len(state.board), 2), np.nan)
    title = f"{reader}: bluer is likelier. The true cards are outlined"
    return grid(times, title=title, most=BLUEST, mark=CLASSES[CLASS_OF[holding_index(*held)]])
