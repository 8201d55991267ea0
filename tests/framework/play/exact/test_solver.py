import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from tazlab.evaluators import find_evaluator, find_game
from tazlab.evaluators.mahjong.practice import simulate
from tazlab.framework import LeaveMap, TazlabError, TileSet, all_tazs, keep, rank, sample_tazs
from tazlab.framework.play import solve
from tazlab.framework.play.exact import induction, plan, table_writer
from tazlab.framework.symmetry.index import HandIndex
from tests.framework.play.twin import GAMES, Twin
from tests.fuzzing import fuzz

SMALL = GAMES["three suits"]


@pytest.mark.parametrize("name", GAMES)
def test_every_hand_and_the_means_equal_a_plain_recursion(name, tmp_path):
    game, twin = GAMES[name], Twin(GAMES[name])
    means = solve(game, tmp_path / "a.table").mean
    tazs, weights = zip(*all_tazs(game.tile_set, game.size), strict=True)
    for draws, mean in enumerate(means, 1):
        chances = [twin.chance(tuple(taz.kinds()), draws) for taz in tazs]
        assert mean == pytest.approx(np.average(chances, weights=weights), rel=1e-6)
        table = find_evaluator(f"{tmp_path}/a.table:{draws}")
        np.testing.assert_allclose(table(tazs), chances, rtol=2.5e-4)


@pytest.mark.parametrize(
    ("suits", "numbers", "honours", "size", "draws", "mean"),
    [
        (1, 9, 0, 4, 4, 0.4279772),
        (3, 4, 2, 4, 4, 0.1310712),
        (2, 4, 2, 7, 4, 0.2203597),
        (1, 9, 0, 13, 6, 0.8895958),
        (3, 9, 7, 7, 18, 0.2926061),
    ],
)
def test_the_means_of_the_baseline(suits, numbers, honours, size, draws, mean):
    tiles = TileSet("mps"[:suits], numbers, [f"{n + 1}z" for n in range(honours)])
    solved = solve(find_game("mahjong", size=size, draws=draws, tile_set=tiles))
    assert solved.mean[-1] == pytest.approx(mean, abs=1e-7)


def test_threads_and_slices_change_no_bit(tmp_path, monkeypatch):
    game = find_game("mahjong", size=7, draws=2)
    solve(game, tmp_path / "a.table", workers=1)
    monkeypatch.setattr(plan, "_SLICE_CELLS", 100)
    monkeypatch.setattr(plan, "_STRIP_CELLS", 100)
    solve(game, tmp_path / "b.table", workers=7)
    assert (tmp_path / "a.table").read_bytes() == (tmp_path / "b.table").read_bytes()


@pytest.mark.parametrize(
    "game", [find_game("mahjong", size=7, draws=2), find_game("gin", size=4, draws=2)]
)
def test_no_value_depends_on_what_spare_memory_held(game, tmp_path, monkeypatch):
    solve(game, tmp_path / "a.table")
    step = induction.Induction.step

    def on_spoilt_memory(self, advance):
        self._cells[len(self.layer) :] = 1e30
        step(self, advance)

    monkeypatch.setattr(induction.Induction, "step", on_spoilt_memory)
    solve(game, tmp_path / "b.table")
    assert (tmp_path / "a.table").read_bytes() == (tmp_path / "b.table").read_bytes()


def test_all_of_mahjong_needs_under_five_gigabytes_on_any_number_of_cores():
    game = find_game("mahjong", size=13, draws=18)
    index = HandIndex(game.tile_set, game.symmetry, game.size)
    assert 4 * plan.Plan(index, workers=1024).cells < 4.5e9


@pytest.mark.parametrize("damaged", [None, "cut short", "checkpoint", "part"])
def test_a_solve_that_is_cut_short_goes_on_to_the_same_file(damaged, tmp_path, monkeypatch):
    solve(SMALL, tmp_path / "whole.table")
    steps, step = [], induction.Induction.step

    def third_fails(self, advance):
        steps.append(self)
        if len(steps) == 3:
            raise KeyboardInterrupt
        step(self, advance)

    monkeypatch.setattr(table_writer, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(induction.Induction, "step", third_fails)
    with pytest.raises(KeyboardInterrupt):
        solve(SMALL, tmp_path / "cut.table")
    with (tmp_path / "cut.table.part").open("ab") as part:
        part.write(b"half a layer")
    with pytest.raises(TazlabError, match="another game"):
        solve(GAMES["gin"], tmp_path / "cut.table")
    if damaged == "cut short":
        (tmp_path / "cut.table.checkpoint").write_bytes(b"PK")
    elif damaged:
        with (tmp_path / f"cut.table.{damaged}").open("r+b") as file:
            file.seek(100)
            file.write(b"damage")
    solve(SMALL, tmp_path / "cut.table")
    assert len(steps) == (6 if damaged else 4)
    assert (tmp_path / "cut.table").read_bytes() == (tmp_path / "whole.table").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cut.table", "whole.table"]


def test_what_will_not_fit_is_refused_before_the_work(tmp_path, monkeypatch):
    with pytest.raises(TazlabError, match="of memory.*learned instead"):
        solve(find_game("rummikub", size=14, draws=5))
    with pytest.raises(TazlabError, match="too many unlike tiles"):
        suits = [first + second for first in "abcdefgh" for second in "abcdefgh"]
        solve(find_game("mahjong", size=1, draws=2, tile_set=TileSet(suits, 1)))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=100))
    with pytest.raises(TazlabError, match="of disk"):
        solve(SMALL, tmp_path / "a.table")
    assert not list(tmp_path.iterdir())


def test_another_games_table_is_never_replaced(tmp_path):
    solve(SMALL, tmp_path / "a.table", last_only=True)
    with pytest.raises(TazlabError, match="another game, or other draws"):
        solve(SMALL, tmp_path / "a.table")
    with pytest.raises(TazlabError, match="knows only 3 draws"):
        find_evaluator(f"{tmp_path}/a.table:2")
    with pytest.raises(TazlabError, match="needs a file"):
        solve(SMALL, last_only=True)


def test_a_damaged_table_gives_no_value(tmp_path):
    solve(SMALL, tmp_path / "a.table")
    data = (tmp_path / "a.table").read_bytes()
    for place in (0, 12, 20, len(data) - 50, len(data) - 10):
        (tmp_path / "b.table").write_bytes(
            data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]
        )
        with pytest.raises(TazlabError, match="damaged|not a tazlab table|later release"):
            find_evaluator(f"{tmp_path}/b.table:1")("1123a")
    fuzz(find_evaluator, tmp_path / "c.table", data)


def test_a_table_is_an_ordinary_evaluator(tmp_path):
    solve(find_game("mahjong", size=4, draws=2), tmp_path / "a.table")
    table = pickle.loads(pickle.dumps(find_evaluator(f"{tmp_path}/a.table:1")))
    assert str(keep(table, "2345m1z", 1)[0].kept) == "2345m"
    assert rank(table, 4, top=1)[0].value == pytest.approx(11 / 132, rel=2.5e-4)  # As in 3334m.
    assert LeaveMap(table, "2345m").value == pytest.approx(6 / 132, rel=2.5e-4)
    rows = sample_tazs("four-player", 4, 50, seed=1).astype(np.int64)
    assert [table.compiled()(row, 4 - row, 4) for row in rows] == table(rows).tolist()
    with pytest.raises(TazlabError, match="does not value 13 tiles"):
        simulate(1, table)
