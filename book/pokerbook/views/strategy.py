"""A mixed strategy on the 13×13 grid, and buttons that step through its tree."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pokerlib.cards import CLASSES, Weights
from pokerlib.games import Action, State
from pokerlib.views import View, tag
from pokerlib.views.grids import by_class

_PASSIVE = {"fold": "rgba(128,128,128,0.3)", "call": "rgba(0,114,178,0.45)"}
_BETS = ("rgba(230,159,0,0.42)", "rgba(213,74,0,0.55)", "rgba(170,70,190,0.5)")  # small to large
MOST_BETS = len(_BETS)


def action_colours(actions: Sequence[Action]) -> list[str]:
    """A background for each action. Bets go from small to large."""
    bets = iter(_BETS)
    return [_PASSIVE.get(action.kind) or next(bets) for action in actions]


def stripes(colours: Sequence[str], percentages: Weights) -> str:
    """A CSS gradient with a stripe of each colour, as wide as its percentage."""
    ends = [0, *percentages.cumsum().round().tolist()]
    stops = (f"{colour} {ends[i]:g}% {ends[i + 1]:g}%" for i, colour in enumerate(colours))
    return f"linear-gradient(90deg,{','.join(stops)})"


def strategy_grid(state: State, reach: Weights, table: Weights, title: str) -> View:
    """Each class split by `table[holding, action]`, and filled as high as its `reach`.

    A cell also names its commonest action: F, C, or the chips of a bet.
    """
    actions, held = state.actions, by_class(reach)
    colours, labels = action_colours(actions), [state.label(action) for action in actions]
    taken = np.array([by_class(reach * column) for column in table.T]).T
    heights, cells = np.nan_to_num(held / np.nanmax(held)).round(2), []
    for name, height, weights in zip(CLASSES, heights.tolist(), taken, strict=True):
        if not height:
            cells.append(tag("span", name, title=f"{name}: not held here"))
            continue
        shares = (100 * weights / weights.sum()).round(6)
        usual = actions[shares.argmax()]
        mix = ", ".join(f"{label} {s:.0f}%" for label, s in zip(labels, shares, strict=True))
        cells.append(
            tag(
                "span",
                name,
                tag("small", usual.to or usual.kind[0].upper()),
                style=f"background:{stripes(colours, shares)} 0 100%/100% {height:.0%} no-repeat",
                title=f"{name}: {mix}",
            )
        )
    box = tag("div", *cells, class_="pk-grid")
    return tag("figure", tag("figcaption", title), box, class_="pk-figure pk-grid-box")


def action_buttons(state: State, shares: Sequence[float], tokens: Sequence[str]) -> list[View]:
    """A button for each action, with its colour on the grid and how often it is taken."""
    parts = zip(state.actions, action_colours(state.actions), shares, tokens, strict=True)
    return [
        button(
            token,
            tag("i", style=f"background:{colour}"),
            f"{state.label(action).capitalize()} ",
            tag("b", f"{round(share, 9):.0%}"),
        )
        for action, colour, share, token in parts
    ]


def button(token: str, *content: object) -> View:
    """One step through the tree."""
    return tag("button", *content, type="button", data_click=token, class_="pk-step")
