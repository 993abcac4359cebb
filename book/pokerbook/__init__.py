"""The application behind the book: its panels, pages and commands. None of it is public."""

from pathlib import Path

from pokerlib.views.sheets import add_sheets

add_sheets(Path(__file__).parent / "views" / "_css")
