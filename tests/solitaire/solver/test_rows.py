import numpy as np
import pytest

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout
from tests.solitaire.rules import try_every_move

LAYOUT = Layout([(2 * x, 0, z) for z, width in enumerate((8, 4)) for x in range(width)])
BOXES = [np.repeat(range(6), 2), np.repeat(range(3), 4), np.repeat(range(3), (8, 2, 2))]
CHANCE = np.random.default_rng(1)
ROWS = np.array([CHANCE.permutation(BOXES[row % 3]) for row in range(600)])


@pytest.fixture(scope="module")
def expected():
    return [try_every_move(Deal(LAYOUT, faces)) for faces in ROWS]


@pytest.mark.parametrize(
    "faces",
    [
        ROWS,
        ROWS.astype(np.uint8) + 250,
        (ROWS * 50 - 128).astype(np.int8),
        np.asfortranarray(ROWS - 1),
        ROWS * 10**17,
        ROWS.astype(np.uint64) + np.uint64(2**63 - 2),
        ROWS + 10 * np.arange(600)[:, None],
        ROWS / 2,
        ROWS.astype(str),
        ROWS.tolist(),
    ],
)
def test_any_naming_of_the_faces_gives_the_same_verdicts(faces, expected):
    assert 50 < sum(expected) < 550
    assert solitaire.winnable(LAYOUT, faces).tolist() == expected


def test_threads_keep_the_order_of_the_rows(expected):
    assert solitaire.winnable(LAYOUT, ROWS[:40], workers=2).tolist() == expected[:40]


def test_no_rows_give_no_verdicts():
    assert solitaire.winnable(LAYOUT, []).shape == (0,)


@pytest.mark.parametrize(
    ("bad", "cause"), [([7] + [0] * 7 + [1] * 4, "'7' appears once"), ([0] * 12, "12 times")]
)
def test_a_bad_row_is_named(bad, cause):
    with pytest.raises(TazlabError, match=f"row 600: .*{cause}"):
        solitaire.winnable(LAYOUT, np.vstack([ROWS, bad]))
