import logging
import threading

import pytest

from tazlab import solitaire
from tazlab.cli.solitaire import waiting
from tazlab.solitaire.formats import folders
from tazlab.solitaire.solver import Judge
from tests.cli.solitaire.samples import row_file
from tests.solitaire.formats.samples import saved
from tests.support import fake_terminal, invoke


@pytest.fixture
def advice(monkeypatch):
    """An event that is set once --effort has been named."""
    given = threading.Event()
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(waiting, "note", lambda text: "--effort" in text and given.set())
    return given


@pytest.mark.parametrize(
    "words",
    [
        "solve row.txt --fewest",
        "moves row.txt",
        "review row.txt",
        "draw row.txt --out row.svg",
        "deal pebble --dealer winnable",
        "winrate pebble --deals 1 --workers 1",
        "compare row.txt random safe --deals 9 --copies 2 --seed 1 --workers 1",
    ],
)
def test_a_search_that_is_not_ending_names_effort(words, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(row_file(tmp_path, "CABABC").parent)
    findings = Judge.findings

    def hard(*arguments, **options):
        assert advice.wait(20)
        return findings(*arguments, **options)

    monkeypatch.setattr(Judge, "findings", hard)
    invoke("solitaire", *words.split())
    assert advice.is_set()


def test_a_limited_search_gets_no_advice(advice):
    with waiting.searching(1000):
        assert not advice.wait(0.1)


def test_compiling_and_a_brisk_count_get_no_advice(advice, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0.4)
    with waiting.searching(None):
        logging.getLogger("tazlab.compiling").warning("compiling")
        assert not advice.wait(0.5)

    def brisk(progress):
        progress(10_000, 20_000)
        assert not advice.wait(0.5)
        assert advice.wait(20)

    waiting.watched(brisk)(progress=None)


def wait_for(text, screen):
    pause = threading.Event()
    assert any(text in screen.getvalue() or pause.wait(0.01) for _ in range(2000))


def test_a_search_shows_a_clock_on_a_terminal(monkeypatch):
    screen = fake_terminal(monkeypatch)
    with waiting.searching(5):
        wait_for("searching", screen)


@pytest.mark.parametrize(("files", "count"), [(1, "0 layouts read"), (2, "0 files read")])
def test_reading_many_layouts_shows_a_count_on_a_terminal(files, count, tmp_path, monkeypatch):
    for number in range(files):
        saved(tmp_path, f"{number}.txt", "A\t0aaaaca\nB\t0aaaaca\n")
    screen = fake_terminal(monkeypatch)
    monkeypatch.setattr(solitaire.Layout, "check_playable", lambda _: wait_for(count, screen))
    assert len(folders.gather([tmp_path], playable=True).found) == 2 * files
