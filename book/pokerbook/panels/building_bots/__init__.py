"""Panels: building bots."""
