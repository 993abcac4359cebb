"""Players who do what was done in similar cases."""
