"""Probability triples on the 13×13 grid, whatever the sizes of the raises."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pokerbook.views.strategy import action_colours, stripes
from pokerlib.cards import CLASSES, HOLDINGS, Weights
from pokerlib.games import CALL, FOLD, Action, Policy, State, decide
from pokerlib.views import View, tag
from pokerlib.views.grids import by_class

_ACTIONS = FOLD, CALL, Action("raise", 1)


def triples(policy: Policy, state: State) -> Weights:
    """`[holding, (fold, call, raise)]`; NaN where the board rules a holding out."""
    actions, table = decide(policy, state)
    sums = [table[:, [a.kind == usual.kind for a in actions]].sum(axis=1) for usual in _ACTIONS]
    return np.where(HOLDINGS.without(state.board), sums, np.nan).T


def kinds(state: State) -> tuple[str, str, str]:
    """What a player would call the three actions."""
    return "Fold", "Call" if state.to_call else "Check", "Raise" if state.level else "Bet"


def triple_grid(
    state: State, table: Weights, title: str, *, notes: Sequence[object] = (), mark: str = ""
) -> View:
    """Each class split by its triple, with the initial of its commonest action and any note."""
    colours, names = action_colours(_ACTIONS), kinds(state)
    means = (100 * np.array([by_class(column) for column in table.T]).T).round(6)
    cells = []
    for name, shares, note in zip(CLASSES, means, notes or [""] * len(CLASSES), strict=True):
        if np.isnan(shares).any():
            cells.append(tag("span", name, class_="pk-gone", title=f"{name}: none left"))
            continue
        mix = ", ".join(f"{n.lower()} {s:.0f}%" for n, s in zip(names, shares, strict=True) if s)
        cells.append(
            tag(
                "span",
                name,
                tag("small", names[shares.argmax()][0], note),
                class_="pk-marked" if name == mark else None,
                style=f"background:{stripes(colours, shares)}",
                title=f"{name}: {mix}",
            )
        )
    overall = np.nanmean(table, axis=0).round(9).tolist()
    keys = [
        tag("span", tag("i", style=f"background:{colour}"), f"{name} ", tag("b", f"{share:.0%}"))
        for name, colour, share in zip(names, colours, overall, strict=True)
    ]
    if not state.to_call:
        del keys[0]  # nobody folds for free
    legend = tag("div", *keys, class_="pk-legend pk-triple")
    box = tag("div", *cells, class_="pk-grid")
    return tag("figure", tag("figcaption", title), legend, box, class_="pk-figure pk-grid-box")
