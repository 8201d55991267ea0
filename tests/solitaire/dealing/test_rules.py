from collections import Counter

import numpy as np
import pytest

from tazlab import solitaire
from tazlab.framework import Taz, TazlabError, TileSet
from tazlab.solitaire import Rules, analysis, players, random_deal, random_deals, win_rate
from tests.solitaire.rules import replay

TURTLE, PEBBLE = solitaire.load_layout("turtle"), solitaire.load_layout("pebble")
MIXED = TileSet(honours=["z", "none", "b", "c", "a", "e"], copies=[8, 0, 6, 2, 4, 4])


# Wins per 100,000 random games, from an independent program.
@pytest.mark.parametrize(
    ("dealer", "reshuffles", "known"),
    [
        *(("uniform", 0, 5812), ("uniform", 1, 20_280), ("uniform", 3, 49_903)),
        *(("forward", 0, 39_927), ("forward", 1, 93_346), ("forward", 3, 96_479)),
    ],
)
def test_random_play_wins_as_often_as_is_known(dealer, reshuffles, known):
    rules = {"dealer": dealer, "reshuffles": reshuffles}
    found = win_rate(TURTLE, 8000, player="random", seed=1, confidence=0.999, **rules)
    assert found.low < known / 100_000 < found.high


def test_more_reshuffles_go_on_with_the_same_games(tmp_path):
    def games(reshuffles, workers):
        path = tmp_path / f"{reshuffles}.csv"
        options = {"seed": 1, "csv": path, "workers": workers}
        result = win_rate(TURTLE, 400, player="random", reshuffles=reshuffles, **options)
        rows = np.genfromtxt(path, delimiter=",", names=True)
        assert result.reshuffles_used.value == pytest.approx(rows["reshuffles"].mean())
        return rows["won"] == 1, rows["reshuffles"]

    (won_1, used_1), (won_3, used_3) = games(1, 1), games(3, 2)
    assert (won_1 == won_3 & (used_3 <= 1)).all() and (used_1 == np.minimum(used_3, 1)).all()
    assert (won_1 & (used_1 == 0)).sum() == win_rate(TURTLE, 400, player="random", seed=1).successes


def test_a_comparison_with_reshuffles_has_no_ceiling():
    layout = solitaire.load_layout("terraces")
    result = players.compare(layout, ["random", "tuned"], 200, reshuffles=20, seed=1)
    assert result.ceiling is None
    assert result.rates["tuned"] == win_rate(layout, 200, player="tuned", reshuffles=20, seed=1)


def test_any_even_tile_set_or_taz_is_dealt():
    assert Counter(random_deal(PEBBLE, 1, tiles=MIXED).faces) == Counter("zzzzzzzzbbbbbbccaaaaeeee")
    assert np.bincount(random_deals(PEBBLE, 1, 1, tiles=MIXED)[0]).tolist() == [8, 6, 2, 4, 4]
    taz = Taz("four-player", "1111m9999p55556666s11223344z")
    dealt = random_deal(PEBBLE, 1, tiles=taz, dealer="reverse")
    assert Taz("four-player", dealt.faces) == taz and solitaire.solve(dealt)


def test_play_repeats_the_games_that_were_counted_with_own_tiles():
    won = 0
    for index in range(60):
        deal = random_deal(PEBBLE, 1, index, tiles=MIXED)
        won += not replay(deal, players.play(deal, "random", 1, index, tiles=MIXED))
    assert won == win_rate(PEBBLE, 60, player="random", tiles=MIXED, seed=1).successes


def test_rules_are_passed_whole_and_a_keyword_replaces_one_of_them():
    rules = Rules(copies=2, dealer="forward")
    assert random_deal(PEBBLE, 1, rules=rules) == random_deal(PEBBLE, 1, copies=2, dealer="forward")
    assert random_deal(PEBBLE, 1, rules=rules, dealer="uniform") == random_deal(PEBBLE, 1, copies=2)
    assert rules == Rules(2, dealer="forward") != Rules(2)
    with pytest.raises(TypeError, match="copys"):
        random_deal(PEBBLE, 1, copys=2)


def test_a_layout_brings_its_own_copies_unless_the_rules_name_theirs():
    double = solitaire.Layout(PEBBLE.positions, name="double", copies=8)
    assert np.bincount(random_deals(double, 1, 1)[0]).tolist() == [8] * 3
    assert np.bincount(random_deals(double, 1, 1, copies=4)[0]).tolist() == [4] * 6
    assert Rules().titled(double) == "double (8 of a face)"
    assert Rules(4).titled(double) == "double"


def test_a_title_names_each_rule_that_is_not_the_default():
    assert Rules(4, sees="showing").titled(TURTLE) == "turtle"
    title = "turtle, 2 of a face, reverse dealer, up to 1 reshuffle, seeing free faces"
    assert Rules(2, None, "reverse", 1, "free").titled(TURTLE) == title
    assert Rules(tiles=MIXED).titled("all") == "all, tiles custom"


def test_every_experiment_deals_by_the_rules():
    layout, rules = solitaire.load_layout("pebble"), {"dealer": "forward", "copies": 2, "seed": 1}
    assert win_rate(layout, 20, copies=2, seed=1).successes < 20
    assert win_rate(layout, 20, **rules).successes == 20
    assert solitaire.rank_layouts([layout], 20, **rules).layouts[0].successes == 20
    assert players.compare(layout, ["random", "safe"], 20, **rules).ceiling.successes == 20
    assert analysis.tree_sizes(layout, 20, **rules).winnable == 20


@pytest.mark.parametrize("other", [{"dealer": "forward"}, {"reshuffles": 1}, {"tiles": MIXED}])
def test_a_result_file_is_extended_only_under_its_own_rules(tmp_path, other):
    options = {"player": "random", "seed": 1, "out": tmp_path / "run.json"}
    win_rate(PEBBLE, 10, **options, **other)
    assert win_rate(PEBBLE, 20, **options, **other).trials == 20
    with pytest.raises(TazlabError, match="its (dealer|reshuffles|tile_set)"):
        win_rate(PEBBLE, 30, **options)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"reshuffles": 1}, "reshuffles need a player"),
        ({"reshuffles": -1, "player": "random"}, "reshuffles must be at least 0"),
        ({"dealer": "gnome"}, "not one of uniform, winnable, forward, reverse"),
        ({"dealer": 3}, "a dealer is a name or a function"),
        ({"tiles": "four-player"}, "136 tiles to deal, but pebble has 24 places"),
        ({"tiles": MIXED, "copies": 2}, "the tiles or the copies, not both"),
        ({"tiles": TileSet("m", 8, copies=3)}, "3 of '1m'; a face needs an even number"),
        ({"tiles": TileSet("m", 2, copies=12)}, "at most 8"),
        ({"tiles": TileSet(honours=["flower1", "flower2"])}, "make them one kind"),
    ],
)
def test_bad_rules_are_named(rules, message):
    with pytest.raises(TazlabError, match=message):
        win_rate(PEBBLE, 10, **rules)
