"""The verdicts of the Replications appendix."""

VERDICTS = ("holds", "holds in part", "does not hold")


def verdict(*checks: object) -> str:
    """A claim holds if all of its checks pass, and in part if some do."""
    return VERDICTS[0 if all(checks) else 1 if any(checks) else 2]
