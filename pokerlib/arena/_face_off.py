"""Burns's face-off: every deal, in both seats, so that no luck is left."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from pokerlib._display import Drawn
from pokerlib._errors import PokerError, one_of, whole
from pokerlib.cards import Weights
from pokerlib.games import Game, Policy, State, one_card_high
from pokerlib.games.game import checked_game
from pokerlib.games.pared_down_poker import high_card
from pokerlib.games.policy import name_of
from pokerlib.players import Cheater, Eagle, Player, player
from pokerlib.solvers import tree_values, value
from pokerlib.solvers.tree import check_size
from pokerlib.solvers.values import value_table
from pokerlib.wording import shown

MOST_PLAYERS = 1000
_BATCH = 4_000_000  # numbers at one node of a traversal


def face_off(first: Player, second: Player, game: Game | None = None) -> float:
    """The exact chips a game that `first` wins from `second`, over every deal in both seats.

    A player is a name, thresholds (X, Y) or a policy. The game defaults to One Card High.

    >>> round(face_off("Eagle", (5, 8)), 3)
    0.1
    """
    game = one_card_high() if game is None else checked_game(game)
    return float(_rounded(_face_off(player(first, game), player(second, game), game)))


def _rounded(chips: float | Weights) -> Weights:
    """Without the dust of floating-point sums, so that a draw is 0 and not −1e-17."""
    return np.where(np.abs(chips) < 1e-13, 0.0, chips)


def _needs_model(policy: Policy) -> bool:
    return isinstance(policy, Eagle) and policy.model is None


def _facing(policy: Policy, opponent: Policy) -> Policy:
    """An Eagle with no model is told the truth."""
    if not (isinstance(policy, Eagle) and _needs_model(policy)):
        return policy
    if _needs_model(opponent):
        raise PokerError(
            f"{policy.name} and {name_of(opponent)} would each model the other without end: "
            "give one a model, as in Eagle(player('Mouse'))"
        )
    return replace(policy, model=opponent)


def _face_off(first: Policy, second: Policy, game: Game) -> float:
    check_size(State.start(game))
    if first == second and (_needs_model(first) or isinstance(first, Cheater)):
        return 0.0  # however a player plays, swapping seats cancels it against itself
    if isinstance(first, Cheater):
        return -_cheated(second, first, game)
    if isinstance(second, Cheater):
        return _cheated(first, second, game)
    first, second = _facing(first, second), _facing(second, first)
    return (value(game, first, second) - value(game, second, first)) / 2


def _cheated(honest: Policy, cheater: Cheater, game: Game) -> float:
    """Against each card of the honest player, the Cheater is an ordinary style."""
    if game.ranking is not high_card or [street.hole for street in game.streets] != [1]:
        raise PokerError(f"the Cheater plays games of one card and one round, not {game}")
    chips = []
    for card in range(len(game.deck)):
        style = cheater.seeing(card // len(game.deck.suits))
        chips += [tree_values(game, s, style, _facing(honest, style)).values[card] for s in (0, 1)]
    return float(np.mean(chips))


@dataclass(frozen=True, eq=False, repr=False)
class FaceOffMatrix(Drawn):
    """`chips[i, j]` is what row i wins a game from column j. Index by names, too."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    chips: Weights

    def __getitem__(self, names: tuple[str, str]) -> float:
        if not isinstance(names, tuple) or len(names) != 2:
            raise PokerError(f"index by [row name, column name], not {shown(names)}")
        row, column = one_of("row", names[0], self.rows), one_of("column", names[1], self.columns)
        return float(self.chips[self.rows.index(row), self.columns.index(column)])

    __iter__ = None  # or Python would try to loop with `matrix[0]`

    def __repr__(self) -> str:
        width = max(8, *(len(name) + 1 for name in self.rows + self.columns))
        lines = [" " * width + "".join(name.rjust(width) for name in self.columns)]
        for name, row in zip(self.rows, self.chips, strict=True):
            lines.append(name.ljust(width) + "".join(f"{chips:+{width}.3f}" for chips in row))
        return "\n".join(lines)


Players = Iterable[Player] | Mapping[str, Player]


def face_off_matrix(
    rows: Players, columns: Players | None = None, game: Game | None = None
) -> FaceOffMatrix:
    """Every row's face-off against every column, or against every row. A dict names its players.

    >>> face_off_matrix(["Mouse", "Lion"])
               Mouse    Lion
    Mouse     +0.000  +0.055
    Lion      -0.055  +0.000
    """
    game = one_card_high() if game is None else checked_game(game)
    row_names, ours = named_policies(rows, game)
    column_names, theirs = (row_names, ours) if columns is None else named_policies(columns, game)
    chips = np.full((len(ours), len(theirs)), np.nan)
    plain_rows, plain_columns = _plain(ours), _plain(theirs)
    if plain_rows and plain_columns:
        a, b = [ours[i] for i in plain_rows], [theirs[j] for j in plain_columns]
        first = _value_table(game, a, b)
        second = first if columns is None else _value_table(game, b, a)
        chips[np.ix_(plain_rows, plain_columns)] = (first - second.T) / 2
    for i, j in np.argwhere(np.isnan(chips)):
        mirrored = columns is None and j < i
        chips[i, j] = -chips[j, i] if mirrored else _face_off(ours[i], theirs[j], game)
    return FaceOffMatrix(row_names, column_names, _rounded(chips))


def _value_table(game: Game, firsts: list[Policy], seconds: list[Policy]) -> Weights:
    step = max(1, _BATCH // (len(seconds) * len(game.holdings(len(game.streets) - 1))))
    starts = range(0, len(firsts), step)
    return np.vstack([value_table(game, firsts[i : i + step], seconds) for i in starts])


def _plain(policies: list[Policy]) -> list[int]:
    """The places of those who play the same way against everyone."""
    return [i for i, p in enumerate(policies) if not (_needs_model(p) or isinstance(p, Cheater))]


def named_policies(players: Players, game: Game) -> tuple[tuple[str, ...], list[Policy]]:
    """The names and policies of a list or a dict of players."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise PokerError(f"give a list of players, and the game as game=…; not {shown(players)}")
    listed = list(players.values() if isinstance(players, Mapping) else players)
    whole("the number of players", len(listed), 1, MOST_PLAYERS)
    policies = [player(who, game) for who in listed]
    names = map(str, players) if isinstance(players, Mapping) else map(name_of, policies)
    return tuple(names), policies
