"""Chapter 16: a small heads-up league, played as you watch."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from pokerlib import PokerError
from pokerlib.arena import League
from pokerlib.arena.dealing import numbered
from pokerlib.arena.training import training_steps
from pokerlib.games import Game, Policy, holdem
from pokerlib.games.policy import name_of
from pokerlib.panels import Button, Choice, Text, panel
from pokerlib.players import CaseLearner, Casper, Profile, player
from pokerlib.views import View, matrix, table, text
from pokerlib.views.view import signed

LIMITS = {"Limit": "fixed", "No limit": "no"}
MOST_PLAYERS = 6
FRAME, DEAR = 100, 12  # a frame's work, in hands of a quick player; and a slow one's hand


@panel(
    limit=Choice(tuple(LIMITS), label="Betting"),
    players=Text(
        "casper, tight, passive, random",
        examples=("casper, poki", "poki, poki-sim, aki", "casper, case-learner, abstract"),
    ),
    hands=Choice(("200", "1,000", "5,000"), label="Hands a pair"),
    seed=Button("Deal again"),
)
def league(limit: str, players: str, hands: str, seed: int) -> Iterator[list[View]]:
    """Every pair plays in duplicate."""
    game, names = holdem(limit=LIMITS[limit]), players.replace(",", " ").split()
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise PokerError(f"name 2 to {MOST_PLAYERS} players, such as: casper, tight, poki")
    bots, rounds = [player(name, game) for name in names], int(hands.replace(",", "")) // 2
    pairs = list(combinations(range(len(bots)), 2))
    runs = [
        _duplicate(bots[a], bots[b], rounds, game, seed * len(pairs) + number)
        for number, (a, b) in enumerate(pairs)
    ]
    won, work = np.zeros((len(pairs), rounds)), FRAME
    labels = numbered(map(name_of, bots))
    for played in range(rounds):
        for number, (pair, run) in enumerate(zip(pairs, runs, strict=True)):
            if work >= FRAME:
                yield _frame(labels, pairs, won[:, :played], hands, seed)
                work = 0
            won[number, played] = next(run)
            work += sum(_work(bots[place]) for place in pair)
    yield _frame(labels, pairs, won, hands, seed)


def _work(bot: Policy) -> int:
    blind = name_of(bot) in ("always-call", "always-raise", "random")
    return 1 if blind or isinstance(bot, Profile | Casper | CaseLearner) else DEAR


def _duplicate(a: Policy, b: Policy, rounds: int, game: Game, seed: int) -> Iterator[float]:
    """The big blinds a hand that `a` wins on each deal, played once from each side."""
    sides = (training_steps(one, [other], rounds, game, seed) for one, other in ((a, b), (b, a)))
    for ours, theirs in zip(*sides, strict=True):
        yield float(ours.won[-1] - theirs.won[-1]) / 2


def _frame(
    names: tuple[str, ...], pairs: list[tuple[int, int]], won: np.ndarray, hands: str, seed: int
) -> list[View]:
    rounds = won.shape[1]
    played = f"{2 * rounds:,} of {hands} hands a pair, seed {seed}"
    if rounds < 2:
        return [text(f"Dealing to {', '.join(names)}: {played}.")]
    rates, errors = np.full((2, len(names), len(names)), np.nan)
    for (a, b), results in zip(pairs, 100 * won, strict=True):
        rates[a, b], rates[b, a] = results.mean(), -results.mean()
        errors[a, b] = errors[b, a] = results.std(ddof=1) / rounds**0.5
    standings = League(names, rates.round(6), errors, 2 * won.size, seed).standings
    rows = (
        [name, signed(round(mean, 6), 0), " to ".join(signed(round(end, 6), 0) for end in ends)]
        for name, mean, ends in standings
    )
    (leader, _, (least, _)), *rest = standings
    rivals = [name for name, _, (_, most) in rest if most >= least]
    verdict = "is clear of all the others"
    if rivals:
        verdict = f"overlaps {'those' if rivals[1:] else 'that'} of {', '.join(rivals)}"
    return [
        table(["Player", "bb/100", "95% interval"], rows, title=played),
        text(f"The interval of {leader} {verdict}."),
        matrix(names, names, rates, title="What the row wins from the column", digits=0),
    ]
