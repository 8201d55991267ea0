from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong import theory
from tazlab.evaluators.mahjong.theory.shapes import composition_bit, hand_shapes


@cache
def every_split(kinds):
    """(groups, pairs, protoruns) for each way to split a sorted tuple of kinds."""
    if not kinds:
        return {(0, 0, 0)}
    low = kinds[0]
    blocks = {(0,): (0, 0, 0), (0, 0): (0, 1, 0), (0, 0, 0): (1, 0, 0)}
    if low < 27:
        blocks |= {(0, 1): (0, 0, 1), (0, 2): (0, 0, 1), (0, 1, 2): (1, 0, 0)}
    found = set()
    for steps, (c, p, t) in blocks.items():
        rest = Counter(kinds)
        rest.subtract(low + step for step in steps)
        if min(rest.values()) >= 0 and low % 9 + steps[-1] < 9:
            found |= {(c + x, p + y, t + z) for x, y, z in every_split(tuple(rest.elements()))}
    return found


@pytest.mark.parametrize(
    ("name", "by_tiles", "of_94", "worst"),
    [("common", (13, 26), 26, -2), ("runk", (46, 61), 76, -5), ("capped", (0, 0), 0, 0)],
)
def test_the_rules_of_thumb_miss_the_known_numbers_of_nodes(name, by_tiles, of_94, worst):
    score = theory.score_on_graph(name)
    assert (score.wrong, tuple(score.wrong_by_tiles.values())) == (sum(by_tiles), by_tiles)
    assert (score.notebook_wrong, min(score.errors), max(score.errors)) == (of_94, worst, 0)


def test_common_is_wrong_exactly_when_there_are_too_many_blocks():
    wrong = {miss.composition for miss in theory.score_on_graph("common").misses}
    assert wrong == {node for node in theory.composition_graph().nodes if sum(node[:3]) > 5}


def test_shapes_add_up_to_every_hand_and_to_the_known_wins():
    totals = Counter()
    for shape in hand_shapes():
        totals[shape.tiles] += shape.hands
    assert totals == {size: comb(136, size) for size in range(15) if size % 3}
    wins = sum(each.hands for each in hand_shapes() if (each.tiles, each.shanten) == (14, -1))
    assert wins == 11353128141498


def test_a_shape_has_the_shanten_and_the_splits_of_its_first_hand():
    shapes, nodes = hand_shapes(), theory.composition_graph().nodes
    exact = mahjong.shanten(np.array([shape.first for shape in shapes]), forms="standard")
    assert exact.tolist() == [shape.shanten for shape in shapes]
    for shape in shapes[::150]:
        melds = 4 - shape.tiles // 3
        listed = [n for n in nodes if composition_bit(n, shape.tiles) & shape.compositions]
        kinds = tuple(np.repeat(range(34), shape.first).tolist())
        assert {(c - melds, p, t) for c, p, t, _ in listed} == every_split(kinds)


def test_errors_on_four_tiles_equal_a_count_over_every_hand():
    def odd_rule(c, p, t, f):
        return abs(f - 2) - t + p * p - (c == 4)

    hands = list(combinations_with_replacement(range(34), 4))
    counts = np.eye(34, dtype=np.uint8)[np.array(hands)].sum(axis=1)
    errors = Counter()
    for kinds, exact in zip(hands, mahjong.shanten(counts).tolist(), strict=True):
        value = min(
            odd_rule(c + 3, p, t, 4 - 3 * c - 2 * (p + t)) for c, p, t in every_split(kinds)
        )
        errors[value - exact] += prod(comb(4, kinds.count(kind)) for kind in set(kinds))
    assert theory.score_on_hands(odd_rule).sizes[4].errors == errors


def test_the_graph_itself_fails_only_for_a_fifth_copy():
    score = theory.score_on_hands("capped")
    assert score.smallest == ("1111m", 4, (4, 0, 0, 1), 0, 0, 1)
    assert score.smallest_where_graph_is_right is None


def test_common_first_fails_on_its_own_with_six_blocks():
    found = theory.score_on_hands("common").smallest_where_graph_is_right
    assert (found.tiles, sum(found.composition[:3])) == (8, 6)
    assert found.formula < found.exact == mahjong.shanten(found.hand)
