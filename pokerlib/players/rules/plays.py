"""What a rule of a profile says to do: the words after "then"."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from pokerlib._errors import PokerError
from pokerlib.games import CALL, Action, State
from pokerlib.players.rules.conditions import NUMBER, check_decimals
from pokerlib.players.situation import big_blind
from pokerlib.wording import shown

USUAL_SIZE = 0.75  # pots
MOST_PARTS = 10  # of a mix

_CHANCE = rf"{NUMBER}(?:[ ]?%)?"
_TRIPLE = re.compile(rf"({_CHANCE}) ?/ ?({_CHANCE}) ?/ ?({_CHANCE})")
_PLAY = re.compile(
    rf"""
    (?:(?P<before>{_CHANCE})[ ])?
    (?: (?P<fold>check[ ]?[/-][ ]?fold|fold|check) | (?P<call>check[ ]?[/-][ ]?call|call|limp)
      | (?P<all_in>(?:go[ ]|move[ ]|raise[ ]|bet[ ])?all[ -]?in|push|shove)
      | (?:raise|bet) (?:[ ](?:to[ ])? (?:
            (?P<blinds>{NUMBER})[ ]?(?:bbs?|big[ ]blinds?)
          | (?:(?P<pots>half|[1-9]/[1-9]|{_CHANCE})[ -]?)? (?:of[ ])?(?:the[ ])?(?P<pot>pots?)
        ))?
    ) (?:[ ](?P<after>{_CHANCE}))?
    """,
    re.VERBOSE,
)


class Play(NamedTuple):
    """A rule's answer: chances of folding, calling and raising, and the size of the raise."""

    chances: tuple[float, float, float] = (1.0, 0.0, 0.0)
    size: float = USUAL_SIZE
    in_blinds: bool = False

    def raise_in(self, state: State) -> Action:
        """The nearest legal raise."""
        if not self.in_blinds:
            return state.sized(self.size)
        bounds, to = state.raise_bounds, round(self.size * big_blind(state))
        return CALL if bounds is None else Action("raise", min(max(to, bounds[0]), bounds[1]))


def play(text: str) -> Play:
    """Read one play, a mix or a triple, in lower case with single spaces."""
    check_decimals(text)
    if found := _TRIPLE.fullmatch(text):
        folds, calls, raises = _normalised(list(found.groups()), text)
        return Play((folds, calls, raises))
    words = re.split(r" ?[,;] ?(?:or |and )?| or | and ", text, maxsplit=MOST_PARTS)
    if len(words) > MOST_PARTS:
        raise PokerError(f"a mix has at most {MOST_PARTS} plays")
    parts, sizes = [_part(word) for word in words], set()
    folds = calls = raises = 0.0
    for part, chance in zip(parts, _normalised(_chances(parts, text), text), strict=True):
        if part["fold"]:
            folds += chance
        elif part["call"]:
            calls += chance
        else:
            raises += chance
            sizes.add(_size(part))
    if len(sizes) > 1:
        raise PokerError("a rule has one size of raise")
    size, in_blinds = sizes.pop() if sizes else (USUAL_SIZE, False)
    return Play((folds, calls, raises), size, in_blinds)


def _part(text: str) -> re.Match[str]:
    found = _PLAY.fullmatch(text)
    if found and not (found["before"] and found["after"]):
        return found
    if times := re.search(rf"({NUMBER}) ?[x×]", text):
        raise PokerError(
            f"{shown(times[0])} does not say of what: write 'raise to {times[1]} bb' or "
            f"'raise {times[1]} pots'"
        )
    raise PokerError(
        f"{shown(text)} is not a play: write fold, check, call, raise, raise 0.5 pot, "
        "raise to 3 bb or all-in, or a mix such as 'call 70%, raise 30%' or 0/70/30"
    )


def _chances(parts: list[re.Match[str]], text: str) -> list[str]:
    written = [part["before"] or part["after"] for part in parts]
    if len(parts) > 1 and not all(written):
        raise PokerError(f"give each play of {shown(text)} its chance, as in 'call 70%, raise 30%'")
    only = parts[0]
    sized = any(only[name] for name in ("fold", "call", "all_in", "blinds", "pot"))
    if len(parts) == 1 and only["after"] and not sized:  # "bet 100%" may mean the pot, or always
        raise PokerError(
            f"{shown(text)} is unclear: write a size with its unit, as in 'raise 50% pot' or "
            "'raise to 3 bb', or a chance in a mix, as in 'call 50%, raise 50%'"
        )
    return [chance or "1" for chance in written]


def _share(text: str) -> float:
    return float(text.rstrip(" %")) / (100 if text.endswith("%") else 1)


def _size(part: re.Match[str]) -> tuple[float, bool]:
    if part["blinds"]:
        return float(part["blinds"]), True
    if not part["pot"]:
        return math.inf if part["all_in"] else USUAL_SIZE, False
    above, _, below = (part["pots"] or "1").replace("half", "1/2").partition("/")
    return _share(above) / float(below or 1), False


def _normalised(written: list[str], text: str) -> list[float]:
    """The chances, whether bare numbers are shares or percentages."""
    shares, percents = list(map(_share, written)), [float(w.rstrip(" %")) for w in written]
    for chances, whole in (shares, 1), (percents, 100):
        if abs(sum(chances) / whole - 1) <= 0.0101:  # 33/33/33 will do
            return [chance / sum(chances) for chance in chances]
    total = 100 * sum(shares) if max(shares) <= 1 else sum(percents)
    raise PokerError(f"the chances in {shown(text)} add up to {total:.4g}%, not 100%")
