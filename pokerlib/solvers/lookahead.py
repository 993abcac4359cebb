"""The EV tree in hold'em: the one traversal, with limits that keep it quick.

It plays out the current betting round, and then checks down to the showdown. So on the river it is
the whole of the game. `later_streets` carries it on from an earlier street.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from pokerlib._display import Drawn
from pokerlib.cards import HOLDINGS, Weights
from pokerlib.games import CALL, Action, Decision, Policy, State, decide
from pokerlib.solvers.showdowns import HeadsUp, Multiway, Utility
from pokerlib.solvers.values import Node, Walk
from pokerlib.strength.pairs import Indices

HOLDINGS_SAMPLED = 200  # of one opponent's range, before the river
RIVER_RAISES = 8
RARE = 0.002  # in a sampled multiway tree, a line less likely than this no longer branches


@dataclass(frozen=True)
class Plan(Drawn):
    """One line of an EV tree, as a player with known cards sees it."""

    #: The action that leads here; None at the root.
    action: Action | None
    #: The state that it leads to.
    state: State
    #: Expected utility, in chips, for the whole hand.
    value: float
    #: How likely an opponent is to take the action; None if it is our choice.
    chance: float | None
    #: Whether it is the choice that we make.
    chosen: bool
    #: Our share of the pot against the hands that get here, if all were shown.
    equity: float
    #: What may follow in this betting round.
    children: tuple[Plan, ...]

    def _lines(self, label: str, depth: int) -> list[str]:
        chance = "" if self.chance is None else f" ({self.chance:.0%})"
        lines = [f"{label}{chance}: {self.value:+.1f}{' ✓' * self.chosen}"]
        for child in self.children if depth else ():
            assert child.action is not None
            below = child._lines(
                f"seat {self.state.seat} {self.state.label(child.action)}", depth - 1
            )
            lines += [f"  {line}" for line in below]
        return lines

    def __repr__(self) -> str:
        return "\n".join(self._lines("value", 2))


@dataclass(frozen=True)
class Limits:
    """How much of one round's betting is searched."""

    sizes: tuple[float, ...] | None  # our bets, in pots; None is the game's menu
    raises: int  # we plan a bet or raise only while the line has fewer than this
    branches: int | None  # their bet sizes at a node are merged into this many
    rare: float = 0.0  # a line less likely than this no longer branches


