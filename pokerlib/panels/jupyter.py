"""Shows a panel in Jupyter: ipywidgets for the controls, and the kernel for the work."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pokerlib._errors import PokerError
from pokerlib.panels._controls import Button, Choice, Control, Files, Memory, Slider, Toggle
from pokerlib.panels._panel import Panel
from pokerlib.panels.hosting import error_message, recipe
from pokerlib.views import View, tag
from pokerlib.views.sheets import css
from pokerlib.views.still import still, styled

try:
    import anywidget
    import ipywidgets as widgets
    import traitlets
except ImportError as missing:
    raise PokerError(f"a live panel needs pokerlib's `book` extra: {missing}") from None

RECIPE = "application/vnd.pokerlib.panel+json"
WIDGET = "application/vnd.jupyter.widget-view+json"


class _ViewWidget(anywidget.AnyWidget):
    """The view. A plain HTML widget could not report clicks."""

    _esm = "".join(
        (files(__package__) / js).read_text("utf-8") for js in ("_view.js", "_widget.js")
    )
    _css = traitlets.Unicode().tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    state = traitlets.Unicode("live").tag(sync=True)


class _CountingButton(widgets.Button):
    value = traitlets.Int()

    def click(self) -> None:
        self.value += 1


class _Chooser(anywidget.AnyWidget):
    """A button for choosing files. The stock upload widget loses any choice over 10 MB."""

    _esm = (files(__package__) / "_chooser.js").read_text("utf-8")


class _Upload(widgets.VBox):
    """Its value is a path: typed, or that of a temporary folder with the chosen files."""

    value = traitlets.Unicode()

    def __init__(self, value: str, description: str) -> None:
        self.chooser = _Chooser()
        self.typed = widgets.Text(description=description, continuous_update=False)
        self.typed.placeholder = "Type a path, or choose files"
        self._folder: TemporaryDirectory[str] | None = None
        super().__init__([self.typed, self.chooser], value=value)
        self.add_class("pk-lab-files")
        traitlets.link((self, "value"), (self.typed, "value"))
        self.chooser.on_msg(lambda _, content, pieces: self.receive(pieces, **content))
        self.observe(self._discard, "value")

    def receive(self, pieces: Sequence[bytes], step: str, name: str = "") -> None:
        """One step of a choice: its start, a file, a piece of that file, or its end."""
        if step == "start":
            self._arriving, self._count = TemporaryDirectory(prefix="pokerlib-"), 0
        elif step == "file":
            self._count += 1
            self._file = Path(self._arriving.name, Path(name).name)
            if self._file.exists():  # two files of one name both count
                self._file = Path(self._arriving.name, f"copy {self._count}", self._file.name)
                self._file.parent.mkdir()
            self._file.touch()
        elif step == "piece":
            with self._file.open("ab") as file:
                file.writelines(pieces)
        else:
            self.value = self._arriving.name
            self._folder = self._arriving

    def _discard(self, _: object) -> None:
        if self._folder is not None:
            self._folder.cleanup()
            self._folder = None


def _widget(control: Control) -> Any:
    shared = {"value": control.value, "description": control.label}
    if isinstance(control, Files):
        return _Upload(control.value, control.label)
    if isinstance(control, Button):
        return _CountingButton(button_style="primary", **shared)
    if isinstance(control, Toggle):
        return widgets.Checkbox(indent=False, **shared)
    if isinstance(control, Slider):
        span = {"min": control.low, "max": control.high, "step": control.step}
        if control._whole:
            return widgets.IntSlider(**span, **shared)
        places = max(len(f"{n:f}".rstrip("0").partition(".")[2]) for n in span.values())
        return widgets.FloatSlider(readout_format=f".{places}f", **span, **shared)
    if isinstance(control, Choice):
        return widgets.Dropdown(options=control.options, **shared)
    if control.lines > 1 or isinstance(control, Memory):
        return widgets.Textarea(rows=control.lines, continuous_update=False, **shared)
    return widgets.Combobox(options=list(control.examples), continuous_update=False, **shared)


def _failing(error: Exception) -> Iterator[View]:
    yield from ()
    raise error


class LivePanel:
    """A panel's widgets. A thread draws, so that a new input can cancel a run in progress."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        # The first frame is drawn here, so that a fault in the panel fails its cell.
        frames = panel.frames()
        self.first = still(next(frames))
        sheets = css() + (files(__package__) / "_widget.css").read_text("utf-8")
        self.screen = _ViewWidget(name=panel.name, html=self.first.html, _css=sheets)
        self.screen.on_msg(lambda _, content, __: self.click(content["token"]))
        self.inputs = {name: _widget(control) for name, control in panel.controls.items()}
        self.reset = widgets.Button(description="Reset")
        self.reset.on_click(lambda _: self.set(panel._values({})))
        for widget in self.inputs.values():
            widget.observe(lambda _: self._changed(), "value")
        seen = [w for n, w in self.inputs.items() if not isinstance(panel.controls[n], Memory)]
        fields = [widget for widget in seen if not isinstance(widget, _CountingButton)]
        buttons = [widget for widget in seen if isinstance(widget, _CountingButton)]
        parts = [
            widgets.HTML(tag("b", panel.title).html),
            widgets.Box(fields).add_class("pk-lab-controls"),
            widgets.Box([*buttons, self.reset]).add_class("pk-lab-buttons"),
            self.screen,
        ]
        self.box = widgets.VBox(parts).add_class("pk-lab")
        self._lock = threading.Lock()
        self._pending: Iterator[View] | None = None
        self._thread: threading.Thread | None = None
        self._holding = False
        self._run(frames)

    @property
    def values(self) -> dict[str, Any]:
        """Where the controls stand."""
        return {name: widget.value for name, widget in self.inputs.items()}

    def set(self, values: Mapping[str, Any]) -> None:
        """Move several controls, then draw once."""
        self._holding = True
        try:
            for name, value in values.items():
                self.inputs[name].value = value
        finally:
            self._holding = False
        self._changed()

    def click(self, token: str) -> None:
        """Pass a click on the view to the panel."""
        try:
            self.set(self.panel.click(self.values, token))
        except Exception as error:
            self._run(_failing(error))  # in turn, or a frame on its way would wipe the message

    def _changed(self) -> None:
        if not self._holding:
            self._run(self.panel.frames(**self.values))

    def _run(self, frames: Iterator[View]) -> None:
        with self._lock:
            self._pending = frames
            self.screen.state = "busy"
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while True:
            with self._lock:
                frames, self._pending = self._pending, None
                if frames is None:
                    self._thread = None
                    self.screen.state = "error" if self.screen.message else "live"
                    return
            try:
                for frame in frames:
                    self.screen.html = still(frame).html
                    self.screen.message = ""
                    if self._pending is not None:
                        break
            except Exception as error:
                self.screen.message = error_message(error)


def bundle(panel: Panel) -> dict[str, object]:
    """A panel as a cell's output: the widgets, a still picture, and the book's recipe."""
    live = LivePanel(panel)
    heading = tag("p", tag("b", panel.title), " (run this cell to get the controls)")
    return {
        WIDGET: live.box._repr_mimebundle_()[WIDGET],
        RECIPE: recipe(panel),
        "text/html": styled(tag("div", heading, live.first, class_="pk-view")),
        "text/plain": repr(panel),
    }
