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
