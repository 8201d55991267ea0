import numpy as np
import pytest

from tazlab.evaluators.mahjong.engine.forms import shanten_by_form
from tazlab.evaluators.mahjong.query import make_query
from tazlab.framework import load_tile_set
from tests.evaluators.mahjong.twin import deal


@pytest.mark.parametrize(
    "options",
    [
        {"tile_set": "four-player"},
        {"tile_set": "three-player", "groups": 4},
        {"tile_set": "one-suit"},
        {"tile_set": "four-player", "forms": "seven-pairs"},
    ],
)
def test_the_tables_agree_with_the_dynamic_program(options):
    tiles, sizes = load_tile_set(options["tile_set"]), (1, 5, 10, 13, 14, 14)
    rows = np.array([deal(tiles, size, seed)[0] for size in sizes for seed in range(60)])
    looked_up = shanten_by_form(make_query(rows, None, options))
    worked_out = shanten_by_form(make_query(rows, 0 * rows, options))  # No tables serve these.
    np.testing.assert_equal(looked_up, worked_out)
