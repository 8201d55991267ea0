import re
import struct

import numpy as np
import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import analysis, load_layout, random_deal, read_deal, solve
from tazlab.solitaire.formats import read_game
from tazlab.solitaire.formats.reader import read_file
from tests.solitaire.formats.samples import (
    TINY,
    TINY_FILES,
    kmahjongg_save,
    rows,
    saved,
)
from tests.support import data_path

ROW = [(2 * place, 0, 0) for place in range(6)]
NESTED = dict(zip(ROW, [2, 29, 43, 40, 32, 2], strict=True))
TAKEN = [ROW[5], ROW[0], ROW[1], ROW[4]]


@pytest.mark.parametrize("ending", [b"", struct.pack(">q", 12345)])
def test_a_kmahjongg_save_gives_its_deal_its_moves_and_its_position(tmp_path, ending):
    path = saved(tmp_path, "a.kmgame", kmahjongg_save(NESTED, TAKEN) + ending)
    game = read_game(path)
    assert game.deal.faces == ("1m", "season1", "flower4", "flower1", "season4", "1m")
    assert (rows(game.deal.layout), game.moves, game.from_start) == (ROW, [(5, 0), (1, 4)], True)
    assert (rows(read_deal(path).layout), read_deal(path).layout.cover) == (ROW[2:4], "adjacent")


def test_kmahjongg_records_that_do_not_replay_leave_only_the_position(tmp_path):
    game = read_game(saved(tmp_path, "a.kmgame", kmahjongg_save(NESTED, TAKEN[::-1])))
    assert (game.deal.faces, game.moves, game.from_start) == (("flower4", "flower1"), [], False)


def test_kmahjongg_faces_match_as_in_the_game(tmp_path):
    codes = [*range(2, 44)] * 2
    faces = {(2 * (tile % 14), 2 * (tile // 14), 0): code for tile, code in enumerate(codes)}
    deal = read_deal(saved(tmp_path, "a.kmgame", kmahjongg_save(faces)))
    groups = [*range(27), 27, 27, 27, 27, *range(28, 35), 35, 35, 35, 35]
    assert deal.face_numbers.tolist() == groups * 2


def test_an_unusual_grid_needs_its_layout_beside_the_save(tmp_path):
    faces = dict(zip(TINY, [2, 2, 3, 3], strict=True))
    path = saved(tmp_path, "a.kmgame", kmahjongg_save(faces, grid=(6, 3, 2)))
    with pytest.raises(TazlabError, match="does not store its grid's height"):
        read_deal(path)
    saved(tmp_path, *TINY_FILES["kmahjongg"])
    saved(tmp_path, "tiny.desktop", "[KMahjonggLayout]\nName=Small\nFileName=tiny.layout\n")
    assert (rows(read_deal(path).layout), read_deal(path).layout.name) == (TINY, "Small")


def test_the_grid_is_found_from_the_mask_of_every_real_layout(tmp_path):
    for file in data_path("layouts/kmahjongg").iterdir():
        lines = re.findall(r"^[.1-4]+$", file.read_text(), re.MULTILINE)
        mask, layout = "".join(lines).replace(".", "\0").encode(), load_layout(file)
        grid = len(lines[0]), 16, len(lines) // 16
        content = kmahjongg_save(dict.fromkeys(rows(layout), 2), grid=grid, mask=mask)
        assert read_file(saved(tmp_path, "a.kmgame", content)).layout(0) == layout, file.name


def test_a_kmahjongg_save_cut_anywhere_is_refused(tmp_path):
    content = kmahjongg_save(NESTED, TAKEN, grid=(12, 16, 1))
    for size in range(4, len(content), 5):
        with pytest.raises(TazlabError, match="cut short"):
            read_deal(saved(tmp_path, "a.kmgame", content[:size]))


@pytest.mark.parametrize(
    "content, message",
    [
        (kmahjongg_save(NESTED)[:44] + b"\x7f\xff\xff\xff", "cut short"),
        (kmahjongg_save(NESTED)[:40] + struct.pack(">i", 2), "version 2"),
        (kmahjongg_save({ROW[0]: 99, ROW[1]: 99}), r"tile at \(0, 0, 0\) has no known face"),
    ],
    ids=range(3),
)
def test_a_bad_save_is_named_with_its_cause(tmp_path, content, message):
    with pytest.raises(TazlabError, match=f"save: .*{message}"):
        read_game(saved(tmp_path, "save", content))


def test_a_whole_turtle_game_keeps_its_history(tmp_path):
    deal = random_deal(load_layout("turtle"), 1)
    places, moves = rows(deal.layout), solve(deal).moves
    codes = np.array([*range(2, 30), *range(33, 41)])[deal.face_numbers].tolist()
    taken = [places[tile] for move in moves for tile in move]
    content = kmahjongg_save(dict(zip(places, codes, strict=True)), taken)
    game = read_game(saved(tmp_path, "a.kmgame", content))
    assert (game.moves, game.from_start) == (moves, True)
    assert game.deal.face_numbers.tolist() == deal.face_numbers.tolist()


def test_a_record_holds_the_face_minus_2():
    game = read_game(data_path("faults/lost-at-move-1.kmgame"))
    assert set(game.deal.faces) == {"5m"}
    assert analysis.review(game.deal, game.moves).lost_at == 1
