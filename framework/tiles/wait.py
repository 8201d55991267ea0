"""The suit range R(X), the wait W(X), and the order that W gives, in both readings."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, quoted
from ..jit.kernel import kernel
from .taz import Counts, Taz
from .tile_set import TileSet

Reading = Literal["proof", "literal"]
Row = NDArray[np.int64]
REACH = 2  # R(Y) < R(X) + 3


def is_literal(reading: str) -> bool:
    if reading not in ("proof", "literal"):
        raise TazlabError(f"the reading is proof or literal, not {quoted(reading)}")
    return reading == "literal"


@kernel
def proof_wait(counts: Row, copies: Row, colours: int, numbers: int) -> int:
    wait = 0
    for colour in range(colours):
        first = colour * numbers
        low, high = numbers, -1
        for number in range(numbers):
            if counts[first + number]:
                low, high = min(low, number), number
        if high >= 0:
            for number in range(max(low - REACH, 0), min(high + REACH + 1, numbers)):
                wait += counts[first + number] < copies[first + number]
    for honour in range(colours * numbers, len(counts)):
        wait += 0 < counts[honour] < copies[honour]
    return wait


@kernel
def literal_wait(counts: Row, copies: Row, colours: int, numbers: int) -> int:
    low, high, wait = numbers, -1, 0
    for colour in range(colours):
        for number in range(1, numbers - 1):
            if counts[colour * numbers + number]:
                low, high = min(low, number), max(high, number)
    for kind in range(len(counts)):
        wait += counts[kind] < copies[kind]
    if high >= 0:  # Only a simple that lies too far from the others is left out.
        for colour in range(colours):
            for number in range(1, numbers - 1):
                if not low - REACH <= number <= high + REACH:
                    wait -= copies[colour * numbers + number] > 0
    return wait


@kernel
def _wait_rows(
    rows: Counts, copies: Row, colours: int, numbers: int, literal: bool, row: Row, waits: Row
) -> None:
    for index in range(len(rows)):
        for kind in range(len(row)):
            row[kind] = rows[index, kind]
        if literal:
            waits[index] = literal_wait(row, copies, colours, numbers)
        else:
            waits[index] = proof_wait(row, copies, colours, numbers)


def wait_counts(tile_set: TileSet, rows: Counts, reading: str) -> Row:
    """W(X) for each row of checked counts."""
    copies, waits = tile_set.copies.astype(np.int64), np.empty(len(rows), np.int64)
    shape = len(tile_set.colours), tile_set.numbers
    rows = np.require(rows, np.uint8, ["C", "W"])
    _wait_rows(rows, copies, *shape, is_literal(reading), np.empty_like(copies), waits)
    return waits


def _checked(taz: Any) -> Taz:
    if not isinstance(taz, Taz):
        raise TazlabError(f"this needs a Taz, such as Taz(tile_set, text), not {quoted(taz)}")
    return taz


def wait_count(taz: Taz, reading: Reading = "proof") -> int:
    """W(X): the number of kinds that can join the taz while its suit range grows by under 3."""
    return int(wait_counts(_checked(taz).tile_set, taz.counts[None], reading)[0])


def suit_range(taz: Taz, reading: Reading = "proof") -> int:
    """R(X): the widest span within a colour or, read literally, the span of all the simples."""
    tiles = _checked(taz).tile_set
    colours = len(tiles.colours)
    held = taz.counts[: colours * tiles.numbers].reshape(colours, tiles.numbers)
    groups = [held[:, 1:-1].any(axis=0)] if is_literal(reading) else held
    return max((int(np.ptp(np.flatnonzero(group))) for group in groups if group.any()), default=0)


def better(first: Taz, second: Taz, reading: Reading = "proof") -> bool:
    """Whether the first has the greater wait. Two tazs are equal when neither is better."""
    if _checked(first).tile_set != _checked(second).tile_set:
        raise TazlabError("only tazs of one tile set can be compared")
    if len(first) != len(second):
        sizes = f"{len(first)} and {len(second)}"
        raise TazlabError(f"only tazs of one size can be compared, not of {sizes} tiles")
    return wait_count(first, reading) > wait_count(second, reading)
