import json
from pathlib import Path

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import read_deal
from tazlab.solitaire.proofs import check, proof_file, prove, write_proof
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
    with pytest.raises(TazlabError, match="past 16 MB or 600,000"):
        invoke("solitaire", "check", tmp_path / "big.json")


def test_a_long_proof_opens_only_as_it_was_written(tmp_path, monkeypatch):
    path = tmp_path / "proof.json"
    (tmp_path / "abab.txt").write_text("0 0 0 A\n2 0 0 B\n4 0 0 A\n6 0 0 B\n")
    proof = prove(read_deal(tmp_path / "abab.txt"))
    proof["steps"] = [[[0, 2], [1, 3]] * 20] * 30 + proof["steps"]
    monkeypatch.setattr(proof_file, "MAX_LISTS", 100)
    write_proof(path, proof)
    assert proof_file._parsed(path.read_text()) == proof and check(path).valid
    path.write_text(path.read_text().replace("[1,3]", "[],[]"))
    with pytest.raises(TazlabError, match="just as prove writes it"):
        check(path)
    with pytest.raises(TazlabError, match="is not written, since it could not be read"):
        write_proof(path, {**proof, "steps": [[]] * 200_001})
