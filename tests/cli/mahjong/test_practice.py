import os
import select
import subprocess

import pytest

from tazlab.evaluators.mahjong.practice import read_games, simulated_game
from tazlab.framework import TazlabError
from tests.support import TAZLAB, invoke, invoke_json

TRAIN = ("mahjong", "train", "--seed", 1, "--hand", "123m456m789m45s117z")
SIMULATE = ("mahjong", "simulate", "--seed", 1, "--workers", 1)


def test_the_trainer_refuses_bad_lines_and_goes_on():
    text = invoke(*TRAIN, input=b"9p\n\n\xff\x1b\nturn 4\n5M\nturn 1\nquit\n")
    assert "Refused: 9p is not in your hand" in text and text.count("Refused") == 4
    assert "5m  bad " in text and "3s×4 6s×4" in text and "\x1b" not in text
    assert "Stopped after 1 discard" in text and "0.0% of the best acceptance" in text


def test_a_blind_round_is_graded_after_the_last_prompt():
    before, _, after = invoke(*TRAIN, "--blind", input="5m\nturn 1\n").rpartition("turn 2:")
    assert "bad" not in before and "bad" in after


def test_the_trainers_json_is_alone_on_standard_output():
    result = invoke_json(*TRAIN, input="7z\n")
    assert (result["ready"], result["share"]) == (True, 1)
    assert result["turns"][0]["chosen"]["accepted"] == {"3s": 4, "6s": 4}


def test_a_game_is_played_line_by_line_and_logged(tmp_path):
    model = next(g for seed in range(99) if (g := simulated_game(seed, 0)).result[:2] == ("ron", 0))
    moves = ["riichi " * (n == model.riichi_at(0)) + tile for n, tile in enumerate(model.river(0))]
    typed = "\n".join(["tsumo", "ron", "riichi", "hint", "table", *moves, "ron", "", "quit"])
    words = ("mahjong", "play", "--seed", model.origin["seed"], "--log", tmp_path / "log")
    text = invoke(*words, "--hints", input=typed)
    assert text.count("Refused") == 3 and "East wins by ron" in text and "Hint: " in text
    assert " draws " not in text and "dealt " not in text.replace("dealt in", "")
    first, second = read_games(tmp_path / "log")
    assert first.events() == model.events() and second.result is None
    assert invoke_json(*words, input=typed)["scores"][0]["wins"] == 1


def test_a_simulation_agrees_with_its_replayed_log(tmp_path):
    result = invoke_json(*SIMULATE, "--games", 30, "--log", tmp_path / "log")
    winners = [g["result"]["winner"] for g in invoke_json("mahjong", "replay", tmp_path / "log")]
    assert result["games"] == len(winners) == 30
    assert result["wins"] == [winners.count(seat) for seat in range(4)]
    assert result["exhaustive_draws"] == winners.count(None)
    invoke(*SIMULATE, "--games", 30, "--log", tmp_path / "one", "--log-game", 17)
    alone = invoke("mahjong", "replay", tmp_path / "one")
    assert alone == invoke("mahjong", "replay", tmp_path / "log", "--game", 17)
    assert "seed 1, game 17" in alone


@pytest.mark.parametrize("games", [1, 400])
def test_a_comparison_prints_both_bots_and_their_difference(games):
    text = invoke(*SIMULATE, "--games", games, "--against", "blunder=1")
    assert "acceptance minus acceptance,blunder=1" in text and "no wins" in text
    assert "nan" not in text and "inf" not in text


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("--games", 0), "at least 1"),
        (("--bot", "best=2"), "from 0 to 1"),
        (("--log-game", 1), "needs --log"),
        (("--games", 20_000, "--log", "log"), "at most 10,000 games"),
        (("--games", 5, "--log", "log", "--log-game", 5), "at most 4"),
        (("--log", "nowhere/log"), "cannot write"),
    ],
)
def test_a_bad_simulation_is_refused_before_it_starts(words, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TazlabError, match=reason):
        invoke(*SIMULATE, *words)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("command", "key"), [("train", b"q"), ("play", b"\x03")])
def test_quitting_restores_the_terminal(command, key):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    before, output = termios.tcgetattr(theirs), b""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    words, environment = [TAZLAB, "mahjong", command], os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen(words, env=environment, start_new_session=True, **streams) as process:
        try:
            for awaited, answer in ((b"Quit", key), (b"\x1b[?1049l", b"")):
                while awaited not in output:
                    assert select.select([ours], [], [], 120)[0], output
                    output += os.read(ours, 65536)
                os.write(ours, answer)
            assert process.wait(60) == 0
            assert termios.tcgetattr(theirs) == before
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
