import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import Interrupted, RunFailed, read_result, run
from tazlab.framework.experiments.store.question import question_difference
from tests.framework.experiments.toys import Toy, press_ctrl_c_at, rows_of
from tests.fuzzing import fuzz
from tests.support import ROOT, invoke, invoke_json, tazlab

VERSION_1 = Path(__file__).with_name("result-version-1.json")


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_resuming_and_extending_run_only_what_is_missing():
    with pytest.raises(Interrupted) as stopped:
        run(Toy(), 5000, seed=3, out="r.json", csv="r.csv", progress=press_ctrl_c_at(100))
    toy = Toy(title="renamed")
    resumed = run(toy, 9000, out="r.json", csv="r.csv")
    assert toy.trials_run() == list(range(stopped.value.result["trials"], 9000))
    assert resumed == run(Toy(title="renamed"), 9000, seed=3, out="w.json", csv="w.csv")
    for suffix in ("json", "csv"):
        assert Path(f"r.{suffix}").read_text() == Path(f"w.{suffix}").read_text()
    with pytest.warns(UserWarning, match="already holds 9,000"):
        assert run(Toy(), 10, out="r.json") == resumed
    assert len(os.listdir()) == 4


def test_a_run_killed_at_random_moments_ends_with_the_same_counts_and_rows():
    script = (
        "from tazlab.framework.experiments import run\n"
        "from tazlab.framework.experiments.store import run_files\n"
        "from tests.framework.experiments.toys import Toy\n"
        "import scipy.special, sys\n"
        "run_files.SAVE_SECONDS = 0\n"
        "def report(done, planned): print(flush=True)\n"
        "run(Toy(2e-4), 50_000, seed=3, out='r.json', csv='r.csv', workers=2, progress=report)"
    )
    moments, environment = random.Random(1), {**os.environ, "PYTHONPATH": str(ROOT)}
    for _ in range(4):
        command = [sys.executable, "-c", script]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(moments.uniform(0.2, 1.2))
            process.kill()
        assert process.returncode == -signal.SIGKILL
    assert read_result("r.json").trials > 0
    resumed = run(Toy(), 50_000, out="r.json", csv="r.csv")
    assert resumed == run(Toy(), 50_000, seed=3, csv="w.csv")
    assert Path("r.csv").read_text() == Path("w.csv").read_text()
    assert sorted(os.listdir()) == ["r.csv", "r.json", "w.csv"]


def test_rows_asked_for_late_are_complete_and_pandas_reads_them():
    run(Toy(), 300, seed=3, out="r.json")
    with pytest.warns(UserWarning, match="300 trials"):
        assert run(Toy(), 500, out="r.json", csv="r.csv") == run(Toy(), 500, seed=3)
    table = pd.read_csv("r.csv", index_col="trial")
    assert table.dtypes.to_dict() == {"won": "int64", "score": "float64"}
    assert table.loc[range(500)].to_numpy() == pytest.approx(rows_of(3, range(500)), rel=1e-14)


@pytest.mark.parametrize(
    ("toy", "seed", "change", "message"),
    [
        (Toy(size=2), 3, str, "its size is '1', not '2'"),
        (Toy(), 4, str, "its seed is 3, not 4"),
        (Toy(), 3, lambda text: text[:500], "damaged"),
        (Toy(), 3, lambda text: text.replace('"trials": 100,', '"trials": 101,'), "damaged"),
        (Toy(), 3, lambda text: text.replace('_version": 3', '_version": 4'), "later tazlab"),
        (Toy(), 3, lambda text: "my notes", "not a tazlab result"),
    ],
)
def test_another_question_or_a_damaged_file_is_refused_and_left_alone(toy, seed, change, message):
    run(Toy(), 100, seed=3, out="r.json")
    text = change(Path("r.json").read_text())
    Path("r.json").write_text(text)
    with pytest.raises(TazlabError, match=message):
        run(toy, 200, seed=seed, out="r.json")
    assert Path("r.json").read_text() == text and not toy.calls


def test_two_runs_cannot_write_one_file():
    os.symlink("r.json", "link.json")

    def second_run(done, planned):
        run(Toy(), 10, out="link.json")

    with pytest.raises(TazlabError, match="another run is writing link.json"):
        run(Toy(), 10, out="r.json", progress=second_run)


@pytest.mark.parametrize("option", ["out", "csv", "plot"])
@pytest.mark.parametrize("path", ["missing/r.png", "folder.png", ""])
def test_an_unwritable_path_is_refused_before_the_work(option, path):
    os.mkdir("folder.png")
    toy = Toy()
    with pytest.raises(TazlabError, match="write"):
        run(toy, 10, **{option: path})
    assert not toy.calls


def test_a_full_disk_costs_no_work(tmp_path, monkeypatch):
    def replace(draft, target, original=os.replace):
        if Path(target).parent == tmp_path and read_result(draft).trials > 100:
            raise OSError(28, "No space left on device")
        original(draft, target)

    run(Toy(), 100, seed=3, out="r.json")
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(RunFailed, match="No space left.*saved in") as failure:
        run(Toy(), 900, out="r.json")
    assert read_result("r.json").trials == 100
    rescued = read_result(str(failure.value).rpartition("saved in ")[2])
    assert rescued.trials == failure.value.result["trials"] > 100


