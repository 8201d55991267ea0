import re

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Layout, load_layout, players, random_deal, rank_layouts, win_rate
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


def test_a_deal_is_not_taken_for_its_layout(tmp_path):
    lost, won = tmp_path / "lost.txt", tmp_path / "won.txt"
    for file, faces in ((lost, "ABAB"), (won, "ABBA")):
        file.write_text("".join(f"{2 * x} 0 0 {face}\n" for x, face in enumerate(faces)))
    for file, rate in ((lost, 0), (won, 1)):
        shown = invoke_json("solitaire", "winrate", file)
        assert (shown["rate"], shown["low"], shown["high"]) == (rate, rate, rate)
        played = invoke("solitaire", "winrate", file, "--player", "random", "--deals", 50)
        assert f"one deal of {file.stem}: random won {50 * rate} of 50 games" in played
    assert "unwinnable; win rate: 0%" in invoke("solitaire", "winrate", lost)
    with pytest.raises(TazlabError, match="a deal has its faces"):
        invoke("solitaire", "winrate", lost, "--copies", 2)


def test_a_players_games_on_a_deal_are_those_of_play(tmp_path):
    deal, out = random_deal("pebble", 1), tmp_path / "r.json"
    wins = sum(len(players.play(deal, "random", 3, game)) == 12 for game in range(60))
    assert 0 < wins == win_rate(deal, 60, player="random", seed=3, out=out).successes < 60
    with pytest.raises(TazlabError, match="its faces has changed"):
        win_rate(random_deal("pebble", 2), 60, player="random", out=out)


def test_a_rate_that_is_mostly_undecided_is_a_range_and_names_the_effort(tmp_path):
    out = tmp_path / "r.json"
    done = tazlab(
        "solitaire", "winrate", "canyon", "--deals=200", "--seed=2", "--effort=5", "--out", out
    )
    low, high = re.search(r"win rate: between (\S+)% and (\S+)%", done.stdout).groups()
    assert float(low) < 9 < float(high) and "0.5%" not in done.stdout
    assert "--effort" in done.stderr and "--rare" not in done.stderr
    cells = invoke("report", out, "--format", "markdown").splitlines()[2].split("|")
    assert cells[3].strip() == "" and float(cells[4]) < 0.09 < float(cells[5])


def test_with_reshuffles_perfect_play_is_no_ceiling(tmp_path):
    out, plot = tmp_path / "r.json", tmp_path / "c.svg"
    words = "solitaire", "compare", "canyon", "random", "tuned", "--reshuffles", 20, "--deals", 30
    shown = invoke(*words, "--out", out, "--plot", plot) + invoke("report", out) + plot.read_text()
    assert "perfect" not in shown and shown.count("up to 20 reshuffles") >= 3
    assert invoke_json(*words)["ceiling"] is None


def test_a_layouts_own_copies_are_dealt_unless_others_are_asked_for():
    row = [(2 * x, 0, 0) for x in range(8)]
    eights = Layout(row, copies=8)  # One face, so that every deal is won.
    for rate in (
        lambda layout, **rules: win_rate(layout, 50, seed=1, **rules).rate,
        lambda layout, **rules: rank_layouts([layout], 50, seed=1, **rules).layouts[0].rate,
        lambda layout, **rules: (
            players.compare(layout, ["random", "safe"], 50, seed=1, **rules).ceiling.rate
        ),
    ):
        assert rate(eights) == 1 > rate(eights, copies=4) == rate(Layout(row))


def test_an_exact_rate_is_a_fraction(tmp_path):
    path = tmp_path / "stacks.xyz"
    path.write_text("".join(f"0 {4 * y} {z}\n" for y in range(4) for z in range(2)))
    found = invoke_json("solitaire", "winrate", path, "--exact", "--player", "best")
    assert (found["fraction"], found["rate"]) == ("31/35", 31 / 35)
    assert "exactly 1 (100%)" in invoke("solitaire", "winrate", path, "--exact")
    with pytest.raises(TazlabError, match="takes no --deals"):
        invoke("solitaire", "winrate", path, "--exact", "--deals", 5)
