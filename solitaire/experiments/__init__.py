"""Experiments over many random solitaire deals: win rates, and rankings of layouts."""
