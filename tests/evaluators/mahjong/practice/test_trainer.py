from collections import Counter

import pytest

from tazlab.evaluators.mahjong.practice import Trainer, grade_discards
from tazlab.framework import TazlabError

from .closed_game.referee import tiles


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


def test_a_red_five_stays_red_until_it_is_discarded():
    trainer = Trainer(1, "19m0559p1479s1234z")
    assert trainer.discard("5p").hand == "19m0559p1479s1234z"
    assert trainer.kept[2:4] == ["0p", "5p"]
    assert trainer.discard("0p").hand.startswith("19m05")
    assert trainer.river == ["5p", "0p"] and "0p" not in trainer.kept and "5p" in trainer.kept
    assert "0p" in trainer.next_round().kept


SEEN = "6z1m4s2s1m6z6z2s7z8p4z2z3z8m3p3z5z1z1s3s"


def test_grading_by_the_chance_of_a_win_overrules_acceptance():
    def grades(**options):
        choices = Trainer(1, "344m11223445678p", seen=SEEN, draws=12, **options).choices()
        return {choice.discard: choice for choice in choices}

    plain, by_win = grades(), grades(by="win")
    assert (plain["4p"].grade, plain["2p"].grade) == ("best", "meh")
    assert by_win["4p"].grade != "best" and by_win["2p"].win > by_win["4p"].win
    for tile, known in (("4p", 0.383), ("2p", 0.505)):
        # A 95% interval misses one time in twenty, so this allows twice its width.
        assert by_win[tile].win == pytest.approx(known, abs=2 * by_win[tile].error)


def test_grading_by_points_keeps_the_dora():
    pytest.importorskip("riichienv")
    for indicator, discard in (("2z", "4z"), ("3z", "3z")):
        choices = grade_discards("123m456p78s11s5m5m34z", by="points", dora=indicator, draws=9)
        assert choices[0].discard == discard and choices[0].points > choices[1].points


def test_undo_brings_back_the_hand_and_the_same_draws():
    trainer = Trainer(3)
    with pytest.raises(TazlabError, match="no discard to take back"):
        trainer.undo()
    states = []
    while not trainer.finished:
        states.append((trainer.kept, trainer.drawn, trainer.river, trainer.choices()))
        trainer.discard(trainer.choices()[0].discard)
    turns = list(trainer.turns)
    for state in reversed(states):
        trainer.undo()
        assert (trainer.kept, trainer.drawn, trainer.river, trainer.choices()) == state
    assert [trainer.discard(turn.chosen.discard) for turn in turns] == turns
