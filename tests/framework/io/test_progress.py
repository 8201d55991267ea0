import io
import sys
import time
from types import SimpleNamespace

import pytest

from tazlab.framework.io.progress import counted, still_working
from tests.support import fake_terminal


def wait_for(text, screen):
    deadline = time.monotonic() + 20
    while text not in screen.getvalue():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_long_work_shows_its_message_and_results_stay_on_standard_output(monkeypatch, capsys):
    screen = fake_terminal(monkeypatch)
    with still_working("solving [bold]{x}\x1b"), still_working("inner"):
        wait_for("solving [bold]{x}\\x1b", screen)
        print("result")
    assert capsys.readouterr().out == "result\n" and "inner" not in screen.getvalue()


def test_a_loop_shows_its_count(monkeypatch):
    screen = fake_terminal(monkeypatch)
    for item in counted("abc", "hands"):
        if item == "c":
            wait_for("2 hands", screen)


@pytest.mark.parametrize(("terminal", "quiet"), [(False, 0), (True, 60)])
def test_a_pipe_and_quick_work_get_nothing(monkeypatch, terminal, quiet):
    screen = fake_terminal(monkeypatch, quiet)
    screen.isatty = lambda: terminal
    with still_working("solving"):
        time.sleep(0.1)
    assert list(counted("abc", "hands")) == ["a", "b", "c"] and screen.getvalue() == ""


def test_a_notebook_gets_a_line_that_is_replaced_and_then_cleared(monkeypatch):
    screen, lines = io.StringIO(), []

    def update(content, raw):
        lines.append(content["text/plain"])
        screen.write(lines[-1])

    shell, handle = SimpleNamespace(kernel=None), SimpleNamespace(update=update)
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    display = SimpleNamespace(display=lambda *content, **options: handle)
    monkeypatch.setitem(sys.modules, "IPython.display", display)
    monkeypatch.setattr("tazlab.framework.io.progress.QUIET_SECONDS", 0)
    for item in counted("abc", "hands"):
        if item == "c":
            wait_for("2 hands", screen)
    assert lines[-1] == ""
