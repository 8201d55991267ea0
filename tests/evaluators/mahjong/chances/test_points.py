"""Expected points against plain search, scored by another library."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld
from xiangting import PlayerCount, calculate_replacement_number

from tazlab.evaluators.mahjong import odds, parse
from tazlab.evaluators.mahjong.labels import KIND_OF, counts_of, every_tile, labels_of, mpsz
from tazlab.framework import TazlabError

pytest.importorskip("riichienv")


@cache
def points(tiles, last, melds):
    """Of a self-drawn win for South, with 2m shown, in riichi unless it has melds."""
    if calculate_replacement_number(counts_of(tiles).tolist(), PlayerCount.FOUR):
        return 0
    spare = [[4 * kind + copy for copy in (1, 2, 3, 0)] for kind in range(34)]

    def tile_id(tile):
        return 4 * KIND_OF[tile] if tile[0] == "0" else spare[KIND_OF[tile]].pop(0)

    ids = list(map(tile_id, tiles))
    made = [Meld(Meld.CHI, list(map(tile_id, meld))) for meld in melds]
    rules = OptionalRules(has_open_tanyao=True, has_aka_dora=True)
    winds = {"player_wind": SOUTH, "round_wind": EAST}
    config = HandConfig(is_tsumo=True, is_riichi=not melds, options=rules, **winds)
    everything = [*ids, *(tile for meld in made for tile in meld.tiles)]
    winning = ids[tiles.index(last)]
    result = HandCalculator().estimate_hand_value(everything, winning, made, [4], config)
    return result.cost["total"] if result.cost else 0


def without(tiles, tile):
    return tiles[: tiles.index(tile)] + tiles[tiles.index(tile) + 1 :]


@cache
def best_play(kept, wall, draws, melds):
    total = Fraction(0)
    for draw in set(wall):
        full = tuple(sorted((*kept, draw)))
        worth = points(full, draw, melds)
        if not worth and draws > 1:
            rest = without(wall, draw)
            worth = max(best_play(without(full, out), rest, draws - 1, melds) for out in set(full))
        total += Fraction(worth * wall.count(draw), len(wall))
    return total


def odds_from(text, wall, draws, **options):
    """Every tile outside the hand and this wall has been seen."""
    hand = parse(text)
    tiles = Counter(labels_of(parse("".join(f"{'12346789' * 4}0555{suit}" for suit in "mps"))))
    tiles += Counter(labels_of(parse("1234567" * 4 + "z")))
    seen = mpsz((tiles - Counter(every_tile(hand, wall, "2m"))).elements())
    scoring = {"score": True, "seat": "S", "riichi": not hand.melds, "dora": "2m"}
    return odds(text, draws, seen, **scoring, **options)


CASES = [
    ("23344m567p3478s11z", "205m1p2069s1z9p", 2),
    ("2340m567p34788s11z", "1256m2056s8s1z", 3),
    ("23m567p3378s1z9s[345s]", "14m1m369s0p11z", 3),
    ("1122m3344p0s7s1z67z9s", "557s9s1z6z7z", 3),
]


@pytest.mark.parametrize(("text", "wall", "draws"), CASES)
def test_exact_points_are_those_of_trying_every_play(text, wall, draws):
    hand, found = parse(text), odds_from(text, wall, draws)
    melds = tuple(tuple(meld) for meld in hand.melds)
    assert found.score_exact and found.score == found.discards[0].score > 0
    for each in found.discards:
        kept = without(tuple(sorted(labels_of(hand))), each.discard)
        assert each.score == pytest.approx(best_play(kept, tuple(every_tile(wall)), draws, melds))


def test_a_red_five_that_may_be_drawn_counts():
    found = odds("22299m234789p466s", 1, score=True, riichi=True, seat="S")
    assert [(each.discard, round(each.score)) for each in found.discards[:2]] == [
        ("6s", 82),
        ("4s", 77),
    ]


@pytest.mark.parametrize(
    ("text", "draws"),
    [("234m567p3478s11z4z", 2), ("23344m467p34s111z", 3), ("23m467p33s789s[345s]", 3)],
)
def test_estimated_points_are_near_best_play(text, draws):
    scoring = {"score": True, "seat": "S", "riichi": "[" not in text, "dora": "2m"}
    best, found = (odds(text, draws, exact=way, effort=30_000, **scoring) for way in (True, False))
    assert abs(found.score - best.score) <= 2 * found.score_error + 0.03 * best.score
    assert best.score_exact and not found.score_exact and found.score_error <= 0.25 * best.score


def test_play_for_points_keeps_a_flush_that_play_for_a_win_gives_up():
    found = odds(
        "344m11223445678p", 12, effort=40_000, score=True, riichi=True, seat="S", dora="2m"
    )
    assert found.discards[0].discard == "4m" != max(found.discards, key=lambda d: d.win).discard


def test_the_situation_needs_the_score_and_the_score_a_whole_hand():
    with pytest.raises(TazlabError, match="only for the score"):
        odds("123m456p789s1122z", 1, riichi=True)
    with pytest.raises(TazlabError, match="13 or 14 four-player tiles"):
        odds("1122z", 1, score=True)
