import pytest

from tazlab.cli.main import build_app
from tazlab.framework import TazlabError
from tests.support import fake_terminal, invoke, invoke_json


def test_the_taz_commands():
    assert invoke_json("taz", "value", "b1", "23s") == {"b1": 3, "23s": 5}
    assert invoke_json("taz", "rank", "--size", 1, "--worst")[0]["chance"] == 28 / 136
    assert "fails: 1m is worth 34" in invoke("taz", "theorem", "-e", "waits-literal")
    assert "standard error" in invoke("taz", "keep", "1259m", "--draws", 1, "--samples", 50)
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
