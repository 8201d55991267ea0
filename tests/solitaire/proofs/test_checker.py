import copy
import json
import subprocess
import sys

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, proofs, random_deal
from tazlab.solitaire.proofs import checker
from tests.fuzzing import fuzz


def proof_for(faces, cover="adjacent", places=None, **claim):
    places = places or [[2 * n, 0, 0] for n in range(len(faces))]
    tiles = [[*place, face] for place, face in zip(places, faces, strict=True)]
    form = {"format": "tazlab-solitaire-proof", "version": 1, "cover": cover, "tiles": tiles}
    return form | {"winnable": "moves" in claim, **claim}


@pytest.mark.parametrize(
    ("faces", "claim", "fault"),
    [
        ("ABAB", {"steps": [[]]}, None),
        ("ABAB", {"steps": [[[0, 2]], []], "note": "ignored"}, None),
        ("ABBA", {"moves": [[3, 0], [1, 2]]}, None),
        ("ABBA", {"steps": [[]]}, "step 1 does not follow"),
        ("ABBA", {"steps": [[[0, 3]], []]}, "step 2 does not follow"),
        ("AAAA", {"steps": [[[0, 1]], [[0, 2]], []]}, "step 1 does not follow"),
        ("ABAB", {"steps": [[[0, 1]], []]}, "step 1: tiles 0 and 1 are not a matching pair"),
        ("ABAB", {"steps": [[[0, 2]]]}, "the last step is not the empty one"),
        ("ABAB", {"steps": []}, "the last step is not the empty one"),
        ("ABBA", {"moves": [[1, 2], [0, 3]]}, "move 1: tile 1 is not free"),
        ("ABBA", {"moves": [[0, 3], [0, 3]]}, "move 2: tile 0 is already gone"),
        ("ABBA", {"moves": [[0, 0], [3, 3]]}, "move 1: tiles 0 and 0 are not a matching pair"),
        ("ABAB", {"moves": [[0, 3], [1, 2]]}, "move 1: tiles 0 and 3 are not a matching pair"),
        ("ABBA", {"moves": [[0, 3]]}, "the moves leave 2 tiles"),
    ],
)
def test_the_first_fault_is_named(faces, claim, fault):
    found = proofs.check(proof_for(faces, **claim))
    assert found.valid == bool(found) == (fault is None)
    assert fault is None or found.fault.startswith(fault)


def test_a_tile_two_levels_up_covers_only_under_the_rule_any():
    places = [[0, 0, 0], [0, 0, 2]]
    assert proofs.check(proof_for("AA", "adjacent", places, moves=[[0, 1]])).valid
    assert proofs.check(proof_for("AA", "any", places, steps=[[]])).valid
    assert not proofs.check(proof_for("AA", "any", places, moves=[[0, 1]])).valid
    assert not proofs.check(proof_for("AA", "adjacent", places, steps=[[]])).valid


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "tazlab result"}, "its format is not"),
        ({"version": 2}, "its version is not 1"),
        ({"version": True}, "its version is not 1"),
        ({"cover": ["any"]}, "its cover is not"),
        ({"winnable": 0}, "its winnable is not"),
        ({"winnable": True}, "a list of at most 200,000 moves"),
        ({"tiles": [[2 * n, 0, 0, n // 2] for n in range(514)]}, "2 to 512 tiles"),
        ({"tiles": [[0, 0, 0, "A"], [1, 1, 0, "A"]]}, "tile 1 overlaps tile 0"),
        ({"tiles": [[0, 0, 0, "A"], [2.5, 0, 0, "A"]]}, "tile 1 needs whole coordinates"),
        ({"tiles": [[0, 0, 0, "A"], [2, 0, 0, ["A"]]]}, "tile 1 is not"),
        ({"tiles": [[0, 0, 0, "A"], [2, 0, 0, "B"]]}, "face 'A' has 1 tiles"),
        ({"tiles": [[2 * n, 0, 0, "A"] for n in range(40)]}, "face 'A' has 40 tiles"),
        ({"steps": [[[0, -2]], []]}, "step 1 is not made of pairs"),
        ({"steps": [[], [[0, 4]]]}, "step 2 is not made of pairs"),
        ({"steps": [[]] * 200_001}, "at most 200,000 steps"),
    ],
)
def test_a_malformed_proof_is_refused(change, message):
    with pytest.raises(TazlabError, match=message):
        proofs.check(proof_for("ABAB", steps=[[]]) | change)


@pytest.mark.parametrize("text", ["", "[" * 100_000, '{"tiles": 1, "tiles": 2}', "9" * 9999, "[]"])
def test_a_file_that_is_no_proof_is_refused(tmp_path, text):
    (tmp_path / "p.json").write_text(text)
    with pytest.raises(TazlabError, match="p.json is not a proof"):
        proofs.check(tmp_path / "p.json")


def test_only_tazlab_errors_escape_from_damaged_files(tmp_path):
    sample = proof_for("AABABA", steps=[[[0, 3], [0, 5]], [[0, 1]], []])
    fuzz(proofs.check, tmp_path / "p.json", json.dumps(sample))


def test_a_true_proof_is_false_of_a_winnable_deal():
    turtle = load_layout("turtle")
    proof = proofs.prove(random_deal(turtle, 1, 5))
    assert proofs.check(proof) == (True, False, None)
    for index in range(5):
        other = copy.copy(proof) | {"tiles": proofs.prove(random_deal(turtle, 1, index))["tiles"]}
        assert not proofs.check(other).valid


def test_the_checker_runs_alone_on_plain_python(tmp_path):
    for faces, status in (("ABAB", 0), ("ABBA", 1)):
        (tmp_path / "p.json").write_text(json.dumps(proof_for(faces, steps=[[]])))
        command = [sys.executable, "-I", "-S", checker.__file__, tmp_path / "p.json"]
        done = subprocess.run(command, capture_output=True)
        assert (done.returncode, done.stderr) == (status, b"")
