"""Writing a table as its layers are solved, with checkpoints from which a solve can go on."""

import contextlib
import json
import os
import shutil
import time
from pathlib import Path

import numpy as np

from ...errors import TazlabError
from ...io.files import locked
from .induction import Induction
from .table_file import START, Footer, TableFile, read_checksums, write_footer, write_layer

SECONDS_BETWEEN_CHECKPOINTS = 60
_PIECES = 64  # Of a checkpoint, so that reading it takes little more memory than the layer.


class TableWriter(contextlib.AbstractContextManager["TableWriter"]):
    """Writes `NAME.part`, which takes the table's name when whole, beside `NAME.checkpoint`.

    The checkpoint has the latest layer unrounded, so a resumed table is the same, bit for bit.
    """

    def __init__(self, out: Path, footer: Footer) -> None:
        if out.suffix.lower() != ".table":
            raise TazlabError(f"cannot write {out}: the name must end in .table")
        self._out, self._footer, self._saved = out, footer, time.monotonic()
        self._part, self._checkpoint = Path(f"{out}.part"), Path(f"{out}.checkpoint")
        self._lock = contextlib.ExitStack()
        self._lock.enter_context(locked(out))

    def __exit__(self, *_: object) -> None:
        with self._lock:
            if not self._checkpoint.exists():
                self._part.unlink(missing_ok=True)

    def finished(self) -> Footer | None:
        if not self._out.exists():
            return None
        found = TableFile(self._out)
        self._refuse_another(found.footer, self._out)
        for draws in found.footer.layers:
            found.layer(draws)
        return found.footer

    def _refuse_another(self, found: Footer, path: Path) -> None:
        if found[:4] != self._footer[:4]:
            raise TazlabError(
                f"{path} holds another game, or other draws; remove it, or name another"
            )

    def room(self) -> int:
        begun = (path.stat().st_size for path in (self._part, self._checkpoint) if path.exists())
        return shutil.disk_usage(self._out.resolve().parent).free + sum(begun)

    def resume(self, induction: Induction) -> bool:
        """Take up the checkpoint, if there is a sound one. A damaged one only costs time."""
        try:
            with np.load(self._checkpoint) as saved:
                found = Footer(*json.loads(saved["footer"].item()))
                self._refuse_another(found, self._checkpoint)
                if read_checksums(self._part, found) != found.checksums:
                    raise ValueError
                for number, piece in enumerate(np.array_split(induction.layer, _PIECES)):
                    piece[...] = saved[f"arr_{number}"]
        except TazlabError:
            raise
        except Exception:  # A damaged zip file raises errors of many types.
            self._checkpoint.unlink(missing_ok=True)
            self._part.write_bytes(START)
            return False
        os.truncate(self._part, len(START) + 2 * found.cells * len(found.checksums))
        self._footer.mean.extend(found.mean)
        self._footer.checksums.extend(found.checksums)
        return True

    def add(self, induction: Induction) -> None:
        """Store the layer that has just been solved."""
        footer, layer = self._footer, induction.layer
        is_last = len(footer.mean) == footer.layers[-1]
        is_due = time.monotonic() - self._saved >= SECONDS_BETWEEN_CHECKPOINTS
        with self._part.open("ab") as file:
            if len(footer.mean) in footer.layers:
                footer.checksums.append(write_layer(file, layer))
            if is_last:
                write_footer(file, footer)
            if is_last or is_due:
                file.flush()
                os.fsync(file.fileno())
        draft = Path(f"{self._checkpoint}.part")
        if is_last:
            self._part.replace(self._out)
            for path in (self._checkpoint, draft):
                path.unlink(missing_ok=True)
        elif is_due:
            with draft.open("wb") as file:
                np.savez(file, *np.array_split(layer, _PIECES), footer=json.dumps(footer))
            draft.replace(self._checkpoint)
            self._saved = time.monotonic()
