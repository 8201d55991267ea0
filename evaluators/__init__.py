"""Evaluators: each puts a value on a taz."""
