"""The claims of Burns's paper. His figures are what we test; every result is computed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations, permutations, product
from math import comb, isclose

import numpy as np

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerlib.arena import face_off_matrix
from pokerlib.beliefs import read_range
from pokerlib.cards import Cards
from pokerlib.games import CALL, FOLD, Decision, decide, raise_to
from pokerlib.players import EXTREMES, NOVICES, Eagle, Style, break_even, call_value, player
from pokerlib.solvers import BestResponse, tree_values
from pokerlib.views.view import signed

Row = tuple[str, str, str]

GAME = pl.one_card_high()
CARDS = range(len(GAME.deck))
START = pl.State.start(GAME)
BET = START.after(raise_to(2))
RAISED = BET.after(raise_to(4))
MOUSE = player("Mouse")
STYLES = [(x, y) for x in range(len(CARDS) + 1) for y in range(x, len(CARDS) + 1)]
HONEST = [name for name in EXTREMES if name != "Cheater"]


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    for part in _stakes, _odds, _novices, _other_thresholds, _extremes, _expert, _limits:
        yield from part()


def _listed(things: Iterable[object]) -> str:
    *rest, last = [str(thing) for thing in things] or ["none"]
    return f"{', '.join(rest)} and {last}" if rest else last


def _figures(chips: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {signed(won, 3)}" for name, won in chips.items())


def _span(chips: list[float]) -> str:
    return f"From {min(chips):.3f} to {max(chips):.3f}"


def _rounds_within(chips: list[float], low: float, high: float) -> str:
    """Burns gives his ranges to one decimal place."""
    return verdict(*(low <= round(won, 1) <= high for won in chips))


@cache
def _won(first: str, second: str) -> float:
    return round(pl.face_off(first, second), 9)


def _against(*opponents: str) -> dict[str, float]:
    """Each novice's average winnings from these opponents."""
    return {n: float(np.mean([_won(n, other) for other in opponents])) for n in NOVICES}


def _ranked(chips: Mapping[str, float]) -> list[str]:
    return sorted(chips, key=chips.__getitem__, reverse=True)


def _chance(card: int, state: pl.State, seat: int, model: pl.Policy) -> float:
    """The chance that `card` beats the player in `seat`, given what that player has done."""
    return float(read_range(state, seat, model).without(card).normalised().weights[:card].sum())


def _playing(policy: pl.Policy, state: pl.State) -> list[int]:
    """The cards with which a player does not fold."""
    actions, table = decide(policy, state)
    return np.flatnonzero(table[:, actions.index(FOLD)] < 1).tolist()


def _stakes() -> Iterator[Row]:
    deals = sum(np.count_nonzero(pl.Range.uniform(GAME).without(c).weights) for c in CARDS)
    yield (
        "One Card High has 110 deals, so a face-off in both seats is 220 games.",
        f"{deals} deals and {deals * GAME.seats} games.",
        verdict(deals == 110 and deals * GAME.seats == 220),
    )
    yield (
        "A full deck has over 2.5 million five-card hands.",
        f"It has {comb(52, 5):,}.",
        verdict(comb(52, 5) > 2_500_000),
    )
    cost, pot = BET.to_call, BET.pot
    # Burns counts the chips that a fold keeps.
    ahead, behind = (cost + call_value(win, cost, pot) for win in (2 / 3, 1 / 3))
    yield (
        "Facing a bet with odds of 2:1, a call is worth 4 chips and a fold 2.",
        f"The stakes are {cost}:{pot}. A call is worth {ahead:g} and a fold {cost}.",
        verdict(isclose(ahead, 4) and cost == 2),
    )
    yield (
        "With odds of 1:2, the call and the fold are worth the same.",
        f"A call is worth {behind:g} and a fold {cost}.",
        verdict(isclose(behind, cost)),
    )
    agree = [
        np.sign(round(call_value(z / 10, c, p), 9)) == np.sign(z * p - (10 - z) * c)
        for z, c, p in product(CARDS, range(1, 11), range(1, 21))
    ]
    yield (
        "Comparing win:loss odds with cost:pot stakes picks the action of higher expected utility.",
        f"It does in {sum(agree):,} of {len(agree):,} cases: every card, with costs to 10 and "
        "pots to 20.",
        verdict(*agree),
    )
    cost, pot = RAISED.to_call, RAISED.pot
    yield (
        "Facing a raise, the stakes are 2:8, and a call needs a chance above 1/5.",
        f"The stakes are {cost}:{pot}, and the break-even chance is {break_even(cost, pot):.0%}.",
        verdict((cost, pot) == (2, 8) and isclose(break_even(cost, pot), 1 / 5)),
    )
    gains = [round(call_value(_chance(z, START, 1, MOUSE), cost, pot), 9) for z in CARDS]
    lowest = min(z for z in CARDS if gains[z] >= 0)
    yield (
        "If the raise tells you nothing, a 2 or better is enough to call it.",
        f"The lowest card that does not lose is the {lowest}. It gains {signed(gains[lowest])} "
        f"chips, and the next card {signed(gains[lowest + 1])}.",
        verdict(lowest == 2),
    )


