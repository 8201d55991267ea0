import pytest

from tazlab.framework import TazlabError
from tests.solitaire.rules import row


def test_flowers_match_one_another_and_so_do_seasons():
    deal = row(["flower1", "Flower-4", "season2", "season_3", "flower5", "flower5"])
    assert deal.face_numbers.tolist() == [0, 0, 1, 1, 2, 2]


def test_moves_leave_the_other_tiles_in_order():
    left = row("ABCCBA").after([(5, 0)])
    assert (left.faces, left.layout.positions[:, 0].tolist()) == (tuple("BCCB"), [2, 4, 6, 8])


@pytest.mark.parametrize(
    "moves, message",
    [
        ([(1, 2)], r"move 1: the tile at \(2, 0, 0\) .* is not free"),
        ([(0, 5), (0, 5)], "move 2: .* is already gone"),
        ([(0, 5), (1, 4)], "move 2: the faces 'B' and 'C' do not match"),
        ([(0, 0)], "two different tiles"),
        ([3], "two different tiles"),
        ([(0, -1)], "at least 0"),
    ],
)
def test_an_illegal_move_is_named(moves, message):
    with pytest.raises(TazlabError, match=message):
        row("ABBCCA").check_moves(moves)
