"""The files, workers and progress bar of one run, and the counting of its trials."""

import contextlib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError
from ..io.progress import Progress, progress_bar
from ..jit.stop import StopFlag
from ..rng.seeds import FIRST_PILOT_TRIAL, checked_seed
from .experiment import Experiment, new_tally
from .options import RunOptions, checked_options, wanted_progress
from .repeats import REPEAT_SECONDS, check_repeatable, repeats_its_file, seeds_a_global_generator
from .stats.tally import Tally, joined
from .store.contents import Contents, Splitter, as_one_part
from .store.part import Part
from .store.question import names_users_code
from .store.result_file import SavedResult
from .store.run_files import RunFiles, another_run, ctrl_c_held
from .workers.chunks import Chunk, Job, Pool, checked_outcomes, outcomes_in_order
from .workers.pools import open_pool


class ActiveRun(contextlib.ExitStack):
    """A context in which experiments are added as parts, and their trials run.

    The workers and the progress bar start only if there are trials to run. `free` and `split` are
    as for `Contents`.
    """

    def __init__(
        self,
        question: dict[str, Any],
        options: RunOptions,
        free: Sequence[str] = (),
        split: Splitter = as_one_part,
    ) -> None:
        super().__init__()
        seed, confidence = options.get("seed"), checked_options(options)
        self.contents = Contents(SavedResult(question, checked_seed(seed), confidence), free, split)
        self._files, self._options = RunFiles(self.contents, seed is not None), options
        self._keeps_history = bool(options.get("out") or options.get("plot"))
        self._checked: set[Part] = set()
        self._pool: tuple[Job, Pool] | None = None
        self._progress: Progress | bool | None = wanted_progress(options)

    def __enter__(self) -> Self:
        self.enter_context(self._files.kept_in(self._options.get("out")))
        self.callback(self._close_pool)
        return self

    def part(self, experiment: Experiment[Any]) -> Part:
        """The experiment's part, with all that the file holds of it, shown under its label."""
        contents, key = self.contents, experiment.part_key
        if key not in contents.parts:
            part = contents.new_part(experiment, self._keeps_history)
            if (stored := contents.saved.parts.get(key)) and (difference := part.resume(stored)):
                raise another_run(self._files.out, difference)
            contents.parts[key], contents.saved.parts[key] = part, part.saved
        contents.shown[experiment.part_label] = contents.parts[key]
        return contents.parts[key]

    def pilot(self, part: Part) -> Tally:
        """As many separate trials as the experiment wants. No result counts them."""
        self._check_repeats([part])
        self._files.begin()
        experiment, pilot = part.experiment, new_tally(part.experiment)
        while trials := range(pilot.trials, experiment.pilot_trials(pilot)):
            for _, chunk in self._chunks(experiment, trials, FIRST_PILOT_TRIAL):
                pilot.add(chunk.rows)
        return pilot

    def extend(self, parts: Sequence[Part], trials: int, written: Sequence[str] = ()) -> None:
        """Bring parts up to so many trials, in step, so that an early end covers them all.

        A row of the CSV has each shown part's outcomes of the names `written`, or all of one's.
        """
        parts, out = list(dict.fromkeys(parts)), self._files.out
        self._check_repeats(parts)
        for part in parts:
            self._retry(part)
        held = [part.tally.trials for part in parts]
        if max(held) > trials:
            warnings.warn(
                f"{out} already holds {max(held):,} trials; all are reported", stacklevel=1
            )
        first, trials = min(held), max(trials, min(held))
        row = self._row(written) if self._options.get("csv") else {}
        if csv := self._options.get("csv"):  # Trials that it lacks are run again, but counted once.
            self.contents.relabel()
            first = min(first, self._files.open_rows(csv, list(row), first))
        for part in parts:
            part.saved.planned = max(trials, part.tally.trials)
            if out is not None and part.tally.trials < trials:
                part.note_versions()
        self._files.begin()
        for stop in sorted({trials, *(count for count in held if first < count < trials)}):
            behind = [part for part in parts if row or part.tally.trials < stop]
            if first < stop:
                self._count(behind, range(first, stop), row)
                first = stop

    def _check_repeats(self, parts: Sequence[Part]) -> None:
        """Refuse code that gives two answers, and a file whose trials would now come out otherwise.

        A fingerprint cannot see all that a user's code reads, so that is always tried again.
        """
        for part in (part for part in parts if part not in self._checked):
            is_subclass = not type(part.experiment).__module__.startswith("tazlab.")
            is_users = is_subclass or names_users_code(part.question)
            if is_users and not self._checked:  # The parts of a run share their user's code.
                check_repeatable(part)
                if seeds_a_global_generator(part):
                    self._use_one_thread_a_process()
            self._checked.add(part)
            if part.tally.trials and (is_users or part.was_run_by_other_versions):
                fresh = self.contents.new_part(part.experiment, keeps_history=True)
                if not repeats_its_file(part, fresh, REPEAT_SECONDS / len(self.contents.shown)):
                    cause = "tazlab or a library" if part.was_run_by_other_versions else "a file"
                    cause += ", or something else that your code uses," if is_users else ""
                    difference = f"its first trials now come out otherwise, so {cause} has changed"
                    raise another_run(self._files.out, difference)
                part.saved.first_trials = part.saved.first_trials or fresh.saved.first_trials

    def _use_one_thread_a_process(self) -> None:
        executor = self._options.get("executor") or self._options.get("scheduler")
        if executor is None:
            self._options = {**self._options, "workers": 1}
        elif not isinstance(executor, ProcessPoolExecutor):
            raise TazlabError(
                "your code seeds a global generator, which threads share, so its runs would not "
                "repeat; seed one of its own, such as numpy.random.default_rng(luck)"
            )

    def _row(self, written: Sequence[str]) -> dict[str, tuple[Part, str]]:
        """By its heading, the part and outcome of each column of the CSV."""
        # A word comes first so that no spreadsheet takes a label for a formula.
        return {
            f"{name}: {label}" if written else name: (part, name)
            for label, part in self.contents.shown.items()
            for name in written or part.columns
        }

    def _count(self, parts: list[Part], trials: range, row: Mapping[str, tuple[Part, str]]) -> None:
        starts = dict(
            zip(parts, accumulate((len(p.columns) for p in parts), initial=0), strict=False)
        )
        picked = [starts[part] + part.columns.index(name) for part, name in row.values()]
        job = _Together([part.experiment for part in parts]) if parts[1:] else parts[0].experiment
        for first, chunk in self._chunks(job, trials):
            with self._files.adding(first, chunk.rows[:, picked]):
                for part, start in starts.items():
                    part.note_worker(first, chunk.versions)
                    part.add(first, chunk.rows[:, start : start + len(part.columns)])

    def _retry(self, part: Part) -> None:
        """After a rise in effort, run again the trials that were left undecided."""
        listed = part.to_retry()
        if not (listed or part.must_recount):
            return
        part.note_versions()
        self.contents.saved.csv = None  # Some of its rows will be wrong.
        self._files.begin()
        if part.must_recount:
            # Another version of the solver leaves other trials undecided, so none can be trusted
            # to be among those counted, and the count starts again.
            message = f"{self._files.out} does not list its undecided trials, so all are run again"
            warnings.warn(message, stacklevel=1)
            recount = self.contents.new_part(part.experiment, self._keeps_history)
            for first, chunk in self._chunks(part.experiment, range(part.tally.trials)):
                recount.add(first, chunk.rows)
            with ctrl_c_held():
                part.adopt(recount)
            return
        for first, chunk in self._chunks(_Listed(part.experiment, listed), range(len(listed))):
            with ctrl_c_held():
                for trial, row in zip(listed[first:], chunk.rows, strict=False):
                    part.replace(trial, row)

    def _chunks(self, job: Job, trials: range, offset: int = 0) -> Iterator[tuple[int, Chunk]]:
        """Each chunk with its first trial, with saving and progress in between."""
        if not trials:
            return
        done, numbers = trials.start, range(offset + trials.start, offset + trials.stop)
        chunks = outcomes_in_order(job, self._pool_for(job), self.contents.saved.seed, numbers)
        self.callback(chunks.close)
        self._report(done, trials.stop)
        for chunk in chunks:
            if chunk is not None:
                yield done, chunk
                done += len(chunk.rows)
            self._files.save_when_due()
            self._report(done, trials.stop)

    def _report(self, done: int, planned: int) -> None:
        if self._progress is True:
            self._progress = self.enter_context(progress_bar("trials"))
        if self._progress:
            self._progress(done, planned)

    def _pool_for(self, job: Job) -> Pool:
        if self._pool is None or self._pool[0] is not job:
            self._close_pool()
            get = self._options.get
            self._pool = job, open_pool(job, get("workers"), get("scheduler"), get("executor"))
        return self._pool[1]

    def _close_pool(self) -> None:
        if self._pool:
            self._pool[1].close()
        self._pool = None


class _Listed:
    """Some of an experiment's trials, numbered afresh."""

    least_chunk = 1

    def __init__(self, experiment: Experiment[Any], trials: list[int]) -> None:
        self.columns, self._experiment, self._trials = experiment.columns, experiment, trials

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        alone = [range(trial, trial + 1) for trial in self._trials[trials.start : trials.stop]]
        rows = (self._experiment.outcomes(seed, one, stop) for one in alone)
        return joined([checked_outcomes(row, alone[0], self.columns) for row in rows])


class _Together:
    """Several experiments side by side: trial i is trial i of each."""

    least_chunk = 16  # Setting up for each experiment has a cost.

    def __init__(self, experiments: Sequence[Experiment[Any]]) -> None:
        self._experiments = experiments
        self.columns = tuple(name for experiment in experiments for name in experiment.columns)

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        going = (experiment for experiment in self._experiments if not stop[0])
        rows = [experiment.outcomes(seed, trials, stop) for experiment in going]
        return joined(rows, axis=1) if rows else np.empty(0)
