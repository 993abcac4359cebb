"""Counterfactual regret minimisation, plain and plus."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pokerlib.cards import Weights
from pokerlib.solvers.sequence_form import Form


def cfr(form: Form, iterations: int, plus: bool = True) -> Iterator[tuple[int, list[Weights]]]:
    """Self-play, giving the iteration and the average plans at ever wider steps.

    The players update in turn. CFR+ forgets negative regret, and weighs iteration t by t.
    """
    regrets = [np.zeros(player.size) for player in form.players]
    sums = [np.zeros(player.size) for player in form.players]
    behaviours = [player.uniform for player in form.players]
    plans = [player.plan(player.uniform) for player in form.players]
    # Rounding leaves a trace of regret between equal actions, which would pick one of them.
    negligible = 1e-12 * np.abs(form.gains(0, plans[1])).max()
    report = 1
    for iteration in range(1, iterations + 1):
        for seat, player in enumerate(form.players):
            sums[seat] += iteration * plans[seat] if plus else plans[seat]
            regrets[seat] += player.regrets(form.gains(seat, plans[1 - seat]), behaviours[seat])
            positive = np.maximum(regrets[seat], 0, out=regrets[seat] if plus else None)
            behaviours[seat] = player.behaviour(positive * (positive > negligible))
            plans[seat] = player.plan(behaviours[seat])
        if iteration in (report, iterations):
            report += 1 if iteration < 10 else 10 * max(1, iteration // 500)
            yield iteration, [total / total[0] for total in sums]
