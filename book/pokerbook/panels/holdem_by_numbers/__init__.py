"""Panels: hold'em by numbers."""
