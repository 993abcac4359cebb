"""Burns's players, for One Card High."""
