"""Panels: the unknown opponent."""
