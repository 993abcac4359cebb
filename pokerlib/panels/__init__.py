"""Live panels: declared controls, and a pure function from their values to views."""

from pokerlib.panels._controls import Button, Choice, Control, Files, Memory, Slider, Text, Toggle
from pokerlib.panels._panel import OnClick, Panel, Values, panel
from pokerlib.panels._show import names, show

__all__ = [
    "Button",
    "Choice",
    "Control",
    "Files",
    "Memory",
    "OnClick",
    "Panel",
    "Slider",
    "Text",
    "Toggle",
    "Values",
    "names",
    "panel",
    "show",
]
