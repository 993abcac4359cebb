"""Every bot that has a name, and the way from what a reader types to a policy.

An entry in `BOTS` puts a bot in matches, leagues, `pokerlib play` and the book's table.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib import import_module
from operator import attrgetter
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np

from pokerlib._errors import PokerError, one_of, whole
from pokerlib.games import Game, Policy, one_card_high
from pokerlib.games.game import checked_game
from pokerlib.games.texas_holdem import is_holdem
from pokerlib.players.one_card.styles import Style
from pokerlib.wording import shown

Player: TypeAlias = str | Sequence[int] | Policy
Maker: TypeAlias = Callable[[Game], Policy]
Games: TypeAlias = Literal["hold'em", "one card", "any"]
Cost: TypeAlias = Literal["low", "medium", "high"]

_LOADERS = "Profile.load, Fitted.load or Casper(CaseBase.load(…))"


@dataclass(frozen=True)
class Bot:
    """An entry of the registry."""

    #: Makes its policy for a game.
    make: Maker
    #: A sentence to the person who sits down against it.
    description: str
    _: KW_ONLY
    games: Games = "hold'em"
    #: Of a decision: "low" for a look-up or a few rules, "high" for a search or a simulation.
    cost: Cost = "medium"
    #: The version that a person meets, if that is another.
    at_the_table: Bot | None = None

    def plays(self, game: Game) -> bool:
        """Whether its name means anything in this game."""
        return self.games in ("any", "hold'em" if is_holdem(game) else "one card")


def _load(where: str, *arguments: Any, **keywords: Any) -> Maker:
    """A maker that calls "module:name" in this package. Listing the bots imports none of them."""
    module, name = where.split(":")

    @cache
    def made() -> Policy:
        maker = attrgetter(name)(import_module(f"pokerlib.players.{module}"))
        return maker(*arguments, **keywords)

    return lambda game: made()


def _pros(game: Game) -> Policy:
    from pokerlib.learning import Fitted  # a package above this one: fitting needs histories

    return Fitted.pros()


def _ev_tree_for_people(game: Game) -> Policy:
    """A person follows no model, so this one is smooth and has a real noise floor."""
    model = _load("bayesian.ehs:EHS", reads=False, learns=False)(game)
    return _load("bayesian.ev_tree:EVTree", model, noise=0.05)(game)


def _profile(name: str, memory: str = "keeps no belief about you") -> Bot:
    make = _load("rules.profile:Profile.shipped", name)
    return Bot(make, f"It follows a page of rules, and {memory}.", cost="low")


def _simulator(name: str) -> Bot:
    description = "It reads you by your rates, and plays the hand out 200 times."
    return Bot(_load(f"simulation.simulators:{name}"), description, cost="high")


def _system(name: str, **keywords: Any) -> Bot:
    return Bot(
        _load(f"tournament.systems:{name}", **keywords),
        "It is a tournament player that raises all that it may or folds, whatever you hold.",
        cost="low",
    )


def _yardstick(name: str) -> Bot:
    description = "It looks at no cards, and keeps no belief about yours."
    return Bot(_load("_yardsticks:Yardstick", name), description, games="any", cost="low")


def _style(name: str, x: int | None, y: int | None, description: str) -> Bot:
    """One of Burns's threshold players. None is a threshold above every card of the deck."""

    def make(game: Game) -> Policy:
        never = len(game.deck.ranks)
        return Style(never if x is None else x, never if y is None else y, name=name)

    return Bot(make, description, games="one card", cost="low")


