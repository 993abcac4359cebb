"""A sitting in a terminal, for `pokerlib play`."""

from __future__ import annotations

import math
import re
import shutil
import textwrap
from collections.abc import Iterator

from pokerlib._errors import PokerError
from pokerlib.arena.review import Verdict, review
from pokerlib.arena.sitting import NEXT, Sitting, written
from pokerlib.cards import CLASSES, DECK
from pokerlib.cards.standard import RANKS
from pokerlib.files import Where
from pokerlib.games import CALL, FOLD, STREETS, Action, State
from pokerlib.histories import Hand, write_hands
from pokerlib.views import commentary as words
from pokerlib.views.grids import by_class
from pokerlib.views.view import signed
from pokerlib.wording import several, shown

HELP = """\
  f, fold           give up the hand
  c, call, check    match the bet, or pass if there is none
  r 60, bet 60      bet or raise to 60 in all for this round (r alone is the least)
  half, pot         bet or raise that share of the pot
  a, all-in         put in all your chips
  g, grid           show what the bot thinks you hold
  h, help           show this list
  q, quit           leave the table (so do Ctrl-D and Ctrl-C)
Cards are a rank and a suit: Td is the ten of diamonds."""

_BET = re.compile(r"(?:(?:r|raise|b|bet) ?(?:to ?)?)?([0-9]{1,15}|half(?: pot)?|pot|min|)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")  # and no decimal comma: 60,5 is not 605
_GO_ON = "", "n", "next", "y", "yes"
_POTS = {"": 0.0, "min": 0.0, "half": 0.5, "half pot": 0.5, "pot": 1.0}


def legal(state: State) -> str:
    """The legal actions, each with what to type."""
    options = ["fold (f)"] if state.allows(FOLD) else []
    options.append(f"{state.label(CALL)} (c)")
    if state.raise_bounds:
        low, high = state.raise_bounds
        least = state.label(Action("raise", low))
        options.append(f"{least} (r)" if low == high else f"{least}-{high:,} (r {low})")
    return ", ".join(options)


def read_action(state: State, typed: str) -> Action:
    """The legal action that a person means. A check is never taken for a call."""
    said = " ".join(_THOUSANDS.sub("", typed.casefold()).replace("-", " - ").split())
    seat, bet = state.actor, _BET.fullmatch(said)
    action: Action | None
    if said in ("f", "fold"):
        action = FOLD
    elif said in ("c", "call", f"call {state.to_call}"):
        action = CALL
    elif said in ("k", "x", "check"):
        action = None if state.to_call else CALL
    elif said in ("a", "all", "allin", "all in", "all - in"):
        everything = Action("raise", state.bets[seat] + state.stacks[seat])
        action = CALL if state.to_call == state.stacks[seat] else everything
    elif said and bet and bet[1] in _POTS:
        action = state.sized(_POTS[bet[1]]) if state.raise_bounds else None
    elif said and bet:
        action = Action("raise", int(bet[1]))
    else:
        raise PokerError(f"{shown(typed)} is not an action. You may {legal(state)}; or type help.")
    if action is None or not state.allows(action):
        raise PokerError(f"{shown(typed)} is not legal here. You may {legal(state)}.")
    return action


def belief_grid(sitting: Sitting) -> Iterator[str]:
    """The 13×13 grid, as multiples of a blind guess."""
    if not sitting.keeps_belief:
        yield "This bot keeps no belief about your cards."
        return
    own = words.own_class(sitting)
    means = by_class(words.multiples(sitting, sitting.state)).tolist()
    figures = map(_three_wide, means)
    cells = [
        f"[{figure:>3}]" if name == own else f" {figure:>3} "
        for name, figure in zip(CLASSES, figures, strict=True)
    ]
    yield f"What it thinks you hold (1.0 is a blind guess; suited top right; [{own}] is you)"
    yield "  " + "".join(f"{rank:>4} " for rank in RANKS[::-1]).rstrip()
    for place, rank in enumerate(RANKS[::-1]):
        yield f"{rank} {''.join(cells[13 * place : 13 * place + 13])}".rstrip()


