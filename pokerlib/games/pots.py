"""Who wins which chips when a hand ends."""

from __future__ import annotations

from collections.abc import Sequence


def shares(
    paid: Sequence[int], live: Sequence[int], strengths: Sequence[int], dead: Sequence[int] = ()
) -> list[int]:
    """The chips that each seat takes from the main pot and the side pots.

    A bet that nobody matched is a pot with one claimant, so it goes back to its owner. Pots with
    the same winners are split as one, and odd chips go to the first winner left of the button.
    """
    won = [0] * len(paid)
    ranked = [strengths[seat] for seat in live]
    top = max(ranked)
    first = live[ranked.index(top)]
    if ranked.count(top) == 1 and paid[first] == max(paid) and not dead:
        won[first] = sum(paid)  # the usual case: one best hand, which covers every pot
        return won
    prizes: dict[tuple[int, ...], int] = {}
    for chips, claimants in pots(paid, live, dead):
        best = max(strengths[seat] for seat in claimants)
        winners = tuple([seat for seat in claimants if strengths[seat] == best])
        prizes[winners] = prizes.get(winners, 0) + chips
    for winners, chips in prizes.items():
        won[winners[0]] += chips % len(winners)
        for seat in winners:
            won[seat] += chips // len(winners)
    return won


def pots(
    paid: Sequence[int], live: Sequence[int], dead: Sequence[int] = ()
) -> list[tuple[int, list[int]]]:
    """The main pot and each side pot: its chips, and the seats that can win it.

    `dead` is the part of each seat's chips that goes to the main pot whoever matches it.
    """
    if dead:
        paid = [chips - part for chips, part in zip(paid, dead, strict=True)]
    levels = sorted({paid[seat] for seat in live})
    found, taken = [], -sum(dead)
    for level in levels:
        # The last pot also takes what a folded player put in above every live one.
        total = sum(paid) if level == levels[-1] else sum(min(chips, level) for chips in paid)
        found.append((total - taken, [seat for seat in live if paid[seat] >= level]))
        taken = total
    return found
