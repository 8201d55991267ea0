"""The result file and the CSV of a run in progress: locking, resuming, and saving now and then."""

import contextlib
import glob
import math
import os
import signal
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ...errors import TazlabError
from ...io.files import PathLike, is_stream, locked, write_whole
from ..failures import RunFailed
from .contents import Contents
from .result_file import read_result, result_text
from .trial_rows import Mark, TrialRows

SAVE_SECONDS = 1.0
RETRY_SECONDS = 10.0


class RunFiles:
    def __init__(self, contents: Contents, seed_given: bool) -> None:
        self.contents = contents
        self.out: PathLike | None = None
        self._seed_given = seed_given
        self._files = contextlib.ExitStack()
        self._rows: TrialRows | None = None
        self._text_on_disk = ""
        self._next_save = math.inf
        self._warned = self._begun = False

    @contextlib.contextmanager
    def kept_in(self, out: PathLike | None) -> Iterator[None]:
        """Resume what the file holds, and save to it however the run ends."""
        with self._files:
            if out is not None:
                if is_stream(out):
                    raise TazlabError(f"cannot write {out}: a result needs an ordinary file")
                self._files.enter_context(locked(out))
                self._resume(out)
            is_new = out is not None and not os.path.exists(out)
            try:
                yield
            finally:
                if self.contents.is_empty:
                    if is_new:
                        Path(out or "").unlink(missing_ok=True)
                elif self._begun:  # A run that was refused leaves the file alone.
                    self._save_or_rescue()

    def open_rows(self, csv: PathLike, columns: Sequence[str], counted: int) -> int:
        """Returns the first trial that the file lacks. It may be one of those `counted`."""
        if not is_stream(csv):
            self._files.enter_context(locked(csv))
        self._rows = TrialRows(csv, columns, Mark(**self.contents.saved.csv or {}))
        self._files.callback(self._rows.close)
        if (missing := counted - self._rows.mark.trials) > 0:
            message = f"{csv} lacks the rows of {missing:,} trials, so they are run again"
            warnings.warn(message, stacklevel=1)
        return self._rows.mark.trials

    @contextlib.contextmanager
    def adding(self, first: int, rows: NDArray[Any]) -> Iterator[None]:
        """Around the counting of the trials from `first` on: write their rows too."""
        if self._rows and self._rows.is_stream:  # A pipe can block, so Ctrl-C must get through.
            self._write_rows(self._rows, first, rows)
        with ctrl_c_held():
            yield
            if self._rows:
                self._write_rows(self._rows, first, rows)

    def begin(self) -> None:
        """Before any trial: the first save shows at once whether the file can be written."""
        if not self._begun:
            self._begun = True
            self.save()

    def save_when_due(self) -> None:
        """A save that fails here is not the last, so the run carries on."""
        if time.monotonic() < self._next_save:
            return
        try:
            self.save()
        except RunFailed as failure:
            if not self._warned:
                warnings.warn(f"{failure}; the run goes on, and will try again", stacklevel=1)
            self._warned, self._next_save = True, time.monotonic() + RETRY_SECONDS

    def save(self) -> None:
        if self.out is None:
            return
        began, text = time.monotonic(), self._text()
        if text != self._text_on_disk:
            if self._rows:
                self._rows.sync()
            try:
                write_whole(self.out, text)
            except TazlabError as error:
                raise RunFailed(str(error)) from None
            self._text_on_disk = text
        # However large the tally or slow the disk, saving takes at most a twentieth of the time.
        self._next_save = began + max(SAVE_SECONDS, 20 * (time.monotonic() - began))

    def _resume(self, out: PathLike) -> None:
        if os.path.exists(out) and os.path.getsize(out):
            saved, seed = read_result(out), self.contents.saved.seed
            difference = self.contents.resume(saved)
            if difference is None and self._seed_given and saved.seed != seed:
                difference = f"its seed is {saved.seed}, not {seed}"
            if difference:
                raise another_run(out, difference)
        self.out = out
        target = Path(os.path.realpath(out))
        for draft in target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 8}.tmp"):
            draft.unlink(missing_ok=True)  # Left by a run that was killed while it saved.

    @staticmethod
    def _write_rows(file: TrialRows, first: int, rows: NDArray[Any]) -> None:
        if len(unwritten := rows[file.mark.trials - first :]):
            file.append(unwritten)

    def _text(self) -> str:
        with ctrl_c_held():
            self.contents.relabel()
            if self._rows and not self._rows.is_stream:
                self.contents.saved.csv = self._rows.mark._asdict()
            saved = self.contents.to_save()
        return result_text(saved)

    def _save_or_rescue(self) -> None:
        try:
            with ctrl_c_held():
                self.save()
        except RunFailed as failure:
            with contextlib.suppress(TazlabError, OSError):
                copy = Path(tempfile.mkdtemp(prefix="tazlab-"), Path(self.out or "").name)
                write_whole(copy, self._text())
                failure = RunFailed(f"{failure}; the work so far is saved in {copy}")
            raise failure from None


def another_run(out: PathLike | None, difference: str) -> TazlabError:
    return TazlabError(f"{out} holds another run: {difference}; name another file")


@contextlib.contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Put Ctrl-C off until the end of the block, so that totals are never half updated."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    pressed: list[Any] = []
    signal.signal(signal.SIGINT, lambda *arguments: pressed.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if pressed:
        handler(*pressed[0])
