"""Burns's expert, by his formulas for expected utility."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from pokerlib._errors import PokerError, flag, instance
from pokerlib.beliefs import likelihood
from pokerlib.beliefs.bayes import TRACE
from pokerlib.cards import Cards, Deck, Weights
from pokerlib.games import CALL, FOLD, Decision, Policy, State
from pokerlib.games.game import DEEP
from pokerlib.games.pared_down_poker import high_card
from pokerlib.solvers import BestResponse
from pokerlib.solvers.best_response import check_model
from pokerlib.solvers.values import best


def _is_one_card_high(state: State) -> bool:
    game, betting = state.game, state.game.betting
    return (
        game.ranking is high_card
        and game.deck.suits == Deck.suits
        and [street.hole for street in game.streets] == [1]
        and (betting.limit, betting.raises, betting.checks) == ("fixed", 1, False)
        and (len(state.stacks), game.blinds) == (2, (0, 0))
        and sum(state.stacks) + state.pot == 2 * DEEP  # nobody can run out
    )


@dataclass(frozen=True)
class Eagle:
    """Updates its odds from the betting, and takes the action of highest expected utility.

    Burns's formulas are for One Card High. In other games the Eagle is the best response to its
    model, which is what the formulas come to.

    :param model: how it believes the opponent plays. Without one, a face-off tells it the truth.
    :param updates: if False, the frequentist: it expects the same actions as often, but takes
        every chance of winning from the prior.
    :param optimist: of equal actions, take the boldest instead of the most timid.
    """

    model: Policy | None = None
    updates: bool = field(default=True, kw_only=True)
    optimist: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.model is not None:
            check_model(self.model)
        flag("updates", self.updates)
        flag("optimist", self.optimist)

    @property
    def name(self) -> str:
        """What tables call it."""
        return "Eagle" if self.updates else "Frequentist"

    def __call__(self, state: State, holdings: Cards) -> Decision:
        if self.updates and not _is_one_card_high(state):
            return BestResponse(self._known(), self.optimist)(state, holdings)
        return state.actions, best(self.utilities(state), state.pot, self.optimist)[holdings[:, 0]]

    def _known(self) -> Policy:
        if self.model is None:
            raise PokerError("outside a face-off an Eagle needs a model: Eagle(player('Mouse'))")
        return self.model

    def utilities(self, state: State) -> Weights:
        """Expected utility `[card, action]` for each of `state.actions`.

        As in the paper, it counts the chips that the player ends with, of the bet and raise that
        they brought. Subtract ante, bet and raise to get net chips.
        """
        game, model = instance("state", state, State).game, self._known()
        if not _is_one_card_high(state) or state.seat is None:
            raise PokerError(f"Burns's formulas need a decision of One Card High, not {state}")
        a, b, r = game.ante, game.streets[0].bet, game.streets[0].raise_by
        called_pot, raised_pot = 2 * (a + b), 2 * (a + b + r)
        node_a = State.start(game)
        node_b = node_a.after(bet := node_a.actions[-1])
        node_a2 = node_b.after(raise_ := node_b.actions[-1])
        anything = np.ones(len(game.deck))

        if state.seat == 1:
            bets = likelihood(model, node_a, bet, TRACE)
            calls = bets * likelihood(model, node_a2, CALL)
            p_call = _chance(calls, bets)
            u_call = r + self._wins(bets) * called_pot
            u_raise = p_call * self._wins(calls) * raised_pot + (1 - p_call) * (called_pot + r)
            return np.stack([(b + r) * anything, u_call, u_raise], axis=1)

        raises = likelihood(model, node_b, raise_, TRACE)
        facing_raise = np.stack([r * anything, self._wins(raises) * raised_pot], axis=1)
        if state.history:
            return facing_raise
        folds, calls = likelihood(model, node_b, FOLD), likelihood(model, node_b, CALL)
        u_bet = (
            _chance(folds, anything) * (r + b + 2 * a)
            + _chance(calls, anything) * (r + self._wins(calls) * called_pot)
            + _chance(likelihood(model, node_b, raise_), anything) * facing_raise.max(axis=1)
        )
        return np.stack([(b + r) * anything, u_bet], axis=1)

    def _wins(self, evidence: Weights) -> Weights:
        """Each card's chance of being the higher, given how likely each other card is."""
        weights = evidence if self.updates else np.ones(len(evidence))
        return _ratio(_below(weights), _others(weights))


def _below(weights: Weights) -> Weights:
    return np.concatenate([[0.0], np.cumsum(weights[:-1])])


def _others(weights: Weights) -> Weights:
    """For each card, the weight of all the rest. Subtracting from the sum would lose a trace."""
    return _below(weights) + _below(weights[::-1])[::-1]


def _chance(event: Weights, given: Weights) -> Weights:
    """The chance of the opponent's action, for each card that we could hold."""
    return _ratio(_others(event), _others(given))


def _ratio(part: Weights, whole: Weights) -> Weights:
    return np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0)
