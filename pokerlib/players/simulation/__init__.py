"""Players who simulate the rest of the hand."""
