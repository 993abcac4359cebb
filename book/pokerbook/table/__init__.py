"""The playable table."""
