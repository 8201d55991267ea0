from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong import acceptance, discards, explain
from tazlab.framework.tiles.tile_set import ONE_SUIT
from tests.evaluators.mahjong.twin import counts_of, deal, group_shapes, small_sets


def test_standard_decompositions():
    assert len(explain("22334455667788m", forms="standard").splits) == 3
    assert len(explain("11122233344455m").splits) == 4
    assert explain("22334455667788m").splits[-1].composition == (0, 7, 0, 0)


@pytest.mark.parametrize(
    ("hand", "waits"),
    [
        ("23m11z", "1m open, 4m open"),
        ("13m11z", "2m closed"),
        ("12p11z", "3p edge"),
        ("89m11z", "7m edge"),
        ("11m22z", "1m double-pair, 2z double-pair"),
        ("1234m", "1m single, 4m single"),
        ("1222m", "1m single, 3m edge"),
        ("1111m", ""),
        ("1122m3344p5566s7z", "7z single"),
        ("119m19p19s123456z", "7z single"),
    ],
)
def test_wait_types(hand, waits):
    assert ", ".join(f"{wait.tile} {wait.type}" for wait in explain(hand).waits) == waits


def test_thirteen_orphans_waits_on_thirteen_kinds():
    waits = explain("19m19p19s1234567z").waits
    assert [(wait.type, wait.copies) for wait in waits] == [("thirteen-sided", 3)] * 13


def test_a_piece_that_cannot_be_completed_is_no_piece():
    assert [split.composition for split in explain("13m11z").splits] == [(0, 1, 1, 0)]
    assert [split.composition for split in explain("13m11z", "2222m").splits] == [(0, 1, 0, 2)]


def best_splits_by_definition(tile_set, hand, limits, groups):
    """Take some held tiles for each piece of each winning hand, and keep the fullest takings."""
    takings = {}
    for shapes in combinations_with_replacement(group_shapes(tile_set), groups):
        for pair in range(tile_set.kinds):
            wholes = [*shapes, (pair, pair)]
            if (counts_of(tile_set, sum(wholes, ())) > limits).any():
                continue
            parts = [
                {p for n in range(4) for p in combinations(whole, n) if all(hand[k] for k in p)}
                for whole in wholes
            ]
            for taken in product(*parts):
                tiles = sum(taken, ())
                if all(hand[kind] >= count for kind, count in Counter(tiles).items()):
                    blocks = tuple(sorted(part for part in taken if len(part) > 1))
                    takings.setdefault(len(tiles), set()).add(blocks)
    return sorted(takings[max(takings)]) if takings else []


@settings(max_examples=60)
@given(small_sets(most_kinds=7), st.integers(3, 8), st.integers(0, 2**32))
def test_splits_agree_with_their_definition(tile_set, size, seed):
    hand, seen = deal(tile_set, size, seed)
    splits = explain(hand, seen, tile_set=tile_set, groups=2).splits
    pieces = [(*split.groups, *split.pairs, *split.protoruns) for split in splits]
    found = sorted(tuple(sorted(tuple(piece.kinds()) for piece in each)) for each in pieces)
    assert found == best_splits_by_definition(tile_set, hand, tile_set.copies - seen, 2)
    for split, each in zip(splits, pieces, strict=True):
        assert sum(each, split.floaters).counts.tolist() == hand.tolist()


@given(st.sampled_from([4, 7, 8, 13, 14]), st.integers(0, 2**32), st.booleans())
def test_the_waits_are_what_a_ready_hand_accepts(size, seed, accurate):
    hand, seen = deal(ONE_SUIT, size, seed)
    asked = {"hand": hand, "seen": seen if accurate else None, "tile_set": ONE_SUIT}
    found = explain(**asked)
    choices = [acceptance(**asked)] if size % 3 == 1 else discards(**asked)
    ready = [choice for choice in choices if choice.shanten == found.shanten == 0]
    expected = {(getattr(c, "discard", None), tile) for c in ready for tile in c.accepted}
    waits = {(wait.discard, wait.tile): wait.copies for wait in found.waits}
    assert set(waits) == expected
    assert sum(waits.values()) == sum(choice.count for choice in ready)


@pytest.mark.parametrize("hand", ["23m456p789s11122z", "1358m2468p1479s1z", "1122m3344p5567s1z"])
def test_the_worse_splits_are_one_step_further_on_the_graph(hand):
    found, graph = mahjong.explain(hand, worse=True), mahjong.theory.composition_graph().shanten()
    standard = [split for split in found.worse_splits if split.form == "standard"]
    assert {graph[split.composition] for split in standard} == {found.shanten + 1}
    assert (
        not set(found.worse_splits) & set(found.splits) and not mahjong.explain(hand).worse_splits
    )
