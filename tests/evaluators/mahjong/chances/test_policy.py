import pytest

from benchmarks.policy_play import PolicyPlay
from tazlab.evaluators.mahjong import odds
from tazlab.evaluators.mahjong.chances.policy import make_plan
from tazlab.evaluators.mahjong.chances.policy_chances import policy_chances
from tazlab.evaluators.mahjong.chances.question import read_question
from tazlab.framework.experiments import run
from tazlab.framework.jit.stop import new_stop_flag


@pytest.mark.parametrize(
    ("hand", "seen", "draws", "tile_set"),
    [
        ("2469m1378p24556s", None, 18, None),
        ("33m123345p3478s1z", "2255569s777z", 12, None),
        ("1479m", None, 9, "one-suit"),
    ],
)
def test_the_estimate_is_what_the_policy_achieves(hand, seen, draws, tile_set):
    _, outset, _, firsts = read_question(hand, seen, {"tile_set": tile_set})
    stop = new_stop_flag()
    play = PolicyPlay(outset, make_plan(outset, firsts, draws, 20_000, stop), 0, draws, stop)
    played = run(play, 100_000, seed=1, workers=1, confidence=0.999)
    for goal, policy in zip(play.columns, play.policies, strict=True):
        assert played[goal].low <= policy_chances(outset, policy, [0], stop)[0] <= played[goal].high


@pytest.mark.parametrize(
    ("hand", "draws", "kept_until_shanten_drops"),
    [("1299m", 3, 421 / 1240), ("1479m", 3, 119 / 1240), ("1145899m", 3, 1472 / 5481)],
)
def test_effort_lifts_the_policy_to_best_play(hand, draws, kept_until_shanten_drops):
    best = odds(hand, draws, tile_set="one-suit").win
    plain, planned = (
        odds(hand, draws, tile_set="one-suit", exact=False, effort=effort) for effort in (0, 10_000)
    )
    assert plain.win <= kept_until_shanten_drops + 0.001 < best
    assert planned.win == pytest.approx(best, abs=0.001)
    assert not planned.exact


def test_a_kept_wait_has_the_hypergeometric_chance():
    missed = 1.0
    for drawn in range(18):
        missed *= 1 - 8 / (123 - drawn)
    assert odds("23m456p789s11122z", 18, effort=0).win == pytest.approx(1 - missed, abs=1e-6)


def test_the_policy_leaves_a_dead_wait():
    assert odds("13m456p789s11122z", 12, seen="2222m", effort=0).win == 0
    assert odds("13m456p789s11122z", 12, seen="2222m", effort=20_000).win > 0.2


def test_a_hand_far_from_ready_gets_all_of_efficient_play():
    found = odds("147m258p369s12345z", 18, effort=0)
    assert all(0 < each.win < each.ready < 1 for each in found.discards)
