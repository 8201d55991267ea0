"""The layouts that come with tazlab. Seeds deal by tile order, so none may ever change."""

from collections.abc import Sequence
from typing import Any

Place = tuple[int, int, int]
"""x and y in half tiles, and the level z."""


def reading_order(place: Sequence[Any]) -> Place:
    """Level, row, column. Seeds deal by tile order, so this may never change."""
    return place[2], place[1], place[0]


def _turtle() -> list[Place]:
    tiles = [(0, 7, 0), (26, 7, 0), (28, 7, 0), (13, 7, 4)]
    for row, width in enumerate((12, 8, 10, 12, 12, 10, 8, 12)):
        tiles += [(14 - width + 2 * column, 2 * row, 0) for column in range(width)]
    for z, side in enumerate((6, 4, 2), start=1):
        steps = range(-side, side, 2)
        tiles += [(14 + dx, 8 + dy, z) for dx in steps for dy in steps]
    return sorted(tiles, key=reading_order)


def _stacks(*rows: str) -> list[Place]:
    """A layout from a map in which each digit is the height of a stack of tiles."""
    tiles = [
        (2 * column, 2 * row, z)
        for row, heights in enumerate(rows)
        for column, height in enumerate(heights)
        for z in range(0 if height == "." else int(height))
    ]
    return sorted(tiles, key=reading_order)


BUILT_IN = {
    "turtle": _turtle(),
    "pebble": _stacks(
        ".1111.",
        "123321",
        ".1221.",
        "..11..",
    ),
    "meadow": _stacks(
        "121.1221221.121",
        "122.1232321.221",
        "111.1121211.111",
        ".11221...12211.",
        ".11221...12211.",
        "111.1121211.111",
        "122.1232321.221",
        "121.1221221.121",
    ),
    "courtyard": _stacks(
        "432222222234",
        "32........23",
        "2...1331...2",
        "2..233332..2",
        "2..233332..2",
        "2...1331...2",
        "32........23",
        "432222222234",
    ),
    "terraces": _stacks(
        "111222333444",
        "111222333444",
        ".11122233344",
        ".11122233344",
        "...111122233",
        "...111122233",
    ),
    "canyon": _stacks(
        "55432111123455",
        "54321....12345",
        "54321....12345",
        "55432111123455",
    ),
}
