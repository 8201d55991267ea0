"""When a tile is free. Every solver, player and dealer builds its own test from this one rule.

Only the proof checkers state it again, so that they share no code with what they check.
"""

from typing import Any

ABOVE, LEFT, RIGHT = range(3)
"""The sides from which other tiles block a tile, in the order of `Layout.blockers`."""

OPENINGS = ((ABOVE, LEFT), (ABOVE, RIGHT))
"""A tile is free when, for one of these, nothing blocks it from either side."""

_FIRST, _SECOND = OPENINGS


def has_opening(clear: Any) -> Any:
    """Whether a tile is free, given whether each side is clear: as truths, arrays or bit sets."""
    return clear[_FIRST[0]] & clear[_FIRST[1]] | clear[_SECOND[0]] & clear[_SECOND[1]]
