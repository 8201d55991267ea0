"""A game in progress as text or as pixels. A hidden face is a question mark in both."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import import_extra, plural, printable
from ..deal import GONE, Faces
from ..env.referee import HIDDEN
from ..layout import Layout, titled
from ..pictures.picture import Picture
from ..pictures.scene import scene_of
from ..pictures.view import View


def _labels(names: Sequence[str], faces: Faces) -> list[str]:
    return ["?" if face in (HIDDEN, GONE) else printable(names[face]) for face in faces.tolist()]


def _text(layout: Layout, names: Sequence[str], faces: Faces, free: NDArray[np.bool_]) -> str:
    """Each level by itself, the highest first, with the free tiles in brackets."""
    labels, (x, y, z) = _labels(names, faces), layout.positions.T
    width = max(len(printable(name)) for name in names) + 2
    columns = (x - x.min()) * -(-width // 2)
    present = np.flatnonzero(faces != GONE)
    lines = [f"{plural(len(present), 'tile')} left"]
    for level in np.unique(z[present])[::-1]:
        lines.append(f"level {level}")
        tiles = present[z[present] == level]
        for row in np.unique(y[tiles]):
            line = ""
            for tile in sorted(tiles[y[tiles] == row], key=lambda tile: x[tile]):
                label = f"[{labels[tile]}]" if free[tile] else f" {labels[tile]}"
                line = line.ljust(columns[tile]) + label
            lines.append(line)
    return "\n".join(lines) + "\n"


class _TilesLeft(View):
    """Keeps the frame of the full layout, so that the pictures of a game have one size."""

    def __init__(
        self, layout: Layout, names: Sequence[str], faces: Faces, free: NDArray[np.bool_]
    ) -> None:
        super().__init__(layout, np.flatnonzero(free).tolist(), _labels(names, faces))
        self._present = faces != GONE

    def on_level(self, z: int) -> list[int]:
        return [tile for tile in super().on_level(z) if self._present[tile]]

    def hiders(self, tile: int) -> list[list[int]]:
        return [[t for t in tiles if self._present[t]] for tiles in super().hiders(tile)]


def _pixels(
    layout: Layout, names: Sequence[str], faces: Faces, free: NDArray[np.bool_]
) -> NDArray[np.uint8]:
    view, left = _TilesLeft(layout, names, faces, free), np.count_nonzero(faces != GONE)
    png = Picture(scene_of(view, titled(layout), f"{left} left", levels=False)).png()
    shares = import_extra("matplotlib.image", "plot").imread(io.BytesIO(png))
    return np.rint(255 * shares[..., :3]).astype(np.uint8)


FRAMES: dict[str, Callable[..., Any]] = {"ansi": _text, "rgb_array": _pixels}
