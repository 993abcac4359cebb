"""Players for Double-or-Nothing tournaments."""
