"""Writing the CSV with one row of outcomes a trial, so that a run can resume it."""

import contextlib
import csv
import io
import os
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import TazlabError
from ...io.display import spreadsheet_text
from ...io.files import MEGABYTE, PathLike, is_stream
from ..failures import RunFailed
from .result_file import holds_result


class Mark(NamedTuple):
    """How far the file is complete. A result file keeps this, to resume both together."""

    trials: int = 0
    bytes: int = 0
    crc32: int = 0


class TrialRows:
    """Appends rows from `mark` on if the file still starts as marked, and otherwise from none."""

    def __init__(self, path: PathLike, columns: Sequence[str], mark: Mark) -> None:
        self.path, self._columns = path, columns
        self._new, self.is_stream = not os.path.exists(path), is_stream(path)
        try:
            self._file = io.FileIO(path, "a" if self.is_stream else "a+")
        except OSError as error:
            raise TazlabError(f"cannot write {path}: {error.strerror}") from None
        self._touched = False
        self.mark = Mark()
        if not self.is_stream:
            if holds_result(self._file):
                self._file.close()
                raise TazlabError(f"{path} is a result file; name another file for the rows")
            self.mark = mark if self._starts_as(mark) else Mark()

    def append(self, rows: NDArray[Any]) -> None:
        first = self.mark.trials
        lines: Iterable[Any] = zip(
            range(first, first + len(rows)), *map(as_cells, rows.T), strict=True
        )
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        if not first:
            writer.writerow(["trial", *map(spreadsheet_text, self._columns)])
        writer.writerows(lines)
        data = text.getvalue().encode()
        try:
            if not self._touched:  # Until there is a row to write, an old file stays.
                self._touched = True
                self._cut_to_mark()
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError as error:
            raise RunFailed(f"cannot write {self.path}: {error.strerror}") from None
        _, size, crc = self.mark
        self.mark = Mark(first + len(rows), size + len(data), zlib.crc32(data, crc))

    def sync(self) -> None:
        with contextlib.suppress(OSError):  # Rows that miss the disk fail the mark's checksum.
            os.fsync(self._file.fileno())

    def close(self) -> None:
        with contextlib.suppress(OSError), self._file:
            if self._touched or self.mark.trials:
                self._cut_to_mark()
            elif self._new:
                os.unlink(self.path)

    def _cut_to_mark(self) -> None:
        if not self.is_stream:
            self._file.truncate(self.mark.bytes)

    def _starts_as(self, mark: Mark) -> bool:
        self._file.seek(0)
        unread, crc = mark.bytes, 0
        while unread and (block := self._file.read(min(unread, MEGABYTE))):
            unread, crc = unread - len(block), zlib.crc32(block, crc)
        return (unread, crc) == (0, mark.crc32)


def as_cells(outcomes: NDArray[Any]) -> list[Any]:
    """Whole numbers as ints, and a masked outcome as None, which makes an empty cell."""
    if outcomes.dtype.kind != "f":
        return outcomes.astype(np.int64).tolist()
    values = outcomes.tolist()
    return [int(value) if value is not None and value.is_integer() else value for value in values]
