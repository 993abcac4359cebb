"""The restricted Nash response, which trades gain against a model for safety against anyone."""

from __future__ import annotations

import numpy as np

from pokerlib._errors import number
from pokerlib.cards import Weights
from pokerlib.games import Game, Policy
from pokerlib.games.game import checked_game
from pokerlib.games.policy import name_of
from pokerlib.solvers.best_response import check_model
from pokerlib.solvers.sequence_form import SequenceForm, exact_form
from pokerlib.solvers.steps import Stop, converged
from pokerlib.solvers.table import TablePolicy, behaviour_of
from pokerlib.strength.pairs import Indices


class _Restricted:
    """The game in which the other seat must follow the model a share of the time."""

    def __init__(self, form: SequenceForm, seat: int, model: Policy, trust: float) -> None:
        self.form, self.players, self.seat, self.free = form, form.players, seat, 1 - trust
        other = form.players[1 - seat]
        self.fixed = trust * form.gains(seat, other.plan(behaviour_of(model, form, 1 - seat)))

    def gains(self, seat: int, other: Weights) -> Weights:
        gains = self.free * self.form.gains(seat, other)
        if seat == self.seat:
            return gains + self.fixed
        gains[0] -= self.fixed @ other
        return gains

    @property
    def cells(self) -> tuple[Indices, Indices, Weights]:
        *places, values = self.form.cells
        added = [np.arange(len(self.fixed)), np.zeros(len(self.fixed), np.intp)][
            :: 1 - 2 * self.seat
        ]
        rows, columns = (np.concatenate(pair) for pair in zip(places, added, strict=True))
        return rows, columns, np.concatenate([self.free * values, (1 - 2 * self.seat) * self.fixed])


def restricted_nash(
    model: Policy, game: Game, trust: float, *, tolerance: float = 1e-3, method: str = "cfr+"
) -> Policy:
    """The equilibrium policy of a small game whose opponent follows `model` with chance `trust`.

    At 0 it is an equilibrium, and at 1 a best response. In between, no policy gains more from the
    model without being more exploitable.
    """
    check_model(model)
    form, trust, behaviours = exact_form(checked_game(game)), number("trust", trust, 0, 1), []
    for seat, player in enumerate(form.players):
        restricted = _Restricted(form, seat, model, trust)
        behaviours.append(
            player.behaviour(converged(restricted, Stop(method, tolerance)).plans[seat])
        )
    return TablePolicy(form.layout, behaviours, f"restricted response to {name_of(model)}")
