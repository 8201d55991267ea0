"""Many deals of one layout as rows of face numbers: checking, numbering and counting them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..deal import MAX_COPIES, Deal, DealError, Faces
from ..layout import Layout, checked_layout

_BLOCK = 512
"""Rows counted at once. A block stays in the processor's cache."""
_WIDEST_SPAN = 2048


def _copies(block: NDArray[np.integer], span: int) -> NDArray[np.intp]:
    """How often each number from 0 up to `span` appears in each row."""
    cells = block + np.arange(len(block))[:, None] * span
    return np.bincount(cells.ravel(), minlength=len(block) * span).reshape(-1, span)


def largest_faces(faces: Faces) -> NDArray[np.intp]:
    """The most tiles that one face has, for each row. Gone tiles, which are -1, are no face."""
    largest = np.empty(len(faces), np.intp)
    for first in range(0, len(faces), _BLOCK):
        block = faces[first : first + _BLOCK] + 1
        copies = _copies(block, int(block.max()) + 2)
        largest[first : first + _BLOCK] = copies[:, 1:].max(axis=1)
    return largest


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
    checked_layout(layout).check_playable()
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


def _numbered_integers(block: NDArray[np.generic]) -> NDArray[np.integer] | None:
    """Number a block at once. None leaves it to `Deal`, which takes any faces and names faults."""
    if block.dtype.kind not in "iu":
        return None
    values = block.astype(np.int64, copy=False)
    lowest = int(values.min())
    span = int(values.max()) - lowest + 1
    if span > _WIDEST_SPAN:
        distinct = np.unique(values)
        values, span = np.searchsorted(distinct, values), len(distinct)
        if span > _WIDEST_SPAN:
            return None
    elif lowest:
        values = values - lowest
    copies = _copies(values, span)
    if (copies & 1).any() or copies.max() > MAX_COPIES:
        return None
    if span <= block.shape[1] // 2:
        return values
    return np.take_along_axis(np.cumsum(copies > 0, axis=1) - 1, values, axis=1)
