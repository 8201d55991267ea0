"""Cheap experiments whose every outcome is known."""

import threading
import time

import numpy as np

from tazlab.framework.experiments import Experiment
from tazlab.framework.experiments.stats.estimates import mean, proportion


def rows_of(seed, trials):
    mixed = (np.arange(trials.start, trials.stop, dtype=np.uint64) + np.uint64(seed)) ** 2 % 1009
    return np.column_stack((mixed < 300, mixed / 7))


def on_a_worker():
    """False in the few trials by which a run checks that a seed repeats."""
    return threading.current_thread().name.startswith("ThreadPoolExecutor")


class Toy(Experiment):
    columns = ("won", "score")

    def __init__(self, pause=0.0, size=1, title="toy"):
        self.pause, self.size, self.title, self.calls = pause, size, title, []

    def question(self):
        return {"experiment": "toy", "title": self.title, "size": self.size}

    def outcomes(self, seed, trials, stop):
        if on_a_worker():
            self.calls.append(trials)
        time.sleep(self.pause * len(trials))
        return rows_of(seed, trials)

    def estimates(self, tally, confidence):
        won = proportion(tally.sum("won"), tally.trials, confidence)
        return {"won": won, "score": mean(tally, "score", confidence)}

    def summarize(self, tally, seed, confidence):
        return {"seed": seed, **tally.state()}

    def trials_run(self):
        return sorted(trial for call in self.calls for trial in call)


def press_ctrl_c_at(count):
    def progress(done, planned):
        if done >= count:
            raise KeyboardInterrupt

    return progress
