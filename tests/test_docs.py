"""Runs every example in the README and docs, and each study. Each page gets an empty folder.

`<!-- file: NAME -->` before a block saves it as NAME, and `<!-- not run: REASON -->` skips it.
Any other `text` block shows what the shell block before it prints, or some of its lines.
"""

import contextlib
import os
import re
import runpy
import shlex
import signal
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path

import pytest

from benchmarks.loopback import free_port
from tests.cli.commands import COMMANDS
from tests.support import ROOT, TAZLAB, invoke

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
STUDIES = sorted((ROOT / "docs" / "studies").glob("*.py"))
MOST_TRIALS = 200
NEEDS_RIICHI = re.compile(r"--full|--score|mahjong[ .](score|review)|full_game")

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


def with_free_ports(script):
    ports = defaultdict(free_port)
    return re.sub(r"(?<=[: ])878\d\b", lambda port: str(ports[port[0]]), script)


def with_few_trials(script):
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
    """What the script prints."""
    lines = map(str.strip, script.replace("\\\n", " ").splitlines())
    commands = [simple_command(line) for line in lines if line and not line.startswith("#")]
    if not all(commands):
        return run_in_bash(script)
    printed = ""
    for words, target in commands:  # In this process, kernels load once.
        if target:
            Path(target).write_text(invoke(*words), encoding="utf-8")
        else:
            printed += invoke(*words)
    return printed


def run_in_bash(script):
    with tempfile.TemporaryFile("w+", encoding="utf-8") as printed:
        command = ["bash", "-ec", script]
        shell = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=printed, process_group=0)
        try:
            assert shell.wait(300) == 0, script
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)  # Whatever the example left running.
        printed.seek(0)
        return printed.read()


def lines_not_printed(shown, printed):
    """The lines shown that the output lacks, in this order. A line of dots marks a gap."""
    unread = map(str.rstrip, printed.splitlines())
    return [line for line in shown.splitlines() if line.strip(" .…") and line not in unread]


def test_a_line_that_is_wrong_or_out_of_order_is_noticed():
    assert lines_not_printed("a\n...\nc", "a\nb\nc") == []
    assert lines_not_printed("c\na", "a\nb\nc") == ["a"]
    assert lines_not_printed("a\nc!", "a\nb\nc") == ["c!"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run_and_print_what_it_shows(page):
    text, namespace = page.read_text(encoding="utf-8"), {"__name__": "__main__"}
    blocks = list(BLOCK.finditer(text))
    assert 2 * len(blocks) == len(re.findall(r"(?m)^ *```", text)), "a block was not understood"
    printed = ""
    for block, following in zip_longest(blocks, blocks[1:]):
        code = re.sub(rf"(?m)^{block['indent']}", "", block["code"])
        line = text.count("\n", 0, block.start("code"))
        print(f"{page.name}, line {line}")
        if not block["note"] and NEEDS_RIICHI.search(code):
            pytest.importorskip("riichienv")
        if block["note"] == "file":
            Path(block["name"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["name"]).write_text(code, encoding="utf-8")
        elif is_plain(block, "sh"):
            script = code if is_plain(following, "text") else with_few_trials(code)
            printed = run_shell(with_free_ports(script))
        elif is_plain(block, "text"):
            assert lines_not_printed(code, printed) == [], printed
        elif is_plain(block, "python"):
            exec(compile("\n" * line + code, page, "exec"), namespace)


def is_plain(block, language):
    return block is not None and not block["note"] and block["language"] == language


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.name)
def test_a_study_runs_and_prints_intervals(study, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [str(study), str(MOST_TRIALS)])
    runpy.run_path(str(study), run_name="__main__")
    assert re.search(r"\d to -?\d", capsys.readouterr().out)


def test_every_flag_is_on_a_page():
    shown = set(re.findall(r"--[\w-]+", " ".join(p.read_text(encoding="utf-8") for p in PAGES)))
    offered = {
        (name, parameter.opts[0])
        for name, command in COMMANDS.items()
        for parameter in command.params
        if parameter.opts[0].startswith("--")
        and not shown & {*parameter.opts, *parameter.secondary_opts}
    }
    assert offered == set()
