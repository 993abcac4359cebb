"""A bot that learns how any opponent plays: its model, its posterior, its search and its base."""
