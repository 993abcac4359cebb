"""Players made of rules and formulas."""

#: The rule profiles that come with the library.
SHIPPED = ("tight", "loose", "passive", "aggressive")
