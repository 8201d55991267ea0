"""What a caller may pass by mistake, or by a natural guess."""

from pathlib import Path

import numpy as np
import pytest

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, analysis, formats, pictures, players
from tests.solitaire.rules import row

DEAL = row("ABBA")
ROW = DEAL.layout


@pytest.mark.parametrize(
    "call",
    [
        lambda layout: Deal(layout, [*range(12)] * 2),
        lambda layout: solitaire.winnable(layout, [[*range(12)] * 2]).tolist(),
        lambda layout: solitaire.random_deal(layout, 1),
        lambda layout: solitaire.random_deals(layout, 2, 1).tolist(),
        lambda layout: solitaire.GameBatch(layout, 1, 1).observe().faces.tolist(),
        lambda layout: analysis.winnable_deal(layout, 1),
        lambda layout: pictures.draw(layout).svg(),
        lambda layout: formats.write_layouts("written.xyz", layout)[0].read_text(),
    ],
)
def test_a_name_stands_for_its_layout(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert call("pebble") == call(solitaire.load_layout("pebble"))
    with pytest.raises(TazlabError, match="built-in"):
        call("pebbles")


@pytest.mark.parametrize(
    "call",
    [
        solitaire.solve,
        analysis.locking_faces,
        analysis.winning_moves,
        analysis.tree_size,
        lambda layout: analysis.review(layout, []),
        lambda layout: players.play(layout, "random", 1),
        lambda layout: pictures.solution_page(layout, []),
        lambda layout: formats.write_deal("unwritten.txt", layout),
    ],
)
def test_a_layout_in_place_of_a_deal_points_to_random_deal(call):
    with pytest.raises(TazlabError, match=r"a Deal is needed, not the Layout .* random_deal"):
        call(ROW)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: solitaire.load_layout(ROW), "the name of a file is needed"),
        (lambda: solitaire.read_layouts(0), "the name of a file is needed"),
        (lambda: formats.write_deal(DEAL, "deal.txt"), "the name of a file is needed"),
        (lambda: formats.write_layouts(ROW, "row.xyz"), "the name of a file is needed"),
        (lambda: solitaire.load_layout(Path("turtle")), "cannot read turtle"),
        (lambda: Deal(ROW, None), "faces are a list"),
        (lambda: Deal(ROW, dict(enumerate("ABBA"))), "faces are a list"),
        (lambda: Deal(ROW, np.zeros((4, 1))), "a face is a word or a number, not the list"),
        (lambda: Deal(ROW, ["plum", "orchid", "mum", "bamboo"]), "named flower1 to flower4"),
        (lambda: analysis.winning_moves(DEAL, "0-3"), "moves are a list of pairs"),
        (lambda: pictures.solution_page(DEAL, solitaire.solve(DEAL)), "not the Solution"),
        (lambda: ROW.free_tiles([2, 2, 2, 2]), "True or False for each of the 4 tiles"),
        (lambda: ROW.free_tiles([0, 3]), "no tile indices"),
        (lambda: ROW.free_tiles([True]), "each of the 4 tiles"),
        (lambda: ROW.free_tiles(np.ones((4, 4), bool)), "each of the 4 tiles"),
        (lambda: ROW.free_tiles([1, [1, 1]]), "each of the 4 tiles"),
        (lambda: ROW.free_tiles("1110"), "it is the str"),
        (lambda: ROW.locate(-1), "a tile index must be at least 0"),
        (lambda: Layout(ROW.positions, lines=[1]), "1 lines were given for 4 tiles"),
        (lambda: Layout(np.ma.masked_equal(ROW.positions, 6)), "positions are masked"),
        (lambda: solitaire.winnable(ROW, np.ma.masked_equal([[0, 1, 1, 0]], 0)), "are masked"),
        (lambda: Deal(ROW, [([],)] * 4), "a face is a word or a number"),
        (lambda: DEAL.after(np.array(3)), "moves are a list of pairs"),
        (lambda: pictures.draw(DEAL, locking=5), "the deal has no face '5'"),
        (lambda: pictures.draw(DEAL, locking=[[0, 3]]), "a face is a word or a number"),
        (lambda: pictures.draw(DEAL).save(None), "the name of a file is needed"),
        (lambda: solitaire.read_deal("a\0"), "no file can have the name"),
        (lambda: solitaire.load_layout("turtle", format="kyoday"), "format must be one of"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, message):
    with pytest.raises(TazlabError, match=message):
        call()


def test_a_solution_is_true_only_if_the_deal_is_winnable():
    assert solitaire.solve(DEAL) and not solitaire.solve(row("ABAB"))
    with pytest.raises(TazlabError, match="undecided"):
        bool(solitaire.Solution(DEAL, [], decided=False))


def test_winnable_takes_rows_as_a_deal_takes_faces():
    rows = ["ABAB", "ABBA"]
    for given in rows, map(list, rows), [[1, "1", 1, "1"], [1, "1", "1", 1]]:
        assert solitaire.winnable(ROW, given).tolist() == [False, True]


@pytest.mark.parametrize("faces", [[1, "1", 1, "1"], ["a", "a ", "a", "a "], [1, 2, 2.0, 1.0]])
def test_faces_that_text_would_pair_differently_are_not_written(faces, tmp_path):
    with pytest.raises(TazlabError, match="would change whether they match"):
        formats.write_deal(tmp_path / "deal.txt", row(faces))
    assert not list(tmp_path.iterdir())


def test_small_integers_iterators_and_single_layouts_are_ordinary():
    turtle = solitaire.load_layout("turtle")
    assert solitaire.random_deal(turtle, 1, copies=np.int8(4)) == solitaire.random_deal(turtle, 1)
    assert ROW.free_tiles([1, 1, 1, 0]).tolist() == [0, 2]
    assert Layout((2 * x, 0, 0) for x in range(4)) == ROW
    assert solitaire.rank_layouts(ROW, 5, workers=1).layouts[0].successes == 5
