"""Panels: equilibrium."""
