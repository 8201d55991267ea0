import pytest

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
