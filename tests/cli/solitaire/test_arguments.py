import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, random_deal, read_deal
from tests.solitaire.formats.samples import saved
from tests.support import invoke, tazlab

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
    before, players = trap.read_text(), ["random", "safe"] * (command == "compare")
    with pytest.raises(TazlabError, match="is being read"):
        source = trap.parent if command == "rank" else trap
        invoke("solitaire", command, source, *players, "--csv", trap)
    assert trap.read_text() == before
