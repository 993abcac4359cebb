"""Hold'em's mathematics beside eval7 and xiapl, on one core."""

from __future__ import annotations

import math
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from itertools import combinations

import eval7
import numpy as np
from xiapl import simulation
from xiapl.card import Card
from xiapl.range import Range
from xiapl.utils import cards_to_mask

import pokerlib as pl
from benchmarks.timing import cpu_seconds, peak_megabytes, report
from pokerlib.cards import DECK, evaluate, read_cards

CARDS = [eval7.Card(DECK.text([card])) for card in range(52)]
RANGES = "22+, A2s+, KTs+, QJs, ATo+, KQo", "55+, A8s+, K9s+, QTs+, JTs, A9o+, KJo+"
# Suited hands in all four suits leave the most flushes to count.
HANDS = "AsKs", "QdJd", "7h6h", "9c8c", "2d2c", "AcQh"
RENAMINGS = [str.maketrans("cdhs", suits) for suits in ("cdhs", "dhsc", "hscd", "scdh")]
STORED = "a look-up in our stored table"
SUMS = simulation.RangeEquityMode.AggregateOnly


def _mask(cards: str) -> int:
    return cards_to_mask([Card.from_string(DECK.text([card])) for card in read_cards(cards)])


def _options(trials: int = 0) -> simulation.SimulationOptions:
    kinds = simulation.SimulationOptions
    options = kinds.mc_seeded(trials, 1) if trials else kinds.exact()
    options.threads = 1
    return options


def _evaluations() -> None:
    rng = np.random.default_rng(1)
    hands = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (200_000, 1)), axis=1)[:, :7].copy()
    listed = [[CARDS[card] for card in hand] for hand in hands.tolist()]
    ours = cpu_seconds(lambda: evaluate(hands)) / len(hands)
    theirs = cpu_seconds(lambda: list(map(eval7.evaluate, listed))) / len(hands)
    report("Seven-card evaluation, in a batch", ours, "eval7, a call a hand,", theirs, 15)


def _trials() -> None:
    trials, hand = 1_000_000, [CARDS[card] for card in read_cards("AsKs")]
    villain = eval7.HandRange(RANGES[0])
    ours = cpu_seconds(lambda: pl.equity("AsKs", RANGES[0], trials=trials))
    theirs = cpu_seconds(lambda: eval7.py_hand_vs_range_monte_carlo(hand, villain, [], trials))
    report("Heads-up Monte Carlo trial", ours / trials, "eval7", theirs / trials, 1)


def _to_a_tenth_of_a_point() -> None:
    """The peers sample as many deals as that takes. We do too, and then look the answer up."""
    needed = int(pl.equity(*RANGES, trials=1_000_000).stderr[0] ** 2 * 1e6 * (1.96 / 0.001) ** 2)
    sampled = cpu_seconds(lambda: pl.equity(*RANGES, trials=needed))
    looked_up = cpu_seconds(lambda: pl.equity(*RANGES), calls=20)
    hero, villain = map(eval7.HandRange, RANGES)
    each = needed // len(hero.hands)
    first, second = map(Range.from_string, RANGES)
    peers = {
        "eval7": lambda: eval7.py_all_hands_vs_range(hero, villain, [], each),
        "xiapl": lambda: simulation.calculate_range_equity(
            first, second, 0, _options(needed), SUMS
        ),
    }
    for peer, work in peers.items():
        theirs = cpu_seconds(work, 3)
        report(f"Range against range to ±0.1, {needed:,} deals each", sampled, peer, theirs, 1)
        report(f"Range against range, {STORED}", looked_up, f"{peer}, sampling,", theirs, 1)


def _xiapl_match_up(hands: Sequence[str]) -> float:
    """The time that xiapl takes to count every board, once it is seen to agree with us."""
    count = partial(simulation.calculate_equity, [*map(_mask, hands)], 0, _options())
    assert np.allclose([player.equity for player in count().players], pl.equity(*hands).equity)
    return cpu_seconds(count)


