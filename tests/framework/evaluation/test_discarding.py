import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import Context, Taz, TileSet, evaluator, expected, keep

TILES = TileSet("r", 5, copies=2)


@evaluator(TILES, sizes=3)
def promise(counts, unseen):
    return (counts**2 @ np.arange(1, 6)) + unseen[counts == 1].sum() / 7


def by_recursion(hand, unseen, draws):
    if not draws:
        return promise(hand, Context(unseen))
    total = 0
    for drawn in unseen:
        full, left = hand + drawn, unseen - drawn
        choices = [full - tile for tile in list(full)[::-1]]
        total += by_recursion(
            max(choices, key=lambda h: promise(h, Context(left))), left, draws - 1
        )
    return total / len(unseen)


@pytest.mark.parametrize("draws", [1, 2, 3])
def test_the_exact_mean_agrees_with_playing_out_every_order(draws):
    for choice in keep(expected(promise, draws, discard=True), "1224r", give=1, seen="5r"):
        unseen = Taz(TILES, "13345r")
        assert choice.value == pytest.approx(by_recursion(choice.kept, unseen, draws))


def test_seeded_play_agrees_with_the_exact_mean_and_repeats():
    gin, hand = find_evaluator("gin"), "As 2s 3s 7c 7d 7h 4c 5c 9h Kd"
    exact, sampled = (expected(gin, 2, discard=True, samples=n, seed=1) for n in (None, 3000))
    error = sampled.standard_errors(gin.counts([hand]), Context())[0]
    assert exact.samples is None and 0 < abs(sampled(hand) - exact(hand)) < 3 * error
    assert sampled([hand, "As Kd"])[0] == sampled(hand)
    assert exact(hand) < gin(hand) < expected(gin, 2)(hand)
