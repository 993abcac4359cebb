"""An underscore is private to its own package. import-linter checks modules; this checks names."""

import ast
from importlib.util import resolve_name

import pytest

from pokerbook.site import SOURCES

ROOTS = {
    "pokerlib": SOURCES,
    "pokerbook": SOURCES / "book",
    "experiments": SOURCES,
    "benchmarks": SOURCES,
}


def foreign_private_names(source, package):
    """The underscore names that a module of this package imports from another package."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.ImportFrom):
            continue
        module = resolve_name("." * node.level + (node.module or ""), package)
        root, *parts = module.split(".")
        is_package = root in ROOTS and ROOTS[root].joinpath(root, *parts).is_dir()
        owner = module if is_package else module.rpartition(".")[0] or module
        if not f"{package}.".startswith(f"{owner}."):
            names = [alias.name for alias in node.names if not alias.name.endswith("__")]
            found += [f"{module}.{name}" for name in names if name.startswith("_")]
    return found


@pytest.mark.parametrize("root", ROOTS)
def test_no_private_name_is_imported_from_another_package(root):
    found = {}
    for path in (ROOTS[root] / root).rglob("*.py"):
        package = ".".join(path.relative_to(ROOTS[root]).parent.parts)
        if names := foreign_private_names(path.read_text("utf-8"), package):
            found[str(path)] = names
    assert found == {}


def test_only_an_import_from_outside_is_caught():
    source = "from pokerlib.views.charts import _plain, bars"
    assert foreign_private_names(source, "pokerbook.views") == ["pokerlib.views.charts._plain"]
    assert foreign_private_names(source, "pokerlib.panels") == ["pokerlib.views.charts._plain"]
    assert foreign_private_names(source, "pokerlib.views") == []
