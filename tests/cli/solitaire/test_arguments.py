import pytest

from tazlab.cli.solitaire.arguments import LayoutReader, Reader
from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, random_deal, read_deal
from tests.solitaire.formats.samples import saved
from tests.support import invoke, invoke_json, tazlab

BRIDGE = "0 0 0\n4 0 0\n0 0 2\n8 0 0\n"


@pytest.mark.parametrize(
    "command, name, text, message",
    [
        (
            "winrate",
            "a.xyz",
            "0 0 0\n2 0 0\n\n4 0 0\n",
            "odd tile count, 3, ending with the tile at (4, 0, 0) (line 4)",
        ),
        (
            "winrate",
            "a.xyz",
            "0 0 0\n# note\n1 1 0\n",
            "(line 3) overlaps the tile at (0, 0, 0) (line 1)",
        ),
        (
            "winrate",
            "a.xyz",
            "".join(f"{2 * x} 0 0\n" for x in range(600)),
            "line 513: more tiles than the limit of 512",
        ),
        ("winrate", "a.xyz", "\r\n", "a.xyz: the file is empty"),
        ("winrate", "tortoise", None, "neither a file nor a built-in layout (turtle,"),
        (
            "solve",
            "a.txt",
            "0 0 0 A\n2 0 0 A\n4 0 0 A\n6 0 0 B\n",
            "'A' appears 3 times, last on the tile at (4, 0, 0) (line 3)",
        ),
        ("solve", "missing.txt", None, "cannot read missing.txt: No such file"),
        ("layouts", "a.map", "<mahjongg><map>", "cut short"),
    ],
    ids=["odd", "overlap", "limit", "empty", "unknown", "odd face", "missing", "cut"],
)
def test_bad_input_gives_one_message_and_status_2(tmp_path, command, name, text, message):
    if text is not None:
        saved(tmp_path, name, text)
    done = tazlab("solitaire", command, name, cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    assert message in done.stderr


def test_a_dealt_file_keeps_its_cover_rule_and_the_reading_is_printed(tmp_path):
    bridge, deal = saved(tmp_path, "bridge.xyz", BRIDGE), tmp_path / "deal.txt"
    done = tazlab("solitaire", "deal", bridge, "--cover", "any", "--seed", 1, "--out", deal)
    assert "bridge.xyz as xyz, with --cover any" in done.stderr
    assert read_deal(deal) == random_deal(load_layout(bridge, cover="any"), 1)
    assert len(read_deal(deal).layout.free_tiles()) == 3


@pytest.mark.parametrize("command", ["winrate", "compare", "rank", "tree", "trees"])
def test_rows_never_replace_the_file_that_is_read(trap, command):
    if command != "tree":
        trap = saved(trap.parent, "bridge.xyz", BRIDGE)
    before, players = trap.read_text(), ["random", "safe"] * (command == "compare")
    with pytest.raises(TazlabError, match="is an input"):
        source = trap.parent if command == "rank" else trap
        invoke("solitaire", command, source, *players, "--csv", trap)
    assert trap.read_text() == before


@pytest.mark.parametrize("cover", ["adjacent", "any"])
def test_a_result_names_the_cover_rule_only_where_it_matters(tmp_path, cover):
    bridge, out = saved(tmp_path, "bridge.xyz", BRIDGE), tmp_path / "run.json"
    run = "--deals", 2, "--workers", 1, "--cover", cover
    for command, *more in ["winrate"], ["compare", "random", "safe"], ["trees"], ["rank"]:
        assert f"(cover {cover})" in invoke("solitaire", command, bridge, *more, *run, "--out", out)
        assert f"(cover {cover})" in invoke("report", out)
        assert f'"cover": "{cover}"' in invoke("solitaire", command, bridge, *more, *run, "--json")
        assert "cover" not in invoke("solitaire", command, "pebble", *more, *run)
        out.unlink()
    deal = saved(tmp_path, "deal.txt", BRIDGE.replace("\n", " A\n"))
    for command in "solve", "moves", "review", "tree":
        assert invoke_json("solitaire", command, deal, "--cover", cover)["cover"] == cover
    invoke("solitaire", "draw", deal, "--cover", cover, "--out", tmp_path / "a.svg")
    assert f"(cover {cover})" in (tmp_path / "a.svg").read_text()


def test_the_cover_rule_of_a_plain_deal_is_noted(tmp_path, capsys):
    Reader().deal(str(saved(tmp_path, "deal.txt", BRIDGE.replace("\n", " A\n"))))
    assert "with --cover adjacent" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["deal", "trees", "tune", "rank"])
def test_a_command_that_deals_refuses_a_deal(trap, command):
    with pytest.raises(TazlabError, match="this is a deal, with faces"):
        invoke("solitaire", command, trap)


def test_whole_tiles_are_noted(tmp_path, capsys):
    LayoutReader().layout(str(saved(tmp_path, "a.xyz", "0 0 0\n1 0 0\n")))
    assert "as xyz, with x and y in whole tiles" in capsys.readouterr().err
