"""What a run has counted so far, and the files that keep it."""

import contextlib
import glob
import math
import os
import signal
import tempfile
import threading
import time
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ...errors import TazlabError
from ...files import PathLike, is_stream, write_whole
from ...rng.seeds import checked_seed
from ..experiment import Experiment, new_tally
from ..failures import RunFailed
from ..stats.estimates import Estimate
from .lock import locked
from .question import question_difference
from .result_file import SavedResult, read_result, result_text
from .trial_rows import Mark, TrialRows

SAVE_SECONDS = 1.0
RETRY_SECONDS = 10.0
# The history holds the headline at these counts, whatever the chunks were.
_MILESTONES = [step * 10**power for power in range(19) for step in (10, 13, 17, 22, 30, 40, 55, 75)]


class Record:
    """Takes the outcomes of trials in order, from `first_needed` on."""

    def __init__(self, experiment: Experiment[Any], seed: int | None, confidence: float) -> None:
        self.experiment = experiment
        self.tally = new_tally(experiment)
        self.saved = SavedResult({}, checked_seed(seed), confidence)
        self.keeps_history = False
        self._seed_given = seed is not None
        self._out: PathLike | None = None
        self._rows: TrialRows | None = None
        self._text_on_disk = ""
        self._next_save = math.inf
        self._warned = False

    @property
    def first_needed(self) -> int:
        """Trials that the CSV lacks are run again, though they are counted only once."""
        return min(self.tally.trials, self._rows.mark.trials) if self._rows else self.tally.trials

    @contextlib.contextmanager
    def kept_in(self, out: PathLike | None, csv: PathLike | None) -> Iterator[None]:
        """Take up what the files hold, and save to them however the run ends."""
        with contextlib.ExitStack() as stack:
            if out is not None:
                if is_stream(out):
                    raise TazlabError(f"cannot write {out}: a result needs an ordinary file")
                stack.enter_context(locked(out))
                self._resume(out)
            if csv is not None:
                if not is_stream(csv):
                    stack.enter_context(locked(csv))
                self._rows = TrialRows(csv, self.experiment.columns, Mark(**self.saved.csv or {}))
                stack.callback(self._rows.close)
                if missing := self.tally.trials - self.first_needed:
                    message = f"{csv} lacks the rows of {missing:,} trials, so they are run again"
                    warnings.warn(message, stacklevel=1)
            is_new = out is not None and not os.path.exists(out)
            try:
                yield
            finally:
                if self.tally.trials:
                    self._save_or_rescue()
                elif is_new:
                    Path(out or "").unlink(missing_ok=True)

    def add(self, first: int, rows: NDArray[Any]) -> None:
        """Take the outcomes of the trials from `first` on."""
        if self._rows and self._rows.is_stream:  # A pipe can block, so Ctrl-C must get through.
            self._write_rows(self._rows, first, rows)
        with _ctrl_c_held():
            self._count(rows[self.tally.trials - first :])
            if self._rows:
                self._write_rows(self._rows, first, rows)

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
        if self._out is None:
            return
        began, text = time.monotonic(), self._text()
        if text != self._text_on_disk:
            if self._rows:
                self._rows.sync()
            try:
                write_whole(self._out, text)
            except TazlabError as error:
                raise RunFailed(str(error)) from None
            self._text_on_disk = text
        # However large the tally or slow the disk, saving takes at most a twentieth of the time.
        self._next_save = began + max(SAVE_SECONDS, 20 * (time.monotonic() - began))

    def _resume(self, out: PathLike) -> None:
        asked = self.saved
        asked.question = self.experiment.question()
        if os.path.exists(out) and os.path.getsize(out):
            saved = read_result(out)
            difference = question_difference(saved.question, asked.question)
            if difference is None and self._seed_given and saved.seed != asked.seed:
                difference = f"its seed is {saved.seed}, not {asked.seed}"
            if difference is None:
                try:
                    self.tally.restore(saved.tally)
                except KeyError:
                    difference = "it counts other outcomes"
            if difference:
                raise TazlabError(f"{out} holds another run: {difference}; name another file")
            if saved.confidence != asked.confidence:
                saved.history = {
                    trials: Estimate(estimate.value, -math.inf, math.inf)
                    for trials, estimate in saved.history.items()
                }
            saved.question, saved.confidence = asked.question, asked.confidence
            self.saved = saved
        self._out, self.keeps_history = out, True
        target = Path(os.path.realpath(out))
        for draft in target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 8}.tmp"):
            draft.unlink(missing_ok=True)  # Left by a run that was killed while it saved.

    def note_versions(self) -> None:
        """Record which code computes the trials to come."""
        if self._out is None or self.tally.trials >= self.saved.planned:
            return
        from ..versions import versions

        now, earlier = versions(), self.saved.versions
        if earlier and earlier[-1]["tazlab"] != now["tazlab"]:
            message = f"{self._out} was last run with tazlab {earlier[-1]['tazlab']}"
            warnings.warn(f"{message}, and goes on with {now['tazlab']}", stacklevel=1)
        if not earlier or not now.items() <= earlier[-1].items():
            earlier.append({"first_trial": self.tally.trials, **now})

    def note_worker(self, first: int, versions: dict[str, str] | None) -> None:
        """Record the versions of another process, which computed the trials from `first` on."""
        if versions and self.saved.versions and first >= self.tally.trials:
            known = self.saved.versions[-1].setdefault("workers", [])
            if not any(versions.items() <= worker.items() for worker in known):
                known.append({"first_trial": first, **versions})

    def _count(self, rows: NDArray[Any]) -> None:
        while len(rows):
            milestone = _MILESTONES[bisect_right(_MILESTONES, self.tally.trials)]
            cut = milestone - self.tally.trials if self.keeps_history else len(rows)
            self.tally.add(rows[:cut])
            rows = rows[cut:]
            at_milestone = self.keeps_history and self.tally.trials == milestone
            if at_milestone and (headline := self.headline()):
                self.saved.history[milestone] = headline

    @staticmethod
    def _write_rows(file: TrialRows, first: int, rows: NDArray[Any]) -> None:
        if len(unwritten := rows[file.mark.trials - first :]):
            file.append(unwritten)

    def headline(self) -> Estimate | None:
        return next(iter(self._estimates().values()), None)

    def _estimates(self) -> dict[str, Estimate]:
        if not self.tally.trials:
            return {}
        return self.experiment.estimates(self.tally, self.saved.confidence)

    def _text(self) -> str:
        with _ctrl_c_held():
            self.saved.trials, self.saved.tally = self.tally.trials, self.tally.state()
        self.saved.estimates = self._estimates()
        if self._rows and not self._rows.is_stream:
            self.saved.csv = self._rows.mark._asdict()
        return result_text(self.saved)

    def _save_or_rescue(self) -> None:
        try:
            with _ctrl_c_held():
                self.save()
        except RunFailed as failure:
            with contextlib.suppress(TazlabError, OSError):
                copy = Path(tempfile.mkdtemp(prefix="tazlab-"), Path(self._out or "").name)
                write_whole(copy, self._text())
                failure = RunFailed(f"{failure}; the work so far is saved in {copy}")
            raise failure from None


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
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
