"""Expected points against plain search and plain play, both scored by another library."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld
from xiangting import PlayerCount, calculate_replacement_number

from tazlab.evaluators.mahjong import odds, parse
from tazlab.evaluators.mahjong.chances.moves import WIN
from tazlab.evaluators.mahjong.chances.payoffs import Payoffs
from tazlab.evaluators.mahjong.chances.policy import best_within, make_plan
from tazlab.evaluators.mahjong.chances.question import read_question
from tazlab.evaluators.mahjong.scoring.scorer import Scorer, checked_situation
from tazlab.framework import Taz, TazlabError
from tazlab.framework.jit.stop import new_stop_flag

pytest.importorskip("riichienv")

RED = {4: 16, 13: 52, 22: 88}


@cache
def points(kinds, last, reds, melds, dora):
    """Of a self-drawn win for South in the East round, in riichi unless it has melds."""
    counts = np.bincount(kinds, minlength=34)
    if calculate_replacement_number(counts.tolist(), PlayerCount.FOUR):
        return 0
    spare = [[4 * kind + copy for copy in (1, 2, 3, 0)] for kind in range(34)]
    winning, rest = spare[last].pop(0), list(kinds)
    rest.remove(last)
    tiles = [spare[kind].pop(0) for kind in rest]
    for kind in reds:
        tiles[rest.index(kind)] = RED[kind]
    made = [Meld(Meld.CHI, [spare[kind].pop(0) for kind in meld]) for meld in melds]
    rules = OptionalRules(has_open_tanyao=True, has_aka_dora=bool(reds))
    winds = {"player_wind": SOUTH, "round_wind": EAST}
    config = HandConfig(is_tsumo=True, is_riichi=not melds, options=rules, **winds)
    everything = [winning, *tiles, *(tile for meld in made for tile in meld.tiles)]
    result = HandCalculator().estimate_hand_value(everything, winning, made, [4 * dora], config)
    return result.cost["total"] if result.cost else 0


def kinds_of(tiles):
    return tuple(np.repeat(range(34), tiles.counts).tolist())


def without(tiles, kind):
    return tiles[: tiles.index(kind)] + tiles[tiles.index(kind) + 1 :]


def best_play(kept, reds, wall, draws, melds, dora):
    total = Fraction(0)
    for draw in set(wall) if draws else ():
        full = tuple(sorted((*kept, draw)))
        worth = points(full, draw, reds, melds, dora)
        if not worth and draws > 1:
            options = [(without(full, kind), without(wall, draw)) for kind in set(full)]
            worth = max(
                best_play(hand, tuple(r for r in reds if r in hand), rest, draws - 1, melds, dora)
                for hand, rest in options
            )
        total += Fraction(worth * wall.count(draw), len(wall))
    return total


@pytest.mark.parametrize(
    ("text", "wall", "draws"),
    [
        ("23344m567p3478s11z", "25m1p2569s1z9p", 2),
        ("2340m567p34788s11z", "1256m256s8s1z", 2),
        ("23m567p3378s1z9s[345s]", "14m1m369s11z", 3),
        ("1122m3344p5s7s1z67z9s", "57s9s1z6z7z", 3),
    ],
)
def test_exact_points_are_those_of_trying_every_play(text, wall, draws):
    hand, wall, dora = parse(text), parse(wall), parse("2m")
    gone = hand.counts + hand.melded() + wall.counts + dora.counts
    seen = Taz(hand.tile_set, hand.tile_set.copies - gone)
    found = odds(text, draws, seen, score=True, seat="S", riichi=not hand.melds, dora="2m")
    melds = tuple(map(kinds_of, hand.melds))
    assert found.score_exact and found.score == found.discards[0].score > 0
    for each in found.discards:
        kept = without(kinds_of(hand), hand.tile_set.kind(each.discard))
        reds = tuple(kind for kind in kinds_of(hand.red_fives) if kind in kept)
        assert each.score == pytest.approx(best_play(kept, reds, kinds_of(wall), draws, melds, 1))


@pytest.mark.parametrize(("text", "draws"), [("33m123345p3478s1z", 12), ("2446m1378p24556s", 17)])
def test_estimated_points_are_what_the_policy_earns(text, draws):
    situation, stop = checked_situation("E", "S", True, "2m"), new_stop_flag()
    _, outset, _, firsts = read_question(text, "2m", {})
    plan = make_plan(outset, firsts, draws, 20_000, stop)
    payoffs = Payoffs(Scorer((), situation, False), 0 * outset.held, {}).of(outset, plan)
    values = best_within(outset, plan, draws, WIN, stop, payoffs).values

    @cache
    def after(hand, draw, left):
        moves = range(*plan.span[hand])
        options = [hand, *(int(plan.after[move]) for move in moves if plan.draw[move] == draw)]
        return max(options, key=values[left].__getitem__)

    def earned(wall, hand=0):
        for turn, draw in enumerate(wall):
            if plan.shanten[hand] == 0:
                kept = np.repeat(range(34), plan.counts[hand]).tolist()
                if won := points(tuple(sorted([*kept, draw])), draw, (), (), 1):
                    return won
            hand = after(hand, draw, draws - 1 - turn)
        return 0

    walls = np.tile(np.repeat(range(34), outset.unseen), (8000, 1))
    games = list(map(earned, np.random.default_rng(1).permuted(walls, axis=1)[:, :draws].tolist()))
    claimed = odds(text, draws, effort=20_000, score=True, seat="S", riichi=True, dora="2m").score
    assert abs(claimed - np.mean(games)) < 3.3 * np.std(games) / len(games) ** 0.5 < 0.1 * claimed


def test_the_situation_needs_the_score_and_the_score_a_whole_hand():
    with pytest.raises(TazlabError, match="only for the score"):
        odds("123m456p789s1122z", 1, riichi=True)
    with pytest.raises(TazlabError, match="13 or 14 four-player tiles"):
        odds("1122z", 1, score=True)
