"""The examples in the README, the docs and the front page run, and their links lead somewhere."""

import re
from unittest.mock import patch

import pytest

import pokerlib as pl
from pokerbook.site import SOURCES
from pokerlib.histories.formats import FORMATS
from pokerlib.players.registry import BOTS

PAGES = [SOURCES / "README.md", SOURCES / "book/index.md", *sorted(SOURCES.glob("docs/*.md"))]

WITH_EXAMPLES = [page for page in PAGES if "```python" in page.read_text("utf-8")]


@pytest.fixture
def registries():
    """Takes out again the bots and formats that an example adds."""
    formats = list(FORMATS)
    with patch.dict(BOTS):
        yield
    FORMATS[:] = formats


@pytest.mark.slow
@pytest.mark.usefixtures("registries")
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some write files
    scope = {"pl": pl, "__name__": "__main__"}
    for example in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        exec(example, scope)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    text = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
