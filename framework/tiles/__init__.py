"""Tile sets, tazs and their notation, the wait W(X), and all the tazs of a size."""
