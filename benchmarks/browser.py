"""The built book in Chromium, on loopback: how soon it reads, starts and redraws, and its size."""

from __future__ import annotations

import gzip
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator

from pokerbook.site import SOURCES
from pokerlib import PokerError
from tests.browser.chromium import PATIENCE, launched, served, settled

SITE = SOURCES / "_build" / "html"
CHARDET = SITE / "_static" / "live" / "chardet.zip"  # fetched only when a file is chosen
VISITS = 3

# From an input until the first new view, and the finished one, have been painted.
_REDRAW = """async (panel, [name, value]) => {
  const control = panel.querySelector(`[data-start][name="${name}"], [data-click$="${name}"]`);
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const watched = (element, changes, over) => new Promise((done) => {
    const watch = new MutationObserver(() => over() && done(watch.disconnect()));
    watch.observe(element, changes);
  }).then(painted).then(() => performance.now() - start);
  const start = performance.now();
  const anything = { subtree: true, childList: true, attributes: true, characterData: true };
  const first = watched(panel.querySelector("[data-view]"), anything, () => true);
  const idle = () => panel.dataset.state !== "busy";
  const last = watched(panel, { attributeFilter: ["data-state"] }, idle);
  if (control.type === "button") control.click();
  else {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return Promise.all([Promise.race([first, last]), last]);
}"""

_WHEN_LIVE = """new MutationObserver((changes) => {
  for (const { target } of changes) {
    if (target.dataset.state === "live") target.liveAt ??= performance.now();
  }
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });"""


@contextmanager
def live_panel(name: str) -> Iterator[Locator]:
    """A panel of the built book, in a new browser with an empty cache, once its page is live."""
    mark = f'data-panel="{name}"'
    pages = [path for path in sorted(SITE.rglob("*.html")) if mark in path.read_text("utf-8")]
    if not pages:
        raise PokerError(f"no page in {SITE} has the panel {name}: run `make book`")
    with served(SITE) as address, launched() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.add_init_script(_WHEN_LIVE)
        page.goto(address + pages[0].relative_to(SITE).as_posix())
        panel = page.locator(f"[{mark}]").first
        panel.scroll_into_view_if_needed()
        for each in page.locator("[data-panel]").all():
            settled(each)
        yield panel


def timed(panel: Locator, control: str, value: object = None) -> tuple[float, float]:
    """Milliseconds to the first frame and the last, on setting a control or pressing a button."""
    first, last = panel.evaluate(_REDRAW, [control, value])
    settled(panel)
    return first, last


def redraws(panel: Locator, control: str, values: Sequence[object]) -> list[float]:
    """Milliseconds to the last frame, at each value of one control."""
    return [timed(panel, control, value)[1] for value in values]


def start_up(panel: Locator) -> tuple[float, float]:
    """Seconds from the request until the page was parsed and painted, and the panel was live."""
    readable, live = panel.evaluate(
        """(panel) => [
          Math.max(
            performance.getEntriesByName("first-contentful-paint")[0].startTime,
            performance.getEntriesByType("navigation")[0].domInteractive,
          ),
          panel.liveAt,
        ]"""
    )
    return readable / 1000, live / 1000


def gzipped_megabytes(folder: Path = SITE / "_static" / "live") -> float:
    """The size of the runtime: Python, NumPy, the library, Vega and MathJax."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path != CHARDET)
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def main() -> None:
    """Print each figure beside its target."""
    times, starts = [], []
    for _ in range(VISITS):
        with live_panel("face-off") as panel:
            starts.append(start_up(panel))
            # No setting comes twice, so that no cache can answer.
            times += redraws(panel, "bet", range(3, 21))
    readable, live = map(median, zip(*starts, strict=True))
    print(f"Redraw of face-off, median of {len(times)}: {median(times):.0f} ms (target 100)")
    print(f"Redraw of face-off, 90th percentile: {quantiles(times, n=10)[-1]:.0f} ms")
    print(f"Page readable, median of {VISITS} first visits: {readable:.2f} s")
    print(f"Python live, median of {VISITS} first visits: {live:.1f} s")
    print(f"Runtime, gzipped: {gzipped_megabytes():.1f} MB (target 12)")
    print(f"chardet, for a reader who chooses a file: {CHARDET.stat().st_size / 1e6:.1f} MB")
