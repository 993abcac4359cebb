"""Ranges, and Bayes' rule for updating them."""

from pokerlib.beliefs.bayes import likelihood, predict, read_range, update
from pokerlib.beliefs.ranges import Range

__all__ = ["Range", "likelihood", "predict", "read_range", "update"]