def _odds() -> Iterator[Row]:
    before = [isclose(_chance(z, START, 1, MOUSE), z / 10) for z in CARDS]
    yield (
        "Before any bet, card Z has odds of Z:(10 − Z), which is 4:1 for an 8.",
        f"True of {sum(before)} cards in {len(before)}. "
        f"An 8 wins {_chance(8, START, 1, MOUSE):.0%} of the time.",
        verdict(*before),
    )
    after = {z: _chance(z, BET, 0, MOUSE) for z in CARDS}
    fitting = [z for z in CARDS if isclose(after[z], (z - 6) / 4)]
    yield (
        "Once a Mouse has bet, the odds are (Z − 6):(10 − Z), which is 1:1 for an 8.",
        f"True of {_listed(fitting)}; an 8 wins {after[8]:.0%} of the time. Below 6, where the "
        f"formula turns negative, the chance is {max(after[z] for z in range(6)):.0%}.",
        verdict(*(z in fitting for z in CARDS[6:])),
    )
    no_better = [
        _chance(z, RAISED.after(CALL), 0, model) <= _chance(z, BET, 0, model) + 1e-9
        for model, z in product(map(player, NOVICES), CARDS)
    ]
    yield (
        "Having your raise called never improves your chance of winning.",
        f"True in {sum(no_better)} of {len(no_better)} cases: every card against every novice.",
        verdict(*no_better),
    )
    calls = _playing(Eagle(MOUSE), RAISED)
    yield (
        "The Eagle calls a Mouse's raise only with a 9 or a 10.",
        f"It calls with {_listed(calls)}.",
        verdict(calls == [9, 10]),
    )
    bets = {name: set(_playing(Eagle(player(name)), START)) for name in NOVICES}
    kept = {name: bets[name] & set(_playing(Eagle(player(name)), RAISED)) for name in NOVICES}
    weakest = min(min(cards) for cards in bets.values())
    unread = call_value(_chance(weakest, START, 1, MOUSE), RAISED.to_call, RAISED.pot)
    yield (
        "At these low stakes, almost any card that was worth a bet should call a raise.",
        f"If the raise told it nothing, the Eagle's weakest bet would gain {signed(unread)} by "
        "calling. Reading the raise, it calls with "
        + _listed(f"{len(kept[n])} of {len(bets[n])} cards against the {n}" for n in NOVICES)
        + ". We take “almost any” to allow one exception.",
        verdict(*(len(bets[name] - kept[name]) <= 1 for name in NOVICES)),
    )


def _novices() -> Iterator[Row]:
    mouse = {name: _won("Mouse", name) for name in NOVICES if name != "Mouse"}
    yield (
        "The Mouse beats every other novice.",
        f"Its winnings from each: {_figures(mouse)}.",
        verdict(*(won > 0 for won in mouse.values())),
    )
    jackal = _against("Jackal")
    yield (
        "Yet the Lion wins more from the Jackal than the Mouse does, and is the best novice "
        "to play against it.",
        f"Winnings from the Jackal: {_figures(jackal)}.",
        verdict(jackal["Lion"] > jackal["Mouse"], _ranked(jackal)[0] == "Lion"),
    )
    field = _against(*NOVICES)
    yield (
        "Against a novice of unknown style, the Mouse is best and the two loose styles are worst.",
        f"With all four opponents equally likely: {_figures(field)}.",
        verdict(_ranked(field)[0] == "Mouse", set(_ranked(field)[2:]) == {"Elephant", "Jackal"}),
    )
    gaps = [abs(_won(*pair)) for pair in combinations(NOVICES, 2)]
    yield (
        "One novice beats another by 0.1 to 0.2 chips a game.",
        f"{_span(gaps)}, which we compare at his one decimal place.",
        _rounds_within(gaps, 0.1, 0.2),
    )


