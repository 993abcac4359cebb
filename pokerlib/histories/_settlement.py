"""A hand's result by the cards, and how the one that its file states differs."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

from pokerlib._errors import PokerError
from pokerlib.cards import DECK
from pokerlib.cards.showdown import on_board
from pokerlib.games import State
from pokerlib.games.pots import pots
from pokerlib.histories._money import MOST_PLACES, in_chips, money
from pokerlib.histories.account import Account, Dealt

MOST_RAKE = 0.25  # of the pot: more than this is not taken for rake unless the file says so


def settled(account: Account, state: State, places: int) -> tuple[list[int], int, str]:
    """Each seat's net chips, the rake, and the difference, if there is one."""
    boards, chips = (state.board, *account.other_boards), in_chips(places)
    _check_cards(account.cards, boards)
    stated, rake = [*map(chips, account.net or ())], chips(account.rake)
    if account.winnings:  # a file that lists what was taken from the pot leaves out the rake
        stated = stated or _from_winnings(state, [*map(chips, account.winnings)])
        if not rake and 0 < -sum(stated) <= MOST_RAKE * state.pot:
            rake = -sum(stated)
    # With no result to go by, a hand that was not shown loses to one that was.
    hidden = () if stated else [seat for seat in account.hidden if not account.cards[seat]]
    computed = by_the_cards(state, account.cards, boards, {*account.mucked, *hidden})
    if not stated and not computed:
        raise PokerError("it gives neither the cards at the showdown nor the result")
    shortfall = -sum(stated)
    may_be_rake = not account.states_rake and 0 < shortfall <= MOST_RAKE * state.pot
    if may_be_rake and not _difference(account, state, stated, computed, shortfall, places):
        return stated, shortfall, ""
    if stated and (rake or stated != computed):
        return stated, rake, _difference(account, state, stated, computed, rake, places)
    return computed, rake, ""


def _check_cards(cards: Sequence[Dealt | None], boards: Sequence[Dealt]) -> None:
    for board in boards:
        seen = sum(filter(None, cards), board)
        if len(set(seen)) < len(seen):
            raise PokerError(f"{DECK.text([max(seen, key=seen.count)])} is dealt twice")


def by_the_cards(
    state: State, cards: Sequence[Dealt | None], boards: Sequence[Dealt], mucked: Collection[int]
) -> list[int]:
    """Each seat's net chips; or an empty list, if that depends on cards that are not known."""
    if len(state.live) == 1:
        return _uncontested(state)
    contenders = [seat for seat in state.live if seat not in mucked]
    if len(contenders) != 1 and not (contenders and all(cards[seat] for seat in contenders)):
        return []
    if mucked:
        for _, claimants in pots(state.paid, state.live, _dead(state)):
            if len(claimants) > 1 and all(seat in mucked for seat in claimants):
                return []  # nobody shows for a side pot
    totals = [0] * len(cards)
    for board in boards:
        strengths = [0] * len(cards)
        for seat in contenders:
            pair = cards[seat]
            strengths[seat] = 1 + (on_board(board, [pair])[0] if pair else 0)
        totals = [sum(both) for both in zip(totals, state.payoffs(strengths), strict=True)]
    net = [total // len(boards) for total in totals]
    if odd := -sum(net):
        net[next(seat for seat, total in enumerate(totals) if total % len(boards))] += odd
    return net


def _uncontested(state: State) -> list[int]:
    """A blind that is folded for an absent player may be more than the winner could match."""
    net, winner = [*state.payoffs()], state.live[0]
    if state.paid[winner] < max(state.paid):
        for seat, chips in enumerate(uncalled(state)):
            net[seat] += chips
            net[winner] -= chips
    return net


def _dead(state: State) -> Sequence[int]:
    return state.game._posts.dead if state.game._posts else [0] * len(state.paid)


def uncalled(state: State) -> list[int]:
    """The chips that go back to each seat because nobody matched them."""
    staked = [chips - gone for chips, gone in zip(state.paid, _dead(state), strict=True)]
    matched = sorted(staked)[-2]
    return [max(chips - matched, 0) for chips in staked]


def _from_winnings(state: State, winnings: list[int]) -> list[int]:
    """The net results. Some files count an uncalled bet among the winnings."""
    back = uncalled(state)
    if sum(winnings) > state.pot - sum(back):
        back = [0] * len(back)
    return [won + more - paid for won, more, paid in zip(winnings, back, state.paid, strict=True)]


def _odd_chips(state: State, computed: list[int], back: list[int]) -> int:
    """How far a share may be out when a site splits each pot in its own way and smallest chip."""
    winners = sum(computed[seat] + state.paid[seat] > back[seat] for seat in state.live if computed)
    if winners < 2:
        return 0
    chip = math.gcd(*state.game.blinds, *state.paid, *state.stacks)
    return len(pots(state.paid, state.live)) * (max(chip, winners) - 1)


def _difference(
    account: Account, state: State, stated: list[int], computed: list[int], rake: int, places: int
) -> str:
    """What the rake, taken from the winners, does not explain."""
    # Each share of a pot that is run twice, or divided into endless decimals, is rounded.
    rounded = account.other_boards or places == MOST_PLACES
    slack = len(pots(state.paid, state.live)) * (len(account.other_boards) + 2) if rounded else 0
    back, parts = uncalled(state), []
    odd = _odd_chips(state, computed, back)
    for seat, (name, paid) in enumerate(zip(account.names, state.paid, strict=True)):
        if seat in account.cashed_out or (seat in state.live and not computed):
            continue
        ours = computed[seat] if computed else back[seat] - paid
        prize = ours + paid - back[seat]
        if prize and rake < 0:  # a bonus goes to the main pot, and rake comes from every pot
            continue
        leeway = slack + odd if prize else slack
        if not -leeway <= ours - stated[seat] <= (min(rake, prize) if prize else 0) + leeway:
            parts.append(
                f"{name} nets {money(stated[seat], places):+,} by the file and "
                f"{money(ours, places):+,} by the cards{', before rake' if rake else ''}"
            )
    if not parts and not account.cashed_out and abs(sum(stated) + rake) > slack:
        total, due = money(sum(stated), places), money(-rake, places)
        return f"the results add up to {total:+,} by the file, and with its rake should be {due:+,}"
    return "; ".join(parts)
