"""The claims of Schuijtvlot's section on game theory. Every result is computed."""

from collections.abc import Iterator
from itertools import product
from math import comb, log10, prod

import numpy as np

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerlib.cards import Cards
from pokerlib.games import Decision, Policy
from pokerlib.games.policy import pure
from pokerlib.solvers import Abstraction, Solution, exploitability, solve_matrix
from pokerlib.solvers.values import value_table
from pokerlib.views.view import signed

Row = tuple[str, str, str]

RPS = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
EXACT = 1e-7
TOLERANCE = 1e-3  # of CFR+, in chips a hand
TERABYTE = 1e12


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    for part in _equilibrium, _forms, _holdem, _abstraction:
        yield from part()


def _power(number: float) -> str:
    mantissa, exponent = f"{number:.1e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{mantissa} × 10{raised}"


def _equilibrium() -> Iterator[Row]:
    rng = np.random.default_rng(1)
    games = [rng.normal(size=rng.integers(2, 9, size=2)) for _ in range(50)]
    solved = sum(solve_matrix(game).exploitability < EXACT for game in games)
    yield (
        "Every finite game has an equilibrium.",
        f"This is a theorem, which we can only sample. The linear program finds one in {solved} of "
        f"{len(games)} random zero-sum games (seed 1).",
        verdict(solved == len(games)),
    )
    rps = solve_matrix(RPS)
    yield (
        "The linear program for rock-paper-scissors gives each choice a third.",
        f"It gives {', '.join(f'{share:.4f}' for share in rps.rows)}, and a value of "
        f"{signed(rps.value, 4)}.",
        verdict(np.allclose(rps.rows, 1 / 3)),
    )
    rock = float(RPS[0] @ rps.columns)
    folder = pl.face_off("Folder", pl.solve(pl.one_card_high(), method="lp").policy)
    yield (
        "A player who alone leaves an equilibrium can expect to lose by it.",
        f"They cannot gain, but need not lose. Always folding in One Card High scores "
        f"{signed(folder, 3)} a game; always playing rock scores {signed(rock, 3)}.",
        verdict(folder < -EXACT, rock < -EXACT),
    )


def _pure_strategy(lines: tuple[int, ...]) -> Policy:
    """With each card, how far to go: 0 folds, 1 pays for the bet, and 2 for the raise too."""

    def policy(state: pl.State, holdings: Cards) -> Decision:
        line = np.take(lines, holdings[:, 0])
        choices = (line > 0, line, line > 1)[len(state.history)]
        return state.actions, pure(choices, len(state.actions))

    return policy


def _forms() -> Iterator[Row]:
    sizes = 4, 11
    small, usual = (pl.solve(pl.one_card_high(cards), method="lp") for cards in sizes)
    strategies = [_pure_strategy(lines) for lines in product(range(3), repeat=sizes[0])]
    normal = value_table(pl.one_card_high(sizes[0]), strategies, strategies)
    value, entries = solve_matrix(normal).value, (3 ** sizes[1]) ** 2
    most = (usual.sequences / 2) ** 2  # two numbers with this sum have no greater product
    yield (
        "The sequence form makes the matrix far smaller than the normal form.",
        f"With {sizes[0]} cards, One Card High has {sum(normal.shape)} rows and columns in normal "
        f"form and {small.sequences} in sequence form, and the values are {signed(value, 4)} and "
        f"{signed(small.value, 4)}. With {sizes[1]} cards it has {2 * 3 ** sizes[1]:,} and "
        f"{usual.sequences}. These counts include the empty and unfinished sequences.",
        verdict(abs(value - small.value) < EXACT and entries > 1000 * most),
    )


