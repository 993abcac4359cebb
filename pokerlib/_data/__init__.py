"""Tables that the library generates for itself. `docs/data.md` has the command for each."""

from __future__ import annotations

from pathlib import Path

FOLDER = Path(__file__).parent
