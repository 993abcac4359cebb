"""The application behind the book: its panels, pages and commands. None of it is public."""
