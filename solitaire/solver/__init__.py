"""The exact solver: a search over pairings. The rest of tazlab enters by these names alone."""

# ruff: noqa: F401
from .judge import Judge
from .solution import Solution, find_solution, solve, winnable
from .verdict import (
    LOST,
    NO_LIMIT,
    UNDECIDED,
    UNDECIDED_MESSAGE,
    WON,
    Findings,
    Steps,
    checked_effort,
)
