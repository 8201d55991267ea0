import time

import pytest

from tazlab.cli.mahjong.hand_input import _given_hands
from tests.support import fake_terminal


@pytest.mark.parametrize(("hands", "sign"), [(1, "working on the hand"), (3, " hands")])
def test_slow_answers_show_progress_on_a_terminal(hands, sign, tmp_path, monkeypatch):
    (tmp_path / "hands.txt").write_text("11m\n" * hands)
    given, screen = _given_hands([str(tmp_path / "hands.txt")]), fake_terminal(monkeypatch)

    def slow(hand):
        deadline = time.monotonic() + 5
        while sign not in screen.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
        return len(hand)

    assert given.each(slow) == [2] * hands and sign in screen.getvalue()
