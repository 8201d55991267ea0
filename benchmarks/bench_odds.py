"""Odds: exact best play beside a plain recursion on xiangting, and estimates beside their limit."""

import resource
import statistics
import subprocess
import sys
import time
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

from xiangting import PlayerCount, calculate_replacement_number

from benchmarks.odds_error import dealt_hands
from benchmarks.timing import best_seconds, side_by_side
from tazlab.evaluators import mahjong
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

LIMIT_SECONDS = 2


def by_recursion(hand: str, draws: int) -> Fraction:
    """The best-play chance of a win, as one would write it with a shanten library."""

    def changed(counts: tuple[int, ...], kind: int, step: int) -> tuple[int, ...]:
        return (*counts[:kind], counts[kind] + step, *counts[kind + 1 :])

    @cache
    def missing(held: tuple[int, ...]) -> int:
        return calculate_replacement_number(held, PlayerCount.FOUR)

    @cache
    def chance(held: tuple[int, ...], unseen: tuple[int, ...], left: int) -> Fraction:
        total = Fraction(0)
        for draw in (kind for kind in range(34) if unseen[kind]):
            full, rest = changed(held, draw, 1), changed(unseen, draw, -1)
            if missing(full) == 0:
                total += unseen[draw]
            elif missing(full) < left:
                kept = (changed(full, kind, -1) for kind in range(34) if full[kind])
                best = max(chance(each, rest, left - 1) for each in kept if missing(each) < left)
                total += unseen[draw] * best
        return total / sum(unseen)

    counts = mahjong.parse(hand).counts
    return chance(tuple(counts.tolist()), tuple((4 - counts).tolist()), draws)


def main() -> None:
    hand, draws = "13m456p789s11122z", 4
    ours = best_seconds(lambda: mahjong.odds(hand, draws, exact=True))
    began = time.process_time()
    expected = by_recursion(hand, draws)
    peer = time.process_time() - began
    assert mahjong.odds(hand, draws, exact=True).win_fraction == expected
    print(
        f"exact {draws} draws: {ours:.3f} s; xiangting recursion {peer:.2f} s; {peer / ours:.0f}x"
    )

    slowest = (0.0, "")
    for shanten in range(4):
        seconds = []
        for counts, _ in dealt_hands(4, 14, shanten):
            text = str(mahjong.Hand(FOUR_PLAYER, counts))
            for draws in (4, 18):
                mahjong.odds(text, draws=5, exact=False, effort=0)
                began = time.process_time()
                mahjong.odds(text, draws)
                seconds.append(time.process_time() - began)
                slowest = max(slowest, (seconds[-1], f"{text} --draws {draws}"))
        print(
            f"every discard at shanten {shanten}, 4 and 18 draws: slowest {max(seconds):.2f} s "
            f"(target {LIMIT_SECONDS} s)"
        )

    costs = []
    for shanten in range(4):
        for counts, _ in dealt_hands(3, 14, shanten):
            plain = partial(mahjong.odds, mahjong.Hand(FOUR_PLAYER, counts), 12)
            without, scored = side_by_side(plain, partial(plain, score=True, riichi=True), rounds=1)
            costs.append(scored / without)
    typical, most = statistics.median(costs), max(costs)
    print(f"with points: {typical:.1f} times the time; at most {most:.1f} (target 3)")

    command = [Path(sys.executable).with_name("tazlab"), "mahjong", "odds", *slowest[1].split()]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, capture_output=True)
    whole = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"the slowest as a command, with start-up: {whole:.2f} s (target {LIMIT_SECONDS} s)")
