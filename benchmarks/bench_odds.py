"""Odds: exact best play beside a plain recursion on xiangting, and the release's estimates."""

import sys
import time
from contextlib import closing
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
from xiangting import PlayerCount, calculate_replacement_number

from benchmarks.odds_error import dealt
from benchmarks.timing import DATA, best_seconds
from benchmarks.versions import Unavailable, Version, release_python
from tazlab.evaluators import mahjong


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
    try:
        python = release_python()
    except Unavailable as reason:
        return print(f"estimates are skipped: {reason}")
    with closing(Version(python)) as old, closing(Version(Path(sys.executable))) as new:
        return beside_the_release(old, new)


def beside_the_release(old: Version, new: Version) -> None:
    def race(name: str, calls: list[tuple]) -> None:
        seconds = np.array([[each.call(*call).seconds for each in (old, new)] for call in calls])
        (before, now), most = seconds.mean(axis=0), (seconds[:, 1] / seconds[:, 0]).max()
        print(f"{name}: {now:.2f} s, {now / before:.2f} of the release's time; at most {most:.2f}")

    hands = [str(next(dealt(14, shanten))[0]) for shanten in range(6)]
    for each in (old, new):
        for draws in (3, 12):
            each.call("odds", hands[0], draws, True)  # This compiles.
    for draws in (3, 4, 6, 12, 18):
        race(f"every discard, {draws} draws", [("odds", hand, draws, False) for hand in hands])
        race("  with points", [("odds", hand, draws, True) for hand in hands])
    if (log := DATA / "riichi" / "logs" / "ranked_game.json").exists():
        race("the review of a match", [("review", str(log))] * 3)
