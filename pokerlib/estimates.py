"""Means and their 95% intervals."""

Z95 = 1.959964  # standard errors on each side of a 95% interval
