"""A game tree that unfolds, with the chance and the value of every line of play."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from pokerlib._errors import PokerError
from pokerlib.games import Action
from pokerlib.solvers import Node, Plan
from pokerlib.solvers.tree import showdown_signs
from pokerlib.views.view import View, figure, signed, tag
from pokerlib.wording import shown

MOST_LINES = 5000
OPEN_LINES = 24  # a tree starts with as many whole levels open as fit in this
LISTED = 5  # a range of up to this many holdings is spelled out


@dataclass(frozen=True)
class Line:
    """One row of a tree, and all that may follow it.

    A line has a `chance` if the opponent or the deck picks it, and none if it is our choice.
    `key` tells it from its siblings across redraws; by default the label does.
    """

    label: str
    value: float
    chance: float | None = None
    chosen: bool = False
    note: str = ""
    children: tuple[Line, ...] = ()
    key: str = ""


def tree(node: Node, holding: int | Iterable[int], *, title: str = "") -> View:
    """The tree below a node of `solvers.tree_values`, as the player with these cards sees it.

    Values are expected net chips for the whole hand. What the opponent never does is left out.
    """
    return draw_tree(lines(node, holding), title=title)


def draw_tree(root: Line, *, title: str = "", digits: int = 2) -> View:
    """Any tree of lines. Two trees in one view need roots with different keys."""

    def drawn(line: Line, verdict: str, path: str, levels: int) -> View:
        path = f"{path}/{line.key or line.label}"
        kind = "pk-line pk-chosen" if line.chosen else "pk-line"
        if not line.children:
            return tag("div", *_cells(line, verdict, digits), class_=kind)
        pairs = zip(line.children, _verdicts(line.children), strict=True)
        below = (drawn(child, word, path, levels - 1) for child, word in pairs)
        return tag(
            "details",
            tag("summary", *_cells(line, verdict, digits), class_=kind),
            tag("div", *below, class_="pk-branches"),
            data_key=path,
            open=levels > 0,
        )

    heads = (tag("span", word) for word in ("", "Chance", "Chips"))
    body = tag("div", *heads, class_="pk-line pk-heads"), drawn(root, "", "", _open_levels(root))
    return figure(title, tag("div", *body, class_="pk-tree"))


def _cells(line: Line, verdict: str, digits: int) -> Iterator[View]:
    badge = (" ", tag("b", verdict, class_="pk-verdict")) if verdict else ()
    yield tag("span", line.label, *badge)
    yield tag("span", "" if line.chance is None else _percent(line.chance))
    yield tag("span", signed(round(line.value, 9), digits))
    if line.note:
        yield tag("small", line.note)


def _verdicts(siblings: tuple[Line, ...]) -> list[str]:
    """Words for the choices that are taken, and for those that could as well have been."""
    top = max(line.value for line in siblings)
    best = [math.isclose(line.value, top, abs_tol=1e-9) for line in siblings]
    mistake = any(line.chosen and not good for line, good in zip(siblings, best, strict=True))
    words = {
        (True, True): "✓ best",
        (True, False): "✗ chosen",
        (False, True): "better" if mistake else "as good",
    }
    return [
        words.get((line.chosen, good), "") if line.chance is None else ""
        for line, good in zip(siblings, best, strict=True)
    ]


def _open_levels(root: Line) -> int:
    """How many whole levels below the root fit in OPEN_LINES rows; at least one."""
    level, rows, levels = list(root.children), 1, 0
    while level and rows + len(level) <= OPEN_LINES:
        rows += len(level)
        levels += 1
        level = [child for line in level for child in line.children]
    return max(levels, 1)


def _percent(share: float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    share = round(share, 9)
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def lines(node: Node, holding: int | Iterable[int]) -> Line:
    """The lines of play below a solved node, for one holding."""
    if not isinstance(node, Node):
        raise PokerError(f"a tree needs a node from solvers.tree_values, not {shown(node)}")
    holdings = node.state.holdings
    row = holdings.index(holding)
    if np.isnan(node.values[row]):
        raise PokerError(f"nobody holding {holdings.labels[row]} can get to [{node.state}]")
    made = count(1)

    def grown(line: Line, node: Node, row: int) -> Line:
        if next(made) > MOST_LINES:
            raise PokerError(f"the tree has over {MOST_LINES:,} lines: show a later node of it")
        branches = _deals(node, row) if node.state.cards_due else _actions(node, row)
        return replace(line, children=tuple(grown(*branch) for branch in branches))

    label, value = f"You hold {holdings.labels[row]}", float(node.values[row])
    return grown(Line(label, value, note=_showdown_note(node, row), key="tree"), node, row)


def _actions(node: Node, row: int) -> Iterator[tuple[Line, Node, int]]:
    state = node.state
    if state.over:
        return
    chances = node.chances(state.holdings.cards[row].tolist())
    for place, (action, child) in enumerate(node.children.items()):
        assert isinstance(action, Action)
        chance, value, words = chances[action], float(child.values[row]), state.label(action)
        if state.seat == node.seat:
            note = f"{_percent(chance)} of the time" if 0 < chance < 1 else ""
            line = Line(f"You {words}", value, chosen=chance > 0, note=note, key=f"you{place}")
            yield line, child, row
        elif chance > 0:
            note = _showdown_note(child, row)
            yield Line(f"They {words}", value, chance, note=note, key=f"they{place}"), child, row


def _deals(node: Node, row: int) -> Iterator[tuple[Line, Node, int]]:
    """A branch for each deal that we can see: the public cards, and any new ones of our own."""
    deck, held = node.state.game.deck, node.state.holdings.cards[row]
    seen = []
    for board, child in node.children.items():
        cards, mass = child.state.holdings.cards, child._mass
        ours = (cards[:, : len(held)] == held).all(axis=1) & (mass > 0)
        for place in np.flatnonzero(ours).tolist():
            dealt = {"You get": cards[place, len(held) :].tolist(), "Board": board}
            label = "; ".join(f"{what} {deck.text(new)}" for what, new in dealt.items() if new)
            seen.append((label or "Next round", child, place, float(mass[place])))
    total = sum(weight for *_, weight in seen)
    for label, child, place, weight in seen:
        value, note = float(child.values[place]), _showdown_note(child, place)
        yield Line(label, value, weight / total, note=note), child, place


def _showdown_note(node: Node, row: int) -> str:
    """What they may hold, and how often our cards are the better; a tie counts a half."""
    state, holdings = node.state, node.state.holdings
    if len(state.live) == 1:
        return "You take the pot" if node.seat in state.live else "They take the pot"
    belief = node.belief(holdings.cards[row].tolist()).weights
    edge = belief @ showdown_signs(state.game.ranking, holdings, state.board)[:, row]
    note = f"Ahead {_percent(max(0.0, (1 + float(edge)) / 2))} of the time"
    possible = np.flatnonzero(belief)
    if len(possible) > LISTED:
        return note
    labels = holdings.labels
    return f"{note}, against {', '.join(labels[place] for place in possible)}"


def plan_lines(plan: Plan, names: Sequence[str] | None = None) -> Line:
    """The lines of an EV tree, from `EVTree.explain` or any plan below it.

    `names` has a name for each seat. Without it the planner is "You", and the others are "They" or,
    at a fuller table, their seats. A tie counts a half towards the equity in the notes.
    """
    if not isinstance(plan, Plan):
        raise PokerError(f"a tree needs a plan from EVTree.explain, not {shown(plan)}")
    seats, own = len(plan.state.stacks), _planner(plan)
    if names is None:
        others = ["They"] * 2 if seats == 2 else [f"Seat {seat}" for seat in range(seats)]
        names = ["You" if seat == own else other for seat, other in enumerate(others)]
    if isinstance(names, str) or len(names) != seats:
        raise PokerError(f"give a name for each of the {seats} seats, not {shown(names)}")
    who = list(names)

    def grown(plan: Plan, label: str, key: str) -> Line:
        state, children = plan.state, []
        for place, child in enumerate(plan.children):
            assert child.action is not None
            assert state.seat is not None
            words = _does(who[state.seat], state.label(child.action))
            children.append(grown(child, words, f"{child.action.kind}{place}"))
        note = _equity_note(plan, who, own)
        return Line(label, plan.value, plan.chance, plan.chosen, note, tuple(children), key)

    seat = plan.state.seat
    return grown(plan, "No more betting" if seat is None else f"{who[seat]} to act", "plan")


def _planner(plan: Plan) -> int | None:
    """Whose plan it is; None if several opponents are all that act in it."""
    state = plan.state
    if plan.action is None:
        return state.seat
    mover = state.history[-1].seat
    if plan.chance is None:
        return mover
    if len(state.stacks) == 2:
        return 1 - mover
    return next((seat for seat in map(_planner, plan.children) if seat is not None), None)


def _does(name: str, words: str) -> str:
    """“You call 5”, but “Bot calls 5”."""
    verb, space, rest = words.partition(" ")
    if name.lower() not in ("you", "they", "i", "we"):
        verb += "s"
    return f"{name} {verb}{space}{rest}"


def _equity_note(plan: Plan, names: Sequence[str], own: int | None) -> str:
    """Who takes the pot, or the planner's equity wherever an opponent's action has changed it."""
    state = plan.state
    if len(state.live) == 1:
        return _does(names[state.live[0]], "take the pot")
    if own is None or own not in state.live or (plan.action is not None and plan.chance is None):
        return ""
    owner = "Your" if names[own].lower() == "you" else f"{names[own]}’s"
    return f"{owner} equity: {_percent(plan.equity)}"
