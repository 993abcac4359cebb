"""Learning an opponent during play, in a small game."""