def holdem_size() -> tuple[int, int, int]:
    """Heads-up limit hold'em's decision states, finished states and sequences."""
    game = pl.holdem(limit="fixed")
    due = [street.board for street in game.streets]

    def boards(unseen: int, street: int) -> int:
        return prod(comb(unseen - sum(due[:i]), due[i]) for i in range(street + 1))

    views = [comb(52, 2) * boards(50, street) for street in range(len(due))]
    deals = [comb(52, 2) * comb(50, 2) * boards(48, street) for street in range(len(due))]
    decisions = endings = sequences = 0
    pending = [pl.State.start(game)]
    while pending:
        state = pending.pop()
        if state.over:
            endings += deals[state.street]
        elif state.cards_due:  # betting does not depend on the cards, so one deal stands for all
            seen = len(state.board)
            pending.append(state.deal(range(seen, seen + due[state.street])))
        else:
            decisions += deals[state.street]
            sequences += views[state.street] * len(state.actions)
            pending += map(state.after, state.actions)
    return decisions, endings, sequences


def _holdem() -> Iterator[Row]:
    decisions, endings, sequences = holdem_size()
    yield (
        "Two-player limit hold'em has 10¹⁸ states.",
        f"With a bet and three raises a round, it has {_power(decisions)} in which someone must "
        f"act, and {_power(decisions + endings)} with the finished hands.",
        verdict(round(log10(decisions + endings)) == 18),
    )
    rows = 2 ** comb(52, 2)
    yield (
        "Poker cannot be solved from its normal form, as rock-paper-scissors can.",
        f"Each card added to One Card High triples the rows and the columns. In hold'em, merely "
        f"choosing which holdings to fold at the first turn gives a number of rows with "
        f"{len(str(rows))} digits. We ask whether one byte for each would fit in a terabyte.",
        verdict(rows > TERABYTE),
    )
    terabytes = 8 * sequences / TERABYTE
    yield (
        "Even in sequence form, limit hold'em is too large to solve.",
        f"It has {_power(sequences)} sequences. One eight-byte number for each takes "
        f"{terabytes:,.0f} terabytes, and merging suits could divide that by 24 at most. We judge "
        "by a desktop computer, with a terabyte to spare.",
        verdict(terabytes / 24 > 1),
    )


def _leduc(abstraction: Abstraction | None = None) -> Solution:
    return pl.solve(pl.leduc(), TOLERANCE, abstraction=abstraction, progress=False)


def _at_random(state: pl.State, holdings: Cards) -> Decision:
    return state.actions, np.full((len(holdings), len(state.actions)), 1 / len(state.actions))


def _abstraction() -> Iterator[Row]:
    whole, random = _leduc(), exploitability(_at_random, pl.leduc())
    one, two, three = (_leduc(Abstraction(buckets=count)) for count in (1, 2, 3))
    dropped, merged = _leduc(Abstraction(drop=[1])), _leduc(Abstraction(merge=[0]))

    def helps(small: Solution) -> bool:
        return small.sequences < whole.sequences and small.exploitability < random

    yield (
        "Hands of like strength can share a bucket, for a smaller game and an approximate answer.",
        f"Two buckets a round cut Leduc from {whole.sequences} sequences to {two.sequences}. The "
        f"exploitability is {two.exploitability:.2f}, against {random:.2f} for random play. One "
        f"bucket gives {one.exploitability:.2f}, and three give {three.exploitability:.2f}.",
        verdict(helps(two)),
    )
    yield (
        "Leaving out the last round, or playing two rounds as one, also shrinks the game usefully.",
        f"Leaving it out gives {dropped.sequences} sequences and an exploitability of "
        f"{dropped.exploitability:.2f}. Merging gives {merged.sequences} and "
        f"{merged.exploitability:.2f}. Leduc has only two rounds, so both cuts are severe.",
        verdict(helps(dropped), helps(merged)),
    )
    inside = two.history[-1][1]
    yield (
        "The solution of an abstraction has weaknesses that can be exploited.",
        f"With two buckets, a best response wins {inside:.3f} a hand inside the abstraction and "
        f"{two.exploitability:.3f} in the real game.",
        verdict(two.exploitability > 10 * TOLERANCE >= inside),
    )
    tried = one, two, three, dropped, merged
    least = min(small.exploitability for small in tried)
    yield (
        "A near-equilibrium strategy cannot be exploited (from the paper's summary).",
        f"The safest of these {len(tried)} abstractions loses {least:.2f} a hand to a best "
        f"response. Solved whole, Leduc loses {whole.exploitability:.3f}.",
        verdict(least <= 10 * TOLERANCE),
    )
