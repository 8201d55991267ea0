from collections import Counter
from itertools import groupby

import pytest

from tazlab.evaluators.mahjong.practice import Trainer, grade_discards
from tazlab.framework import TazlabError
from tests.support import data_rows

from ..closed_game.referee import tiles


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


def test_the_share_counts_a_bad_discard_as_nothing():
    trainer = Trainer(1, "123m456m789m45s117z")
    first = trainer.discard("5m")
    assert (first.chosen.grade, trainer.achieved, trainer.possible) == ("bad", 0, 8)
    second = trainer.discard(trainer.choices()[0].discard)
    assert trainer.share == second.chosen.count / (8 + second.chosen.count)


def test_best_play_ends_ready_with_a_full_share_and_repeats_from_its_seed():
    rounds = Trainer(3).next_round(), Trainer(3, round=2), Trainer(3)
    for trainer in rounds:
        while not trainer.finished:
            trainer.discard(trainer.choices()[0].discard)
        assert trainer.ready and trainer.share == 1 and len(trainer.kept) == 13
    assert rounds[0].turns == rounds[1].turns != rounds[2].turns
    with pytest.raises(TazlabError, match="round is over"):
        rounds[0].discard("1m")


def test_the_worst_play_with_three_player_tiles_ends_before_the_wall_does():
    trainer = Trainer(1, "19m19p19s1234567z", three_player=True)
    while not trainer.finished:
        trainer.discard(trainer.choices()[-1].discard)
    met = Counter(trainer.river + trainer.kept)
    assert not trainer.ready and max(met.values()) == 4 and not set(met) & set(tiles("2345678m"))


def test_melds_count_as_seen():
    turn = Trainer(1, "45s117z[333s 123m 456p]").discard("7z")
    assert turn.chosen.accepted == {"3s": 1, "6s": 4}


@pytest.mark.parametrize(
    ("hand", "reason"),
    [("123m", "has 3"), ("", "has 0"), ("123456789m1234567p", "has 16"), ("11111m", "5 of 1m")],
)
def test_a_bad_starting_hand_is_refused(hand, reason):
    with pytest.raises(TazlabError, match=reason):
        Trainer(1, hand)
