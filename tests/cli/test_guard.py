"""Every command's outputs, tried against the guard."""

import os
import shlex
from pathlib import Path

import pytest

from tazlab.cli.guard import OUTPUTS
from tazlab.framework import TazlabError
from tazlab.framework.experiments import run
from tests.cli.commands import COMMANDS
from tests.support import invoke, tazlab

PLUG_IN = """
import sibling
from tazlab.framework import evaluator
table = open("weights.csv").read()
first = lambda view: 0
most = evaluator(lambda counts: counts.max())
"""
FILES = {
    "row.xyz": "0 0 0\n2 0 0\n4 0 0\n6 0 0\n",
    "deal.txt": "0 0 0 A\n2 0 0 B\n4 0 0 B\n6 0 0 A\n",
    "leaves.csv": "A,1\nB,2\n",
    "set.toml": 'colours = ["r", "g"]\nnumbers = 5\ncopies = 4\n',
    "mine.py": PLUG_IN,
    "sibling.py": "",
    "weights.csv": "1,2\n",
}
# For each command that writes, arguments that read every kind of input that it has.
ARGUMENTS = {
    "solitaire winrate": "row.xyz --player mine.py:first --deals 5",
    "solitaire compare": "row.xyz random mine.py:first --deals 5",
    "solitaire tune": "row.xyz --games 200 --deals 5",
    "solitaire deal": "row.xyz",
    "solitaire tree": "deal.txt",
    "solitaire trees": "row.xyz --deals 5",
    "solitaire convert": "row.xyz",
    "solitaire rank": "row.xyz --deals 5",
    "solitaire prove": "deal.txt",
    "solitaire draw": "deal.txt",
    "mahjong graph": "",
    "mahjong formulas": "mine.py:first",
    "mahjong review": "deal.txt",
    "mahjong play": "--bot mine.py:most --plain",
    "mahjong simulate": "--bot mine.py:most --games 4",
    "taz compare": "mine.py:most waits --tile-set set.toml --size 2 --samples 20",
    "taz census": "--evaluator mine.py:most --tile-set set.toml --size 2 --samples 20",
    "taz play": "--evaluator mine.py:most --tile-set set.toml --size 4 --draws 2 --games 5",
    "taz solve": "--tile-set set.toml --size 4 --draws 2",
    "taz learn": "--tile-set set.toml --size 4 --draws 2 --decisions 1",
    "leaves convert": "leaves.csv",
    "report": "result.json",
}
WRITERS = [(name, p) for name in COMMANDS for p in COMMANDS[name].params if p.name in OUTPUTS]
each_output = pytest.mark.parametrize(
    ("command", "output"), WRITERS, ids=[f"{name} {p.name}" for name, p in WRITERS]
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("mine.py").write_text(f"{PLUG_IN}# {tmp_path}")  # So that each test runs it afresh.
    run(lambda seed, trials: list(trials), 3, seed=1, out="result.json")


def assert_refused(command, output, file, message):
    """The output is a link to `file`, with an extension that the command would accept."""
    extension = {"plot": ".svg", "out": ".svg"}.get(output.name, ".csv")
    link = Path(file + (".xyz" if command == "solitaire convert" else extension))
    link.symlink_to(file)
    flag = output.opts[:1] if output.opts[0].startswith("-") else []
    before = Path(file).read_bytes()
    with pytest.raises(TazlabError, match=message):
        invoke(*command.split(), *shlex.split(ARGUMENTS[command]), *flag, link)
    assert Path(file).read_bytes() == before


@each_output
def test_no_output_replaces_a_result_file(command, output):
    assert_refused(command, output, "result.json", "is a result file|holds another run")


@each_output
def test_no_output_replaces_an_input(command, output):
    inputs = [name for name in FILES if name in ARGUMENTS[command]]
    for name in inputs + ["weights.csv"] * ("mine.py" in inputs):
        Path("mine.py").write_text(f"{PLUG_IN}# {name} in {Path.cwd()}")
        assert_refused(command, output, name, "is an input|not a tazlab result file")


def test_every_option_that_names_a_file_is_guarded():
    named = {p.name for command in COMMANDS.values() for p in command.params if is_file_option(p)}
    assert named <= set(OUTPUTS)


def is_file_option(option):
    return option.opts[0].startswith("--") and option.metavar in ("FILE", "RESULT")


def test_a_plug_ins_sibling_and_standard_input_are_inputs():
    words = [
        "solitaire",
        "winrate",
        "row.xyz",
        "--player",
        "mine.py:first",
        "--deals",
        "5",
        "--csv",
    ]
    with pytest.raises(TazlabError, match="is an input"):
        invoke(*words, "sibling.py")
    with open("row.xyz") as layout:
        done = tazlab("solitaire", "deal", "/dev/stdin", "--out", "row.xyz", stdin=layout)
    assert (done.returncode, Path("row.xyz").read_text()) == (2, FILES["row.xyz"])


def test_a_result_file_is_known_after_an_editor_saved_it():
    lines = Path("result.json").read_text().splitlines()
    Path("wide.json").write_text("\r\n".join([lines[0], *lines[-3:0:-1], *lines[-2:]]), "utf-16")
    with pytest.raises(TazlabError, match="is a result file"):
        invoke("solitaire", "deal", "turtle", "--out", "wide.json")


def test_two_outputs_need_two_files():
    with pytest.raises(TazlabError, match="--log and --csv name the same file"):
        invoke("mahjong", "simulate", "--games", 4, "--log", "new", "--csv", "./new")


def test_an_earlier_output_or_a_device_may_be_written_again():
    os.mkdir("layouts")
    os.rename("row.xyz", "layouts/row.xyz")
    for target in ("layouts/rows.csv", "layouts/rows.csv", os.devnull):
        invoke("solitaire", "rank", "layouts", "--deals", 5, "--csv", target)
    assert len(Path("layouts/rows.csv").read_text().splitlines()) == 6
