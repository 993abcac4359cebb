"""The playable table: the felt, its buttons, the log of a hand and the review."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pokerlib.arena.review import Reason, Verdict
from pokerlib.arena.sitting import MOST_HANDS, NEXT, Sitting, written
from pokerlib.cards.standard import holding_index
from pokerlib.games import CALL, FOLD, STREETS, Action, State
from pokerlib.games.policy import name_of
from pokerlib.solvers import Plan
from pokerlib.views import View, cards, tag
from pokerlib.views import commentary as words
from pokerlib.views.trees import draw_tree, plan_lines
from pokerlib.views.view import signed

TREE_DEPTH = 3  # actions shown of each tree in a review

# The bot may answer between the two halves of a double click. So for a moment after it is drawn,
# a row of buttons lies under a clear sheet that takes the second click.
_SHIELD = View(
    '<svg class="pk-shield" aria-hidden="true">'
    '<rect width="100%" height="100%" fill="none" pointer-events="none">'
    '<set attributeName="pointer-events" to="all" begin="0s" dur="0.45s"></set></rect></svg>'
)


def felt(sitting: Sitting) -> View:
    """The table from the person's chair. The bot's cards are face down until the hand is over."""
    state = sitting.state
    slots = [tag("span", class_="pk-slot")] * (5 - len(state.board))
    middle = tag(
        "div",
        tag("div", cards(state.board) if state.board else "", *slots, class_="pk-board"),
        tag("div", "Pot ", tag("b", f"{state.pot:,}"), class_="pk-pot"),
        class_="pk-middle",
    )
    score = tag(
        "div",
        tag("span", "Hand ", tag("b", sitting.number), f" of {MOST_HANDS}"),
        tag("span", "Your total ", tag("b", signed(sitting.total, 0))),
        class_="pk-score",
    )
    seats = _seat(sitting, 1 - sitting.seat), middle, _seat(sitting, sitting.seat)
    return tag("div", score, tag("div", *seats, class_="pk-felt"), class_="pk-room")


def _seat(sitting: Sitting, seat: int) -> View:
    state, ours = sitting.state, seat == sitting.seat
    stack, won = state.stacks[seat], sitting.net if ours else -sitting.net
    chips: View | str = ""
    if state.over:
        stack += state.paid[seat] + won
        if won > 0:
            chips = _chips(won, f"wins {won:,}")
        elif seat not in state.live:
            chips = "folds"
    elif state.bets[seat]:
        chips = _chips(state.bets[seat], f"{state.bets[seat]:,}")
    button = tag("span", "D", class_="pk-dealer", role="img", aria_label="has the button")
    plate = tag(
        "div",
        tag("span", "You" if ours else name_of(sitting.bot)),
        tag("b", f"{stack:,}" if stack or state.over else "all-in"),
        button if seat == 1 else "",
        class_="pk-plate pk-to-act" if seat == state.seat else "pk-plate",
    )
    held = cards(sitting.deal.holes[seat]) if ours or state.over else cards("", hidden=2)
    return tag("div", plate, held, tag("div", chips, class_="pk-wager"), class_="pk-seat")


def _chips(amount: int, label: str) -> View:
    """A pile that grows by one each time the amount doubles."""
    pile = [tag("i")] * min(max((amount // 5).bit_length(), 1), 7)
    return tag("span", tag("span", *pile, class_="pk-pile", aria_hidden="true"), tag("b", label))


def buttons(sitting: Sitting, click: str, own: Action | None = None) -> View:
    """What has just happened, and a button for each move, whose token is `click` and the move."""
    state = sitting.state

    def button(move: str, label: str, note: str, kind: str) -> View:
        # One key for all but Fold, so that after any move the focus is on Check, Call or Next hand.
        return tag(
            "button",
            tag("b", label),
            tag("small", " ", note) if note else "",
            type="button",
            class_=kind,
            data_click=click + move,
            data_key="fold" if kind == "pk-fold" else "move",
        )

    said = [*words.news(sitting), words.result(sitting) if state.over else words.prompt(state)]
    if sitting.finished:
        said, row = [*said, "That was the last hand of this sitting."], []
    elif state.over:
        row = [button(NEXT, "Next hand", "", "pk-call")]
    else:
        kinds = {FOLD: "pk-fold", CALL: "pk-call"}
        row = [
            button(written(a), state.label(a).capitalize(), _size(state, a), kinds.get(a, "pk-bet"))
            for a in sorted({*state.actions, own or CALL}, key=lambda a: (a != FOLD, a.to))
        ]
        if not state.to_call:  # it keeps its place, so that Check is where Call was
            row.insert(0, tag("button", tag("b", "Fold"), type="button", disabled=True))
    line = " ".join(said)
    moves = tag("div", *row, _SHIELD, class_="pk-moves", role="group", aria_label=line)
    return tag("div", tag("p", line, class_="pk-news"), moves)


def _size(state: State, action: Action) -> str:
    seat = state.actor
    if action != FOLD and (action.to or state.level) >= state.bets[seat] + state.stacks[seat]:
        return "all-in"
    if not action.to or state.game.betting.limit == "fixed":
        return ""
    return f"{(action.to - state.level) / (state.pot + state.to_call):.0%} of pot"


def action_log(sitting: Sitting) -> View:
    """The hand so far, and after each of the person's actions what the bot made of their cards."""
    state = sitting.state
    small, big = state.game.blinds
    lines = [tag("li", tag("b", "Blinds"), tag("span", f"{small} and {big}"))]
    street = -1
    for before, action in state.replay():
        name = STREETS[before.street].capitalize() if before.street > street else ""
        street = before.street
        ours = before.seat == sitting.seat
        read = _own_multiple(sitting, before.after(action)) if ours else ""
        parts = (
            tag("b", name),
            tag("span", words.action_text(sitting, before, action)),
            tag("span", read),
        )
        lines.append(tag("li", *parts))
    caption = tag("figcaption", "Actions, and its read on you")
    return tag("figure", caption, tag("ol", *lines, class_="pk-log"), class_="pk-figure")


