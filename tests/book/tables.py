"""The tables of Replications, each computed once for all the tests."""

from functools import cache
from importlib import import_module

from pokerbook.site import SOURCES

FOLDER = SOURCES / "book/pokerbook/replications"
NAMES = sorted({path.stem for path in FOLDER.glob("*.py")} - {"__init__", "verdicts"})


def module(name):
    return import_module(f"pokerbook.replications.{name}")


@cache
def rows(name):
    return list(module(name).claims())
