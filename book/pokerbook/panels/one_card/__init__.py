"""Panels: one card."""