def _own_multiple(sitting: Sitting, state: State) -> str:
    """How much likelier than a blind guess the bot finds the cards that the person holds."""
    multiple = round(words.multiples(sitting, state)[holding_index(*sitting.cards)], 9)
    return "under ×0.01" if multiple < 0.01 else f"×{multiple:.2f}"


def reviewed(sitting: Sitting, turns: list[Reason | Verdict]) -> View:
    """The review, as far as it has got."""
    done = len(turns) == len(sitting.state.history)
    return tag(
        "figure",
        tag("figcaption", words.summary(turns) if done else "Reviewing the hand…"),
        tag("div", *_turns(sitting, turns), class_="pk-review"),
        tag("p", tag("small", words.small_print(sitting))),
        class_="pk-figure",
    )


def _turns(sitting: Sitting, turns: list[Reason | Verdict]) -> Iterable[View]:
    for place, turn in enumerate(turns):
        ours, key = isinstance(turn, Verdict), f"turn{sitting.number}.{place}"
        street = f"{STREETS[turn.state.street].capitalize()}: "
        head = [tag("b", street, words.action_text(sitting, turn.state, turn.action))]
        if isinstance(turn, Verdict):
            kind = "pk-cost pk-costly" if turn.cost >= words.NEGLIGIBLE_COST else "pk-cost"
            head.append(tag("span", words.cost(turn), class_=kind))
        parts = [tag("div", *head, class_="pk-deed"), tag("div", words.why(turn))]
        if turn.plan is not None:
            names = ["You" if seat == sitting.seat else "Bot" for seat in range(2)]
            tree = draw_tree(replace(plan_lines(_cut(turn.plan), names), key=key), digits=1)
            label = "Your options, in chips" if ours else "Its tree, in its own chips"
            parts.append(tag("details", tag("summary", label), tree, data_key=key))
        yield tag("div", *parts, class_="pk-turn pk-yours" if ours else "pk-turn")


def _cut(plan: Plan, depth: int = TREE_DEPTH) -> Plan:
    below = tuple(_cut(child, depth - 1) for child in plan.children) if depth else ()
    return replace(plan, children=below)
