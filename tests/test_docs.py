"""Runs every example in the README and docs, and each study. Each page gets an empty folder.

`<!-- file: NAME -->` before a block saves it as NAME, and `<!-- not run: REASON -->` skips it.
"""

import contextlib
import os
import re
import runpy
import shlex
import signal
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from benchmarks.loopback import free_port
from tests.support import ROOT, TAZLAB, invoke

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
STUDIES = sorted((ROOT / "docs" / "studies").glob("*.py"))
MOST_TRIALS = 200

BLOCK = re.compile(
    r"^(?:<!-- (?P<note>file|not run): (?P<name>[^\n]*?) -->\n+)?"
    r"(?P<indent> *)```(?P<language>\w*)\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(TAZLAB).parent}{os.pathsep}{os.environ['PATH']}")


def cut_down(script):
    """Fewer trials, and free ports in place of Dask's usual ones."""
    ports = defaultdict(free_port)
    script = re.sub(r"(?<=[: ])878\d\b", lambda port: str(ports[port[0]]), script)
    return re.sub(
        r"(--(?:deals|games|samples)[ =])(\d[\d_]*)",
        lambda flag: f"{flag[1]}{min(int(flag[2]), MOST_TRIALS)}",
        script,
    )


def simple_command(line):
    """The words of a tazlab command that needs no shell, and the file that takes its output."""
    bare = re.sub(r"'[^']*'|\"[^\"$`]*\"|\s#.*", "", line)
    if not re.fullmatch(r"tazlab \w[^|&;<>$`*~(){}\"']*( > [\w.-]+)?\s*", bare):
        return None
    words = shlex.split(line, comments=True)[1:]
    return (words[:-2], words[-1]) if ">" in bare else (words, None)


def run_shell(script):
    lines = map(str.strip, script.replace("\\\n", " ").splitlines())
    commands = [simple_command(line) for line in lines if line and not line.startswith("#")]
    if all(commands):  # In this process, kernels load once.
        for words, target in commands:
            printed = invoke(*words)
            if target:
                Path(target).write_text(printed, encoding="utf-8")
        return
    shell = subprocess.Popen(["bash", "-ec", script], stdin=subprocess.DEVNULL, process_group=0)
    try:
        assert shell.wait(300) == 0, script
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)  # Whatever the example left in the background.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page):
    text, namespace = page.read_text(encoding="utf-8"), {"__name__": "__main__"}
    blocks = list(BLOCK.finditer(text))
    assert 2 * len(blocks) == len(re.findall(r"(?m)^ *```", text)), "a block was not understood"
    for block in blocks:
        code = re.sub(rf"(?m)^{block['indent']}", "", block["code"])
        line = text.count("\n", 0, block.start("code"))
        print(f"{page.name}, line {line}")
        if block["note"] == "file":
            Path(block["name"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["name"]).write_text(code, encoding="utf-8")
        elif not block["note"] and block["language"] == "sh":
            run_shell(cut_down(code))
        elif not block["note"] and block["language"] == "python":
            exec(compile("\n" * line + code, page, "exec"), namespace)


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.name)
def test_a_study_runs_and_prints_intervals(study, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [str(study), str(MOST_TRIALS)])
    runpy.run_path(str(study), run_name="__main__")
    assert re.search(r"\d to -?\d", capsys.readouterr().out)
