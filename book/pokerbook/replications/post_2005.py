"""The claims of the 2005 post. Every result is computed, with no random numbers."""

from collections.abc import Iterator, Mapping
from math import isclose

import numpy as np

import pokerlib as pl
from pokerbook.replications.verdicts import verdict
from pokerbook.shared.plays import BOARD, Habits, checked_to, choice, play, ranks
from pokerlib.beliefs import likelihood, predict, read_range
from pokerlib.cards import CLASSES, HOLDINGS, Cards, Weights, read_cards
from pokerlib.cards.standard import CLASS_OF
from pokerlib.games import CALL, FOLD, Decision, decide
from pokerlib.players import Eagle, EVTree, player
from pokerlib.solvers import Plan, tree_values
from pokerlib.strength import all_strengths
from pokerlib.views.view import signed

Row = tuple[str, str, str]

ANY_TWO = pl.Range.uniform()
ACES = "AA, A2+"
FLOP = "AsTd4c"
START = pl.State.start(pl.holdem())
LIMPER = 1


def claims() -> Iterator[Row]:
    """Each claim, our result and the verdict."""
    for part in (
        _counting,
        _updating,
        _predicting,
        _fancy_moves,
        _sum_outside,
        _shortcuts,
        _practice,
    ):
        yield from part()


def _rates(otherwise: float, named: Mapping[str, float]) -> Weights:
    rates = np.full(len(HOLDINGS), otherwise)
    for hands, rate in named.items():
        rates[pl.Range(hands).weights > 0] = rate
    return rates


def _limper(state: pl.State, holdings: Cards) -> Decision:
    """The post's rates where it gives them. The 30% and the choice of good hands are ours."""
    if state.board:
        calls = _rates(1.0, {"AA, AK": 0.25})
    else:
        calls = _rates(0.3, {"AA": 0.75, "42o": 1e-6})
    return (CALL, state.sized(1.0)), np.stack([calls, 1 - calls], axis=1)


def _counting() -> Iterator[Row]:
    seen = read_cards("Ah8h" + FLOP + "2s7d")
    left = [ANY_TWO.without(seen[:count]).combinations for count in (0, 2, 5, 6, 7)]
    yield (
        "There are 1,326 holdings, and fewer as cards are seen.",
        "{:,} at first; {:,} once you see your own; then {:,}, {:,} and {:,} on the flop, turn "
        "and river.".format(*left),
        verdict(left[0] == 1326, (np.diff(left) < 0).all()),
    )
    pair, offsuit, suited, both = (pl.Range(h).combinations for h in ("TT", "AKo", "AKs", "AK"))
    classes = len(np.unique(CLASS_OF))
    yield (
        "They fall into 169 classes, with 6 ways to make TT, 12 for AKo, 4 for AKs and 16 for AK.",
        f"{classes} classes, with {pair}, {offsuit}, {suited} and {both} ways.",
        verdict(classes == 169, (pair, offsuit, suited, both) == (6, 12, 4, 16)),
    )
    pairs = sum(len(name) == 2 for name in CLASSES) / len(CLASSES)
    yield (
        "So a pocket pair is less likely than a count of classes suggests.",
        f"Pairs are {pairs:.1%} of the classes and {ANY_TWO.chance('22+'):.1%} of the holdings.",
        verdict(ANY_TWO.chance("22+") < pairs),
    )


def _updating() -> Iterator[Row]:
    limps = likelihood(_limper, START, CALL)
    limped = START.after(CALL).after(CALL)
    before = read_range(limped, LIMPER, _limper)
    yield (
        "As all holdings start equally likely, P(H|A) = P(A|H). If a player limps with aces 75% "
        "of the time, then after a limp P(AA) = 0.75.",
        "The two sides are proportional, not equal. If other hands limp 30% of the time, the "
        f"right side sums to {limps.sum():.0f} over the holdings. Divided by that, P(AA) is "
        f"{before.chance('AA'):.1%}.",
        verdict(np.allclose(before.weights * limps.sum(), limps), isclose(limps.sum(), 1)),
    )
    flop = limped.deal(read_cards(FLOP))
    after = read_range(flop, LIMPER, _limper)
    live = after.weights > 0
    growth = after.weights[live] / before.weights[live]
    yield (
        "The probabilities do not change when the flop comes.",
        f"The holdings that remain keep their ratios, but the flop rules out "
        f"{before.combinations - after.combinations}. On {FLOP}, the limper's chance of holding "
        f"an ace falls from {before.chance(ACES):.1%} to {after.chance(ACES):.1%}.",
        verdict(np.allclose(growth, growth[0]), np.allclose(before.weights, after.weights)),
    )
    turn_to_act = flop.after(CALL)
    checks = likelihood(_limper, turn_to_act, CALL)
    at_once = ANY_TWO.without(FLOP).scaled(limps * checks).normalised()
    agree = np.isclose(pl.update(after, checks).weights, at_once.weights, rtol=1e-9, atol=0)
    yield (
        "After each new action, multiply its probability on to the one that you had.",
        "For a limp and then a check, updating twice agrees with conditioning once on both, for "
        f"{agree.sum():,} of {len(agree):,} holdings.",
        verdict(*agree),
    )
    rates = 0.05, 0.1, 0.15, 0.2
    reads = [pl.update(ANY_TWO, _rates(1.0, {"AA": 0.25, "AJ, 88": rate})).chance for rate in rates]
    rarer = {
        good: [read(good) < min(read("72o"), read("AA")) for read in reads] for good in ("88", "AJ")
    }
    yield (
        "When the big blind checks, good hands such as AJ and 88 are less likely than 72o or AA.",
        "Let junk always check, AA 25% of the time, and the good hands 5%, 10%, 15% or 20%. It is "
        f"true of 88 at {sum(rarer['88'])} of those {len(rates)} rates, but of AJ at "
        f"{sum(rarer['AJ'])}, since AJ can be dealt in more ways than AA.",
        verdict(*rarer["88"], *rarer["AJ"]),
    )


