import numpy as np
import pytest

from tazlab.framework import TazlabError, TileSet
from tazlab.solitaire import Layout, load_layout, random_deals, win_rate
from tests.support import invoke_json

ROW = Layout([(2 * x, 0, 0) for x in range(8)])


def shuffled(layout, faces, luck):
    return np.random.default_rng(luck).permutation(faces)


def test_an_own_dealer_gets_luck_that_depends_on_the_deal_alone():
    turtle = load_layout("turtle")
    batch = random_deals(turtle, 5, 1, dealer=shuffled)
    assert (random_deals(turtle, 1, 1, first=4, dealer=shuffled) == batch[4]).all()
    assert len(np.unique(batch, axis=0)) == 5


def test_a_reshuffle_gives_it_the_places_and_the_faces_that_are_left():
    calls = []

    def spy(layout, faces, luck):
        calls.append((layout.positions[:, 0].tolist(), faces.tolist()))
        return [0, 0, 1, 2, 1, 2, 0, 0] if len(faces) == 8 else [1, 2, 2, 1]

    tiles = TileSet("m", 3, copies=[4, 2, 2])
    result = win_rate(ROW, 1, player="random", dealer=spy, tiles=tiles, reshuffles=5, seed=1)
    assert calls[-1] == ([4, 6, 8, 10], [1, 1, 2, 2])
    assert (result.successes, result.reshuffles_used.value) == (1, 1)


@pytest.mark.parametrize(
    ("dealer", "message"),
    [
        (lambda layout, faces, luck: faces * 0, "not the 8 faces that it was given"),
        (lambda layout, faces, luck: "AABBAABB", "not the 8 faces"),
        (lambda layout, faces, luck: None, "gave up on the layout"),
        (lambda layout, faces, luck: 1 // 0, r"failed: ZeroDivisionError.*test_own.py, line"),
    ],
)
def test_a_fault_of_a_dealer_is_named(dealer, message):
    with pytest.raises(TazlabError, match=message):
        random_deals(ROW, 1, 1, dealer=dealer)


def test_a_result_file_notices_that_a_dealer_has_changed(tmp_path):
    file = tmp_path / "mine.py"
    words = "solitaire", "winrate", "pebble", f"--dealer={file}:lay", "--out", tmp_path / "r.json"
    file.write_text("def lay(layout, faces, luck):\n    return faces\n")
    assert invoke_json(*words, "--deals", 3)["dealer"] == f"{file}:lay"
    file.write_text("def lay(layout, faces, luck):\n    return faces[::-1]\n")
    with pytest.raises(TazlabError, match="its dealer source has changed"):
        invoke_json(*words, "--deals", 6)
