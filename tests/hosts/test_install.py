"""The package as a reader gets it: from a wheel or a git URL, away from the checkout."""

import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import PurePosixPath
from urllib.request import ProxyHandler, build_opener

import pytest

from pokerbook.site import SOURCES
from tests.browser.preview import thinned

pytestmark = pytest.mark.slow

ENV = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
JUNK = re.compile(
    r"(^|/)(__pycache__|node_modules|_build|dist|\.venv|\.git|\.\w+_cache|\.hypothesis"
    r"|\.ipynb_checkpoints|\.virtual_documents|bayesian-poker)/|\.(pyc|log|whl|wasm|orig)$"
)


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    # Both come straight from the checkout, with whatever lies about in it, as in `pip install .`.
    run(sys.executable, "-m", "build", "--sdist", "--wheel", "-o", folder, SOURCES, cwd=folder)
    return folder


def git_url(dist, folder):
    """A repository of the sdist's files, which unlike the checkout's has every edit committed."""
    run("tar", "-xf", next(dist.glob("*.tar.gz")), cwd=folder)
    repository = next(folder.glob("pokerlib-*"))
    (repository / "PKG-INFO").unlink()
    who = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for step in ["init"], ["add", "."], ["commit", "-m", "Add the sources"]:
        run("git", *who, *step, cwd=repository)
    return f"git+{repository.as_uri()}"


def place_in_wheel(name):
    if name.startswith(("pokerlib/", "book/pokerbook/")):
        return name.removeprefix("book/")
    return f"pokerbook/_sources/{name}"


def test_the_archives_hold_the_whole_book_and_no_junk(dist):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        sources = {name.partition("/")[2] for name in sdist.getnames()}
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert sorted(filter(JUNK.search, sources | shipped)) == []
    book = ("book", "notebooks", "_config.yml", "_toc.yml")
    assert {"_toc.yml", "book/runtime/package-lock.json", "pokerlib/py.typed"} <= sources
    assert shipped == {
        place_in_wheel(name)
        for name in sources
        if PurePosixPath(name).parts[0] in ("pokerlib", *book)
    }


def installed(package, folder):
    """The site-packages of a new environment that holds this package alone."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv" / "bin" / "python"]
    run(*pip, "install", "--no-deps", "--no-compile", package, cwd=folder)
    return next(folder.glob("venv/lib/*/site-packages"))


def lend_dependencies(packages):
    """Link in what a plain install would download, and nothing else."""
    project = tomllib.loads((SOURCES / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in project["dependencies"]:
        lent = distribution(re.match(r"[\w-]+", requirement)[0])
        for top in {file.parts[0] for file in lent.files} - {"..", "__pycache__"}:
            (packages / top).symlink_to(lent.locate_file(top))


def test_a_git_url_installs_the_same_files_as_the_wheel(dist, tmp_path):
    packages = installed(git_url(dist, tmp_path), tmp_path)
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        names = [name for name in wheel.namelist() if not name.endswith("/RECORD")]
        assert [name for name in names if (packages / name).read_bytes() != wheel.read(name)] == []
    files = (path for path in packages.glob("poker*[bk]/**/*") if path.is_file())
    assert {path.relative_to(packages).as_posix() for path in files} <= set(names)
    lend_dependencies(packages)
    assert "play" in run(tmp_path / "venv" / "bin" / "pokerlib", "--help", cwd=tmp_path)


def test_an_installed_copy_serves_the_book_and_copies_the_notebooks(dist, tmp_path):
    packages = installed(next(dist.glob("*.whl")), tmp_path)
    lend_dependencies(packages)
    python, pokerlib = (tmp_path / "venv" / "bin" / name for name in ("python", "pokerlib"))
    for command in "book", "lab":
        said = run(pokerlib, command, cwd=tmp_path, status=1)
        assert "needs the `book` extra" in said
        assert "Traceback" not in said

    # Borrow the extra's packages, and cut the chapters down, to keep the test short.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = run(python, "-c", "import pokerlib; print(pokerlib.__file__)", cwd=tmp_path)
    assert where.startswith(str(packages))
    thinned(packages / "pokerbook" / "_sources", "book/index.md")

    run(pokerlib, "lab", "--copy-only", cwd=tmp_path)
    copies = sorted(tmp_path.glob("bayesian-poker/notebooks/*.ipynb"))
    assert [c.name for c in copies] == sorted(n.name for n in SOURCES.glob("notebooks/*.ipynb"))
    copies[0].write_text("my notes")
    assert "Kept your" in run(pokerlib, "lab", "--copy-only", cwd=tmp_path)
    assert copies[0].read_text() == "my notes"

    serve = [pokerlib, "book", "--output", "out", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, cwd=tmp_path, env=ENV, stdout=subprocess.PIPE, text=True) as book:
        try:
            address = next(line for line in book.stdout if "http://127.0.0.1:" in line).split()[4]
            get = build_opener(ProxyHandler({})).open
            with get(f"{address}book/index.html") as page:
                assert b'data-panel="' in page.read()
            with get(f"{address}_static/live/pyodide/pyodide.asm.wasm") as wasm:
                assert wasm.headers["Content-Type"] == "application/wasm"
        finally:
            book.terminate()
    with zipfile.ZipFile(tmp_path / "out/_build/html/_static/live/pokerlib.zip") as library:
        assert "pokerbook/worker.py" in library.namelist()
        assert not any("_sources/" in name for name in library.namelist())
