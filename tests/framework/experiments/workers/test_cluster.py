"""A real scheduler with worker processes, all on loopback."""

import importlib
import os
import socket

import pytest
from distributed import Client

from benchmarks.loopback import HOST, loopback_cluster
from tazlab.framework import TazlabError
from tazlab.framework.experiments import RunFailed, read_result, run, versions
from tazlab.framework.experiments.store import part
from tazlab.framework.experiments.workers import cluster as dask_pool
from tazlab.framework.experiments.workers import pickled_job
from tests.framework.experiments.toys import Toy
from tests.support import invoke_json


@pytest.fixture(scope="module")
def cluster():
    with loopback_cluster(2) as started:
        yield started


def test_dask_counts_as_threads_do(cluster):
    words = "solitaire", "winrate", "turtle", "--deals", 3000, "--seed", 1
    expected = invoke_json(*words, "--workers", 1)
    assert invoke_json(*words, "--workers", 2) == expected
    assert invoke_json(*words, "--scheduler", cluster.address) == expected


def test_a_result_file_records_the_workers_versions(cluster, tmp_path, monkeypatch):
    here = versions.versions()
    monkeypatch.setattr(part, "versions", lambda: {**here, "numpy": "only here"})
    run(Toy(), 500, seed=1, scheduler=cluster.address, out=tmp_path / "r.json")
    (noted,) = read_result(tmp_path / "r.json").versions
    assert noted["numpy"] == "only here" and noted["workers"] == [{"first_trial": 0, **here}]


PLUG_INS = """
from tazlab.framework import evaluator

def last(view):
    return len(view.moves) - 1

@evaluator
def pairs(counts):
    return (counts // 2).sum()
"""


@pytest.mark.filterwarnings("error:.*lacks the rows")
@pytest.mark.parametrize(
    "command",
    [
        "solitaire compare turtle safe mine.py:last --deals",
        "solitaire rank turtle pebble --deals",
        "solitaire trees pebble --deals",
        "taz compare waits mine.py:pairs --size 13 --samples",
        "mahjong simulate --games",
    ],
)
def test_a_command_begun_on_threads_ends_on_dask(cluster, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(PLUG_INS)
    words, files = command.split(), ("--out", "r.json", "--csv", "r.csv")
    invoke_json(*words, 11, "--seed", 1, *files)
    resumed = invoke_json(*words, 24, *files, "--scheduler", cluster.address)
    assert resumed == invoke_json(*words, 24, "--seed", 1, "--csv", "whole.csv")
    assert (tmp_path / "r.csv").read_text() == (tmp_path / "whole.csv").read_text()


HELPERS = """
import functools

@functools.cache
def rest(n): return n if n < 3 else rest(n - 3)

class Table:
    @functools.cached_property
    def rows(self): return 0

def step():
    import my_steps
    return my_steps.STEP
"""
STUDY = """
import my_helpers

def thirds(seed, trials):
    from my_helpers import step
    return [my_helpers.rest(trial % 30 * step()) == my_helpers.Table().rows for trial in trials]
"""


def test_a_users_modules_reach_workers_that_lack_them(cluster, tmp_path, monkeypatch):
    for name, source in {"my_study": STUDY, "my_helpers": HELPERS, "my_steps": "STEP = 0"}.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("my_steps").STEP = 1  # The workers get it as it is now.
    with Client(cluster.address, set_as_default=False) as client:
        result = run(importlib.import_module("my_study").thirds, 3000, executor=client)
        assert client.status == "running"
    assert result.tally.sum("thirds") == 1000


def test_workers_on_another_python_are_named(cluster, monkeypatch):
    here = versions.versions()
    monkeypatch.setattr(pickled_job, "versions", lambda: {**here, "python": "3.9.1"})
    with pytest.raises(TazlabError, match=f"has python {here['python']}, not 3.9.1; install"):
        run(Toy(), 100, scheduler=cluster.address)


def test_losing_a_worker_changes_no_count(cluster):
    victim = cluster.processes[-1]

    def kill(done, planned):
        if done > 2000:
            victim.kill()

    result = run(Toy(1e-4), 30_000, seed=2, scheduler=cluster.address, progress=kill)
    assert victim.wait(5) < 0 and result == run(Toy(), 30_000, seed=2)


def test_a_worker_with_another_version_is_refused(cluster, tmp_path):
    (tmp_path / "tazlab-9.9.dist-info").mkdir()
    (tmp_path / "tazlab-9.9.dist-info" / "METADATA").write_text("Name: tazlab\nVersion: 9.9\n")
    with Client(cluster.address, set_as_default=False) as client:
        present = len(client.nthreads())
        stranger = cluster.add_worker(cwd=tmp_path)  # Its own folder is first on its path.
        client.wait_for_workers(present + 1, timeout=120)
    with pytest.raises(TazlabError, match=r"worker at tcp://127.* has tazlab 9\.9"):
        run(Toy(), 100, scheduler=cluster.address)
    stranger.kill()
    stranger.wait()


def test_losing_the_scheduler_keeps_the_work(tmp_path, monkeypatch):
    def kill(done, planned):
        if done > 500:
            doomed.scheduler.kill()

    monkeypatch.setattr(dask_pool, "CONNECT_SECONDS", 3)
    out = tmp_path / "r.json"
    with loopback_cluster(1) as doomed, pytest.raises(RunFailed, match="lost the") as failure:
        run(Toy(1e-4), 10**6, seed=2, scheduler=doomed.address, progress=kill, out=out)
    assert read_result(out).trials == failure.value.result["trials"] > 500


def test_an_unreachable_scheduler_is_named_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_pool, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf, pytest.raises(TazlabError, match="cannot reach a Dask"):
        deaf.bind((HOST, 0))
        run(Toy(), 100, scheduler=f"tcp://{HOST}:{deaf.getsockname()[1]}", out=tmp_path / "r.json")
    assert not os.listdir(tmp_path)
