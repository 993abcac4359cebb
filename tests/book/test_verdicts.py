"""Every verdict in Replications comes from `verdict`, and from checks that compute something."""

import ast

import numpy as np
import pytest

from pokerbook.replications.verdicts import VERDICTS, verdict
from tests.book.tables import FOLDER, NAMES

# Calls that only compare or round what they are given.
ARITHMETIC = {"abs", "round", "int", "float", "min", "max", "isclose", "allclose", "_agree"}


def called(node):
    """The name of the function that a node calls, if it is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", None)


def is_constant(node, constants):
    """Whether an expression is made of literals, of names for them, and of arithmetic."""
    if isinstance(node, ast.Name):
        return node.id in constants
    if isinstance(node, ast.Call):
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        given = (is_constant(part, {*constants, "np"}) for part in [*owner, *node.args])
        return called(node) in ARITHMETIC and all(given)
    return all(is_constant(part, constants) for part in ast.iter_child_nodes(node))


def constants_in(scope, inherited=()):
    names = set(inherited)
    for line in scope.body:
        if isinstance(line, ast.Assign):
            targets = {n.id for n in ast.walk(line.targets[0]) if isinstance(n, ast.Name)}
            filled_later = isinstance(line.value, ast.List) and not line.value.elts
            fixed = is_constant(line.value, names) and not filled_later
            names = names | targets if fixed else names - targets
    return names


def checks_in(call):
    """A verdict's checks. `*_agree([first, second], ...)` makes one of each figure."""
    for check in call.args:
        spread = check.value if isinstance(check, ast.Starred) else None
        if called(spread) in ARITHMETIC and isinstance(spread.args[0], ast.List):
            yield from spread.args[0].elts
        else:
            yield check


def faults(source):
    """The verdicts that are written by hand, and the checks that compute nothing."""
    module = ast.parse(source)
    found = [n.value for n in ast.walk(module) if getattr(n, "value", None) in VERDICTS]
    found += [n.id for n in ast.walk(module) if getattr(n, "id", None) == "VERDICTS"]
    for function in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        constants = constants_in(function, constants_in(module))
        for call in (node for node in ast.walk(function) if called(node) == "verdict"):
            found += [ast.unparse(c) for c in checks_in(call) if is_constant(c, constants)]
    return found


@pytest.mark.parametrize("name", NAMES)
def test_no_verdict_is_written_by_hand_or_rests_on_constants(name):
    source = (FOLDER / f"{name}.py").read_text("utf-8")
    assert "verdict(" in source
    assert faults(source) == []


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("yield 'holds' if pays() else verdict(pays())", ["holds"]),
        ("rounded = 0.59 * 0.73; verdict(*_agree([ours(), rounded], 0.43, 2))", ["rounded"]),
        ("verdict(ours() > 0, round(THEIRS, 1) == 0.5)", ["round(THEIRS, 1) == 0.5"]),
        ("gap = ours() - THEIRS; verdict(abs(gap) < 0.1)", []),
        ("gaps = ours(); verdict(gaps.max() < 0.1)", []),
    ],
)
def test_such_faults_are_found(body, found):
    assert faults(f"THEIRS = 0.51\ndef claims():\n    {body}") == found


def test_a_verdict_counts_the_checks_that_pass():
    assert (verdict(True, np.True_), verdict(True, False), verdict(np.False_)) == VERDICTS


def test_a_verdict_refuses_what_would_always_pass():
    with pytest.raises(ValueError, match="at least one check"):
        verdict(*[])
    for check in (gain > 0 for gain in [-1]), [False], "no", 0.3:
        with pytest.raises(TypeError, match="true or false"):
            verdict(check)
