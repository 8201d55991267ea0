"""Many deals of one layout as rows of face numbers: checking, numbering and counting them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.jit.kernel import kernel
from ..deal import MAX_COPIES, Deal, DealError, Faces
from ..layout import Layout

_BLOCK = 512
"""Rows numbered at once. A block stays in the processor's cache."""
_WIDEST_SPAN = 2048


def largest_faces(faces: Faces, span: int) -> NDArray[np.int16]:
    """The most tiles that one face has in each row, or 0 if some face has an odd number.

    The faces are below `span`. Gone tiles, which are -1, are no face.
    """
    largest = np.empty(len(faces), np.int16)
    _find_largest(faces, np.empty(span + 1, np.int16), largest)
    return largest


@kernel
def _find_largest(faces: Faces, counts: NDArray[np.int16], largest: NDArray[np.int16]) -> None:
    for row in range(len(faces)):
        for face in range(len(counts)):
            counts[face] = 0
        for tile in range(faces.shape[1]):
            counts[np.uint16(faces[row, tile] + 1)] += 1
        most = odd = 0
        for face in range(1, len(counts)):
            most, odd = max(most, counts[face]), odd | counts[face] & 1
        largest[row] = 0 if odd else most


def _as_array(rows: Any, tiles: int) -> NDArray[Any]:
    if np.ma.is_masked(rows):
        raise DealError("some faces are masked; every tile needs one")
    rows = list(rows) if isinstance(rows, Iterator) else rows
    try:
        faces = np.asarray(rows)
    except ValueError:
        raise DealError(f"every row needs {tiles} faces") from None
    if faces.dtype.kind in "US":  # numpy would make 1 and "1" the same face.
        faces = np.asarray(rows, object)
    if faces.ndim == 1 and all(isinstance(row, str) and len(row) == tiles for row in faces):
        faces = np.array([list(row) for row in faces]).reshape(-1, tiles)
    if faces.ndim != 2 or faces.shape[1] != tiles:
        raise DealError(f"faces need the shape (N, {tiles}), a row a deal, not {faces.shape}")
    return faces


def numbered(layout: Layout, faces_2d: ArrayLike) -> Faces:
    """Check rows of any faces, and number each row's faces as the solvers need them."""
    layout.check_playable()
    faces = _as_array(faces_2d, len(layout))
    numbers = np.empty(faces.shape, np.int16)
    for first in range(0, len(faces), _BLOCK):
        block = faces[first : first + _BLOCK]
        quick = _numbered_integers(block)
        if quick is not None:
            numbers[first : first + _BLOCK] = quick
            continue
        for row, names in enumerate(block, start=first):
            try:
                numbers[row] = Deal(layout, names).face_numbers
            except DealError as error:
                raise DealError(f"row {row}: {error}") from None
    return numbers


def _numbered_integers(block: NDArray[Any]) -> NDArray[np.integer] | None:
    """Number a block at once. None leaves it to `Deal`, which takes any faces and names faults."""
    if block.dtype.kind not in "iu":
        return None
    if block.min() < 0 or block.max() >= _WIDEST_SPAN:
        distinct = np.unique(block)
        if len(distinct) > _WIDEST_SPAN:
            return None
        block = np.searchsorted(distinct, block)
    values, span = np.array(block, np.int16, order="C"), int(block.max()) + 1
    largest = largest_faces(values, span)
    if largest.min() == 0 or largest.max() > MAX_COPIES:
        return None
    if span <= block.shape[1] // 2:
        return values
    used = np.zeros((len(values), span), np.bool_)
    np.put_along_axis(used, values, True, axis=1)
    return np.take_along_axis(np.cumsum(used, axis=1) - 1, values, axis=1)
