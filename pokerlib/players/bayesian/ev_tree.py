"""The ideal player of the 2005 post."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from pokerlib._errors import PokerError, number, one_of, whole
from pokerlib.beliefs import Range, read_range
from pokerlib.beliefs.bayes import posterior
from pokerlib.cards import Cards, Weights
from pokerlib.cards.standard import Written, holding_index, holding_rows
from pokerlib.games import Action, Betting, Decision, Policy, State
from pokerlib.games.policy import name_of
from pokerlib.games.texas_holdem import is_holdem, need_holdem
from pokerlib.players.bayesian.ehs import EHS
from pokerlib.players.bayesian.squires import Frequentist
from pokerlib.players.protocols import StandIn
from pokerlib.players.reading import UNIFORM, checked_hand, likelihood_of, moves_of, opponents
from pokerlib.solvers import Node, Plan, tree_values
from pokerlib.solvers.later_streets import to_showdown
from pokerlib.solvers.lookahead import Lookahead, look_ahead
from pokerlib.solvers.showdowns import Utility
from pokerlib.solvers.tree import check_size
from pokerlib.strength.pairs import Indices
from pokerlib.wording import shown

MATCH_EDGE = 0.9


@dataclass(frozen=True)
class EVTree:
    """Keeps a posterior for each opponent; takes its best action over the weighted sum of theirs.

    By default it plays out the current betting round and then checks down, so on the river its
    tree is the whole game. `docs/solvers.md` states every limit of the search.

    :param model: how opponents play: one policy for all, or a policy for each seat.
    :param horizon: "round", or "showdown" to deal the later streets and search their betting too.
        On the turn that deals every river, and is exact if the tree is small or `branches` is
        None; earlier it deals a fixed sample of boards. With more than one opponent still in, it
        stops at the round's end whatever the horizon. With "showdown" it also plays small
        heads-up games, such as Leduc, as an exact best response.
    :param noise: the noise floor when it reads an action. Raise it for a model that may be wrong.
    :param edge: its chance of winning a match to bust from even stacks. Above 0.5 it values a stack
        by that chance, and passes up thin gambles. By default it counts chips, and in a duel takes
        0.9.
    :param sizes: its own bets, in pots; by default the game's menu. 0 is the least bet, and
        `math.inf` is all-in.
    :param branches: an opponent's bet sizes at one node are merged into this many; None keeps all.
    :param deals: against several opponents, how many deals of their cards it samples. On the river
        it counts them all if there are no more than this.
    """

    model: Policy | Mapping[int, Policy] = Frequentist()  # noqa: RUF009
    _: KW_ONLY
    noise: float = 1e-6
    edge: float | None = None
    sizes: Sequence[float] | None = None
    branches: int | None = 3
    deals: int = 2000
    horizon: str = "round"

    def __post_init__(self) -> None:
        models = self.model.values() if isinstance(self.model, Mapping) else [self.model]
        if not all(map(callable, models)):
            raise PokerError(
                f"model must be a policy, such as Frequentist(), not {shown(self.model)}"
            )
        object.__setattr__(self, "horizon", one_of("horizon", self.horizon, ("round", "showdown")))
        number("noise", self.noise, 0, 1)
        whole("deals", self.deals, 100, 2_000_000)
        if self.edge is not None:
            number("edge", self.edge, 0.01, 0.99)
        if self.branches is not None:
            whole("branches", self.branches, 1)
        if self.sizes is not None:
            object.__setattr__(self, "sizes", Betting(sizes=self.sizes).sizes)  # type: ignore[arg-type]

    @property
    def name(self) -> str:
        """What tables call it."""
        return "ev-tree"

    @property
    def model_name(self) -> str:
        """What it takes its opponents for, such as "frequentist"."""
        if not isinstance(self.model, Mapping):
            return name_of(self.model)
        return ", ".join(f"{name_of(model)} in seat {seat}" for seat, model in self.model.items())

    @property
    def stand_in(self) -> StandIn:
        """For a review of a hand: `EHS`, once this player has made its first reply."""
        return StandIn(EHS(learns=False), after_first_reply=True)

    def to_bust(self) -> EVTree:
        """The player that it becomes in a match to bust."""
        return self if self.edge is not None else replace(self, edge=MATCH_EDGE)

    def _model(self, seat: int) -> Policy:
        if not isinstance(self.model, Mapping):
            return self.model
        if seat not in self.model:
            raise PokerError(f"there is no model for seat {seat}")
        return self.model[seat]

    def belief(self, state: State, seat: int) -> Range:
        """What it thinks the player in `seat` holds, apart from its own cards."""
        if self.horizon == "showdown" and not is_holdem(state.game):
            return read_range(state, seat, self._model(seat), noise=self.noise)
        moves = moves_of(state, seat)
        belief = posterior(UNIFORM, moves, likelihood_of(self._model(seat), self.noise))
        return belief.without(state.board).normalised()

    def _utility(self, state: State) -> Utility:
        """The chance of winning the match, by gambler's ruin, scaled so small sums are chips."""
        if self.edge is None or self.edge == 0.5:
            return lambda net: net
        aversion = 2 * math.log(self.edge / (1 - self.edge)) / (sum(state.stacks) + state.pot)

        def utility(net: Any) -> Any:
            return -np.expm1(-aversion * net) / aversion

        return utility

    def _tree(self, state: State, rows: Indices) -> tuple[Lookahead, Node]:
        need_holdem(state.game)
        ranges = {seat: self.belief(state, seat).weights for seat in opponents(state)}
        sizes = None if self.sizes is None else tuple(self.sizes)
        utility = self._utility(state)
        walk = look_ahead(
            state, rows, ranges, self._model, utility, sizes, self.branches, self.deals
        )
        if self.horizon == "showdown" and len(ranges) == 1 and len(state.board) < 5:
            walk = to_showdown(walk, ranges)
        return walk, walk.tree()

    def _whole_tree(self, state: State) -> Node | None:
        """The exact tree of a small game; None in hold'em."""
        if is_holdem(state.game) or self.horizon == "round":
            need_holdem(state.game)
            return None
        if self.sizes is not None or self.edge not in (None, 0.5):
            raise PokerError(f"sizes and edge are for hold'em, not {state.game}")
        check_size(state)
        other = 1 - state.actor
        return tree_values(state, state.actor, self._model(other), belief=self.belief(state, other))

    def __call__(self, state: State, holdings: Cards) -> Decision:
        if root := self._whole_tree(state):
            return state.actions, np.asarray(root.probabilities)[state.holdings._rows(holdings)]
        walk, root = self._tree(state, holding_rows(holdings))
        return walk.menu(state), np.asarray(root.probabilities)

    def values(self, state: State, holdings: Cards) -> tuple[tuple[Action, ...], Weights]:
        """Its actions here, and `chips[holding, action]`: the expected net chips for the hand.

        With an `edge` they are utilities. A holding that rules out every hand that the model
        allows gets 0 for each action.
        """
        if root := self._whole_tree(state):
            chips = np.stack([child.values for child in root.children.values()], axis=-1)
            return state.actions, np.nan_to_num(chips[state.holdings._rows(holdings)])
        walk, root = self._tree(state, holding_rows(holdings))
        return walk.menu(state), walk.action_values(root)

    def explain(self, state: State, hand: Written) -> Plan:
        """The tree behind its choice in hold'em: every line's chance, value and equity.

        It shows this betting round. The later streets that were searched are in its leaves' values.
        """
        cards = checked_hand(state, hand)
        walk, root = self._tree(state, np.array([holding_index(*cards)]))
        if not walk.weight(root):
            raise PokerError("these cards rule out every hand that the model allows: add noise")
        return walk.plan(root)
