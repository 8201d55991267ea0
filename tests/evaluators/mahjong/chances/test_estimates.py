import numpy as np
import pytest

from tazlab.evaluators.mahjong import odds
from tazlab.evaluators.mahjong.chances.estimates import estimate
from tazlab.evaluators.mahjong.chances.outset import WIN
from tazlab.evaluators.mahjong.chances.question import read_question
from tazlab.framework import TileSet
from tazlab.framework.jit.stop import new_stop_flag
from tests.support import data_rows


@pytest.mark.parametrize("draws", [10, 18])
def test_estimates_agree_with_play_by_the_solved_table(draws):
    for row in data_rows("one-player/real-wall.tsv")[::5]:
        found, known = odds(row["hand"], draws, effort=30_000), float(row[f"draws_{draws}"])
        assert abs(found.win - known) < 2 * found.win_error + 0.03 * known, row
        assert found.win_error < 0.3 * known and found.win < found.ready


@pytest.mark.parametrize(
    ("hand", "draws", "options"),
    [
        ("33m123345p3478s17z", 3, {}),
        ("35m46p2799s[123m 777z]", 3, {"seen": "444m55p"}),
        ("11m2346p23458s11z", 3, {"tile_set": "three-player"}),
        ([1, 0, 0, 1, 0, 0, 1, 0, 0, 1], 3, {"tile_set": TileSet("m", 10)}),
    ],
)
def test_a_short_game_is_estimated_near_best_play(hand, draws, options):
    best, found = (odds(hand, draws, exact=way, effort=30_000, **options) for way in (True, False))
    for goal in ("win", "ready"):
        value, error = getattr(best, goal), getattr(found, f"{goal}_error")
        assert 0.93 * value - 2 * error <= getattr(found, goal) <= value + 2 * error + 1e-12
        assert error < 0.1 * value


def test_the_intervals_cover_as_often_as_they_say():
    question = read_question("69m22345678p245s", "1111m2222z333p66s78m", {})
    runs = [estimate(question, 9, [WIN], 3000, new_stop_flag(), seed=n)[0] for n in range(100)]
    values, errors, _ = np.array(runs)[:, :, 0].T
    assert 0.87 <= np.mean(abs(values - values.mean()) <= errors) < 1


def test_play_avoids_a_shape_whose_tiles_are_gone():
    # With every 2m seen, 13m is as good as two loose honours.
    dead, loose = (
        odds(f"{tiles}456p3478s11z89p", 12, "2222m111333m555666z", effort=30_000).win
        for tiles in ("13m", "56z")
    )
    assert dead == pytest.approx(loose, rel=0.1)


def test_only_discards_that_are_alike_are_tied():
    found = odds("33m123345p3478s17z", 12, effort=20_000)
    assert {each.discard for each in found.discards if each.tied} == {"1z", "7z"}
