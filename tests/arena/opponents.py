"""The table's opponents, as cases of a test. `make quick` tries a few that answer quickly."""

import pytest

from pokerlib.arena.opponents import OPPONENTS

QUICK = ("ehs", "tight", "always-call")
NAMES = [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in OPPONENTS]
