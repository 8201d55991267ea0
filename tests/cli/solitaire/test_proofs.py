import json
from pathlib import Path

import pytest

from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json, tazlab


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("index", "winnable"), [(0, True), (5, False)])
def test_a_proof_is_written_and_checked(index, winnable):
    invoke("solitaire", "deal", "turtle", "--seed", 1, "--index", index, "--out", "deal.txt")
    for name in ("proof.json", "deal.cnf"):
        assert invoke_json("solitaire", "prove", "deal.txt", "--out", name)["winnable"] == winnable
    checked = invoke_json("solitaire", "check", "proof.json")
    assert checked == {"valid": True, "winnable": winnable, "fault": None}
    with pytest.raises(TazlabError, match="must end in .json or .cnf"):
        invoke("solitaire", "prove", "deal.txt", "--out", "proof.txt")


def test_a_false_proof_exits_with_1_and_no_proof_with_2():
    proof = json.loads((Path(__file__).with_name("proof-version-1.json")).read_text())
    for change, status in (({}, 0), ({"steps": [[]]}, 1), ({"steps": 3}, 2)):
        Path("proof.json").write_text(json.dumps(proof | change))
        assert tazlab("solitaire", "check", "proof.json").returncode == status


@pytest.mark.parametrize("item", ["[],", "1.5,2,", "["])
def test_a_proof_past_the_limit_is_refused_before_it_is_parsed(tmp_path, item):
    (tmp_path / "big.json").write_text("[" + item * 600_001)
    with pytest.raises(TazlabError, match="past the limit of 600,000"):
        invoke("solitaire", "check", tmp_path / "big.json")
