import json
import select
import signal
import subprocess
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import numba
import numpy as np
import pytest
from numba.core.event import install_recorder

from tazlab.framework import TazlabError
from tazlab.framework.experiments import Interrupted, random_numbers, run
from tazlab.framework.io.progress import progress_bar
from tazlab.framework.rng.seeds import FIRST_PILOT_TRIAL
from tests.framework.experiments.toys import Toy, rows_of
from tests.support import TAZLAB, fake_terminal, invoke_json


def test_every_way_of_running_gives_the_same_totals():
    expected = run(Toy(), 30_000, seed=5, workers=1)
    assert (
        expected["sums"][0]
        == rows_of(5, range(30_000))[:, 0].sum() * 2 ** expected["fraction_bits"]
    )
    assert run(Toy(), 30_000, seed=5, workers=3) == expected
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn"))):
        with executor:
            assert run(Toy(), 30_000, seed=5, executor=executor) == expected


def test_a_pilot_shares_no_trial_with_the_result():
    toy = Toy()
    result = run(toy, precision=0.01, seed=5)
    pilot = range(FIRST_PILOT_TRIAL, FIRST_PILOT_TRIAL + 2000)
    assert toy.trials_run() == [*range(result["trials"]), *pilot]
    assert result == run(Toy(), result["trials"], seed=5)
    assert 7000 < result["trials"] < 10_000  # 1.96² × 0.3 × 0.7 / 0.01² is 8,067.


def test_memory_does_not_grow_with_the_trials():
    peaks = []
    for trials in (100_000, 1_000_000):
        tracemalloc.start()
        run(Toy(pause=1e-6), trials, seed=1, workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 4e6  # The extra rows alone take 14 MB.


def test_a_stuck_trial_bounds_the_work_and_is_not_passed_over():
    class Stuck(Toy):
        def outcomes(self, seed, trials, stop):
            while 500 in trials and not stop[0]:
                time.sleep(0.01)
            return super().outcomes(seed, trials, stop)

    def interrupt_when_idle(done, planned):
        seen.append(len(toy.calls))
        if seen[-1] > 100 and seen[-5:] == seen[-1:] * 5:
            raise KeyboardInterrupt

    toy, seen = Stuck(), []
    with pytest.raises(Interrupted) as stopped:
        run(toy, 10**12, seed=1, workers=2, progress=interrupt_when_idle)
    counted = stopped.value.result["trials"]
    assert counted <= 500 and len(toy.calls) < 600
    assert stopped.value.result == run(Toy(), counted, seed=1)


def test_threads_compile_a_kernel_only_once():
    double = numba.njit(nogil=True)(lambda number: 2 * number)

    class Compiled(Toy):
        def outcomes(self, seed, trials, stop):
            return rows_of(double(seed), trials)

    with install_recorder("numba:compile") as compiles:
        run(Compiled(), 100, seed=1, workers=4)
    assert sum(e.is_start and e.data["dispatcher"] is double for _, e in compiles.buffer) == 1


def test_chunks_are_no_smaller_than_an_experiment_asks():
    toy = Toy(pause=0.02)
    toy.least_chunk = 20
    run(toy, 50, seed=1, workers=1)
    assert max(map(len, toy.calls)) == 20


def test_ctrl_c_prints_the_estimate_within_a_second(tmp_path):
    out, words = tmp_path / "r.json", ["solitaire", "winrate", "turtle", "--seed", "1"]
    command = [TAZLAB, *words, "--deals", "1000000000", "--workers", "1", "--json", "--out", out]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (
            out.exists() and json.loads(out.read_text())["trials"]
        ):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        prompt = select.select([process.stdout], [], [], 1.0)[0]
        printed, notes = process.communicate()
    result = json.loads(printed)
    assert prompt and process.returncode == 130 and b"interrupted" in notes
    assert result["trials"] == json.loads(out.read_text())["trials"]
    assert result == invoke_json(*words, "--deals", result["trials"])


@pytest.mark.parametrize("terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(monkeypatch, terminal):
    screen = fake_terminal(monkeypatch)
    screen.isatty = lambda: terminal
    with progress_bar("deals") as progress:
        run(Toy(pause=1e-4), 1000, progress=progress)
    shown = screen.getvalue()
    assert all(part in shown for part in ("1,000 deals", "/s", "left")) if terminal else not shown


def dice(seed, trials, sides=6):
    throws = 1 + (sides * random_numbers(seed, trials, 2)).astype(int)
    return {"double": throws[:, 0] == throws[:, 1], "total": throws.sum(axis=1)}


def test_a_function_is_an_experiment(tmp_path):
    out = tmp_path / "dice.json"
    run(dice, 5000, seed=1, confidence=0.999, out=out)
    result = run(dice, 20_000, confidence=0.999, out=out, plot=tmp_path / "dice.svg")
    assert result == run(dice, 20_000, seed=1, confidence=0.999)
    assert result["double"].low < 1 / 6 < result["double"].high
    assert result["total"].low < 7 < result["total"].high
    assert "<svg" in (tmp_path / "dice.svg").read_text()
    with pytest.raises(TazlabError, match="another run"):
        run(partial(dice, sides=8), 20_000, out=out)


def test_changing_a_value_that_a_function_names_changes_the_question(tmp_path):
    script = {"LIMIT": 3, "__name__": "study"}
    exec("def small(seed, trials): return [t % 10 < LIMIT for t in trials]", script)
    assert run(script["small"], 100, out=tmp_path / "r.json")["small"].value == 0.3
    script["LIMIT"] = 4
    with pytest.raises(TazlabError, match="another run"):
        run(script["small"], 200, out=tmp_path / "r.json")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda seed, trials: np.random.default_rng(seed).random(len(trials)), "different ranges"),
        (lambda seed, trials: [1, 2, 3], "one row a trial"),
        (lambda seed, trials: ["won"] * len(trials), "must be numbers"),
        (lambda seed, trials: [np.nan if t == 700 else 1 for t in trials], "trial 700 is nan"),
    ],
)
def test_a_faulty_function_is_named(function, message):
    with pytest.raises(TazlabError, match=message):
        run(function, 1000)


@pytest.mark.parametrize(
    "options",
    [
        {"trials": 0},
        {"precision": 1e-300},
        {"precision": 5},
        {"trials": 5, "confidence": 95},
        {"trials": 5, "workers": 0},
        {"trials": 5, "scheduler": ""},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(TazlabError):
        run(Toy(), **options)


def test_a_missed_precision_is_told():
    def surprising(seed, trials):
        in_pilot = trials.start >= FIRST_PILOT_TRIAL
        return random_numbers(seed, trials, 1)[:, 0] * (1 if in_pilot else 10)

    with pytest.warns(UserWarning, match="misses the precision 0.01; the pilot"):
        run(surprising, precision=0.01, seed=1)
    with pytest.warns(UserWarning, match="misses the precision 0.02;.*undecided.*effort"):
        invoke_json("solitaire", "winrate", "turtle", "--precision", 0.02, "--effort", 1)