def _three_wide(multiple: float) -> str:
    if math.isnan(multiple):
        return "-"
    decimals = 1 if multiple < 9.95 else 0
    return f"{round(multiple, 9):.{decimals}f}"


def _cards(cards: tuple[int, ...]) -> str:
    return " ".join(DECK.text([card]) for card in cards)


def _say(sentence: str, indent: str = "") -> None:
    width = max(min(shutil.get_terminal_size().columns - 1, 100), 30)
    print(textwrap.fill(sentence, width, initial_indent=indent, subsequent_indent=indent))


def _ask(sitting: Sitting, question: str) -> str:
    """An answer, after any requests for help or the grid. To quit is to end the input."""
    while True:
        typed = input(question).strip()
        if typed.casefold() in ("q", "quit", "exit"):
            raise EOFError
        if typed.casefold() in ("h", "help", "?"):
            print(HELP)
        elif typed.casefold() in ("g", "grid"):
            print(*belief_grid(sitting), sep="\n")
        else:
            return typed


def _turn(sitting: Sitting) -> Action:
    state, seat = sitting.state, sitting.seat
    board = f" | board {_cards(state.board)}" if state.board else ""
    _say(" ".join([*words.news(sitting), words.prompt(state)]))
    print(
        f"You hold {_cards(sitting.cards)}{board} | pot {state.pot:,} | "
        f"stacks: you {state.stacks[seat]:,}, bot {state.stacks[1 - seat]:,}"
    )
    while True:
        typed = _ask(sitting, f"{legal(state)} > ")
        try:
            if typed:
                return read_action(state, typed)
        except PokerError as error:
            _say(str(error))


def _ending(sitting: Sitting, reviews: bool) -> None:
    board = f" | board {_cards(sitting.state.board)}" if sitting.state.board else ""
    _say(" ".join([*words.news(sitting), words.result(sitting)]))
    print(f"You held {_cards(sitting.cards)} | the bot held {_cards(sitting.bot_cards)}{board}")
    if not reviews:
        return
    print()
    turns = []
    for turn in review(sitting):
        turns.append(turn)
        head = (
            f"{STREETS[turn.state.street]}: {words.action_text(sitting, turn.state, turn.action)}"
        )
        print(f"  {head} ({words.cost(turn)})" if isinstance(turn, Verdict) else f"  {head}")
        _say(words.why(turn), " " * 6)
        if turn.plan is not None:
            values = (
                f"{turn.state.label(line.action)}: {words.chips(line.value)}"
                for line in turn.plan.children
                if line.action
            )
            _say("; ".join(values), " " * 6)
    _say(words.summary(turns))
    if sitting.number == 1:
        _say(words.small_print(sitting))


def play(
    sitting: Sitting,
    *,
    hands: int,
    grids: bool = True,
    reviews: bool = True,
    save: Where | None = None,
) -> None:
    """Play until that many hands are over, or the person leaves. Each is saved as it ends."""
    saved: list[Hand] = []
    try:
        while True:
            place = "have the button" if sitting.seat else "are the big blind"
            total = signed(sitting.banked, 0)
            print(f"\n== Hand {sitting.number}: you {place}. Your total: {total} ==")
            while not sitting.state.over:
                sitting = sitting.after(written(_turn(sitting)))
                print()
                if grids and sitting.keeps_belief:
                    print(*belief_grid(sitting), "", sep="\n")
            if save is not None:
                write_hands([*saved, sitting.hand], save)
                saved.append(sitting.hand)
            _ending(sitting, reviews)
            if reads := sitting.reads():
                print("\nIt takes you for a player who (with 80% intervals):")
                print(*(f"  {read}" for read in reads), sep="\n")
            if sitting.number == hands or sitting.finished:
                break
            while _ask(sitting, "Enter for the next hand, q to quit > ").casefold() not in _GO_ON:
                print("The hand is over.")
            sitting = sitting.after(NEXT)
    except (EOFError, KeyboardInterrupt):
        print()
    played = sitting.number if sitting.state.over else sitting.number - 1
    print(f"\nYour total is {signed(sitting.total, 0)} after {several(played, 'hand')}.")
    if save is not None:
        print(f"Saved in {save}." if saved else "No hand was finished, so nothing was saved.")
