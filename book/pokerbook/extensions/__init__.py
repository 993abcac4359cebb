"""The Sphinx extensions that build the book."""
