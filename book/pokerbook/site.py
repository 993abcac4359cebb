"""Builds the book, and serves it on loopback."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pokerlib import PokerError

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "_sources").is_dir()
SOURCES = PACKAGE / "_sources" if INSTALLED else PACKAGE.parents[1]


def require_extra() -> None:
    """Stop with advice if the `book` extra is not installed."""
    needed = ("jupyter_book", "jupyterlab", "anywidget", "vl_convert", "matplotlib")
    missing = [name for name in needed if find_spec(name) is None]
    if missing:
        raise PokerError(
            f"this needs the `book` extra ({', '.join(missing)} not found): install pokerlib "
            'again with [book] after its path, as in pip install ".[book]"'
        )


def cache() -> Path:
    """Where downloads are kept between builds."""
    from platformdirs import user_cache_path

    return user_cache_path("pokerlib")


def html_folder(folder: Path | None = None, sources: Path = SOURCES) -> Path:
    """Where `build` puts the site."""
    if folder is None:
        folder = cache() if INSTALLED else sources
    return folder.resolve() / "_build" / "html"


def build(folder: Path | None = None, sources: Path = SOURCES) -> Path:
    """Build into `folder`/_build/html, with warnings as errors, and return that path."""
    require_extra()
    html = html_folder(folder, sources)
    folder = html.parents[1]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PokerError(f"cannot build in {folder}: {error.strerror}") from None
    # Pages hold views drawn by the library, whose changes Sphinx cannot see.
    shutil.rmtree(folder / "_build" / ".doctrees", ignore_errors=True)
    launch = "from jupyter_book.cli.main import main; main()"
    flags = ["--path-output", str(folder), "--warningiserror", "--keep-going", "--all", "--quiet"]
    done = subprocess.run(
        [sys.executable, "-P", "-c", launch, "build", str(sources), *flags],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise PokerError(f"the book did not build:\n{_cause(done.stdout, done.stderr)}")
    return html


def _cause(out: str, errors: str) -> str:
    """Jupyter Book's output, without colours or the traceback that only points back at it."""
    if "Look above for the cause" in errors:
        errors = re.split(r"(?m)^Traceback \(most recent call last\):$", errors)[0] or errors
    return re.sub(r"\x1b\[[\d;]*m", "", out + errors).strip()


class _Files(SimpleHTTPRequestHandler):
    # A browser refuses a module or WebAssembly of the wrong type, and systems' tables differ.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    # Elsewhere SO_REUSEADDR allows a quick restart. On Windows it would take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    allow_reuse_port = False

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reader left mid-download
            super().handle_error(request, client_address)


def server(site: Path, port: int | None = None) -> ThreadingHTTPServer:
    """A server for a folder, bound but not started. By default, port 8000 or any free one."""
    handler = partial(_Files, directory=str(site))
    try:
        return _Server(("127.0.0.1", 8000 if port is None else port), handler)
    except OSError as error:
        if port is None:
            return server(site, 0)
        raise PokerError(f"cannot serve on port {port} ({error.strerror}): try another") from None
