"""What readers import keeps working: names and optional arguments may be added, and that is all.

To record the present surface in public.txt: `python -m tests.test_public`.
"""

import ast
import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import pytest

import pokerlib

SNAPSHOT = Path(__file__).with_name("public.txt")


def written(function):
    """A signature without annotations, and with `...` for each default that is not a literal."""

    class Default(str):
        __repr__ = str.__str__

    def bare(parameter):
        default = parameter.default
        if default is not Parameter.empty and type(default) not in (
            type(None),
            bool,
            int,
            float,
            str,
        ):
            default = Default("...")
        return parameter.replace(annotation=Parameter.empty, default=default)

    given = inspect.signature(function).parameters.values()
    return str(inspect.Signature([bare(p) for p in given if not p.name.startswith("_")]))


def members(name, thing):
    """The name with its signature, if it has one; then a class's own public attributes."""
    if not inspect.isclass(thing):
        yield name, written(thing) if inspect.isroutine(thing) else ""
        return
    made_by_us = not issubclass(thing, Exception) and not getattr(thing, "_is_protocol", False)
    yield name, written(thing) if made_by_us else ""
    for base in thing.__mro__:
        if base.__module__.startswith("pokerlib"):
            for attribute in {*vars(base), *inspect.get_annotations(base)}:
                if not attribute.startswith("_") and not attribute.endswith("_"):
                    member = getattr(thing, attribute, None)
                    yield (
                        f"{name}.{attribute}",
                        written(member) if inspect.isroutine(member) and callable(member) else "",
                    )


def surface():
    packages = [m.name for m in pkgutil.iter_modules(pokerlib.__path__) if m.name[0] != "_"]
    found = {}
    for module in [pokerlib, *(import_module(f"pokerlib.{package}") for package in packages)]:
        for name in getattr(module, "__all__", ()):
            found.update(members(f"{module.__name__}.{name}", getattr(module, name)))
    return found


def parameters(signature):
    """The positional names in order, the keywords and stars accepted, and each default."""
    found = ast.parse(f"def f{signature}: pass").body[0].args
    ordered = found.posonlyargs + found.args
    defaults = [None] * (len(ordered) - len(found.defaults)) + found.defaults + found.kw_defaults
    every = {
        argument.arg: default and ast.unparse(default)
        for argument, default in zip(ordered + found.kwonlyargs, defaults, strict=True)
    }
    keywords = {argument.arg for argument in found.args + found.kwonlyargs}
    stars = {star for star, there in [("*", found.vararg), ("**", found.kwarg)] if there}
    return [argument.arg for argument in ordered], keywords | stars, every


def compatible(old, new):
    """Whether every call that fitted the old signature means the same under the new."""
    if not old or not new:
        return old == new
    (order, ways, defaults), (new_order, new_ways, new_defaults) = map(parameters, (old, new))
    return (
        (new_order if "*" in ways else new_order[: len(order)]) == order
        and ways <= new_ways
        and all(default in (None, new_defaults.get(name)) for name, default in defaults.items())
        and all(default or name in defaults for name, default in new_defaults.items())
    )


def test_nothing_public_is_removed_or_changed():
    now, broken = surface(), []
    for line in SNAPSHOT.read_text("utf-8").splitlines():
        name, bracket, rest = line.partition("(")
        if name not in now or not compatible(bracket + rest, now[name]):
            broken.append(f"{line} is now {now.get(name, 'gone') or 'not a function'}")
    assert not broken, broken


@pytest.mark.parametrize(
    "new", ["(a, b=1, d=0, *, c=2)", "(a=0, b=1, c=2)", "(a, b=1, *, c=2, d=0)"]
)
def test_optional_arguments_may_be_added(new):
    assert compatible("(a, b=1, *, c=2)", new)


@pytest.mark.parametrize(
    "new",
    [
        "",
        "(a, b=1)",
        "(x, b=1, *, c=2)",
        "(a, b, *, c=2)",
        "(a, b=5, *, c=2)",
        "(a, *, b=1, c=2)",
        "(a, /, b=1, *, c=2)",
        "(a, d=0, b=1, *, c=2)",
        "(a, b=1, *, c=2, d)",
    ],
)
def test_other_changes_are_caught(new):
    assert not compatible("(a, b=1, *, c=2)", new)


def test_a_face_off_needs_only_numpy_and_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import pokerlib
pokerlib.face_off("Eagle", "Mouse")
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    command, root = [sys.executable, "-c", script], SNAPSHOT.parent.parent
    loaded = subprocess.check_output(command, cwd=root, text=True).split()
    assert sorted(loaded) == ["numpy", "pokerlib"]


if __name__ == "__main__":
    test_nothing_public_is_removed_or_changed()  # so that recording cannot hide a break
    lines = (f"{name}{signature}\n" for name, signature in sorted(surface().items()))
    SNAPSHOT.write_text("".join(lines), "utf-8")
