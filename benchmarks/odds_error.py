"""The error of the estimated odds, as quoted in docs/mahjong/odds.md. It takes a few minutes.

Run `python -m benchmarks.odds_error`, or name some of its parts: play, best, effort.
"""

import sys
from itertools import product

import numpy as np

from benchmarks.policy_play import PolicyPlay
from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong.chances.odds import USUAL_EFFORT
from tazlab.evaluators.mahjong.chances.policy import make_plan
from tazlab.evaluators.mahjong.chances.policy_chances import policy_chances
from tazlab.evaluators.mahjong.chances.question import read_question
from tazlab.framework import TileSet
from tazlab.framework.experiments import run
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.rng.streams import new_stream, shuffle
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, ONE_SUIT

SEED, GAMES, LARGE_EFFORT = 1, 250_000, 10 * USUAL_EFFORT


def dealt_hands(
    count: int, size: int, shanten: int | None = None, tiles: TileSet = FOUR_PLAYER, seen: int = 0
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The first seeded deals at a shanten, or that are not complete; each with some tiles seen."""
    stream, wall, found = new_stream(SEED, 0), np.repeat(np.arange(tiles.kinds), tiles.copies), []
    while len(found) < count:
        shuffle(stream, wall)
        hand = np.bincount(wall[:size], None, tiles.kinds)
        value = mahjong.shanten(hand.astype(np.uint8), tile_set=tiles)
        if value != -1 and shanten in (None, value):
            shown = np.bincount(wall[size : size + seen], None, tiles.kinds)
            found.append((hand, shown))
    return found


def against_simulated_play() -> None:
    print(f"estimate minus simulated play of the policy, in points; {GAMES:,} games a case")
    print("shanten  goal   cases    mean  largest  noise alone (rms)  found (rms)")
    stop, case = new_stop_flag(), 0
    for shanten in range(4):
        rows: dict[str, list[tuple[float, float]]] = {"win": [], "ready": []}
        deals = dealt_hands(2, 14, shanten, seen=50)
        for (number, (hand, seen)), draws in product(enumerate(deals), (6, 12, 18)):
            _, outset, _, firsts = read_question(hand, seen if number else None, {})
            plan = make_plan(outset, firsts, draws, USUAL_EFFORT, stop)
            policies = PolicyPlay(outset, plan, 0, draws, stop).policies
            chances = [
                policy_chances(outset, policy, range(len(firsts)), stop) for policy in policies
            ]
            for first in np.argsort(chances[0])[[-1, len(firsts) // 2]]:  # Best and middling.
                case += 1
                play = PolicyPlay(outset, plan, int(first), draws, stop)
                played = run(play, GAMES, seed=SEED + case, workers=1)
                for goal, computed in zip(play.columns, chances, strict=True):
                    rate = played[goal].value
                    rows[goal].append((computed[first] - rate, rate * (1 - rate) / GAMES))
        for goal, pairs in rows.items():
            errors, variances = np.array(pairs).T
            noise, found = 100 * np.sqrt([variances.mean(), np.mean(errors**2)])
            print(
                f"{shanten:7}  {goal:5}  {len(errors):5}  {100 * errors.mean():+6.2f}  "
                f"{100 * abs(errors).max():7.2f}  {noise:17.2f}  {found:11.2f}",
                flush=True,
            )


def against_best_play() -> None:
    print("estimate minus exact best play, in points, over every discard of 8 hands a row")
    print("set                  tiles  draws  mean win  win: mean  lowest  highest  ready: lowest")
    two_suits = TileSet("mp", 5, copies=3, name="2 suits, 5 ranks x 3")
    short = TileSet("m", 7, name="1 suit, 7 ranks x 4")
    for tiles, size, draws in (
        (ONE_SUIT, 5, 6),
        (ONE_SUIT, 8, 5),
        (ONE_SUIT, 14, 4),
        (two_suits, 8, 5),
        (short, 5, 10),
        (FOUR_PLAYER, 14, 4),
    ):
        rows = []
        for hand, _ in dealt_hands(8, size, 1 if size == 14 and tiles.kinds > 9 else None, tiles):
            best, policy = (
                sorted(
                    (each.discard, each.win, each.ready)
                    for each in mahjong.odds(hand, draws, exact=exact, tile_set=tiles).discards
                )
                for exact in (True, False)
            )
            rows += [(a[1], b[1] - a[1], b[2] - a[2]) for a, b in zip(best, policy, strict=True)]
        win, error, ready = 100 * np.array(rows).T
        print(
            f"{tiles.name:20} {size:5}  {draws:5}  {win.mean():8.1f}  {error.mean():+9.2f}  "
            f"{error.min():+6.2f}  {error.max():+7.2f}  {ready.min():+13.2f}",
            flush=True,
        )


def against_more_effort() -> None:
    print(f"what an effort of {LARGE_EFFORT:,} adds, in points; 4 hands a row, 18 draws")
    print("shanten  mean win  best discard: mean  largest  any discard: largest  choice costs")
    for shanten in range(4):
        rows = []
        for hand, _ in dealt_hands(4, 14, shanten):
            usual, more = (mahjong.odds(hand, 18, effort=n) for n in (USUAL_EFFORT, LARGE_EFFORT))
            better = {each.discard: each.win for each in more.discards}
            largest = max(better[each.discard] - each.win for each in usual.discards)
            cost = more.win - better[usual.discards[0].discard]
            rows.append((usual.win, more.win - usual.win, largest, cost))
        win, gain, largest, cost = 100 * np.array(rows).T
        print(
            f"{shanten:7}  {win.mean():8.1f}  {gain.mean():18.2f}  {gain.max():7.2f}  "
            f"{largest.max():20.2f}  {cost.max():12.2f}",
            flush=True,
        )


PARTS = {"play": against_simulated_play, "best": against_best_play, "effort": against_more_effort}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        if part not in PARTS:
            sys.exit(f"no part {part!r}; there are: {', '.join(PARTS)}")
        PARTS[part]()
        print()