BOTS: dict[str, Bot] = {
    "Mouse": _style("Mouse", 6, 8, "It is tight and passive."),
    "Lion": _style("Lion", 6, 7, "It is tight and aggressive."),
    "Elephant": _style("Elephant", 4, 6, "It is loose and passive."),
    "Jackal": _style("Jackal", 4, 5, "It is loose and aggressive."),
    "Folder": _style("Folder", None, None, "It always folds."),
    "Bettor": _style("Bettor", 0, None, "It always bets or calls, and never raises."),
    "Raiser": _style("Raiser", 0, 0, "It always bets or raises."),
    "Cheater": Bot(_load("one_card.styles:Cheater"), "It sees your card.", games="one card"),
    "Eagle": Bot(
        _load("one_card.eagle:Eagle"),
        "It knows your style, and reads your card from your actions.",
        games="one card",
    ),
    "Frequentist": Bot(
        _load("one_card.eagle:Eagle", updates=False),
        "It knows your style, but takes your actions to say nothing about your card.",
        games="one card",
    ),
    "bayesian": Bot(
        _load("bayesian.squires:Bayesian"),
        "It reads the size of your bets and raises, and ignores your checks and calls.",
    ),
    "ev-tree": Bot(
        _load("bayesian.ev_tree:EVTree"),
        "It reads every action. Its model of you is the bot called frequentist.",
        cost="high",
        at_the_table=Bot(
            _ev_tree_for_people,
            "It reads every action, and takes you for a player who bets good hands and folds bad "
            "ones: its model is ehs, without the reading. In a match its model is frequentist.",
            cost="high",
        ),
    ),
    "adaptive": Bot(
        _load("adaptive.bot:Adaptive"),
        "It starts knowing nothing of you, learns how you play, and tells you what it has learned.",
        cost="high",
    ),
    "ehs": Bot(
        _load("bayesian.ehs:EHS"),
        "It reads the chips that you put in, and learns your habits from hand to hand.",
    ),
    "frequentist": Bot(
        _load("bayesian.squires:Frequentist"),
        "Whatever you do, it assumes that you hold two random cards.",
    ),
    "abstract": Bot(
        _load("abstract:Abstract"),
        "It reads nothing, and plays one strategy that was solved for a fixed limit.",
    ),
    "tight": _profile("tight"),
    "loose": _profile("loose"),
    "passive": _profile("passive"),
    "aggressive": _profile("aggressive", "counts how often you fold and raise"),
    "poki": Bot(
        _load("rules.poki:Poki"),
        "It counts your folds, calls and raises, and reads each action by those rates.",
    ),
    "poki-sim": _simulator("PokiSim"),
    "aki": _simulator("AKI"),
    "case-learner": Bot(
        _load("cases.case_based:CaseLearner"),
        "It starts with no cases, so in one sitting it plays almost at random.",
        cost="low",
    ),
    "casper": Bot(
        _load("cases.case_based:Casper"),
        "It does what another bot did in similar spots, and keeps no belief about you.",
        cost="low",
    ),
    "system": _system("System"),
    "key-number": _system("System", key_number=True),
    "sklansky": _system("Sklansky"),
    "moshman": _system("Moshman"),
    "icm": Bot(
        _load("tournament.icm:ICM"),
        "It learns how widely you raise and call, and here counts chips, not prizes.",
    ),
    "pros": Bot(_pros, "It is fitted to professionals at six-player tables, and keeps no belief."),
    "always-call": _yardstick("always-call"),
    "always-raise": _yardstick("always-raise"),
    "random": _yardstick("random"),
}


def bots_for(game: Game) -> dict[str, Bot]:
    """The bots that play a game, by name."""
    return {name: bot for name, bot in BOTS.items() if bot.plays(game)}


def _hint(typed: str) -> str:
    """What to do with a name that means something, but not at this table."""
    games = {name.casefold(): bot.games for name, bot in BOTS.items()}.get(typed)
    if games == "hold'em":
        return ", who plays hold'em: use pl.match or pl.duel"
    if games == "one card":
        return ", who plays One Card High: use pl.face_off, or game=pl.one_card_high()"
    return f". Open a file with {_LOADERS}" if re.search(r"\.[a-z]+$", typed) else ""


def _named(typed: str, game: Game | None) -> Bot:
    # With no game to go by, every name is known, and Burns's Frequentist is found first.
    known = BOTS if game is None else bots_for(game)
    spelled = re.sub(r"[\s_]+", "-", typed.strip())
    try:
        return known[one_of("a player's name", spelled, known)]
    except PokerError as error:
        raise PokerError(f"{error}{_hint(spelled.casefold())}") from None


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
    if callable(getattr(who, "policy", None)):
        raise PokerError(f"a {type(who).__name__} is not a player: give its .policy")
    if isinstance(who, PathLike):
        raise PokerError(f"{shown(str(who))} is a file: open it with {_LOADERS}")
    if isinstance(who, str):
        return _named(who, game).make(rules)
    if is_holdem(rules):
        raise PokerError(
            f"a hold'em player is a name, such as 'ehs', or a policy, not {shown(who)}"
        )
    if isinstance(who, np.ndarray):
        who = who.tolist()
    if isinstance(who, Sequence) and len(who) == 2:
        ranks = len(rules.deck.ranks)
        return Style(whole("threshold X", who[0], 0, ranks), whole("threshold Y", who[1], 0, ranks))
    raise PokerError(f"a player is a name, thresholds (X, Y) or a policy, not {shown(who)}")
