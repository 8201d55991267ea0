import numpy as np
import pytest

from benchmarks.plain_play import plain_games
from tazlab.evaluators.mahjong import odds
from tazlab.evaluators.mahjong.chances.estimates import estimate
from tazlab.evaluators.mahjong.chances.question import READY, WIN, read_question
from tazlab.framework import TileSet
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
    runs = [estimate(question, 9, WIN, 3000, seed=n)[WIN] for n in range(60)]
    values, errors, _ = np.array(runs)[:, :, 0].T
    assert (
        np.mean(abs(values - values.mean()) <= errors) >= 0.85
        and errors.mean() < 2.6 * values.std()
    )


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


@pytest.mark.parametrize("goal", [WIN, READY])
def test_weighted_games_have_the_mean_of_plain_ones(goal):
    question = read_question("69m22345678p245s", "1111m2222z333p66s78m", {})
    [value], [error], _ = estimate(question, 8, goal, 30_000)[goal]
    plain = plain_games(question, 8, 10_000, goal)
    assert abs(value - plain.mean()) < 1.5 * np.hypot(error, 2 * plain.std() / 100)


def test_every_discard_of_a_small_set_is_valued_near_best_play():
    best, found = (
        {
            each.discard: each.win
            for each in odds("11246689m", 5, tile_set="one-suit", exact=way).discards
        }
        for way in (True, False)
    )
    assert found == pytest.approx(best, abs=0.02)


def test_play_for_a_live_wait_leaves_a_dead_one():
    best, found = (odds("13m456p789s11122z", 3, "2222m", exact=way) for way in (True, False))
    assert found.live == pytest.approx(best.live, abs=0.02) and best.live_fraction


def test_a_set_with_no_guide_is_played_by_acceptance():
    hand, tiles = [0] * 6 + [2, 1, 1] + [0] * 61, TileSet("m", 70)
    best, found = (odds(hand, 2, tile_set=tiles, exact=way, effort=3000) for way in (True, False))
    assert found.win == pytest.approx(best.win, abs=2 * found.win_error + 1e-4)


def test_play_leaves_thirteen_orphans_when_that_cannot_win():
    fewer, more = (
        odds("159m19p19s123456z", 18, forms=forms, effort=30_000)
        for forms in (["standard"], ["standard", "seven-pairs"])
    )
    assert more.win + more.win_error > fewer.win - fewer.win_error > 0


@pytest.mark.parametrize("seen", ["777z", "7777z"])
def test_allowing_thirteen_orphans_costs_nothing_when_a_kind_is_scarce(seen):
    fewer, more = (
        odds("1259m169p19s1234z", 18, seen, forms=forms, effort=30_000)
        for forms in (["standard", "seven-pairs"], None)
    )
    assert more.win + more.win_error > fewer.win - fewer.win_error > 0.05
    assert more.ready + more.ready_error > fewer.ready - fewer.ready_error > 0.3


def test_play_goes_for_thirteen_orphans_when_that_is_near():
    best, found = (odds("159m19p19s123456z", 4, exact=way) for way in (True, False))
    assert found.win == pytest.approx(best.win, rel=0.05)
