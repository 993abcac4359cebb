"""Players' statistics, as a tracker keeps them."""
