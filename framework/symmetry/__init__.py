"""Hands up to symmetry: which tiles may change places, and a number for each hand."""
