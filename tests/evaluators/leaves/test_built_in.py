import pytest

from tazlab.evaluators import leaves
from tazlab.framework import TazlabError
from tests.fuzzing import fuzz
from tests.support import data_path


def test_built_in_alphabets_match_the_engines_files():
    for file in data_path("leaves/alphabets").iterdir():
        theirs, ours = map(leaves.load_alphabet, (file, file.stem.partition("_")[2]))
        assert theirs == ours
        if file.stem.startswith("wolges"):
            assert {text: ours.kind(text) for text in theirs.spellings} == theirs.spellings
        assert (theirs.scores == ours.scores).all() and (theirs.vowels == ours.vowels).all()


@pytest.mark.parametrize(("line", "cause"), [("Total,11,1,1", "summary"), ("B b,2,3,0", "space")])
def test_a_stray_line_is_no_letter(tmp_path, line, cause):
    (tmp_path / "bag.csv").write_text(f"?,2,0,0\nA,9,1,1\n{line}")
    with pytest.raises(TazlabError, match=cause):
        leaves.load_alphabet(tmp_path / "bag.csv")


def test_a_missing_number_does_not_shift_the_others(tmp_path):
    (tmp_path / "bag.txt").write_text("? ? 2 0 0 0 0\nA a 1 1 0 0\n")
    with pytest.raises(TazlabError, match="line 2: a number is missing"):
        leaves.load_alphabet(tmp_path / "bag.txt")


@pytest.mark.parametrize(
    "text", ["?,2,0,0\nA,9.0E+00,1,1\n[CH],1,5,0", "? ? 2 0 0 0 0\nNY ny 1 10 0 2 Y [NY] 1 y"]
)
def test_fuzz(tmp_path, text):
    fuzz(lambda path: leaves.load_alphabet(path).read_kinds("??"), tmp_path / "bag.txt", text)
