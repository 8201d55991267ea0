"""Reviewing the discards of real games, whose logs jansou reads."""
