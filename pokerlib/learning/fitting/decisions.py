"""The decisions in some hands, as arrays to fit to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np

from pokerlib.cards import Weights
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import HAS_CARD, holding_index
from pokerlib.histories import Hand
from pokerlib.learning.fitting.features import (
    STEPS,
    holding_features,
    is_reraise,
    kind_of,
    legal_kinds,
    situation_features,
)
from pokerlib.strength.standing import standings

CANDIDATES = 192  # holdings that stand for an unseen hand
USUAL_SIZE = 0.75  # pots


def possible(hand: Hand, seat: int) -> Any:
    """The holdings that a seat could have had: no known card, and no better than beat it."""
    state = hand.state
    known = [card for cards in hand.cards for card in cards or ()]
    free = ~HAS_CARD[[*state.board, *known]].any(axis=0)
    shown = [cards for other, cards in enumerate(hand.cards) if cards and other in state.live]
    if seat in state.live and shown and hand.net[hand.names[seat]] < 0:
        made = made_hands(state.board)
        beaten = free & (made < max(made[holding_index(*cards)] for cards in shown))
        return beaten if beaten.any() else free
    return free


class Decisions:
    """Decisions grouped into lines. A line is what one seat did in one hand.

    It has its holding, or candidates for it. With no `rng` to draw candidates, the seats whose
    cards are unknown are left out.
    """

    def __init__(self, names: Collection[str] | None, rng: np.random.Generator | None) -> None:
        self._names, self._rng = names, rng
        self._order = np.argsort(standings(()), kind="stable")
        self.players: dict[str, int] = {}
        self._lines: list[tuple[int, int]] = []  # player, and row of candidates or -1
        self._candidates: list[Any] = []
        self._situations: list[Any] = []
        self._rows: list[tuple[int, ...]] = []
        self._table, self._size = [holding_features(())], len(self._order)
        self._bets: defaultdict[tuple[int, bool], list[float]] = defaultdict(list)

    def add(self, hand: Hand) -> None:
        """Take in one hand."""
        lines: dict[int, tuple[int, Any]] = {}
        places: dict[tuple[int, int], int] = {}  # in the table, by seat and street
        for state, action in hand.state.replay():
            seat = state.actor
            if self._names is not None and hand.names[seat] not in self._names:
                continue
            if not (self._rng or hand.cards[seat]):
                continue
            if seat not in lines:
                lines[seat] = self._line(hand, seat)
            line, rows = lines[seat]
            place = -1  # before the flop, each candidate is its own row of the table
            if state.board:
                place = places.setdefault((seat, state.street), self._size)
                if place == self._size:
                    self._table.append(holding_features(state.board)[rows])
                    self._size += len(rows)
            elif len(rows) == 1:
                place = int(rows[0])
            self._situations.append(np.array(situation_features(state), np.float32))
            self._rows.append((line, place, kind_of(state, action.kind), *legal_kinds(state)))
            if action.kind == "raise" and state.game.betting.limit != "fixed":
                share = (action.to - state.level) / max(state.pot + state.to_call, 1)
                self._bets[state.street, is_reraise(state)].append(share)

    def _line(self, hand: Hand, seat: int) -> tuple[int, Any]:
        player = self.players.setdefault(hand.names[seat], len(self.players))
        cards = hand.cards[seat]
        self._lines.append((player, -1 if cards else len(self._candidates)))
        if cards:
            return len(self._lines) - 1, np.array([holding_index(*cards)])
        assert self._rng
        ranked = self._order[possible(hand, seat)[self._order]]
        spots = (np.arange(CANDIDATES) + self._rng.random(CANDIDATES)) * (len(ranked) / CANDIDATES)
        self._candidates.append(ranked[spots.astype(np.intp)].astype(np.int16))
        return len(self._lines) - 1, self._candidates[-1]

    def __len__(self) -> int:
        return len(self._rows)

    def close(self) -> None:
        """Make the arrays."""
        self.player, self.candidate_row = np.array(self._lines, dtype=np.intp).T
        rows = np.array(self._rows, dtype=np.intp)
        self.line, self.place, self.taken = rows[:, :3].T.copy()
        self.legal, self.situations = rows[:, 3:] > 0, np.array(self._situations)
        self.table = np.concatenate(self._table)
        self.candidates = np.array([*self._candidates, np.zeros(CANDIDATES)], dtype=np.int16)
        del self._table, self._candidates, self._situations
        self.unseen = np.flatnonzero(self.candidate_row[self.line] >= 0)

    def holdings(self, decisions: Any, picks: Any) -> Any:
        """The holding features of some decisions, given the candidate picked for each line."""
        line, place = self.line[decisions], self.place[decisions]
        pick = picks[line]
        candidates = self.candidates[self.candidate_row[line], pick]
        rows = np.where(place < 0, candidates, place + pick)
        return self.table[rows] / STEPS

    @property
    def sizes(self) -> Weights:
        """The median bet in pots, `[street, (opening the betting, raising it)]`."""
        medians = [
            np.median(self._bets[s, again] or [USUAL_SIZE])
            for s in range(4)
            for again in (False, True)
        ]
        return np.array(medians).reshape(4, 2).round(3)


def blocks(decisions: Any) -> list[Any]:
    """Small enough to stay in the processor's cache."""
    return np.array_split(decisions, 1 + len(decisions) // 2048)
