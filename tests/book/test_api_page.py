"""The API reference has every public name, and none of Python's own machinery."""

import importlib
import re
import runpy
import typing

import pokerlib as pl
from pokerbook.site import SOURCES

HOOKS = runpy.run_path(str(SOURCES / "book/pokerbook/extensions" / "api_entries.py"))


def test_each_constant_and_type_alias_has_an_entry():
    """Autodoc finds classes and functions by itself, but not these."""
    _, *sections = (SOURCES / "book" / "api.md").read_text("utf-8").split(".. automodule:: ")
    assert sections
    for section in sections:
        package = importlib.import_module(section.split()[0])
        things = {name: getattr(package, name) for name in package.__all__}
        aliases = {name for name, thing in things.items() if typing.get_origin(thing)}
        constants = {name for name, thing in things.items() if not callable(thing)} - aliases
        assert set(re.findall(r"py:type:: (\w+)", section)) == aliases
        assert set(re.findall(r"py:data:: (\w+)", section)) == constants


def test_a_signature_loses_its_private_parameters():
    written = "(*, size=0.75, _notes=())"
    found = HOOKS["public_signature"](None, "class", "", pl.players.Poki, None, written, "")
    assert found == ("(*, size=0.75)", "")


def test_only_the_stock_description_of_a_field_is_dropped():
    stock, own = [pl.games.Action.kind.__doc__], ["The public cards."]
    for lines in stock, own:
        HOOKS["drop_stock_text"](None, "attribute", "", None, None, lines)
    assert (stock, own) == ([], ["The public cards."])
