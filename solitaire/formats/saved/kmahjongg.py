"""KMahjongg's `.kmgame`: a big-endian stream of strings, grids and move records."""

import re
import struct
from pathlib import Path, PureWindowsPath

from ....framework.errors import TazlabError
from ....framework.io.files import read_text
from ...layout import MAX_TILES
from ..draft import Draft, FormatError, Tile
from ..kmahjongg import Grid, read_companion, read_grid
from .game import History, Saved

MAGIC = b"\0\0\0\x24" + "kmahjongg-gamedata".encode("utf-16-be")
USUAL_HEIGHT = 16
_EMPTY = 0xFFFFFFFF
_LABELS = [
    *(f"{number}{suit}" for suit in "msp" for number in range(1, 10)),
    *(f"season{number}" for number in range(1, 5)),
    *(f"{number}z" for number in range(1, 8)),
    *(f"flower{number}" for number in range(1, 5)),
]
_FACES = dict(enumerate(_LABELS, start=2))
_RECORDED_FACES = dict(enumerate(_LABELS))  # A move's record holds the board's byte minus 2.


class _Stream:
    def __init__(self, data: bytes) -> None:
        self._data, self._offset = data, 0

    def take(self, size: int, what: str) -> bytes:
        if size > len(self._data) - self._offset:
            raise FormatError(f"the file is cut short: it ends within {what}")
        self._offset += size
        return self._data[self._offset - size : self._offset]

    def numbers(self, codes: str, what: str) -> tuple[int, ...]:
        return struct.unpack(f">{codes}", self.take(struct.calcsize(f">{codes}"), what))

    def blob(self, what: str) -> bytes:
        (size,) = self.numbers("I", what)
        return b"" if size == _EMPTY else self.take(size, what)


def _named_grid(desktop: str, folder: Path, cells: int) -> tuple[Grid, str] | None:
    """The grid and title of the game's layout, from beside the save or where it says."""
    for path in (folder / PureWindowsPath(desktop).name, Path(desktop)):
        keys = read_companion(path)
        try:
            layout = path.parent / keys.get("FileName", "")
            if keys and layout.is_file():
                grid = read_grid(read_text(layout))[0]
                if grid.cells == cells:
                    return grid, keys.get("Name", "")
        except (TazlabError, OSError):
            continue
    return None


def _assumed_grid(mask: bytes) -> Grid:
    width = mask.find(b"4") - mask.find(b"1")
    if b"1" not in mask or width < 2:
        raise FormatError("the saved game's mask shows no tile")
    grid = Grid(width, USUAL_HEIGHT, len(mask) // (width * USUAL_HEIGHT))
    rows = {one.start() // width % USUAL_HEIGHT for one in re.finditer(b"1", mask)}
    if grid.cells != len(mask) or USUAL_HEIGHT - 1 in rows:
        raise FormatError(
            f"the saved game does not store its grid's height, and the usual {USUAL_HEIGHT} does "
            "not fit; put the layout's .desktop and .layout files in the same folder"
        )
    return grid


def _histories(records: list[Tile], left: int, start: int) -> list[History]:
    """The ways in which the records may list the removed tiles. Replaying decides."""
    by_tiles_left = records[left + 1 : start + 1][::-1]
    orders = [by_tiles_left, records] if len(records) == start - left else [by_tiles_left]
    return [
        [order[first : first + 2] for first in range(0, len(order), 2)]
        for order in orders
        if all(tile.face for tile in order)
    ]


def parse(data: bytes, folder: Path) -> Saved:
    stream = _Stream(data)
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise FormatError("this is no saved game of KMahjongg")
    stream.take(len(MAGIC), "the header")
    (version,) = stream.numbers("i", "the header")
    if version != 1:
        raise FormatError(f"the saved game has version {version}; only version 1 is known")
    *_, desktop = (stream.blob("the header").decode("utf-16-be", "replace") for _ in range(3))
    stream.numbers("i", "the header")
    board, mask, _ = (stream.blob(f"the {name}") for name in ("board", "mask", "highlights"))
    *_, left, start, count = stream.numbers("iiHHh", "the counts")
    rows = struct.iter_unpack(">4H", stream.take(8 * max(count, 0), "the moves"))
    records = [Tile(x, y, z, 0, _RECORDED_FACES.get(face, "")) for z, y, x, face in rows]
    if len(board) != len(mask):
        raise FormatError(f"the board has {len(board):,} cells, but the mask has {len(mask):,}")
    if mask.count(b"1") > MAX_TILES:
        raise FormatError(f"more tiles than the limit of {MAX_TILES}")

    named = _named_grid(desktop, folder, len(mask))
    grid, title = named or (_assumed_grid(mask), "")
    grid.check_size()
    tiles = []
    for index in (one.start() for one in re.finditer(b"1", mask)):
        if board[index] and board[index] not in _FACES:
            raise FormatError(f"the tile at {grid.position(index)} has no known face")
        tiles.append(Tile(*grid.position(index), 0, _FACES.get(board[index], "")))
    assumption = "" if named else f"assuming a grid of {grid}"
    return Saved(
        Draft(tiles, title or PureWindowsPath(desktop).stem, assumption=assumption),
        {tile[:3] for tile in tiles if not tile.face},
        _histories(records, left, start),
    )
