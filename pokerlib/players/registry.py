"""From what a reader types to a player."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from operator import attrgetter
from os import PathLike
from typing import Any, TypeAlias

import numpy as np

from pokerlib._errors import PokerError, one_of, whole
from pokerlib.games import Game, Policy, one_card_high
from pokerlib.games.game import checked_game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.players._yardsticks import YARDSTICKS
from pokerlib.players.one_card.eagle import Eagle
from pokerlib.players.one_card.styles import Cheater, Style
from pokerlib.players.rules import SHIPPED
from pokerlib.wording import shown

Player: TypeAlias = str | Sequence[int] | Policy

_LOADERS = "Profile.load, Fitted.load or Casper(CaseBase.load(…))"


# Each bot's module, its class and any arguments. A module is loaded when its bot is asked for.
_HOLDEM: dict[str, tuple[Any, ...]] = {
    "frequentist": ("bayesian.squires", "Frequentist"),
    "bayesian": ("bayesian.squires", "Bayesian"),
    "ehs": ("bayesian.ehs", "EHS"),
    "ev-tree": ("bayesian.ev_tree", "EVTree"),
    "abstract": ("_abstract", "Abstract"),
    **{name: ("rules.profile", "Profile.shipped", name) for name in SHIPPED},
    "poki": ("rules.poki", "Poki"),
    "poki-sim": ("simulation.simulators", "PokiSim"),
    "aki": ("simulation.simulators", "AKI"),
    "case-learner": ("cases.case_based", "CaseLearner"),
    "casper": ("cases.case_based", "Casper"),
    "system": ("tournament.systems", "System"),
    "key-number": ("tournament.systems", "System", True),
    "sklansky": ("tournament.systems", "Sklansky"),
    "moshman": ("tournament.systems", "Moshman"),
    "icm": ("tournament.icm", "ICM"),
}


@cache
def _bot(name: str) -> Policy:
    module, maker, *arguments = _HOLDEM[name]
    return attrgetter(maker)(import_module(f"pokerlib.players.{module}"))(*arguments)


def _named(ranks: int) -> dict[str, Policy]:
    thresholds = {
        "Mouse": (6, 8),
        "Lion": (6, 7),
        "Elephant": (4, 6),
        "Jackal": (4, 5),
        "Folder": (ranks, ranks),
        "Bettor": (0, ranks),
        "Raiser": (0, 0),
    }
    styles = {name: Style(x, y, name=name) for name, (x, y) in thresholds.items()}
    return {**styles, "Cheater": Cheater(), "Eagle": Eagle(), "Frequentist": Eagle(updates=False)}


def _hint(name: str) -> str:
    """What to do with a name that means something, but not at this table."""
    if name == "pros":
        return ". Here, that player is pl.learning.Fitted.pros()"
    if name in _HOLDEM:
        return ", who plays hold'em: use pl.match or pl.duel"
    if name.title() in _named(0):
        return ", who plays One Card High: use pl.face_off, or game=pl.one_card_high()"
    return f". Open a file with {_LOADERS}" if re.search(r"\.[a-z]+$", name) else ""


def player(who: Player, game: Game | None = None) -> Policy:
    """The policy for a name or a pair of thresholds (X, Y); a policy comes back as it is.

    In hold'em the names are those in `docs/players.md`, such as bayesian, poki and icm. In other
    games they are Burns's. Every game has always-call, always-raise and random.
    The novices keep Burns's thresholds in any deck. The extremes stay extreme.

    >>> player("mouse")
    Style(x=6, y=8, size=0.0, bluff=0.0, name='Mouse')
    """
    if isinstance(who, type):
        raise PokerError(f"a player is an instance: write {who.__name__}(…), not {who.__name__}")
    if callable(who):
        return who
    rules = one_card_high() if game is None else checked_game(game)
    ranks = len(rules.deck.ranks)
    if callable(getattr(who, "policy", None)):
        raise PokerError(f"a {type(who).__name__} is not a player: give its .policy")
    if isinstance(who, PathLike):
        raise PokerError(f"{shown(str(who))} is a file: open it with {_LOADERS}")
    if isinstance(who, str):
        named = ({} if is_holdem(rules) else _named(ranks)) | YARDSTICKS
        # With no game to go by, Burns's players come first.
        bots = [n for n in _HOLDEM if (game is None or is_holdem(rules)) and n.title() not in named]
        known = [*bots, *named] if is_holdem(rules) else [*named, *bots]
        try:
            name = one_of("a player's name", re.sub(r"[\s_]+", "-", who.strip()), known)
        except PokerError as error:
            raise PokerError(f"{error}{_hint(who.strip().casefold())}") from None
        return named[name] if name in named else _bot(name)
    if is_holdem(rules):
        raise PokerError(
            f"a hold'em player is a name, such as 'ehs', or a policy, not {shown(who)}"
        )
    if isinstance(who, np.ndarray):
        who = who.tolist()
    if isinstance(who, Sequence) and len(who) == 2:
        return Style(whole("threshold X", who[0], 0, ranks), whole("threshold Y", who[1], 0, ranks))
    raise PokerError(f"a player is a name, thresholds (X, Y) or a policy, not {shown(who)}")
