from itertools import groupby

import pytest

from tazlab.evaluators.mahjong import parse
from tazlab.evaluators.mahjong.practice import grade_discards
from tazlab.evaluators.mahjong.practice.grades import graded
from tests.support import data_rows


def by_tile(*arguments, **options):
    return {choice.discard: choice for choice in grade_discards(*arguments, **options)}


def test_grades_agree_with_the_acceptance_table_where_accurate_shanten_is_plain():
    compared = 0
    for hand, rows in groupby(data_rows("mahjong/acceptance.tsv"), lambda row: row["hand"]):
        expected = {row["discard"]: (int(row["shanten"]), -int(row["count"])) for row in rows}
        choices, top = by_tile(hand), min(expected.values())
        if any(choices[tile].shanten != outlook[0] for tile, outlook in expected.items()):
            continue
        for tile, outlook in expected.items():
            grade = "best" if outlook == top else "meh" if outlook[0] == top[0] else "bad"
            assert choices[tile].grade == grade, (hand, tile)
            assert choices[tile].count == sum(choices[tile].accepted.values())
            compared += 1
    assert compared > 2800


def test_counts_leave_out_discarded_tiles():
    choice = by_tile("123m456m789m45s117z", river="9p", seen="336s")["7z"]
    assert (choice.accepted, choice.count, choice.furiten) == ({"3s": 2, "6s": 3}, 5, False)


def test_a_wait_whose_tiles_are_all_gone_is_not_ready():
    choices = by_tile("123m456m789m13s117z", seen="2222s")
    assert choices["7z"].shanten == 1


@pytest.mark.parametrize("river", ["3s", "3333s"])
def test_a_furiten_wait_is_flagged_even_by_a_kind_that_is_used_up(river):
    assert by_tile("123m456m789m45s117z", river)["7z"].furiten


def test_discarding_a_winning_tile_is_furiten():
    assert by_tile("123m456m789m345s11z")["3s"].furiten


def test_a_discard_within_the_error_of_the_first_is_best_too():
    hand = parse("35689m19p126s2367z")
    first, *others = graded(hand, "", parse(""), "win", effort=0)
    close = [each for each in others if first.win - each.win <= each.margin]
    assert {each.grade for each in close} == {"best"} and others[-1].grade == "bad"
    assert min(each.win for each in close) < 0.95 * first.win