def _predicting() -> Iterator[Row]:
    state = START.after(CALL).after(CALL).deal(read_cards(FLOP)).after(CALL)
    limps = likelihood(_limper, START, CALL) * HOLDINGS.without(state.board)
    actions, table = decide(_limper, state)
    first = predict(read_range(state, LIMPER, _limper), _limper, state)[CALL]
    # The definition of a conditional probability, over equally likely deals.
    counted = np.mean(limps * table[:, actions.index(CALL)]) / np.mean(limps)
    yield (
        "The chance of a future action is the sum, over holdings, of P(F|H) × P(H|S).",
        f"It gives the limper a {first:.1%} chance of checking the flop. Of all deals in which "
        f"the player limps, {counted:.1%} go on to a check.",
        verdict(isclose(first, counted)),
    )
    second = limps @ table
    check = second[actions.index(CALL)]
    yield (
        "It is also the sum of P(F|H) × P(S|H).",
        f"That gives {check:.1f} for the check, which is no probability. Divided by the total "
        f"for all actions, {second.sum():.1f}, it is {check / second.sum():.1%}.",
        verdict(isclose(check / second.sum(), counted), isclose(check, counted)),
    )


def _plan(board: tuple[int, ...], hand: str, folds: float, bluffs: float) -> Plan:
    """First to act against the opponent of chapter 10."""
    return EVTree(Habits(board, folds, 0.3, bluffs), noise=0).explain(checked_to(board), hand)


def _fancy_moves() -> Iterator[Row]:
    spots = {
        "Semi-bluff": (BOARD[:3], "6h5h", 0.4, 0.1),
        "Value bet": (BOARD, "KcJd", 0.6, 0.1),
        "Check and call": (BOARD, "KcJd", 0.6, 0.6),
        "Bluff": (BOARD, "6h5h", 0.6, 0.1),
        "Trap": (BOARD, "9c9d", 0.6, 0.1),
    }
    found = [play(_plan(*spot)) for spot in spots.values()]
    yield (
        "The EV calculation contains every fancy move: the semi-bluff, the bet that wants a call, "
        "and the check that invites a bluff.",
        "With no rule but the highest EV, five spots chosen from chapter 10 give these plays: "
        f"{'; '.join(found).lower()}. We test the moves that it names and two more.",
        verdict(*(name == wanted for name, wanted in zip(found, spots, strict=True))),
    )


def _sum_outside() -> Iterator[Row]:
    game, mouse = pl.one_card_high(), player("Mouse")
    alone = np.eye(len(game.holdings(0)))

    def outside(policy: pl.Policy | None) -> float:
        """A tree for each card of theirs, and then the average."""
        beliefs = (pl.Range(card, game.holdings(0)) for card in alone)
        trees = (tree_values(game, 0, mouse, policy, belief=belief) for belief in beliefs)
        return float(np.nanmean([tree.values for tree in trees]))

    honest = float(tree_values(game, 0, mouse).values.mean())
    fixed, peeking = outside(Eagle(mouse)), outside(None)
    yield (
        "The sum over hole cards can be moved outside the tree.",
        f"Acting first against the Mouse in One Card High, the best play earns {signed(honest, 3)} "
        f"chips a game. With that plan fixed, the sum outside gives {signed(fixed, 3)}. Taking the "
        f"best action inside it gives {signed(peeking, 3)}, which needs a look at their card.",
        verdict(isclose(fixed, honest, abs_tol=1e-9), isclose(peeking, honest, abs_tol=1e-9)),
    )


