"""Weights fitted on the turtle by benchmarks/tune_players.py."""

TUNED_WEIGHTS = {"upper": 1.0}
LOOK_AHEAD_WEIGHTS = {"upper": 1.0}