def _other_thresholds() -> Iterator[Row]:
    table = face_off_matrix(STYLES).chips.round(9)
    won = dict(zip(product(STYLES, STYLES), table.flat, strict=True))
    tighter = [(a, b) for a, b in won if a[0] - b[0] == a[1] - b[1] > 0]
    more_passive = [(a, b) for a, b in won if a[0] == b[0] and a[1] > b[1]]
    for claim, change, pairs in (
        ("tight still beats loose", "both thresholds higher by the same step", tighter),
        ("passive still beats aggressive", "only Y higher", more_passive),
    ):
        every = [won[pair] > 0 for pair in pairs]
        inner = [won[a, b] > 0 for a, b in pairs if min(b) > 0 and max(a) < len(CARDS)]
        low = [won[a, b] > 0 for a, b in pairs if max(a) <= 8]
        yield (
            f"With other thresholds that are not extreme, {claim}.",
            f"The style with {change} wins {sum(every)} of all {len(every)} pairs; "
            f"{sum(inner)} of {len(inner)} without the extreme thresholds, 0 and 11; "
            f"and {sum(low)} of {len(low)} with none above 8.",
            verdict(*inner),
        )


def _extremes() -> Iterator[Row]:
    wins = [_won(*pair) for pair in product(NOVICES, HONEST)]
    yield (
        "Novices win 0.4 to 0.8 chips a game from the honest extremes: Folder, Bettor and Raiser.",
        f"{_span(wins)}, which we compare at his one decimal place.",
        _rounds_within(wins, 0.4, 0.8),
    )
    each, average = {name: _against(name) for name in HONEST}, _against(*HONEST)
    loose = [n for n in HONEST if set(_ranked(each[n])[:2]) == {"Elephant", "Jackal"}]
    yield (
        "The loose styles do best against those extremes.",
        f"The Elephant and the Jackal take the top two places against the {_listed(loose)}.",
        verdict(*(name in loose for name in HONEST)),
    )
    for claim, who, end in (
        ("The Jackal is the best style against them.", "Jackal", max),
        ("The Mouse is the least effective against them.", "Mouse", min),
    ):
        ends = {
            name: [novice for novice in NOVICES if chips[novice] == end(chips.values())]
            for name, chips in each.items()
        }
        places = "; ".join(f"against the {name}, the {_listed(ends[name])}" for name in HONEST)
        yield (
            claim,
            f"It averages {signed(average[who], 3)}. {'Best' if end is max else 'Worst'} {places}.",
            verdict(*(who in novices for novices in ends.values())),
        )
    cheater = _against("Cheater")
    yield (
        "The tight styles do best against the Cheater.",
        f"Winnings from the Cheater: {_figures(cheater)}.",
        verdict(*(name in _ranked(cheater)[:2] for name in ("Mouse", "Lion"))),
    )


def _expert() -> Iterator[Row]:
    optimal = [
        abs(pl.face_off("Eagle", style) - pl.face_off(BestResponse(player(style)), style)) < 1e-9
        for style in STYLES
    ]
    yield (
        "The Eagle's formulas for expected utility give optimal play.",
        f"It wins as much as an exact best response from {sum(optimal)} of {len(optimal)} styles.",
        verdict(*optimal),
    )
    eagle = {name: _won("Eagle", name) for name in NOVICES}
    yield (
        "The Eagle beats every novice.",
        f"Its winnings from each: {_figures(eagle)}.",
        verdict(*(won > 0 for won in eagle.values())),
    )
    yield (
        "But it wins only 0.1 to 0.2 chips a game, much as one novice does from another.",
        f"{_span([*eagle.values()])}, which we compare at his one decimal place.",
        _rounds_within([*eagle.values()], 0.1, 0.2),
    )
    *_, second, best = _ranked(eagle)
    yield (
        "The Mouse is the best novice against the Eagle, and loses only 0.08 chips a game.",
        f"The {best} loses least, {eagle[best]:.3f}; next is the {second}, {eagle[second]:.3f}.",
        verdict(best == "Mouse", round(eagle["Mouse"], 2) == 0.08),
    )
    lion = _won("Lion", "Jackal")
    yield (
        "The Lion and the Eagle each win about 0.21 chips a game from the Jackal.",
        f"The Lion wins {lion:.3f} and the Eagle {eagle['Jackal']:.3f}.",
        verdict(*(round(won, 2) == 0.21 for won in (lion, eagle["Jackal"]))),
    )
    shares = {name: max(_against(name).values()) / eagle[name] for name in NOVICES}
    yield (
        "Against any one style, the best novice wins almost as much as the Eagle.",
        "It makes this share of the Eagle's winnings: "
        + _listed(f"{share:.0%} against the {name}" for name, share in shares.items())
        + ". We take “almost” to mean three quarters.",
        verdict(*(share >= 0.75 for share in shares.values())),
    )


