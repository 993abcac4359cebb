"""The claims of Schuijtvlot's sections on rules and formulas. Every result is computed."""

import json
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

import numpy as np
from scipy.stats import spearmanr

import pokerlib as pl
from pokerbook.panels.building_bots.rule_profile import staged
from pokerbook.replications.verdicts import verdict
from pokerbook.site import SOURCES
from pokerbook.views.triples import triples
from pokerlib.cards import HOLDINGS, Weights
from pokerlib.cards.showdown import made_hands
from pokerlib.cards.standard import CLASS_SIZES
from pokerlib.estimates import Z95
from pokerlib.games import FOLD
from pokerlib.players import Poki, Profile, System, key_number, push_range
from pokerlib.players.tournament.systems import BANDS
from pokerlib.solvers import river, tree_values
from pokerlib.strength import starting_hands
from pokerlib.strength.quick import class_match_ups
from pokerlib.views.grids import by_class
from pokerlib.views.view import signed

Row = tuple[str, str, str]

STORED = SOURCES / "notebooks" / "data" / "profiles.json"
CLOSE = 0.8  # a rank correlation
NEAR = 0.05  # two chances, on average
LOSS, HANDS = 170, 545  # McCurley's, in big blinds
SPOTS, DEALS, OPPONENTS = 30, 10_000, 3


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    stored = json.loads(STORED.read_text("utf-8"))
    yield from _fixed_rules(stored)
    for part in _system, _key_number, _roll_outs, _formulas, _triples:
        yield from part()
    yield from _mccurley(stored)


def _rate(row: dict[str, Any]) -> str:
    low, high = (signed(end, 0) for end in row["interval"])
    return f"{signed(row['bb_per_100'], 0)} bb/100 ({low} to {high})"


def _fixed_rules(stored: dict[str, Any]) -> Iterator[Row]:
    counter, tree = (row for row in stored["exploited"] if row["second"] == "tight")
    yield (
        "A player with fixed rules is easily beaten.",
        f"We have neither Turbo Holdem nor a human, so we attack our own fixed profile, tight, in "
        f"heads-up limit. A shorter profile written against it wins {_rate(counter)}. The EV tree, "
        f"told its rules, wins {_rate(tree)}.",
        verdict(counter["interval"][0] > 0, tree["interval"][0] > 0),
    )


def push_value(pushes: Weights, calls: Weights | None, stack: float) -> float:
    """The small blind's big blinds a hand, by class. Without `calls`, against the best reply."""
    pots, deals = class_match_ups() * CLASS_SIZES[:, None]
    called, folded = stack * pushes @ (2 * pots - deals), pushes @ deals
    won = np.minimum(called, folded) if calls is None else calls * called + (1 - calls) * folded
    return float((won.sum() - 0.5 * ((1 - pushes) @ deals).sum()) / deals.sum())


def _system() -> Iterator[Row]:
    stack, few = 20, "QQ+, AK"
    state = pl.State.start(pl.holdem(stack=10 * stack))
    pushes = by_class(triples(System(key_number=True), state)[:, 2])
    shy, best = (
        push_value(pushes, calls, stack) for calls in (by_class(pl.Range(few).weights), None)
    )
    yield (
        "The System works because opponents dislike calling for all their chips.",
        f"In the small blind with {stack} big blinds, when the rest have folded, the key number "
        f"moves in with {np.average(pushes, weights=CLASS_SIZES):.0%} of hands. That scores "
        f"{signed(shy)} big blinds a hand if only {few} call, and {signed(best)} against the best "
        "reply. The table of hands is known second-hand.",
        verdict(shy > 0 > best),
    )


def _key_number() -> Iterator[Row]:
    keys, widths = [], []
    for stack, behind in product((2, 4, 6, 8, 10), (1, 2, 3, 4, 6, 9)):
        state = pl.State.start(pl.holdem(10, stack=10 * stack))
        for _ in range(9 - behind):
            state = state.after(FOLD)
        keys.append(key_number(state))
        widths.append(push_range(stack, behind).total / len(HOLDINGS))
    agreement = spearmanr(keys, widths).statistic
    pairs = combinations(zip(keys, widths, strict=True), 2)
    gaps = [abs(one - other) for (key, one), (same, other) in pairs if np.isclose(key, same)]
    yield (
        "One key number, from the stack and the players to act, can say which hands move in.",
        f"We set it beside our computed push table, in {len(keys)} spots of 2 to 10 big blinds. "
        f"Its rank correlation with the share of hands pushed is {signed(agreement)}. Two spots "
        f"with the same key number differ by {100 * np.mean(gaps):.0f} points of that share on "
        f"average, and by {100 * max(gaps):.0f} at most.",
        verdict(agreement < -CLOSE, np.mean(gaps) < NEAR),
    )


def _roll_outs() -> Iterator[Row]:
    band = np.max([low * by_class(pl.Range(hands).weights) for low, hands in BANDS], axis=0)
    one, nine = (spearmanr(band, starting_hands().equity[:, n]).statistic for n in (0, -1))
    yield (
        "Ranking hands by roll-outs agrees closely with the rankings in poker books.",
        f"The only such ranking that we have is the {len(BANDS)} bands of Sklansky's key number. "
        f"Over the 169 classes, its rank correlation with the roll-outs is {nine:.2f} against nine "
        f"opponents and {one:.2f} against one. We count {CLOSE} as close.",
        verdict(nine > CLOSE, one > CLOSE),
    )


