"""Panels: real hands."""
