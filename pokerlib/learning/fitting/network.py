"""P(action | type, holding, situation): one hidden layer, which each type shifts in its own way."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from pokerlib.learning.fitting.features import HOLDING, SITUATION

Array = Any
HIDDEN = 64


class Network(NamedTuple):
    """The weights."""

    holding: Array  # [feature, hidden]
    situation: Array  # [feature, hidden]
    bias: Array  # [hidden]
    out: Array  # [hidden, action]
    out_bias: Array  # [action]
    type_bias: Array  # [type, hidden]
    type_out: Array  # [type, hidden, action]

    @classmethod
    def shapes(cls, types: int, hidden: int) -> list[tuple[int, ...]]:
        """The shape of each."""
        inputs = (HOLDING, hidden), (SITUATION, hidden), (hidden,)
        return [*inputs, (hidden, 3), (3,), (types, hidden), (types, hidden, 3)]

    def hidden(self, holdings: Array, situations: Array) -> Array:
        """The hidden layer's input, before a type shifts it."""
        return holdings @ self.holding + (situations @ self.situation + self.bias)

    def log_chances(self, hidden: Array, type_: int, legal: Array) -> Array:
        """`[decision, action]` for one type."""
        active = np.maximum(hidden + self.type_bias[type_], 0)
        return log_softmax(active @ (self.out + self.type_out[type_]) + self.out_bias, legal)

    def gradient(
        self, holdings: Array, situations: Array, types: Array, legal: Array, taken: Array
    ) -> Network:
        """Of the mean log-loss of some decisions, which are in order of type."""
        active = np.maximum(self.hidden(holdings, situations) + self.type_bias[types], 0)
        back, out_bias = np.empty_like(active), np.zeros_like(self.out_bias)
        type_bias, type_out = np.zeros_like(self.type_bias), np.zeros_like(self.type_out)
        ends = types.searchsorted(np.arange(len(type_bias) + 1)).tolist()
        for type_, rows in enumerate(map(slice, ends, ends[1:])):
            out, own = self.out + self.type_out[type_], active[rows]
            error = np.exp(log_softmax(own @ out + self.out_bias, legal[rows]))
            error[np.arange(len(error)), taken[rows]] -= 1
            error /= len(active)
            back[rows] = (error @ out.T) * (own > 0)
            type_out[type_], type_bias[type_] = own.T @ error, back[rows].sum(axis=0)
            out_bias += error.sum(axis=0)
        shared = holdings.T @ back, situations.T @ back, type_bias.sum(axis=0), type_out.sum(axis=0)
        return Network(*shared, out_bias, type_bias, type_out)


def log_softmax(logits: Array, legal: Array = True) -> Array:
    """Log-probabilities along the last axis, among the legal ones."""
    columns = np.where(legal, logits, -np.inf).T.copy()  # NumPy is slow along a short axis
    columns -= columns.max(axis=0)
    return (columns - np.log(np.exp(columns).sum(axis=0))).T