def test_rows_that_outgrow_the_disk_stay_whole_and_are_completed_later():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    words = "solitaire", "winrate", "pebble", "--deals", 9000, "--seed", 1
    files = "--out", "r.json", "--csv", "r.csv"
    expected = invoke_json(*words, "--csv", "w.csv")
    full = tazlab(
        *words,
        *files,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1])),
    )
    assert full.returncode == 2 and "cannot write r.csv" in full.stderr
    assert "win rate" in full.stdout and Path("r.csv").read_text().endswith("\n")
    with pytest.warns(UserWarning, match="lacks the rows"):
        assert invoke_json(*words, *files) == expected
    assert Path("r.csv").read_text() == Path("w.csv").read_text()


def test_a_version_1_file_is_extended_even_after_an_editor_saved_it():
    text = json.dumps(json.loads(VERSION_1.read_text(), parse_int=float), indent=4, sort_keys=True)
    Path("r.json").write_text(text, "utf-8-sig", newline="\r\n")
    words = "solitaire", "winrate", "turtle", "--deals", 4500
    assert invoke_json(*words, "--out", "r.json") == invoke_json(*words, "--seed", 1)


def test_a_report_keeps_a_title_as_text():
    shutil.copy(VERSION_1, "old.json")
    run(Toy(title="a|b $\\x$ 5% <i>\x1b"), 100, seed=3, out="r.json")
    text = invoke("report", "old.json", "r.json", "--plot", "both.svg")
    assert text.splitlines()[1].split() == [
        "turtle",
        "win",
        "rate",
        "0.969",
        "0.963",
        "0.974",
        "95%",
        "4,000",
        "1",
    ]
    assert "\x1b" not in text and r"a|b $\x$ 5%" in Path("both.svg").read_text()
    assert r"| a\|b \$\\x\$ 5% \<i\>" in invoke("report", "r.json", "--format", "markdown")
    latex = invoke("report", "r.json", "--format", "latex")
    assert r"a\textbar{}b \$\textbackslash{}x\$ 5\% \ensuremath{<}i" in latex
    assert invoke_json("report", "old.json")[0]["estimates"]["win rate"]["value"] == 3877 / 4000


@pytest.mark.parametrize(
    ("saved", "asked", "words"),
    [
        ([{"source_sha256": "a"}], [{"source_sha256": "b"}], "its bots source has changed"),
        ([{"best": 1}, {"best": 1}], [{"best": 1}, {"best": 2}], "its bots best is '1', not '2'"),
        ({"sha256": "a"}, {"sha256": "b"}, "its bots has changed"),
    ],
)
def test_a_refusal_names_the_innermost_difference(saved, asked, words):
    assert question_difference({"bots": saved}, {"bots": asked}) == words


@pytest.mark.parametrize("refusals", [2, 20])
def test_a_run_outlasts_another_program_holding_its_file(monkeypatch, recwarn, refusals):
    left = [refusals]

    def replace(draft, target, original=os.replace):
        if left[0] and read_result(draft).trials:
            left[0] -= 1
            raise PermissionError(13, "Access is denied")
        original(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr("tazlab.framework.io.files._RETRY_PAUSES", [0] * 9)
    for pause in ("SAVE_SECONDS", "RETRY_SECONDS"):
        monkeypatch.setattr(f"tazlab.framework.experiments.store.run_files.{pause}", 0)
    run(Toy(1e-4), 9000, seed=3, out="r.json", workers=1)
    assert left == [0] and read_result("r.json").trials == 9000
    assert sum("the run goes on" in str(warning.message) for warning in recwarn) == (refusals > 9)


@pytest.mark.parametrize(
    ("item", "count"), [("[],", 6_000_000), ("[],", 1_100_000), ("1e-7,", 1_100_000)]
)
def test_a_file_past_the_limits_is_refused_unparsed(item, count, monkeypatch):
    Path("r.json").write_text(f'{{"format": "tazlab result", "tally": [{item * count}0]}}')
    monkeypatch.delattr(json, "loads")
    with pytest.raises(TazlabError, match="does not end with its checksum"):
        read_result("r.json")


def test_no_file_is_written_that_the_limits_would_refuse(monkeypatch):
    words = "solitaire", "winrate", "canyon", "--effort", 1, "--seed", 1, "--deals"
    invoke(*words, 2000, "--out", "old.json")
    old, limit = read_result("old.json"), "tazlab.framework.experiments.store.result_file.MAX_BYTES"
    monkeypatch.setattr(limit, Path("old.json").stat().st_size - 1000)
    invoke(*words, 2000, "--out", "r.json")
    assert (read_result("r.json").tally, read_result("r.json").undecided) == (old.tally, [])
    monkeypatch.setattr(limit, 1000)
    with pytest.raises(RunFailed, match="would pass the limit"):
        run(Toy(), 5000, out="toy.json")


def test_a_long_file_opens_and_resumes_but_long_junk_is_refused(monkeypatch):
    monkeypatch.setattr("tazlab.framework.experiments.store.result_file.SMALL_BYTES", 300)
    words = "solitaire", "winrate", "canyon", "--effort", 1, "--seed", 1, "--out", "r.json"
    for deals in 500, 600:
        invoke(*words, "--deals", deals)
    text = Path("r.json").read_text()
    Path("sorted.json").write_text(json.dumps(json.loads(text), sort_keys=True))
    assert read_result("r.json").trials == read_result("sorted.json").trials == 600
    for junk, cause in [
        ("[]," * 1000, "not a tazlab result file$"),
        (text[:-50], "does not end with its checksum"),
        ("[]," * 100_000 + text, "too many values"),
    ]:
        Path("junk.json").write_text(junk)
        with pytest.raises(TazlabError, match=cause):
            read_result("junk.json")


def test_fuzz():
    fuzz(lambda path: read_result(path).counts(), Path("r.json"), VERSION_1.read_bytes())
