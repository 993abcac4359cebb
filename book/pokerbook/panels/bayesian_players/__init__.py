"""Panels: Bayesian players."""
