"""Two players who do as was done before: one by the results, and one by the frequencies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from pokerlib._data import FOLDER
from pokerlib._errors import flag, instance, number, whole
from pokerlib.cards import Cards
from pokerlib.cards.standard import holding_index, holding_rows
from pokerlib.games import CALL, Decision, State
from pokerlib.games.texas_holdem import need_holdem
from pokerlib.players.cases.case_base import CaseBase, situations
from pokerlib.players.notes import results
from pokerlib.players.reading import moves_of
from pokerlib.players.situation import CALLS, FOLDS, RAISES, give_up

NEAR, FAR = 2.0, 8.0  # distances between situations


def _decided(
    state: State, holdings: Cards, size: float, chances: Callable[[int], list[float]]
) -> Decision:
    """Fold, call and raise, with the chances of each holding's situation."""
    need_holdem(state.game)
    actions = give_up(state), CALL, state.sized(size)
    if len(holdings) == 1:
        situation = int(situations(state, holding_index(*holdings.tolist()[0])))
        return actions, np.array([chances(situation)])
    distinct, which = np.unique(situations(state, holding_rows(holdings)), return_inverse=True)
    return actions, np.array(list(map(chances, distinct.tolist()))).reshape(-1, 3)[which]


@dataclass(frozen=True, eq=False)
class CaseLearner:
    """After Sandven and Tessem: plays at random until it has enough similar cases, and then takes
    the action with the best result in them.

    :param base: what it knows already; by default nothing.
    :param enough: the similar cases that it wants for a call, and for a raise. A fold wins 0.
    :param size: without a fixed limit, its bet or raise in pots.
    :param learns: whether it adds each hand to its base.
    :param guesses_fold: whether a random play may be a fold. Such a fold teaches it nothing, and
        spoils the results of the hand's earlier decisions.
    """

    name = "case-learner"
    base: CaseBase = field(default_factory=CaseBase)
    _: KW_ONLY
    enough: int = 60
    size: float = 0.75
    learns: bool = True
    guesses_fold: bool = True

    def __post_init__(self) -> None:
        instance("base", self.base, CaseBase)
        whole("enough", self.enough, 1)
        number("size", self.size, 0)
        flag("learns", self.learns)
        flag("guesses_fold", self.guesses_fold)

    def learn(self, state: State, seat: int, shown: Mapping[int, tuple[int, ...]]) -> CaseLearner:
        """The player after a hand in `seat`, given its last state and the cards shown down."""
        if not self.learns:
            return self
        net, moves = results(state, shown)[seat], moves_of(state, seat)
        cases = ((before, shown[seat], action, net) for before, action in moves)
        return replace(self, base=self.base._with(cases))

    def __call__(self, state: State, holdings: Cards) -> Decision:
        staying = [CALLS, RAISES] if state.raise_bounds else [CALLS]
        plays = [FOLDS, *staying] if state.to_call else staying
        guesses = plays if self.guesses_fold else staying

        def chances(situation: int) -> list[float]:
            counts, won = self.base._within(situation, NEAR)[-1].tolist()
            if any(counts[play] < self.enough for play in staying):
                return [(play in guesses) / len(guesses) for play in range(3)]
            best = max(plays, key=lambda play: 0.0 if play == FOLDS else won[play] / counts[play])
            return [float(play == best) for play in range(3)]

        return _decided(state, holdings, float(self.size), chances)


def cases_file(teacher: str) -> Path:
    """Where the cases of a bot playing itself are kept."""
    return FOLDER / f"{teacher}_cases.json"


@cache
def stored_cases(teacher: str) -> CaseBase:
    """The stored cases of "abstract" or "poki"."""
    return CaseBase.load(cases_file(teacher), encoding="utf-8")


@dataclass(frozen=True, eq=False)
class Casper:
    """In the style of CASPER: folds, calls and raises as often as the most similar cases did.

    With no case at all like the situation, it checks or folds.

    :param base: by default, a stored base of a bot playing itself at a fixed limit: `abstract` in
        heads-up limit, the game that it was solved for, and `poki` in any other.
    :param enough: it looks further afield until it has this many cases.
    :param size: without a fixed limit, its bet or raise in pots.
    """

    name = "casper"
    base: CaseBase | None = None
    _: KW_ONLY
    enough: int = 10
    size: float = 0.75

    def __post_init__(self) -> None:
        if self.base is not None:
            instance("base", self.base, CaseBase)
        whole("enough", self.enough, 1)
        number("size", self.size, 0)

    def __call__(self, state: State, holdings: Cards) -> Decision:
        solved = len(state.stacks) == 2 and state.game.betting.limit == "fixed"
        base = stored_cases("abstract" if solved else "poki") if self.base is None else self.base

        def chances(situation: int) -> list[float]:
            counts = base._within(situation, FAR)[:, 0].tolist()
            found = next((row for row in counts if sum(row) >= self.enough), counts[-1])
            return [count / sum(found) for count in found] if any(found) else [1.0, 0.0, 0.0]

        return _decided(state, holdings, float(self.size), chances)
