import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import read_deal
from tazlab.solitaire.formats import read_game
from tests.solitaire.formats.samples import (
    gnome_save,
    rows,
    saved,
)

ROW = [(2 * place, 0, 0) for place in range(6)]


def gnome_row(folder, visible, moves):
    tiles = zip(ROW, [4, 133, 140, 143, 134, 7], map(bool, visible), moves, strict=True)
    return saved(folder, "gamesave", gnome_save(list(tiles)[::-1]))


def test_a_gnome_save_gives_its_deal_its_moves_and_its_position(tmp_path):
    path = gnome_row(tmp_path, [0, 0, 1, 1, 0, 0], [1, 2, 3, 3, 2, 1])  # Move 3 was undone.
    game = read_game(path)
    assert (rows(game.deal.layout), game.deal.faces) == (ROW, ("1", "33", "35", "35", "33", "1"))
    assert ([set(move) for move in game.moves], game.from_start) == ([{0, 5}, {1, 4}], True)
    assert (game.deal.layout.name, game.deal.layout.cover) == ("Tiny", "any")
    assert (rows(read_deal(path).layout), read_deal(path).faces) == (ROW[2:4], ("35", "35"))
    assert rows(read_game(path).deal.layout) == ROW


@pytest.mark.parametrize("moves", [[0] * 6, [2, 1, 0, 0, 1, 2], [1, 1, 0, 0, 2, 2]])
def test_moves_that_do_not_replay_leave_only_the_position(tmp_path, moves):
    game = read_game(gnome_row(tmp_path, [0, 0, 1, 1, 0, 0], moves))
    assert (rows(game.deal.layout), game.moves, game.from_start) == (ROW[2:4], [], False)


def test_a_finished_game_has_moves_but_no_position(tmp_path):
    path = gnome_row(tmp_path, [0] * 6, [1, 2, 3, 3, 2, 1])
    assert len(read_game(path).moves) == 3
    with pytest.raises(TazlabError, match="gamesave: the game is won"):
        read_deal(path)


@pytest.mark.parametrize(
    "content, message",
    [
        (gnome_save([(ROW[0], 1, "maybe", 0)]), "line 2: visible must be true or false"),
        (gnome_save([(ROW[0], 1, True, 0), (ROW[1], 4, True, 0)]), "appears once.*line 2"),
        (gnome_save([(ROW[0], 1, True, 0)])[:-9], "cut short"),
        ("<game><tile visible='true'/></game>", "no 'number'"),
        ("<game/>", "no tiles"),
    ],
    ids=range(5),
)
def test_a_bad_save_is_named_with_its_cause(tmp_path, content, message):
    with pytest.raises(TazlabError, match=f"save: .*{message}"):
        read_game(saved(tmp_path, "save", content))
