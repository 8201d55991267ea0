"""The `.table` file: every hand's best chance in 16 bits, a layer for each number of draws.

It is a signature and a version, the layers, a JSON footer, and the footer's length and checksum.
The footer has a checksum for each megabyte of the layers, which is tested when first it is read.
"""

import hashlib
import json
import os
import struct
import zlib
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import TazlabError
from ...io.files import PathLike
from ...jit.kernel import kernel
from .transposes import Chances

VERSION = 1
SIGNATURE = b"tazlab table"
START = SIGNATURE + struct.pack("<I", VERSION)
PAGE_BITS = 19
"""A checksum covers 2 ** PAGE_BITS cells."""
_END = struct.Struct("<QI")
_MAX_FOOTER = 16 << 20

Packed = NDArray[np.uint16]

# A packed chance is bits 12 to 27 of the float32 that is 2 ** 96 times smaller: five of exponent,
# and eleven of fraction. Half precision would spend two bits on signs and on numbers over 1.
CHANCE_OF = (np.arange(1 << 16, dtype=np.uint32) << 12).view(np.float32).astype(
    np.float64
) * 2.0**96


class Footer(NamedTuple):
    game: dict[str, Any]
    symmetry: Any
    cells: int
    """In one layer."""
    layers: list[int]
    """The number of draws of each."""
    mean: list[float]
    checksums: list[list[int]]
    """By layer and page."""


@kernel
def _pack(chances: Chances, packed: Packed) -> None:
    for cell in range(np.uint64(len(chances))):
        scaled = np.float32(min(chances[cell], np.float32(1)) * np.float32(2.0**-96))
        packed[cell] = scaled.view(np.uint32) + np.uint32(1 << 11) >> np.uint32(12)


def write_layer(file: IO[bytes], layer: Chances) -> list[int]:
    """Append a layer, and return the checksums of its pages."""
    checksums = []
    for first in range(0, len(layer), 1 << PAGE_BITS):
        chances = layer[first : first + (1 << PAGE_BITS)]
        _pack(chances, page := np.empty(len(chances), np.uint16))
        checksums.append(zlib.crc32(page.data))
        file.write(page.data)
    return checksums


def read_checksums(path: PathLike, footer: Footer) -> list[list[int]]:
    """Those that the layers so far really have, in a table that is not yet whole."""
    cells, page = footer.cells, 1 << PAGE_BITS
    sizes = [2 * min(page, cells - first) for first in range(0, cells, page)]
    with open(path, "rb") as file:
        if file.read(len(START)) != START:
            raise ValueError("it is not a tazlab table")
        return [[zlib.crc32(file.read(size)) for size in sizes] for _ in footer.checksums]


def write_footer(file: IO[bytes], footer: Footer) -> None:
    text = json.dumps(footer._asdict()).encode()
    file.write(text + _END.pack(len(text), zlib.crc32(text)))


class TableFile:
    """An open table. Its values are mapped, so only those that are looked up are read."""

    def __init__(self, path: PathLike) -> None:
        self.path = path
        try:
            with open(path, "rb") as file:
                text, length = _footer_of(file)
                self.footer = Footer(**json.loads(text))
                shape = len(self.footer.layers), self.footer.cells
                if length != len(START) + 2 * shape[0] * shape[1]:
                    raise TazlabError("its layers are cut short, or too long")
                self._layers = np.asarray(np.memmap(file, "<u2", "r", len(START), shape))
        except OSError as error:
            raise TazlabError(f"cannot read {path}: {error.strerror}") from None
        except (ValueError, TypeError) as error:
            raise TazlabError(f"{path}: {error}") from None
        self.sha256 = hashlib.sha256(text).hexdigest()
        self._is_checked = np.zeros(np.shape(self.footer.checksums), np.bool_)

    def layer(self, draws: int, cells: NDArray[np.int64] | None = None) -> Packed:
        """A layer, of which `cells`, or else all, have been checked."""
        number = self.footer.layers.index(draws)
        layer, is_checked = self._layers[number], self._is_checked[number]
        pages = np.arange(len(is_checked)) if cells is None else cells >> PAGE_BITS
        for page in np.unique(pages[~is_checked[pages]]).tolist():
            found = zlib.crc32(layer[page << PAGE_BITS : page + 1 << PAGE_BITS].data)
            if found != self.footer.checksums[number][page]:
                raise TazlabError(f"{self.path} is damaged; remove it, and solve it again")
            is_checked[page] = True
        return layer


def _footer_of(file: IO[bytes]) -> tuple[bytes, int]:
    """The footer's text, and where it begins."""
    start, size = file.read(len(START)), os.fstat(file.fileno()).st_size
    if not start.startswith(SIGNATURE) or size < len(START) + _END.size:
        raise TazlabError("it is not a tazlab table")
    if start != START:
        raise TazlabError("this table needs a later release of tazlab")
    file.seek(size - _END.size)
    length, checksum = _END.unpack(file.read())
    begin = file.seek(max(0, size - _END.size - min(length, _MAX_FOOTER)))
    text = file.read(size - _END.size - begin)
    if not text or len(text) != length or zlib.crc32(text) != checksum:
        raise TazlabError("it is cut short, or its footer is damaged")
    return text, begin
