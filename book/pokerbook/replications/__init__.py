"""The sources' claims, tested. Each module's `claims()` makes one table of the appendix."""