@dataclass(frozen=True, kw_only=True)
class Lookahead(Walk):
    """A walk whose reach is over deals of the opponents' cards, with totals for our holdings."""

    root: State
    deals: HeadsUp | Multiway
    models: Mapping[int, Policy]
    utility: Utility
    limits: Limits

    def leaf(self, state: State, reach: Weights) -> Weights | None:
        if self.seat not in state.live:
            return self.utility(-state.paid[self.seat]) * self.mass(state, reach)
        if len(state.live) == 1:
            return self.utility(state.payoffs()[self.seat]) * self.mass(state, reach)
        return self.deals.totals(state, reach, self.utility) if state.seat is None else None

    def mass(self, state: State, reach: Weights) -> Weights:
        return self.deals.mass(reach)

    def _raises_so_far(self, state: State) -> int:
        return sum(move.action.kind == "raise" for move in state.history[len(self.root.history) :])

    def menu(self, state: State) -> tuple[Action, ...]:
        bounds = state.raise_bounds
        if bounds is None or self._raises_so_far(state) >= self.limits.raises:
            return state._passive(bounds)
        if self.limits.sizes is None:
            return state.actions
        return state._passive(bounds) + tuple(sorted(set(map(state.sized, self.limits.sizes))))

    def theirs(self, state: State, reach: Weights) -> Decision:
        seat, deals = state.actor, np.flatnonzero(reach)
        holdings, which = np.unique(self.deals.holdings[seat][deals], return_inverse=True)
        actions, table = decide(self.models[seat], state, HOLDINGS.cards[holdings])
        mass = np.bincount(which, reach[deals]) @ table
        if mass.sum() < self.limits.rare * self.deals.reach.sum():
            likeliest = actions[mass.argmax()]
            merged = [CALL if likeliest.kind == "raise" else likeliest] * len(actions)
        elif self._raises_so_far(state) > self.limits.raises:
            merged = [CALL if action.kind == "raise" else action for action in actions]
        else:
            merged = _merge_sizes(actions, mass, self.limits.branches)
        kept = tuple(dict.fromkeys(merged[column] for column in np.flatnonzero(mass)))
        columns = {action: column for column, action in enumerate(kept)}
        merging = np.eye(len(kept) + 1)[[columns.get(action, -1) for action in merged], :-1]
        chances = np.zeros((len(reach), len(kept)))
        chances[deals] = (table @ merging)[which]
        return kept, chances

    def tree(self) -> Node:
        """The valued tree from the root."""
        return self.node(self.root, self.deals.reach)

    def plan(self, node: Node, action: Action | None = None, above: Node | None = None) -> Plan:
        """The tree of the first row, without the lines that its cards rule out."""
        state, mass = node.state, self.weight(node)
        chance, chosen = None, False
        if above is not None and above.state.seat != self.seat:
            chance = mass / self.weight(above)
        elif above is not None and above.probabilities is not None:
            chosen = list(above.children)[above.probabilities[0].argmax()] == action
        children = tuple(
            self.plan(child, branch, node)
            for branch, child in node.children.items()
            if isinstance(branch, Action) and self.weight(child)
        )
        equity = float(self.deals.equity(state, node._reach)[0]) / mass
        return Plan(action, state, float(node._totals[0]) / mass, chance, chosen, equity, children)

    def action_values(self, node: Node) -> Weights:
        """`[row, action]` at one of our decisions; 0 for a row that cannot get there."""
        mass = self.mass(node.state, node._reach)
        totals = np.stack([child._totals for child in node.children.values()], axis=-1)
        return totals / np.where(mass > 0, mass, np.inf)[:, None]

    def weight(self, node: Node) -> float:
        """The opponents' weight that gets to a node, given the cards of the first row."""
        return float(self.mass(node.state, node._reach)[0])


def _merge_sizes(actions: tuple[Action, ...], mass: Weights, branches: int | None) -> list[Action]:
    """What stands for each action: many raises become a few, each the median of an equal share."""
    merged = list(actions)
    raises = [i for i in np.flatnonzero(mass).tolist() if actions[i].kind == "raise"]
    if branches is None or len(raises) <= branches:
        return merged
    raises.sort(key=lambda i: actions[i].to)
    ends = np.cumsum(mass[raises]) / mass[raises].sum()
    groups = np.minimum(
        ((ends - np.diff(ends, prepend=0) / 2) * branches + 1e-9).astype(np.intp), branches - 1
    )
    medians = np.searchsorted(ends, (np.arange(branches) + 0.5) / branches - 1e-9)
    for place, group in zip(raises, groups.tolist(), strict=True):
        merged[place] = actions[raises[medians[group]]]
    return merged


def look_ahead(
    state: State,
    rows: Indices,
    ranges: Mapping[int, Weights],
    model: Callable[[int], Policy],
    utility: Utility,
    sizes: tuple[float, ...] | None,
    branches: int | None,
    most_deals: int,
) -> Lookahead:
    """The walk for the player to act, holding each of `rows`, given each opponent's range."""
    river = len(state.board) == 5
    deals: HeadsUp | Multiway
    if len(ranges) == 1:
        most = None if river else HOLDINGS_SAMPLED
        deals = HeadsUp(state.actor, state.board, rows, ranges, most)
        raises, rare = RIVER_RAISES if river else 2, 0.0
    else:
        deals = Multiway(state, rows, ranges, most_deals)
        raises, rare = (RIVER_RAISES, 0.0) if deals.exact else (2 if len(ranges) == 2 else 1, RARE)
        branches = branches if deals.exact else 1
    models = {seat: model(seat) for seat in ranges}
    return Lookahead(
        state.actor,
        None,
        partial(decide, models[min(models)]),
        root=state,
        deals=deals,
        models=models,
        utility=utility,
        limits=Limits(sizes, raises, branches, rare),
    )
