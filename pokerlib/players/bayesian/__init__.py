"""Hold'em players who read an opponent's range from their actions."""
