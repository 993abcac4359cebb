"""The verdicts of the Replications appendix."""

import numpy as np

VERDICTS = ("holds", "holds in part", "does not hold")


def verdict(*checks: object) -> str:
    """A claim holds if all of its checks pass, and in part if some do.

    Each check tests the claim as its source states it, in one case or for one figure, and every
    case that was tried is a check. A repaired form of the claim, or an identity, would pass
    whatever the truth: it may be shown in the result, but is never a check.
    """
    if not checks:
        raise ValueError("a verdict needs at least one check")
    for check in checks:
        if not isinstance(check, bool | np.bool_):
            raise TypeError(f"a check must be true or false, not {check!r}")
    if all(checks):
        return "holds"
    return "holds in part" if any(checks) else "does not hold"
