"""Each player's habits as Beta posteriors, shrunk toward the pool, and their results."""

from __future__ import annotations

import csv
import io
import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from pokerlib._display import Drawn
from pokerlib._errors import PokerError
from pokerlib.estimates import Estimate
from pokerlib.files import Where, write_text
from pokerlib.histories import Hand, Money
from pokerlib.histories.hand import checked_hands
from pokerlib.learning.tracking.beta import central, chance_above, pool_prior
from pokerlib.learning.tracking.chances import RATES, chances
from pokerlib.wording import several, shown

STYLES = ("Mouse", "Lion", "Elephant", "Jackal")
FEW_HANDS = 100  # imagined hands at the pool's spread, behind each player's own
MOST_PRINTED = 20
_STEP = 200  # players between two looks at the posteriors


@dataclass(frozen=True, repr=False)
class Rate:
    """How often a player does something, as the posterior Beta(a, b)."""

    #: The times that they did it, and the times that they could have.
    count: int
    chances: int
    a: float
    b: float

    @property
    def mean(self) -> float:
        """The posterior mean."""
        return self.a / (self.a + self.b)

    @property
    def interval(self) -> tuple[float, float]:
        """The central 95% of the posterior."""
        return central(self.a, self.b)

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.mean:.0%} ({low:.0%} to {high:.0%}; {self.count:,} of {self.chances:,})"


@dataclass(frozen=True, repr=False)
class PlayerStatistics:
    """One player's figures."""

    name: str
    hands: int
    #: The sum of their results in each currency; "" stands for chips.
    net: Mapping[str, Money]
    #: Big blinds won in 100 hands, and its 95% interval.
    bb_per_100: float
    interval: tuple[float, float]
    #: By "vpip", "pfr", "three_bet", "aggression", "continuation_bet" and "showdown".
    rates: Mapping[str, Rate]
    #: The probability of each of Burns's styles. Tight and passive mean below the pool's mean
    #: VPIP and aggression.
    styles: Mapping[str, float]

    @property
    def style(self) -> str:
        """The likeliest style. A tie goes to the tighter, then to the more passive."""
        return max(self.styles, key=lambda style: round(self.styles[style], 9))

    @property
    def _headline(self) -> str:
        name = self.name if self.name.isprintable() else repr(self.name)
        low, high = self.interval
        return (
            f"{name}: {several(self.hands, 'hand')}, {self.bb_per_100:+,.0f} bb/100 "
            f"({low:+,.0f} to {high:+,.0f}), {self.style} {self.styles[self.style]:.0%}"
        )

    def __repr__(self) -> str:
        rates = (f"  {key:17} {rate}" for key, rate in self.rates.items())
        return "\n".join([self._headline, *rates])


@dataclass(frozen=True, eq=False, repr=False)
class Statistics(Drawn):
    """The result of `statistics`. Iterate over it, or look up `result[name]`."""

    #: By name, with the most hands first.
    players: Mapping[str, PlayerStatistics]
    #: The prior for each rate, with the counts of the whole pool.
    pool: Mapping[str, Rate]

    def __getitem__(self, name: str) -> PlayerStatistics:
        if not isinstance(name, str) or name not in self.players:
            raise PokerError(
                f"no player is called {shown(name)}; there are {shown([*self.players])}"
            )
        return self.players[name]

    def __iter__(self) -> Iterator[PlayerStatistics]:
        return iter(self.players.values())

    def __len__(self) -> int:
        return len(self.players)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self.players

    def to_csv(self, path: Where | None = None) -> str:
        """One row a player, written to a file if given one.

        A name that a spreadsheet would run as a formula gets an apostrophe in front.
        """
        out = io.StringIO()
        # Quoted, a name stays one cell even where a spreadsheet splits at semicolons.
        table = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
        parts = "", "_low", "_high", "_count", "_chances"
        currencies = sorted({currency for player in self for currency in player.net})
        table.writerow(
            ["player", "hands", *(f"net_{currency or 'chips'}" for currency in currencies)]
            + [f"bb_per_100{part}" for part in parts[:3]]
            + [rate + part for rate in RATES for part in parts]
            + ["style", *(style.lower() for style in STYLES)]
        )
        for player in self:
            row: list[object] = [_as_text(player.name), player.hands]
            row += [Money(f"{player.net.get(currency, Money(0)):f}") for currency in currencies]
            row += _rounded(player.bb_per_100, *player.interval)
            for rate in player.rates.values():
                row += [*_rounded(rate.mean, *rate.interval), rate.count, rate.chances]
            table.writerow([*row, player.style, *_rounded(*player.styles.values())])
        if path is not None:
            write_text(path, "\ufeff" + out.getvalue())  # by the mark, a spreadsheet knows UTF-8
        return out.getvalue()

    def __repr__(self) -> str:
        lines = [
            f"{p._headline}, VPIP {p.rates['vpip'].mean:.0%}, PFR {p.rates['pfr'].mean:.0%}"
            for p in islice(self, MOST_PRINTED)
        ]
        part = f"the first {MOST_PRINTED} of " if len(self) > MOST_PRINTED else ""
        return "\n".join([*lines, f"({part}{several(len(self), 'player')}, 95% intervals)"])


