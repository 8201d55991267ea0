import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, win_rate
from tests.support import invoke, invoke_json, tazlab

RUN = "--deals", 300, "--seed", 1, "--workers", 1


def test_winrate_plays_with_the_player_and_sight_asked_for():
    shown = invoke_json("solitaire", "winrate", "turtle", "--player=tuned", "--sees=free", *RUN)
    wins = win_rate(load_layout("turtle"), 300, player="tuned", sees="free", seed=1).successes
    assert (shown["player"], shown["sees"], shown["successes"]) == ("tuned", "free", wins)
    assert f"tuned won {wins} of 300 deals" in invoke(
        "solitaire", "winrate", "turtle", "--player=tuned", "--sees=free", *RUN
    )


def test_compare_prints_and_plots_what_its_json_holds(tmp_path):
    words = "solitaire", "compare", "turtle", "safe", "tuned", *RUN
    shown, text = invoke_json(*words), invoke(*words, "--plot", tmp_path / "plot.svg")
    rows = [line.split() for line in text.splitlines()]
    (pair,) = shown["differences"]
    assert ["tuned", str(shown["rates"]["tuned"]["successes"])] in [row[:2] for row in rows]
    assert ["perfect", "play", str(shown["ceiling"]["successes"])] in [row[:3] for row in rows]
    assert ["tuned", "safe", str(pair["gained"]), str(pair["lost"])] in [row[:4] for row in rows]
    assert "tuned − safe" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_a_result_file_is_extended_only_by_the_same_player(tmp_path):
    def winrate(player, deals):
        words = "--player", player, "--deals", deals, "--seed", 1, "--out", tmp_path / "run.json"
        return invoke_json("solitaire", "winrate", "turtle", *words)["successes"]

    winrate("safe,upper", 100)
    whole = win_rate(load_layout("turtle"), 900, player="safe,upper", seed=1)
    assert winrate("upper=1,safe", 900) == whole.successes
    with pytest.raises(TazlabError, match="player"):
        winrate("safe,upper=2", 1000)


def test_a_run_with_few_wins_names_the_rare_method_which_finds_the_rate(tmp_path):
    row = tmp_path / "row.xyz"
    row.write_text("".join(f"{2 * x} 0 0\n" for x in range(24)))
    assert "--rare" in tazlab("solitaire", "winrate", row, "--deals", 100).stderr
    found = invoke_json("solitaire", "winrate", row, "--rare")
    assert found["low"] < 2.305e-9 < found["high"] < 1.2 * found["rate"]
