import json

import pytest

from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json


def test_deal_winnable_replaces_an_unwinnable_deal(tmp_path):
    path, verdicts = tmp_path / "deal.txt", []
    for flags in (), ("--dealer", "winnable"):
        invoke("solitaire", "deal", "turtle", "--seed", 1, "--index", 5, "--out", path, *flags)
        verdicts.append(invoke_json("solitaire", "solve", path)["winnable"])
    assert verdicts == [False, True]
    with pytest.raises(TazlabError, match="--attempts limits the search of --dealer winnable"):
        invoke("solitaire", "deal", "turtle", "--attempts", 5)


def test_a_deal_as_json_is_read_like_one_as_text(tmp_path):
    command = "solitaire", "deal", "turtle", "--seed", 1
    for name in "d.json", "d.txt":
        invoke(*command, "--out", tmp_path / name)
    (tmp_path / "printed").write_text(invoke(*command, "--json"))
    assert json.loads((tmp_path / "d.json").read_text()) == invoke_json(*command)
    solved = [invoke("solitaire", "solve", tmp_path / n) for n in ("d.txt", "d.json", "printed")]
    assert solved[0].startswith("winnable") and len(set(solved)) == 1
