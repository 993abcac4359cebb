"""The bot that meets every opponent as a stranger."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

import numpy as np

from pokerlib._errors import flag, number, whole
from pokerlib.beliefs import Range
from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import holding_rows
from pokerlib.games import CALL, FOLD, Action, Decision, Policy, State
from pokerlib.games.game import MOST_SEATS
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.adaptive import base
from pokerlib.players.adaptive.model import Model
from pokerlib.players.adaptive.posterior import Evidence, Posterior
from pokerlib.players.adaptive.reads import Read, reads_of
from pokerlib.players.adaptive.search import action_values
from pokerlib.players.bayesian.ev_tree import EVTree
from pokerlib.players.notes import ByPlace, results
from pokerlib.players.protocols import Shown, StandIn
from pokerlib.players.reading import opponents, reader_of
from pokerlib.solvers.values import best

# Its bets and raises in pots, besides that of the base strategy. 0 is the least bet.
PREFLOP_SIZES = (0.0, 2.0, math.inf)
SIZES = (0.0, 0.33, 0.5, 1.25, 2.5, math.inf)
MULTIWAY_SIZES, MULTIWAY_DEALS = (0.33, math.inf), 400

#: At a trust of a half, a gain of this share of the pot makes an action e times as likely.
TEMPERATURE = 0.3
#: The weight, at full trust, of an action that the base strategy never takes.
NOVELTY = 0.03
#: After about so many hands, it starts to need less of a gain to leave the base strategy.
SETTLING = 20


@dataclass(frozen=True, eq=False)
class Adaptive:
    """Learns how each opponent plays by Bayes' rule, and searches for the best reply.

    It starts knowing nothing of them, and sees their cards only at a showdown.

    :param trust: at 0 it plays a sound, mixed base strategy, whatever it has learned. At 1 it takes
        the action that is best against its posterior mean. In between, it leaves the base strategy
        only for a clear gain, and more readily the more hands it has seen.
    :param learns: if false, it keeps the beliefs that it has.

    >>> from pokerlib.games import holdem
    >>> bot, folded = Adaptive(), State.start(holdem()).after(FOLD)
    >>> for _ in range(10):
    ...     bot = bot.learn(folded, 0, {})
    >>> bot.reads()[0].rate > 0.7
    True
    """

    trust: float = 0.9
    _: KW_ONLY
    learns: bool = True
    _posteriors: ByPlace[Posterior] = field(
        default_factory=lambda: ByPlace(blank=Posterior.blank()), repr=False
    )
    name: ClassVar[str] = "adaptive"

    def __post_init__(self) -> None:
        object.__setattr__(self, "trust", number("trust", self.trust, 0, 1))
        flag("learns", self.learns)

    @property
    def stand_in(self) -> StandIn:
        """For a review of a hand: its base strategy, once it has made its first reply."""
        return StandIn(_Base(0, learns=False), after_first_reply=True)

    def learn(self, state: State, seat: int, shown: Shown) -> Adaptive:
        """The bot after a hand in `seat`, given the last state and the cards that it saw."""
        need_holdem(state.game)
        if not self.learns:
            return self

        def after(other: int, posterior: Posterior) -> Posterior:
            return posterior.after(Evidence.of(state, other, shown))

        net = results(state, shown)
        return replace(self, _posteriors=self._posteriors.updated(state, seat, net, after))

    def reads(self, place: int = 1) -> list[Read]:
        """What it has learned of the opponent so many seats to its left. Each prints as words."""
        return list(reads_of(self._at(place).style))

    def model(self, place: int = 1) -> Policy:
        """That opponent's strategy at the posterior mean."""
        return self._at(place).style.model

    def _at(self, place: int) -> Posterior:
        known = self._posteriors.by_place or (self._posteriors.blank,) * (MOST_SEATS - 1)
        return known[whole("place", place, 1, len(known)) - 1]

    def belief(self, state: State, seat: int) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards."""
        posterior = self._posteriors.on(state, reader_of(state, seat), seat)
        return posterior.style.model.belief(state, seat)

    def __call__(self, state: State, holdings: Cards) -> Decision:
        need_holdem(state.game)
        if not self.trust:
            return base.balanced(state, holdings)
        styles = {s: self._posteriors.on(state, state.actor, s).style for s in opponents(state)}
        actions, values = search(state, holdings, lambda seat: styles[seat].model)
        if self.trust == 1:
            return actions, best(values, state.pot)

        # The mix that gains most, less a charge for its divergence from the base strategy.
        weights = np.full(values.shape, NOVELTY * self.trust)
        sound, table = base.balanced(state, holdings)
        for action, chances in zip(sound, table.T, strict=True):
            weights[:, actions.index(action)] += chances
        hands = min(style.hands for style in styles.values())
        doubt = (1 - self.trust) / self.trust / math.sqrt(1 + hands / SETTLING)
        gains = (values - values.max(axis=1, keepdims=True)) / (state.pot + state.to_call or 1)
        weights *= np.exp(gains / (TEMPERATURE * doubt))
        return actions, weights / weights.sum(axis=1, keepdims=True)


class _Base(Adaptive):
    name = "its base strategy"


def search(
    state: State, holdings: Cards, model_of: Callable[[int], Model]
) -> tuple[tuple[Action, ...], Weights]:
    """The actions that it weighs, from the most timid up, and `chips[holding, action]`.

    Against one opponent it searches to the showdown, and against several to the end of the round.
    """
    others = opponents(state)
    if len(others) > 1:
        models = {seat: model_of(seat) for seat in others}
        sizes = sorted({*MULTIWAY_SIZES, base.bet_size(state)})
        return EVTree(models, sizes=sizes, branches=2, deals=MULTIWAY_DEALS).values(state, holdings)
    sizes = [*(SIZES if state.street else PREFLOP_SIZES), base.bet_size(state)]
    passive = (FOLD, CALL) if state.to_call else (CALL,)
    actions = (*passive, *sorted({state.sized(pots) for pots in sizes} - {CALL}))
    model = model_of(others[0])
    belief = model.belief(state, others[0]).weights
    return actions, action_values(state, holding_rows(holdings), actions, model, belief)