def _suit_gap(board: str) -> float:
    """The widest gap in equity, in points, between two holdings of one class."""
    equity = all_strengths(board).ehs
    classes = (equity[(index == CLASS_OF) & np.isfinite(equity)] for index in range(len(CLASSES)))
    return round(100 * max(float(np.ptp(members)) for members in classes), 6)


def _shortcuts() -> Iterator[Row]:
    none, remote, draw = map(_suit_gap, (FLOP + "7h", FLOP, "AsTs4c"))
    yield (
        "Exact suits matter only when a flush draw is possible.",
        f"Within a class, equity against a random hand differs by up to {none:.0f} points on a "
        f"turn of four suits, {remote:.0f} on a flop of three, and {draw:.0f} on a flop of two.",
        verdict(none == 0, draw > remote),
    )
    read = pl.Range.mixture({f"{ACES}, KQ": 0.9, "random": 0.1})
    yield (
        "“Probably Ax, maybe KQ, and a 10% chance of any two cards” is a Bayesian model, which "
        "leaves every holding some chance.",
        f"As a mixture, it gives an ace {read.chance(ACES):.1%}, KQ {read.chance('KQ'):.1%} and "
        f"72o {read.chance('72o'):.2%}. It keeps {read.combinations:,} holdings.",
        verdict(read.chance(ACES) > 0.5, read.combinations == len(HOLDINGS)),
    )
    callers = pl.update(read, pl.Range(ACES).weights)
    early, paired = (
        float(pl.equity("Ah8d", callers, board=board, progress=False).equity[0])
        for board in ("", FLOP)
    )
    yield (
        "If that player calls only with an ace, your A8 beats the callers about half the time.",
        f"Ah8d has {early:.1%} of the pot before the flop, and {paired:.1%} on {FLOP}. The post "
        "names no board. We take “about half” to mean 40% to 60%.",
        verdict(*(0.4 <= share <= 0.6 for share in (early, paired))),
    )


def _one_step(plan: Plan) -> Plan:
    """The choice of a player who expects a check to end the betting, and a bet to get no raise."""
    check, bet = plan.children

    def shown_down(line: Plan, stake: int) -> float:
        return (2 * line.equity - 1) * stake

    betting = sum(
        (reply.chance or 0)
        * (reply.value if reply.action == FOLD else shown_down(reply, max(bet.state.paid)))
        for reply in bet.children
    )
    return bet if betting > shown_down(check, max(check.state.paid)) + 1e-9 else check


def _practice() -> Iterator[Row]:
    read = pl.Range.mixture({f"{ACES}, KQ": 0.9, "random": 0.1}).without("Ah8d" + FLOP)
    calls = read.chance(ACES)
    called, checked = (
        float(pl.equity("Ah8d", belief, board=FLOP, progress=False).equity[0])
        for belief in (pl.update(read, pl.Range(ACES).weights), read)
    )
    bets = [(1 - calls) * 100 + calls * (called * (100 + 2 * bet) - bet) for bet in (50, 100)]
    yield (
        "That makes a bet with A8 +EV, though it must still be compared with the alternative.",
        f"On {FLOP} with 100 in the pot and no later betting, a bet of 50 gains {bets[0]:.1f} "
        f"chips over giving up, and a bet of 100 gains {bets[1]:.1f}. A check gains "
        f"{100 * checked:.1f}.",
        verdict(*(gain > 0 for gain in bets)),
    )
    live = np.flatnonzero(HOLDINGS.without(BOARD))
    hands = [HOLDINGS.labels[h] for h in live[np.argsort(ranks(BOARD)[live], kind="stable")][5::10]]
    same, lost = [], []
    for folds, bluffs in (0.3, 0.1), (0.6, 0.1), (0.3, 0.6), (0.6, 0.6):
        plans = [_plan(BOARD, hand, folds, bluffs) for hand in hands]
        regrets = np.array([choice(plan).value - _one_step(plan).value for plan in plans])
        same.append(np.mean(regrets < 1e-9))
        lost.append(regrets.mean())
    yield (
        "You usually do not need to look very far ahead.",
        f"We tried {len(hands)} hands, evenly spaced in strength, on chapter 10's river. Against "
        f"four opponents, looking one reply ahead finds the best first action for {min(same):.0%} "
        f"to {max(same):.0%} of them, and loses {min(lost):.1f} to {max(lost):.1f} chips in a pot "
        "of 100. We take “usually” to mean over half, and do not test looking across rounds.",
        verdict(*(share > 0.5 for share in same)),
    )
