"""Deals: a face on each tile of a layout."""

import re
from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from ..framework.errors import TazlabError, quoted
from .layout import Layout

MAX_COPIES = 8
Faces = NDArray[np.int16]
"""A face number for each tile, from 0 and below half the tile count."""

_BONUS = re.compile(r"(flower|season)[-_]?[1-4]", re.IGNORECASE)


class DealError(TazlabError):
    """Faces that make no deal."""


class Deal:
    """A layout and a face, any word or number, for each of its tiles.

    Equal faces match. So do `flower1` to `flower4`, and `season1` to `season4`.
    """

    def __init__(self, layout: Layout, faces: Iterable[Hashable]) -> None:
        self.layout = layout
        self.faces = tuple(faces.tolist() if isinstance(faces, np.ndarray) else faces)
        if len(self.faces) != len(layout):
            raise DealError(f"{len(self.faces)} faces were given for {len(layout)} tiles")
        layout.check_playable()
        numbers: dict[Hashable, int] = {}
        self.face_numbers: Faces = np.array(
            [numbers.setdefault(_match_group(face), len(numbers)) for face in self.faces], np.int16
        )
        for (name, number), copies in zip(
            numbers.items(), np.bincount(self.face_numbers), strict=True
        ):
            if copies % 2 or copies > MAX_COPIES:
                last = layout.locate(int(np.flatnonzero(self.face_numbers == number)[-1]))
                raise DealError(
                    f"face {quoted(name)} appears {'once' if copies == 1 else f'{copies} times'}, "
                    f"last on {last}; a face needs an even number of tiles, at most {MAX_COPIES}"
                )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and (self.layout, self.faces) == (other.layout, other.faces)

    def __hash__(self) -> int:
        return hash((self.layout, self.faces))

    def __repr__(self) -> str:
        return f"<Deal on {self.layout!r}>"


def _match_group(face: Hashable) -> Hashable:
    bonus = _BONUS.fullmatch(face) if isinstance(face, str) else None
    return bonus[1].lower() if bonus else face
