import pytest

from tazlab.cli.main import build_app
from tazlab.framework import TazlabError
from tests.support import fake_terminal, invoke, invoke_json


def test_the_taz_commands():
    assert invoke_json("taz", "value", "b1", "23s") == {"b1": 3, "23s": 5}
    assert invoke_json("taz", "rank", "--size", 1, "--worst")[0]["chance"] == 28 / 136
    assert "fails: 1m is worth 34" in invoke("taz", "theorem", "-e", "waits-literal")
    assert "standard error" in invoke(
        "taz", "keep", "1259m", "-e", "waits", "--draws", 1, "--samples", 50
    )
    assert "1.000000, exact" in invoke("taz", "compare", "waits", "waits", "--size", 2)


def test_a_sampled_comparison_ignores_the_number_of_workers():
    words = "taz", "compare", "waits", "waits-literal", "--size", 5, "--samples", 990, "--seed", 1
    one, two = (invoke_json(*words, "--workers", workers) for workers in (1, 2))
    assert one == two and one["tazs"] == 1000 and one["low"] < one["correlation"] < one["high"]


SLOW = """
import time
from tazlab.framework import evaluator

PAUSES = [0.3]

@evaluator(batch=True)
def slow(counts):
    time.sleep(PAUSES.pop() if PAUSES else 0)
    return counts[:, 0]
"""


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("taz rank --size 2 -e", "tazs of size 2"),
        ("taz theorem -e", "tazs of size 0"),
        ("taz compare --size 2 waits", "tazs of size 2"),
        ("taz keep 123m -e", "valuing each choice"),
    ],
)
def test_long_work_shows_on_a_terminal(tmp_path, monkeypatch, command, sign):
    (tmp_path / "mine.py").write_text(SLOW)
    screen = fake_terminal(monkeypatch)
    build_app("taz")([*command.split(), f"{tmp_path}/mine.py:slow"], standalone_mode=False)
    assert sign in screen.getvalue()


def test_keep_plays_the_game_of_the_tile_set():
    assert invoke_json("taz", "keep", "123m456p5789s1123z", "--give", 1)[0]["given"] in (
        "2z",
        "3z",
        "5s",
    )
    assert (
        invoke_json("taz", "keep", "A23s Kd", "--tile-set", "cards", "--give", 1)[0]["given"]
        == "Kd"
    )
    with pytest.raises(TazlabError, match="name an evaluator"):
        invoke("taz", "keep", "QU", "--tile-set", "english")


def test_a_users_own_claim(tmp_path):
    (tmp_path / "mine.py").write_text(
        "apart = lambda taz: not taz.is_toiz\nbad = lambda taz: 1 / 0"
    )
    words = (
        "taz",
        "theorem",
        "--tile-set",
        "one-suit",
        "--size",
        2,
        "--counterexamples",
        2,
        "--claim",
    )
    assert invoke_json(*words, f"{tmp_path}/mine.py:apart")["counterexamples"] == ["11m", "22m"]
    with pytest.raises(TazlabError, match="failed on 11m: ZeroDivisionError"):
        invoke(*words, f"{tmp_path}/mine.py:bad")


def test_solve_play_learn_and_compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = "--game", "mahjong", "--tile-set", "one-suit", "--size", 4, "--draws", 4
    assert invoke_json("taz", "solve", *game, "--out", "a.table")["mean"][3] == pytest.approx(
        0.4279772
    )
    assert "42.7977%" in invoke("taz", "solve", *game, "--out", "a.table")
    assert (
        invoke_json("taz", "learn", *game, "--decisions", 1, "--seed", 1, "--out", "a.npz")["seed"]
        == 1
    )
    words = "taz", "play", *game, "-e", "a.table", "--against", "a.npz", "--put-back", "--seed", 1
    played = invoke_json(*words)
    assert played["low"] < 0.4279772 < played["high"] and len(played["players"]) == 2
    compared = "taz", "compare", "waits", "a.table", "--size", 4, "--games", 500, "--seed", 1
    assert invoke_json(*compared)["regret"]["low"] > 0 and "loses most" in invoke(*compared)
    assert invoke_json("taz", "keep", "11239m", "-e", "a.table:1", "--give", 1)[0][
        "value"
    ] == pytest.approx(6 / 32)
