"""One thread's memory for solving deals of one layout."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import CACHE_LINE
from ...layout import Layout
from .geometry import Geometry, geometry_of
from .holds import plane_width

# Kernels compile once for each of these numbers of faces, so there are few.
FACE_CLASSES = (40, 64, 80, 128)
MAX_CLAUSES = 16_384


class Seating(NamedTuple):
    """A deal with its tiles sorted into faces of four slots; a slot is `4 * face + copy`."""

    lifts: NDArray[Any]
    """By slot, the holds that lifting its tile releases; then zeros; last, the sum of all."""
    lift_bytes: NDArray[np.uint8]
    """The same memory as `lifts`."""
    written: NDArray[np.uint32]
    """By link, the byte of `lift_bytes` that it last set."""
    rows: NDArray[np.uint32]
    """By tile, the first byte of its lift."""
    columns: NDArray[np.uint32]
    """By tile, its byte within any lift."""
    tiles: NDArray[np.int16]
    """By slot; GONE for an empty one."""
    seats: NDArray[np.int16]
    """By the deal's own face number: its tile count, and its next slot."""


class Levels(NamedTuple):
    """The state before each decision, to jump back to."""

    holds: NDArray[Any]
    waiting: NDArray[Any]
    allowed: NDArray[Any]
    events: NDArray[np.int64]


class Trail(NamedTuple):
    """Each event that narrowed a face, with the pairings allowed before it and its clause."""

    faces: NDArray[np.int64]
    before: NDArray[Any]
    reasons: NDArray[Any]


class Clauses(NamedTuple):
    """Learned sets of pairings, of which every winning choice uses at least one."""

    pairings: NDArray[Any]
    naming: NDArray[np.uint64]
    """By word, and by `4 * face + pairing`, a bit for each clause that names the pairing."""
    met: NDArray[np.uint64]
    """By word and level, a bit for each clause that is known to be met."""


class Diary(NamedTuple):
    """For a proof: the pairings that geometry allows, and then every clause that is learned."""

    entries: NDArray[Any]
    length: NDArray[np.int64]
    """One number. It goes on counting when the entries are full."""


class Workspace(NamedTuple):
    """Opaque outside the solver."""

    geometry: Geometry
    seating: Seating
    levels: Levels
    trail: Trail
    clauses: Clauses
    diary: Diary
    merit: NDArray[np.float32]
    """By `4 * face + pairing`, how much better a pairing looks than the face's others."""
    activity: NDArray[np.float32]
    """By face, how much it has had to do with recent dead ends."""


@cache
def _record(size: int) -> np.dtype[Any]:
    """numba recognises a record that it has met at once; a bare string type costs 0.3 ms a call."""
    return np.dtype([("bytes", f"S{size}")])


def _items(count: int, size: int) -> NDArray[Any]:
    """Room for values of `size` bytes. The size is in the type, so kernels know it."""
    memory = np.zeros(count * size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + count * size].view(_record(size))


def new_workspace(layout: Layout) -> Workspace:
    tiles, geometry = len(layout), geometry_of(layout)
    faces = next(most for most in FACE_CLASSES if tiles <= 4 * most)
    width = plane_width(faces)
    plane, depth, events, words = width // 8, faces + 1, 2 * faces + 1, MAX_CLAUSES // 64
    lifts = _items(4 * (width + 1) + 1, 4 * faces)
    return Workspace(
        geometry,
        Seating(
            lifts,
            lifts.view(np.uint8),
            np.zeros(len(geometry.links), np.uint32),
            np.zeros(tiles, np.uint32),
            np.zeros(tiles, np.uint32),
            np.zeros(4 * faces, np.int16),
            np.zeros((tiles, 2), np.int16),
        ),
        Levels(
            _items(depth, 4 * faces),
            _items(depth, 4 * plane),
            _items(depth, 3 * plane),
            np.zeros(depth, np.int64),
        ),
        Trail(np.zeros(events, np.int64), _items(events, 3 * plane), _items(events, 3 * plane)),
        Clauses(
            _items(MAX_CLAUSES, 3 * plane),
            np.zeros((words, 4 * faces), np.uint64),
            np.zeros((words, depth), np.uint64),
        ),
        Diary(_items(0, 3 * plane), np.zeros(1, np.int64)),
        np.zeros(4 * faces, np.float32),
        np.zeros(faces, np.float32),
    )


def with_diary(work: Workspace, entries: int) -> Workspace:
    room = _items(entries, work.diary.entries.itemsize)
    return work._replace(diary=work.diary._replace(entries=room))
