"""Evaluators learned by self-play: a small network, its training, and its file."""
