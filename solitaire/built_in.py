"""The layouts that come with tazlab. Seeds deal by tile order, so no order may ever change."""

from collections.abc import Callable

Position = tuple[int, int, int]


def _turtle() -> list[Position]:
    tiles = [(0, 7, 0), (26, 7, 0), (28, 7, 0), (13, 7, 4)]
    for row, width in enumerate((12, 8, 10, 12, 12, 10, 8, 12)):
        tiles += [(14 - width + 2 * column, 2 * row, 0) for column in range(width)]
    for z, side in enumerate((6, 4, 2), start=1):
        steps = range(-side, side, 2)
        tiles += [(14 + dx, 8 + dy, z) for dx in steps for dy in steps]
    return sorted(tiles, key=lambda position: position[::-1])


BUILT_IN: dict[str, Callable[[], list[Position]]] = {"turtle": _turtle}
