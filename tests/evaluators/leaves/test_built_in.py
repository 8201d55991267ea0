import pytest

from tazlab.evaluators import leaves
from tazlab.framework import TazlabError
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