def _played(first: pl.Policy, second: pl.Policy, cards: tuple[int, ...]) -> tuple[int, ...]:
    """Each seat's chips from one deal between players who never mix their actions."""
    state = START
    while state.seat is not None:
        actions, table = decide((first, second)[state.seat], state)
        state = state.after(actions[table[cards[state.seat]].argmax()])
    return state.payoffs(cards)


def _wary(state: pl.State, holdings: Cards) -> Decision:
    """A Mouse that takes a large raise for strength, and calls it only with the top card."""
    return decide(Style(10, 10) if state.to_call > RAISED.to_call else MOUSE, state, holdings)


def _bluff(opponent: pl.Policy, raise_by: int) -> float:
    """What raising the worst card gains over folding it."""
    root = tree_values(pl.one_card_high(raise_by=raise_by), 1, opponent)
    options = root.children[raise_to(2)].children
    return float(options[raise_to(2 + raise_by)].values[0] - options[FOLD].values[0])


def _worth_of_bluffing(raise_by: int) -> float:
    """How much less the best style loses to the Eagle, if it may bluff."""
    game = pl.one_card_high(raise_by=raise_by)
    best = [
        max(pl.face_off(Style(x, y, bluff=rate), "Eagle", game) for x, y in STYLES)
        for rate in (0, 0.05, 0.1, 0.15)
    ]
    return max(best) - best[0]


def _limits() -> Iterator[Row]:
    eagle, deals = Eagle(MOUSE), list(permutations(CARDS, 2))
    chips = [_played(eagle, MOUSE, deal)[0] for deal in deals]
    chips += [_played(MOUSE, eagle, deal)[1] for deal in deals]
    edge, swing = np.mean(chips), np.std(chips)
    yield (
        "At low limits, winning is mostly luck.",
        f"The Eagle's edge over the Mouse is {edge:.3f} chips a game, with a standard deviation of "
        f"{swing:.2f}. It takes about {round((1.96 * swing / edge) ** 2, -2):,.0f} random deals to "
        "narrow a 95% interval to the size of that edge.",
        verdict(swing > edge),
    )
    games = GAME, pl.one_card_high(bet=8, raise_by=8), pl.pared_down(limit="no", stack=20)
    novices = [np.mean([pl.face_off("Eagle", name, game) for name in NOVICES]) for game in games]
    safest = [min(pl.face_off("Eagle", style, game) for style in STYLES) for game in games]
    yield (
        "High limits favour skill.",
        "With bets and raises of 2, of 8, and of any size from a stack of 20, the Eagle wins on "
        f"average {_listed(f'{won:.3f}' for won in novices)} chips a game from the novices. From "
        f"the safest style for each game it wins {_listed(f'{won:.3f}' for won in safest)}.",
        verdict(*(won > wins[0] for wins in (novices, safest) for won in wins[1:])),
    )
    huge = pl.State.start(pl.one_card_high(raise_by=100)).after(raise_to(2)).after(raise_to(102))
    needed = break_even(huge.to_call, huge.pot)
    yield (
        "To call a large raise you need nearly even odds.",
        f"A raise of {huge.to_call} needs a chance of {needed:.1%}.",
        verdict(round(needed, 1) == 0.5),
    )
    small, large = _bluff(_wary, 2), _bluff(_wary, 6)
    yield (
        "A large raise lets a bad card win, if the opponent reads it as strength.",
        "Take a Mouse that calls any raise above 2 only with a 10. Compared with folding the 0, "
        f"raising by 2 gains {signed(small)} chips, and by 6, {signed(large)}. Against the "
        f"ordinary Mouse, which ignores size, the larger bluff gains {signed(_bluff(MOUSE, 6))}.",
        verdict(large > max(small, 0)),
    )
    sizes = 2, 8, 20
    worth = [_worth_of_bluffing(size) for size in sizes]
    yield (
        "Bluffing matters more at high limits.",
        "Let any style bluff with 5%, 10% or 15% of its folds, against an Eagle that knows it. "
        f"With a bet of 2 and raises of {_listed(sizes)}, the best style gains "
        f"{_listed(f'{gain:.3f}' for gain in worth)} chips a game from being allowed to.",
        verdict(*(gain > worth[0] for gain in worth[1:])),
    )
