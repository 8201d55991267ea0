import threading
import time

import pytest

from tazlab import solitaire
from tazlab.cli.solitaire import waiting
from tazlab.solitaire.formats import folders
from tazlab.solitaire.solver import Judge
from tests.cli.solitaire.samples import row_file
from tests.solitaire.formats.samples import saved
from tests.support import fake_terminal, invoke


def pretend(advice, seconds, module="tazlab.solitaire.solver.judge"):
    """Be busy in a module, as in one of its kernels, until there is advice or the time is up."""
    loop = "for _ in range(int(100 * seconds)):\n    if advice.is_set(): break\n    sleep(0.01)"
    exec(loop, {"__name__": module, "advice": advice, "seconds": seconds, "sleep": time.sleep})
    return advice.is_set()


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
        "compare pebble random safe --deals 9 --copies 2 --seed 1 --workers 1",
    ],
)
def test_a_search_that_is_not_ending_names_effort(words, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(row_file(tmp_path, "CABABC").parent)
    findings = Judge.findings

    def hard(*arguments, **options):
        pretend(advice, 20)
        return findings(*arguments, **options)

    monkeypatch.setattr(Judge, "findings", hard)
    invoke("solitaire", *words.split())
    assert advice.is_set()


def test_a_limited_search_gets_no_advice(advice):
    with waiting.searching(1000):
        assert not pretend(advice, 0.2)


def test_a_long_compile_and_a_players_thinking_get_no_advice(advice):
    def play_deals():
        return pretend(advice, 0.3)

    with waiting.searching(None):
        assert not pretend(advice, 0.3, "numba.core.compiler")
        assert not play_deals()


def test_a_brisk_count_gets_no_advice(advice, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0.4)

    def brisk(progress):
        progress(10_000, 20_000)
        assert not pretend(advice, 0.5)
        assert pretend(advice, 20)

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
