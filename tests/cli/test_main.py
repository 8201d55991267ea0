"""Output into narrow encodings, full disks and closed pipes; and how a command ends."""

import os
import subprocess

import pytest

from tests.support import TAZLAB, tazlab

CP1252 = {"env": {**os.environ, "PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}


def test_unicode_tiles_survive_a_windows_redirection():
    done = tazlab("mahjong", "shanten", "1m", "--style", "unicode", **CP1252)
    assert (done.returncode, done.stdout[0]) == (0, "\N{MAHJONG TILE ONE OF CHARACTERS}")


def test_polish_leaves_survive_a_windows_redirection(tmp_path):
    (table := tmp_path / "polish.csv").write_text("Ż,1.5\nĄ,2\n", encoding="utf-8")
    done = tazlab("leaves", "value", table, "Ż", "--alphabet", "polish", **CP1252)
    assert done.returncode == 0 and "Ż" in done.stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("command", ["--help", "solitaire layouts", "solitaire layouts --json"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_gives_one_plain_message(command, unbuffered):
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    with open("/dev/full", "w") as full:
        words = [TAZLAB, *command.split()]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, env=environment)
    message = b"tazlab: error: cannot write the output: No space left on device\n"
    assert (done.returncode, done.stderr) == (2, message)


def test_a_reader_that_leaves_gets_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([TAZLAB, "solitaire", "layouts"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


LOGGING = """
from tazlab.framework import evaluator

log = open("log.txt", "w")

@evaluator
def noted(taz):
    log.write("seen")
    return len(taz)
"""


def test_a_file_that_a_plug_in_leaves_open_is_written_out(tmp_path):
    (tmp_path / "mine.py").write_text(LOGGING)
    done = tazlab("taz", "keep", "1m", "-e", "mine.py:noted", cwd=tmp_path)
    assert done.returncode == 0 and "seen" in (tmp_path / "log.txt").read_text()
