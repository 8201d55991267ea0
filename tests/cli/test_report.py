import re
from itertools import product

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import plots, read_result
from tazlab.framework.experiments.store.result_file import result_text
from tazlab.solitaire import Layout, rank_layouts, win_rate
from tests.support import invoke, invoke_json


@pytest.mark.parametrize(
    ("command", "label"),
    [
        ("winrate turtle", "win rate"),
        ("compare turtle random safe", "perfect play"),
        ("rank pebble turtle", "turtle"),
    ],
)
def test_every_format_shows_undecided_deals(tmp_path, command, label):
    out, rows = tmp_path / "r.json", tmp_path / "r.csv"
    options = "--deals", 200, "--effort", 1, "--seed", 1, "--out", out, "--csv", rows
    invoke("solitaire", *command.split(), *options)
    undecided = sum(line.endswith(",1") for line in rows.read_text().splitlines())
    assert undecided > 0
    assert invoke_json("report", out)[0]["estimates"][label]["undecided"] == undecided
    for style in ("text", "markdown", "latex"):
        lines = invoke("report", out, "--format", style).splitlines()
        assert any("undecided" in line for line in lines)
        last_cells = [line.rstrip(" |\\").split()[-1] for line in lines if label in line]
        assert last_cells == [str(undecided)]


def test_every_title_row_and_label_names_the_rules(tmp_path):
    words = "solitaire", "winrate", "pebble", "--deals", 20, "--copies", 2, "--player", "random"
    files = [tmp_path / "a.json", tmp_path / "b.json"]
    for file, sees in zip(files, ("free", "all"), strict=True):
        printed = invoke(*words, "--sees", sees, "--out", file)
        assert printed.startswith(f"pebble, 2 of a face, seeing {sees} faces")
    old = read_result(files[1])
    old.question["title"] = "pebble, played by random"  # As release 0.2.0 saved it.
    files[1].write_text(result_text(old))
    table = invoke("report", *files, "--plot", tmp_path / "both.svg")
    plot = " ".join(re.findall("<!-- (.*) -->", (tmp_path / "both.svg").read_text()))
    for shown in (table, plot):
        assert all(f"2 of a face, seeing {sees} faces" in shown for sees in ("free", "all"))


def test_each_kind_of_quantity_has_an_axis(tmp_path, monkeypatch):
    out, figures = tmp_path / "r.json", []
    monkeypatch.setattr(plots, "save_figure", lambda figure, path: figures.append(figure))
    invoke(
        "solitaire",
        "winrate",
        "pebble",
        "--player=random",
        "--reshuffles=1",
        "--deals=50",
        "--out",
        out,
    )
    invoke("report", out, "--plot", tmp_path / "r.svg")
    rows = [[tick.get_text() for tick in axes.get_yticklabels()] for axes in figures[0].axes[:2]]
    assert rows == [["win rate"], ["reshuffles used"]]


def test_a_ranked_layouts_row_names_its_own_rules(tmp_path):
    row, out = [(2 * x, 0, 0) for x in range(8)], tmp_path / "r.json"
    ranking = rank_layouts(
        [Layout(row, name="twos", copies=2), Layout(row, name="fours")], 5, out=out
    )
    rows = [re.split("  +", line)[1] for line in invoke("report", out).splitlines()[1:]]
    assert rows == ["twos (2 of a face)", "fours"]
    own = ranking.to_frame().set_index("name")["own_rules"].to_dict()
    assert own == {"twos": "2 of a face", "fours": ""}


def test_win_rates_are_laid_out_and_plotted_by_a_setting(tmp_path, monkeypatch):
    files, texts, figures = [], {}, []
    monkeypatch.setattr(plots, "save_figure", lambda figure, path: figures.append(figure))
    for layout, reshuffles in product(("pebble", "meadow"), (2, 0)):
        files.append(tmp_path / f"{layout}{reshuffles}.json")
        rules = {"player": "random", "reshuffles": reshuffles}
        texts[layout, reshuffles] = win_rate(layout, 200, seed=1, out=files[-1], **rules)
    lines = invoke(
        "report", *files, "--by", "reshuffles", "--plot", tmp_path / "p.svg"
    ).splitlines()
    assert [re.split("  +", line) for line in lines[:3]] == [
        ["layout", "reshuffles 0", "reshuffles 2"],
        *([name, texts[name, 0].text, texts[name, 2].text] for name in ("pebble", "meadow")),
    ]
    assert "player: random" in lines[3] and "trials: 200" in lines[3]
    points = figures[0].axes[0].lines[1].get_xydata().tolist()
    assert points == [[0, texts["meadow", 0].rate], [2, texts["meadow", 2].rate]]
    assert (
        invoke("report", *files, "--by", "dealer")
        .splitlines()[1]
        .startswith("pebble, reshuffles 2")
    )
    win_rate("pebble", 20, player="random", seed=2, out=tmp_path / "again.json")
    with pytest.raises(TazlabError, match="both give 'pebble' with reshuffles 0"):
        invoke("report", *files, tmp_path / "again.json", "--by", "reshuffles")


def test_latex_shows_rates_as_the_terminal_does_and_notes_what_is_shared(tmp_path):
    names = "pebble", "meadow"
    rates = [win_rate(name, 200, seed=1, out=tmp_path / name) for name in names]
    table, note = invoke("report", *(tmp_path / n for n in names), "--format", "latex").split(
        "\n\n"
    )
    assert all(rate.text.replace("%", r"\%") in table for rate in rates)
    assert "seed" not in table and r"confidence: 95\%; trials: 200; seed: 1" in note
