"""The files that keep what a run has counted."""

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
from typing import Any, Protocol

from numpy.typing import NDArray

from ...errors import TazlabError
from ...io.files import PathLike, is_stream, write_whole
from ..failures import RunFailed
from .lock import locked
from .result_file import SavedResult, read_result, result_text
from .trial_rows import Mark, TrialRows

SAVE_SECONDS = 1.0
RETRY_SECONDS = 10.0


class Content(Protocol):
    """What a result file holds: one count, or many."""

    saved: SavedResult

    @property
    def is_empty(self) -> bool: ...

    def ask(self) -> None:
        """Put the question in `saved`, and get ready to be written."""

    def take_up(self, saved: SavedResult) -> str | None:
        """Carry on from a file's content, or say how its run differs."""

    def refresh(self) -> None:
        """Bring `saved` up to date."""


class Record:
    def __init__(self, content: Content, seed_given: bool) -> None:
        self.content = content
        self.out: PathLike | None = None
        self._seed_given = seed_given
        self._files = contextlib.ExitStack()
        self._rows: TrialRows | None = None
        self._text_on_disk = ""
        self._next_save = math.inf
        self._warned = self._begun = False

    @property
    def has_rows(self) -> bool:
        return self._rows is not None

    @contextlib.contextmanager
    def kept_in(self, out: PathLike | None) -> Iterator[None]:
        """Take up what the file holds, and save to it however the run ends."""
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
                if self.content.is_empty:
                    if is_new:
                        Path(out or "").unlink(missing_ok=True)
                elif self._begun:  # A run that was refused leaves the file alone.
                    self._save_or_rescue()

    def open_rows(self, csv: PathLike, columns: Sequence[str], counted: int) -> int:
        """Returns the first trial that the file lacks. It may be one of those `counted`."""
        if not is_stream(csv):
            self._files.enter_context(locked(csv))
        self._rows = TrialRows(csv, columns, Mark(**self.content.saved.csv or {}))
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
        self.content.ask()
        if os.path.exists(out) and os.path.getsize(out):
            saved, seed = read_result(out), self.content.saved.seed
            difference = self.content.take_up(saved)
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
            self.content.refresh()
        if self._rows and not self._rows.is_stream:
            self.content.saved.csv = self._rows.mark._asdict()
        return result_text(self.content.saved)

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
