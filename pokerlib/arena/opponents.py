"""The bots that a person may sit down against, at the book's table and in a terminal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from pokerlib import learning, players
from pokerlib.files import Where, naming, read_text
from pokerlib.games import Policy, holdem

LIMITS = ("no", "pot", "fixed")


@dataclass(frozen=True)
class Opponent:
    """A way to make a policy, and a sentence on how it reads the person."""

    make: Callable[[], Policy]
    reads: str

    @cached_property
    def policy(self) -> Policy:
        """Made when first wanted, so that listing the opponents loads none of them."""
        return self.make()


def _holdem_bot(name: str) -> Policy:
    return players.player(name, holdem())  # with no game, "frequentist" plays One Card High


def _by_name(reads: str, *names: str) -> dict[str, Opponent]:
    return {name: Opponent(partial(_holdem_bot, name), reads) for name in names}


OPPONENTS = {
    **_by_name(
        "It reads the size of your bets and raises, and ignores your checks and calls.", "bayesian"
    ),
    # A person follows no model, so this one is smooth and has a real noise floor.
    "ev-tree": Opponent(
        lambda: players.EVTree(players.EHS(reads=False, learns=False), noise=0.05),
        "It reads every action, and takes you for a player who bets good hands and folds bad ones.",
    ),
    **_by_name(
        "It reads the chips that you put in, and learns your habits from hand to hand.", "ehs"
    ),
    **_by_name("Whatever you do, it assumes that you hold two random cards.", "frequentist"),
    **_by_name(
        "It reads nothing, and plays one strategy that was solved for a fixed limit.", "abstract"
    ),
    **_by_name(
        "It follows a page of rules, and keeps no belief about you.", "tight", "loose", "passive"
    ),
    **_by_name(
        "It follows a page of rules, and counts how often you fold and raise.", "aggressive"
    ),
    **_by_name(
        "It counts your folds, calls and raises, and reads each action by those rates.", "poki"
    ),
    **_by_name("It reads you by your rates, and plays the hand out 200 times.", "poki-sim", "aki"),
    **_by_name(
        "It starts with no cases, so in one sitting it plays almost at random.", "case-learner"
    ),
    **_by_name(
        "It does what another bot did in similar spots, and keeps no belief about you.", "casper"
    ),
    **_by_name(
        "It is a tournament player that raises all that it may or folds, whatever you hold.",
        *("system", "key-number", "sklansky", "moshman"),
    ),
    **_by_name(
        "It learns how widely you raise and call, and here counts chips, not prizes.", "icm"
    ),
    "pros": Opponent(
        lambda: learning.Fitted.pros(),
        "It is fitted to professionals at six-player tables, and keeps no belief.",
    ),
    **_by_name(
        "It looks at no cards, and keeps no belief about yours.",
        *("always-call", "always-raise", "random"),
    ),
}


def opponent_from(path: Where) -> Opponent:
    """A reader's own file: a rule profile, a case base or a fitted policy."""
    from pokerlib.learning.fitting.fitted import MOST_BYTES

    with naming(path):
        start = read_text(path, MOST_BYTES).lstrip()
    policy: Policy
    if not start.startswith("{"):
        policy, reads = players.Profile.load(path), "It follows your rules."
    elif '"pokerlib case base"' in start:
        policy = players.Casper(players.CaseBase.load(path))
        reads = "It does what was done in your cases."
    else:
        policy, reads = learning.Fitted.load(path), "It plays as the hands that it was fitted to."
    return Opponent(lambda: policy, reads)
