"""Deals: a face on each tile of a layout."""

import re
from collections.abc import Hashable, Iterable, Mapping, Set

import numpy as np
from numpy.typing import NDArray

from ..framework.errors import TazlabError, quoted, whole_number
from . import notebook_hooks
from .layout import MAX_COPIES, Layout, checked_layout, described, part_of, shape_only

Faces = NDArray[np.int16]
"""A face number for each tile, from 0 and below half the tile count."""
GONE = -1
"""The face of a tile that has left the board."""
Move = tuple[int, int]

_BONUS = re.compile(r"(flower|season)[-_]?[1-4]", re.IGNORECASE)
_BONUS_HINT = "; flowers and seasons match when named flower1 to flower4 and season1 to season4"


class DealError(TazlabError):
    """Faces that make no deal."""


class Deal:
    """A layout and a face, any word or number, for each of its tiles.

    Equal faces match. So do `flower1` to `flower4`, and `season1` to `season4`.
    """

    def __init__(self, layout: Layout | str, faces: Iterable[Hashable]) -> None:
        layout = checked_layout(layout)
        self.layout, self.faces = shape_only(layout), checked_faces(faces)
        if len(self.faces) != len(layout):
            raise DealError(f"{len(self.faces)} faces were given for {len(layout)} tiles")
        layout.check_playable()
        numbers: dict[Hashable, int] = {}
        self.face_numbers: Faces = np.array(
            [numbers.setdefault(match_group(face), len(numbers)) for face in self.faces], np.int16
        )
        counts = np.bincount(self.face_numbers).tolist()
        for (name, number), copies in zip(numbers.items(), counts, strict=True):
            if copies % 2 or copies > MAX_COPIES:
                last = layout.locate(int(np.flatnonzero(self.face_numbers == number)[-1]))
                often = "once" if copies == 1 else f"{copies} times"
                hint = _BONUS_HINT if copies == 1 and counts.count(1) in (4, 8) else ""
                raise DealError(
                    f"face {quoted(name)} appears {often}, last on {last}; "
                    f"a face needs an even number of tiles, at most {MAX_COPIES}{hint}"
                )

    def check_moves(self, moves: Iterable[Iterable[int]]) -> list[Move]:
        """The moves as pairs of tile indices, if they can be played in this order."""
        if isinstance(moves, str) or not np.iterable(moves):
            raise DealError(f"moves are a list of pairs of tile indices, not {described(moves)}")
        present = np.ones(len(self.layout), bool)
        checked: list[Move] = []
        for number, move in enumerate(moves, start=1):
            try:
                checked.append(self._checked_move(move, present))
            except TazlabError as error:
                raise DealError(f"move {number}: {error}") from None
            present[list(checked[-1])] = False
        return checked

    def _checked_move(self, move: Iterable[int], present: NDArray[np.bool_]) -> Move:
        tiles = list(move) if np.iterable(move) else []
        tiles = [whole_number(tile, "a tile index", 0, len(present) - 1) for tile in tiles]
        if len(tiles) != 2 or tiles[0] == tiles[1]:
            raise DealError(f"a move is two different tiles, not {quoted(move)}")
        free = self.layout.free_tiles(present)
        for tile in tiles:
            if tile not in free:
                state = "not free" if present[tile] else "already gone"
                raise DealError(f"{self.layout.locate(tile)} is {state}")
        first, second = tiles
        if self.face_numbers[first] != self.face_numbers[second]:
            faces = quoted(self.faces[first]), quoted(self.faces[second])
            raise DealError(f"the faces {faces[0]} and {faces[1]} do not match")
        return first, second

    def after(self, moves: Iterable[Iterable[int]]) -> "Deal":
        """The tiles that some moves leave, in the same order but numbered afresh."""
        gone = {tile for move in self.check_moves(moves) for tile in move}
        if not gone:
            return self
        left = [tile for tile in range(len(self.layout)) if tile not in gone]
        if not left:
            raise DealError("the game is won: no tiles are left")
        return Deal(part_of(self.layout, left), [self.faces[tile] for tile in left])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and (self.layout, self.faces) == (other.layout, other.faces)

    def __hash__(self) -> int:
        return hash((self.layout, self.faces))

    def __repr__(self) -> str:
        return f"<Deal on {self.layout!r}>"

    def _repr_svg_(self) -> str:
        return notebook_hooks.VIEWS["picture"](self)


def checked_faces(faces: Iterable[Hashable]) -> tuple[Hashable, ...]:
    faces = faces.tolist() if isinstance(faces, np.ndarray) else faces
    if isinstance(faces, Mapping | Set) or not isinstance(faces, Iterable):
        raise DealError(f"faces are a list in the order of the tiles, not {described(faces)}")
    listed = tuple(faces)
    for face in listed:
        try:
            hash(face)
        except TypeError:
            raise DealError(f"a face is a word or a number, not {described(face)}") from None
    return listed


def checked_deal(deal: object) -> Deal:
    if not isinstance(deal, Deal):
        raise DealError(
            f"a Deal is needed, not {described(deal)}; "
            "read_deal gives one from a file, and random_deal from a layout"
        )
    return deal


def match_group(face: Hashable) -> Hashable:
    """What a face has in common with all that match it."""
    bonus = _BONUS.fullmatch(face) if isinstance(face, str) else None
    return bonus[1].lower() if bonus else face
