"""Experiments over many random deals: win rates, comparisons of players, and rankings."""
