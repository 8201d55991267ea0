"""The exact solver: a search over pairings."""
