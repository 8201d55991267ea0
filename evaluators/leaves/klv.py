"""Andy Kurnia's KLV format: a graph of the leaves' spellings, then their values in order."""

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.evaluation.evaluator import Values
from .spelling import MAX_LEAVE, Spelled, from_grid, lengths, to_grid, to_texts
from .table import MAX_LEAVES, LeaveTable

# The type of a stored value, and how many units make a point.
FORMATS = {".klv2": ("<f4", 1), ".klv": ("<i2", 256), ".klv16": ("<i2", 8)}

CHILD, LAST, ACCEPTS, TILE_SHIFT = (1 << 22) - 1, 1 << 22, 1 << 23, 24

Nodes = NDArray[np.int64]


def decode(data: bytes, suffix: str) -> tuple[Spelled, Values]:
    """The leaves in the order of the file, and their values."""
    dtype, units = FORMATS[suffix]
    node_count = int.from_bytes(data[:4], "little")
    start = 8 + 4 * node_count
    if len(data) < start or not 0 < node_count <= CHILD + 1:
        raise TazlabError("it is cut short within its graph, or is no KLV file")
    leaves = int.from_bytes(data[start - 4 : start], "little")
    found, needed = len(data) - start, leaves * np.dtype(dtype).itemsize
    if found != needed:
        hint = ""
        if found in (2 * leaves, 4 * leaves):
            hint = f"; is it a {'.klv2' if found > needed else '.klv or .klv16'} file?"
        fault = "is cut short" if found < needed else "is too long"
        raise TazlabError(
            f"it {fault}: {leaves:,} values take {needed:,} bytes, not {found:,}{hint}"
        )
    if leaves > MAX_LEAVES:
        raise TazlabError(f"it has {leaves:,} leaves, and the limit is {MAX_LEAVES:,}")
    nodes = np.frombuffer(data, "<u4", node_count, 4).astype(np.int64)
    with np.errstate(invalid="ignore"):
        values = np.frombuffer(data, dtype, leaves, start).astype(np.float64) / units
    return _spell(nodes, leaves), values


def _spell(nodes: Nodes, leaves: int) -> Spelled:
    """Follow all paths at once, one tile at a time."""
    _check_graph(nodes)
    ends = np.flatnonzero(nodes & LAST)
    starts, paths = nodes[:1] & CHILD, np.zeros((1, 0), np.uint8)
    found, left = [np.zeros(0, "S1")], leaves
    while starts.any():
        starts, paths = starts[starts > 0], paths[starts > 0]
        widths = ends[np.searchsorted(ends, starts)] - starts + 1
        if widths.sum() > left:  # Each path ends in a leave of its own.
            raise TazlabError(f"its graph holds more leaves than its {leaves:,} values")
        level = nodes[
            np.repeat(starts - (np.cumsum(widths) - widths), widths) + np.arange(widths.sum())
        ]
        tiles = ((level >> TILE_SHIFT) + 1).astype(np.uint8)
        paths = np.column_stack((np.repeat(paths, widths, axis=0), tiles))
        if paths.shape[1] > 1 and (tiles < paths[:, -2]).any():
            raise TazlabError("its graph spells a leave out of order; is it a word list?")
        found.append(from_grid(paths[level & ACCEPTS > 0]))
        starts, left = level & CHILD, left - len(found[-1])
    if left:
        raise TazlabError(f"its graph holds {leaves - left:,} leaves, but it has {leaves:,} values")
    return np.sort(np.concatenate(found), kind="stable")


def _check_graph(nodes: Nodes) -> None:
    """Check the part that the root reaches. Real files hold junk in the rest."""
    places = np.arange(len(nodes))
    last_end = np.flatnonzero(nodes & LAST).max(initial=-1)
    list_starts = np.maximum.accumulate(np.where(np.roll(nodes & LAST, 1) > 0, places, 0))
    starts = nodes[:1] & CHILD
    for _ in range(MAX_LEAVE + 1):
        starts = starts[starts > 0]
        if not len(starts):
            return
        if starts.max() > last_end:
            raise TazlabError("its graph is damaged: a list of nodes runs past the end")
        entered = np.full(len(nodes), -1)
        entered[starts] = starts
        reached = np.flatnonzero(np.maximum.accumulate(entered) >= list_starts)
        tiles, inner = nodes[reached] >> TILE_SHIFT, reached[nodes[reached] & LAST == 0]
        if (
            tiles.max() == 255
            or (nodes[inner] >> TILE_SHIFT >= nodes[inner + 1] >> TILE_SHIFT).any()
        ):
            raise TazlabError("its graph is damaged: a list of tiles is out of order")
        starts = nodes[reached] & CHILD
    raise TazlabError(f"its graph is cyclic, or holds a leave of more than {MAX_LEAVE} tiles")


def encode(table: LeaveTable, suffix: str) -> bytes:
    """Equal lists of nodes are stored once."""
    spelled, values = table._spelled, table._values
    dtype, units = FORMATS[suffix]
    stored = values if dtype == "<f4" else np.rint(values * units)
    limits = np.finfo(dtype) if dtype == "<f4" else np.iinfo(dtype)
    unfit = values[(stored < float(limits.min)) | (stored > float(limits.max))]
    if len(unfit):
        span = f"{limits.min / units:g} to {limits.max / units:g}"
        raise TazlabError(f"the value {unfit[0]:g} does not fit {suffix}, which holds {span}")
    levels = _levels(spelled)
    if sum(map(len, levels)) > len(spelled):
        missing = np.setdiff1d(np.concatenate(levels), spelled)
        raise TazlabError(
            f"a KLV file needs every prefix of a leave, and {table.name} has no value for "
            f"{', '.join(to_texts(missing[:3], table.tile_set))} ({len(missing):,} in all); "
            "give them values, or write a CSV file"
        )
    parts = (_graph(levels), stored.astype(dtype))
    return b"".join(len(part).to_bytes(4, "little") + part.tobytes() for part in parts)


def _levels(spelled: Spelled) -> list[Spelled]:
    """The distinct prefixes of each length, from 1 up."""
    sizes, levels = lengths(spelled), []
    for size in range(1, sizes.max(initial=0) + 1):
        prefixes = spelled[sizes >= size].astype(f"S{size}")
        levels.append(prefixes[np.append(True, prefixes[1:] != prefixes[:-1])])
    return levels


def _graph(levels: list[Spelled]) -> NDArray[np.uint32]:
    place_of: dict[bytes, int] = {}
    parents, children, size = np.zeros(0, "S1"), [], 1
    for level in reversed(levels):
        grid = to_grid(level)
        nodes = ((grid[:, -1].astype(np.int64) - 1) << TILE_SHIFT | ACCEPTS).astype("<u4")
        nodes[np.searchsorted(level, parents)] |= np.array(children, "<u4")
        prefixes = from_grid(grid[:, :-1])
        lasts = np.flatnonzero(np.append(prefixes[1:] != prefixes[:-1], True))
        nodes[lasts] |= LAST
        data, start, parents, children = nodes.tobytes(), 0, prefixes[lasts], []
        for end in (4 * lasts + 4).tolist():
            children.append(place_of.setdefault(data[start:end], size))
            if children[-1] == size:  # The list is new.
                size += (end - start) // 4
            start = end
        if size > CHILD + 1:
            raise TazlabError("these leaves need more nodes than a KLV file can hold")
    root = LAST | (children[0] if children else 0)
    return np.frombuffer(root.to_bytes(4, "little") + b"".join(place_of), "<u4")
