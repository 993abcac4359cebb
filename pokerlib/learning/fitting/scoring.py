"""How well a policy foresees what players did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from pokerlib._errors import PokerError, flag, number
from pokerlib.beliefs.bayes import with_noise
from pokerlib.cards import HOLDINGS, Cards, Weights
from pokerlib.games import Policy, State, decide, holdem
from pokerlib.histories import Hand
from pokerlib.histories.hand import checked_hands
from pokerlib.learning.fitting.decisions import Decisions, blocks
from pokerlib.learning.fitting.features import kind_of, legal_kinds
from pokerlib.learning.fitting.fitted import NEGLIGIBLE, NOISE, Fitted
from pokerlib.learning.fitting.network import log_softmax
from pokerlib.players import Player, player
from pokerlib.strength.pairs import Indices


def forecasts(
    model: Player, hands: Iterable[Hand], *, noise: float = 0.0, by_name: bool = True
) -> tuple[Weights, Indices]:
    """For each decision, the chances `[decision, (fold, call, raise)]`, and which was taken.

    They are given the actor's cards where those are known. Otherwise they are summed over the
    range that the model gives the actor, after their earlier actions in the hand.

    :param noise: the chance of any of the three at random, for a model that rules some out.
    :param by_name: whether a fitted model uses what it knows of each player, or the pool alone.
    """
    policy, noise = player(model, holdem()), number("noise", noise, 0, 1)
    listed, by_name = checked_hands(hands), flag("by_name", by_name)
    known = np.array([bool(h.cards[m.seat]) for h in listed for m in h.state.history], np.bool_)
    chances, taken = np.zeros((len(known), 3)), np.zeros(len(known), dtype=np.intp)
    singly = np.ones_like(known)
    models: dict[str, Policy] = {}
    fitted = isinstance(policy, Fitted)
    if isinstance(policy, Fitted):
        singly = ~known
        if by_name:
            seated = {name for hand in listed for name in hand.names}
            models = {name: policy.player(name) for name in seated & {*policy.players}}
        if known.any():
            data = Decisions(None, None)
            for hand in listed:
                data.add(hand)
            data.close()
            chances[known] = _noisy(batch_forecasts(policy, data, by_name), noise, data.legal)
            taken[known] = data.taken
    rows = (
        row
        for hand in listed
        if not (fitted and all(hand.cards))
        for row in running_forecasts(
            hand, [models.get(n, policy) for n in hand.names], noise, not fitted
        )
    )
    for place, row in zip(np.flatnonzero(singly), rows, strict=True):
        chances[place], taken[place] = row
    return chances, taken


def log_loss(
    model: Player, hands: Iterable[Hand], *, noise: float = 0.0, by_name: bool = True
) -> float:
    """The mean surprise at each decision, in nats; infinite if the model ruled one out.

    A decision is a fold, a check or call, or a bet or raise of any size. See `forecasts`.
    """
    chances, taken = forecasts(model, hands, noise=noise, by_name=by_name)
    if not len(taken):
        raise PokerError("there are no decisions to score")
    return float(surprises(chances, taken).mean())


def surprises(chances: Weights, taken: Indices) -> Weights:
    """At each decision, in nats."""
    with np.errstate(divide="ignore"):
        return 0.0 - np.log(chances[np.arange(len(taken)), taken])


def batch_forecasts(model: Fitted, data: Decisions, by_name: bool) -> Weights:
    """What the model would answer at each of some decisions with known cards, in a few products."""
    network, types = model._network, range(len(model.types))
    picks, logs = np.zeros_like(data.candidate_row), np.empty((len(data), len(types), 3))
    for block in blocks(np.arange(len(data))):
        hidden = network.hidden(data.holdings(block, picks), data.situations[block])
        for type_ in types:
            logs[block, type_] = network.log_chances(hidden, type_, data.legal[block])
    own = model._players if by_name else {}
    priors = np.array([own.get(name, model.types) for name in data.players])
    with np.errstate(divide="ignore"):
        beliefs = np.log(priors * (priors > NEGLIGIBLE))[data.player]  # [line, type]
    chances, waiting = np.empty((len(data), 3)), np.arange(len(data))
    while len(waiting):  # the next turn of every line
        lines, first = np.unique(data.line[waiting], return_index=True)
        turns, waiting = waiting[first], np.delete(waiting, first)
        chances[turns] = np.exp(log_softmax(beliefs[lines])[..., None] + logs[turns]).sum(axis=1)
        beliefs[lines] += logs[turns, :, data.taken[turns]]
    return _noisy(chances, NOISE, data.legal)


def _noisy(chances: Weights, noise: float, legal: NDArray[np.bool_]) -> Weights:
    return with_noise(chances, noise, legal, legal.sum(axis=-1, keepdims=True))


def _by_kind(model: Policy, state: State, holdings: Cards, noise: float) -> Weights:
    actions, table = decide(model, state, holdings)
    legal = np.array(legal_kinds(state))
    kinds = np.eye(3)[[kind_of(state, action.kind) for action in actions]]
    return _noisy(table @ kinds, noise, legal)


def running_forecasts(
    hand: Hand, models: list[Policy], noise: float, known_too: bool = True
) -> Iterator[tuple[Weights, int]]:
    """Each decision's chances and the kind taken, with a model for each seat.

    This is no `posterior`: it goes by kinds of action, and an impossible one starts the range
    afresh, since that decision's infinite surprise is the result and no error.
    """
    ranges: dict[int, Weights] = {}
    seen = [card for cards in hand.cards for card in cards or ()]
    for state, action in hand.state.replay():
        seat, taken = state.actor, kind_of(state, action.kind)
        cards = hand.cards[seat]
        if cards:
            if known_too:
                yield _by_kind(models[seat], state, np.array([cards], np.int32), noise)[0], taken
            continue
        free = HOLDINGS.without([*seen, *state.board]) * 1.0
        weights = ranges.get(seat, free) * free
        weights = weights / weights.sum() if weights.any() else free / free.sum()
        table = _by_kind(models[seat], state, HOLDINGS.cards, noise)
        ranges[seat] = weights * table[:, taken]
        yield weights @ table, taken