def ahead_of_all(hand: list[int], board: list[int], count: int, rng: np.random.Generator) -> float:
    """The share of the pot against so many random hands, were the hands shown now."""
    made, free = made_hands(board), np.flatnonzero(HOLDINGS.without(hand + board))
    dealt = rng.choice(free, (DEALS, count))
    cards = np.sort(HOLDINGS.cards[dealt].reshape(DEALS, -1), axis=1)
    theirs, ours = made[dealt[np.diff(cards).all(axis=1)]], made[HOLDINGS.index(hand)]
    return float(((theirs.max(axis=1) <= ours) / (1 + (theirs == ours).sum(axis=1))).mean())


def _points(errors: Weights) -> str:
    margin = Z95 * errors.std(ddof=1) / np.sqrt(len(errors))
    return f"{100 * errors.mean():.1f} ± {100 * margin:.1f} points"


def _formulas() -> Iterator[Row]:
    rng, rows = np.random.default_rng(15), []
    for spot in range(SPOTS):
        cards = rng.permutation(52)[:5].tolist()
        hand, board = cards[:2], cards[2:]
        one, many = (pl.hand_strength(hand, board, opponents=n) for n in (1, OPPONENTS))
        rivals = ["random"] * OPPONENTS
        text = pl.cards.DECK.text
        real = pl.equity(
            text(hand), *rivals, board=text(board), trials=DEALS, seed=spot, progress=False
        )
        now = many.hsn - ahead_of_all(hand, board, OPPONENTS, rng)
        rows.append([abs(now), one.optimistic_ehs, one.ehs, many.optimistic_ehs, real.equity[0]])
    now, *pairs = np.array(rows).T
    heads_up, crowded = pairs[:2], pairs[2:]
    alike = [spearmanr(*pair).statistic for pair in (heads_up, crowded)]
    yield (
        "Against n opponents, hand strength is HSⁿ.",
        f"This treats their hands as independent. On {SPOTS} random hands and flops (seed 15) with "
        f"{OPPONENTS} opponents, it differs from {DEALS:,} deals by {_points(now)} on average, "
        f"and by {100 * now.max():.1f} at most.",
        verdict(now.mean() < NEAR),
    )
    yield (
        "EHS = HSⁿ + (1 − HSⁿ)PPot measures a hand's strength with its potential.",
        f"On the same flops, looking to the river, its rank correlation with equity is "
        f"{alike[0]:.2f} against one opponent and {alike[1]:.2f} against {OPPONENTS}. But it is no "
        "chance of winning, since it forgets that a lead can be lost. It is above the equity by "
        f"{_points(np.subtract(*heads_up))} and {_points(np.subtract(*crowded))}.",
        verdict(*(correlation > CLOSE for correlation in alike)),
    )


def river_loss(bluff: str) -> float:
    """What a best response wins, in a pot of 100, from a value bettor with this further rule."""
    state = river("Kh9d4c2s7d", pot=100, sizes=[1], raises=0)
    rules = "if raises = 0 and strength > 80% then bet pot", bluff, "if strength > 50% then call"
    return float(
        np.nanmean(tree_values(state, 1, Profile("\n".join(["profile 1", *rules]))).values)
    )


def _triples() -> Iterator[Row]:
    state = staged(pl.holdem(limit="fixed"), 1, pl.cards.read_cards("3h4cJh"), facing=False)
    tables = (triples(who, state) for who in (Poki(), Profile.shipped("tight")))
    poki, tight = (np.mean(table[~np.isnan(table[:, 2]), 2] > 0) for table in tables)
    honest = river_loss("")
    mixed = river_loss("if raises = 0 then check 88%, bet pot 12%")
    worst = river_loss("if raises = 0 and strength < 10% then bet pot")
    yield (
        "Drawing the action from a probability triple makes a player hard to predict.",
        f"After a check on 3♥4♣J♥, a bet from our Poki could be {poki:.0%} of holdings, and one "
        f"from the fixed profile {tight:.0%}.",
        verdict(poki > tight),
    )
    yield (
        "That randomness is important to sound play.",
        f"On the river K♥9♦4♣2♠7♦ with a pot of 100, a best response wins {honest:.1f} from a rule "
        f"that never bluffs, and {mixed:.1f} once it bluffs at random. But it wins {worst:.1f} "
        "from a fixed rule that bluffs with its worst hands. The hidden cards are random enough.",
        verdict(mixed < min(honest, worst)),
    )


def _mccurley(stored: dict[str, Any]) -> Iterator[Row]:
    table, most = stored["six_seats"], LOSS / Z95 / HANDS**0.5
    least, greatest = min(table["spreads"].values()), max(table["spreads"].values())
    margin = 100 * Z95 / HANDS**0.5  # for each big blind of spread
    yield (
        f"McCurley's loss of {LOSS} big blinds in {HANDS} hands marks a losing bot, though the "
        "paper itself draws no conclusion.",
        f"That is {signed(-100 * LOSS / HANDS, 0)} bb/100. It differs from zero at the 95% level "
        f"only if a hand's standard deviation was under {most:.1f} big blinds, and none is given. "
        f"Our profiles, which are wild, show {least:.1f} to {greatest:.1f} at a no-limit table "
        f"of six ({table['hands']:,} hands, seed {table['seed']}), which would give a margin of "
        f"±{margin * least:.0f} to ±{margin * greatest:.0f} bb/100.",
        verdict(greatest < most, least < most),
    )
