"""Ways to make a game small enough to solve."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pokerlib._errors import PokerError, whole
from pokerlib.games import CALL, Action, Game, State
from pokerlib.solvers._chance import MOST_SETS, ExactSets, check_cards, counted_chance
from pokerlib.solvers.betting import BettingTree
from pokerlib.solvers.buckets import bucketed
from pokerlib.solvers.sequence_form import Layout, SequenceForm, check_sequences
from pokerlib.wording import shown


@dataclass(frozen=True, kw_only=True)
class Abstraction:
    """What a solver may leave out. Rounds count from 0.

    :param buckets: how many buckets of strength each round has: one number, or one for each. A
        player remembers their earlier buckets, and nothing else about the cards.
    :param drop: rounds without betting. In the real game the policy checks or calls there.
    :param merge: rounds that are dropped, with their bet sizes added to the next round's.
    :param raises: a lower cap on the raises in a round. The policy calls any beyond it.
    :param samples: in hold'em, the boards sampled to find how the buckets meet.
    :param seed: of that sample.
    """

    buckets: int | Sequence[int] | None = None
    drop: Sequence[int] = ()
    merge: Sequence[int] = ()
    raises: int | None = None
    samples: int = 2000
    seed: int = 0

    def _tree(self, game: Game) -> BettingTree:
        streets = list(game.streets)
        merged = _rounds("merge", self.merge, len(streets) - 2)
        for early in merged:
            first, second = streets[early], streets[early + 1]
            sizes = {"bet": first.bet + second.bet, "raise_by": first.raise_by + second.raise_by}
            streets[early + 1] = replace(second, **sizes)
        silent = frozenset(merged + _rounds("drop", self.drop, len(streets) - 1))
        if silent and not game.betting.checks:
            raise PokerError("a round can be dropped or merged only where players may check")
        betting = game.betting
        if self.raises is not None:
            most = math.inf if betting.raises is None else betting.raises
            betting = replace(betting, raises=whole("raises", self.raises, 0, most))
        small = replace(game, streets=tuple(streets), betting=betting)
        return BettingTree(State.start(small), partial(_menu, silent))

    def _form(self, game: Game) -> SequenceForm:
        if self.buckets is None:
            check_cards(game)
            exact = ExactSets(game, merge_suits=True)
            return SequenceForm(Layout(self._tree(game), exact), counted_chance(game, exact))
        rounds = len(game.streets)
        listed = (
            list(self.buckets) if isinstance(self.buckets, Iterable) else [self.buckets] * rounds
        )
        if len(listed) != rounds:
            raise PokerError(f"give one number of buckets or {rounds}, not {shown(self.buckets)}")
        sizes = [whole("buckets", size, 1) for size in listed]
        if math.prod(sizes) > MOST_SETS:
            raise PokerError(
                f"these buckets are too many to solve: they make {math.prod(sizes):,} paths of "
                f"buckets, and the limit is {MOST_SETS:,}"
            )
        tree = self._tree(game)
        check_sequences(tree, [math.prod(sizes[: street + 1]) for street in range(rounds)])
        samples, seed = whole("samples", self.samples, 10, 10**7), whole("seed", self.seed)
        infosets, chance = bucketed(game, sizes, samples, seed)
        return SequenceForm(Layout(tree, infosets), chance)


def _rounds(name: str, rounds: Sequence[int], last: int) -> list[int]:
    listed = rounds if isinstance(rounds, Iterable) else [rounds]
    if last < 0 and list(listed):
        raise PokerError("a game of one round has no next round to merge into")
    return sorted({whole(f"a round to {name}", number, 0, last) for number in listed})


def _menu(silent: frozenset[int], state: State) -> tuple[Action, ...]:
    return (CALL,) if state.street in silent else state.actions