def _before_the_flop() -> None:
    pair = HANDS[:2]
    theirs = _xiapl_match_up(pair)
    ours = cpu_seconds(lambda: pl.equity(*pair), calls=100)
    report(f"Exact, two hands before the flop, {STORED}", ours, "xiapl, counting,", theirs, 20)
    # xiapl takes no dead cards, so it is charged only for the boards that a dead card leaves.
    theirs *= math.comb(47, 5) / math.comb(48, 5)
    ours = cpu_seconds(lambda: pl.equity(*pair, dead="2h"), calls=10)
    report("Exact, two hands and a dead card", ours, "xiapl, for as many boards,", theirs, 5)
    for players in range(3, len(HANDS) + 1):
        ours = cpu_seconds(partial(pl.equity, *HANDS[:players]), calls=10)
        theirs = _xiapl_match_up(HANDS[:players])
        report(f"Exact, {players} hands before the flop", ours, "xiapl", theirs, 5)
    first = _fresh_seconds(f"equity(*{HANDS[:3]})", "from pokerlib import equity")
    print(f"The first such call in a process, which builds the tables: {1e3 * first:.0f} ms")


def _on_the_flop() -> None:
    every = Range.all()
    for kind, flop in ("three suits", "2c7dJh"), ("two suits", "3h4cJh"), ("one suit", "5s9sKs"):
        # A flop is cached, so each of our tries gives its suits other names: the work is the same.
        ours = min(
            cpu_seconds(partial(pl.equity, "random", "random", board=flop.translate(names)), 1)
            for names in RENAMINGS
        )
        count = simulation.calculate_range_equity
        theirs = cpu_seconds(partial(count, every, every, _mask(flop), _options(), SUMS), 2)
        report(f"Exact full ranges on a new flop of {kind}", ours, "xiapl", theirs, 20)


def _potential_by_loop() -> list[list[int]]:
    hand, board = ([CARDS[card] for card in read_cards(text)] for text in ("AdQc", "3h4cJh"))
    deck = [card for card in CARDS if card not in hand + board]
    pairs = list(combinations(range(len(deck)), 2))
    boards = [(i, j, [*board, deck[i], deck[j]]) for i, j in pairs]
    finals = [eval7.evaluate(hand + full) for _, _, full in boards]
    table, ours = [[0] * 3 for _ in range(3)], eval7.evaluate(hand + board)
    for pair in pairs:
        other = [deck[pair[0]], deck[pair[1]]]
        theirs = eval7.evaluate(other + board)
        row = table[(ours <= theirs) + (ours < theirs)]
        for (i, j, full), final in zip(boards, finals, strict=True):
            if i not in pair and j not in pair:
                theirs = eval7.evaluate(other + full)
                row[(final <= theirs) + (final < theirs)] += 1
    return table


def _potential() -> None:
    assert pl.hand_strength("AdQc", "3h4cJh").transitions.tolist() == _potential_by_loop()
    ours = cpu_seconds(lambda: pl.hand_strength("AdQc", "3h4cJh"))
    theirs = cpu_seconds(_potential_by_loop, 2)
    report("One hand's two-card potential", ours, "a Python loop over eval7", theirs, 25)


def _fresh_seconds(line: str, setup: str = "pass") -> float:
    """The least time that a line takes in a new process."""
    clock = "time.process_time()"
    code = f"import time; {setup}; start = {clock}; {line}; print({clock} - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(7))


def _footprint() -> None:
    numpy = _fresh_seconds("import numpy")
    for line in "import pokerlib", "from pokerlib import Range, equity, face_off":
        print(f"`{line}`: {_fresh_seconds(line) / numpy:.2f}× NumPy's import time (target under 2)")
    megabytes = peak_megabytes(
        "from itertools import combinations\n"
        "for flop in list(combinations(range(52), 3))[::22][:1000]:\n"
        "    pl.strength.all_strengths(flop)"
    )
    print(f"Peak memory after 1,000 flops: {megabytes:.0f} MB (target under 500)")


def main() -> None:
    """Print each figure."""
    _evaluations()
    _trials()
    _to_a_tenth_of_a_point()
    _before_the_flop()
    _on_the_flop()
    _potential()
    _footprint()