def _as_text(name: str) -> str:
    is_formula = name.lstrip().startswith(tuple("=+-@＝＋－＠")) or name.startswith(("\t", "\r"))
    return "'" + name if is_formula else name


def _rounded(*figures: float) -> list[object]:
    return [round(figure, 4) if math.isfinite(figure) else "" for figure in figures]


def statistics(hands: Iterable[Hand]) -> Statistics:
    """VPIP, PFR, three-bet, aggression, continuation-bet and showdown rates, for every player."""
    counter = StatisticsCounter()
    for hand in checked_hands(hands):
        counter.add(hand)
    return counter.statistics()


@dataclass
class _Winnings:
    """One player's hands, and the sums of their results and of the squares, in big blinds."""

    hands: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, blinds: float) -> None:
        self.hands += 1
        self.total += blinds
        self.squares += blinds**2

    def per_100(self, usual: float) -> Estimate[float]:
        """A short record has seldom met a large pot, so it borrows from the `usual` variance."""
        deviations = max(self.squares - self.total**2 / self.hands, 0)
        variance = (deviations + FEW_HANDS * usual) / (self.hands - 1 + FEW_HANDS)
        stderr = math.sqrt(variance / self.hands) if self.hands > 1 else math.inf
        return Estimate(100 * self.total / self.hands, 100 * stderr)


class StatisticsCounter:
    """The counts so far."""

    def __init__(self) -> None:
        self.counts: defaultdict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
        self.won: defaultdict[str, _Winnings] = defaultdict(_Winnings)
        self.net: defaultdict[str, dict[str, Money]] = defaultdict(dict)

    def add(self, hand: Hand) -> None:
        """Count one hand."""
        for seat, rate, did in chances(hand):
            counts = self.counts[hand.names[seat], rate]
            counts[0] += did
            counts[1] += 1
        for name, chips in zip(hand.names, hand._chips_won, strict=True):
            self.won[name].add(chips / (hand.state.game.blinds[1] or 1))
            if chips or hand.currency not in self.net[name]:
                before = self.net[name].get(hand.currency, Money(0))
                self.net[name][hand.currency] = before + hand.net[name]

    def statistics(self) -> Statistics:
        """The posteriors."""
        return deque(self.growing(), maxlen=1)[0]

    def growing(self) -> Iterator[Statistics]:
        """The one result, again and again as it grows, for a panel to stream."""
        players: dict[str, PlayerStatistics] = {}
        pool: dict[str, Rate] = {}
        result = Statistics(players, pool)
        for rate in RATES:
            counts = [(did, could) for did, could in (self.counts[name, rate] for name in self.won)]
            taken, offered = sum(did for did, _ in counts), sum(could for _, could in counts)
            pool[rate] = Rate(taken, offered, *pool_prior(counts))
            if len(counts) > _STEP:
                yield result
        played = sum(won.hands for won in self.won.values())
        usual = sum(won.squares for won in self.won.values()) / max(played, 1)
        for name in sorted(self.won, key=lambda name: (-self.won[name].hands, name)):
            players[name] = self._player(name, pool, usual)
            if len(players) % _STEP == 0:
                yield result
        yield result

    def _player(self, name: str, pool: Mapping[str, Rate], usual: float) -> PlayerStatistics:
        rates = {}
        for rate, prior in pool.items():
            did, could = self.counts[name, rate]
            rates[rate] = Rate(did, could, prior.a + did, prior.b + could - did)
        loose, aggressive = (
            chance_above(rates[r].a, rates[r].b, pool[r].mean) for r in ("vpip", "aggression")
        )
        tight, passive = 1 - loose, 1 - aggressive
        styles = tight * passive, tight * aggressive, loose * passive, loose * aggressive
        win_rate = self.won[name].per_100(usual)
        return PlayerStatistics(
            name,
            self.won[name].hands,
            dict(self.net[name]),
            win_rate.mean,
            win_rate.interval,
            rates,
            dict(zip(STYLES, styles, strict=True)),
        )
