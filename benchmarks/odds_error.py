"""The error of estimated mahjong odds: against the solved table's play, plain play and best play.

`python -m benchmarks.odds_error coverage` runs one part.
"""

import csv
import sys
from collections.abc import Iterator

import numpy as np

from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong.chances.estimates import USUAL_EFFORT, estimate
from tazlab.evaluators.mahjong.chances.outset import WIN
from tazlab.evaluators.mahjong.chances.question import read_question
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, ONE_SUIT, TileSet

from .plain_play import win_rate
from .timing import DATA

PLAIN_GAMES, SEEDS = 40_000, 40


def dealt(size: int, shanten: int, seen: int = 0, tiles: TileSet = FOUR_PLAYER) -> Iterator[tuple]:
    """Hands of one shanten, each with some other tiles of its wall."""
    rng, wall = np.random.default_rng(shanten), np.repeat(range(tiles.kinds), tiles.copies)
    while True:
        parts = np.split(rng.permutation(wall), [size, size + seen])[:2]
        hand, shown = (mahjong.Hand(tiles, np.bincount(part, None, tiles.kinds)) for part in parts)
        if mahjong.shanten(hand) == shanten:
            yield hand, shown


def table() -> None:
    """The default estimate, less the rate of play by the solved table."""
    with (DATA / "one-player" / "real-wall.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for draws in (10, 18):
        known = np.array([float(row[f"draws_{draws}"]) for row in rows])
        gaps = np.array([mahjong.odds(row["hand"], draws).win for row in rows]) - known
        limits = np.clip(known / 10, 0.002, 0.01) if draws == 10 else 0.01
        print(
            f"{draws} draws, in points: mean {100 * gaps.mean():+.2f}, "
            f"from {100 * gaps.min():+.2f} to {100 * gaps.max():+.2f}"
        )
        for at in np.flatnonzero(abs(gaps) > limits):
            plain = win_rate(read_question(rows[at]["hand"], None, {}), draws, PLAIN_GAMES)
            figures = f"{known[at]:.4f}, estimate {known[at] + gaps[at]:.4f}, plain {plain:.4f}"
            print(f"  {rows[at]['hand']}: table {figures}")


def coverage() -> None:
    """How often the intervals of many seeds cover their mean, and its distance from plain play."""
    for seen, draws in ((0, 18), (30, 12), (60, 6)):
        covered, scores = [], []
        for shanten in (1, 2, 3, 4):
            question = read_question(*next(dealt(13, shanten, seen)), {})
            runs = [
                estimate(question, draws, [WIN], USUAL_EFFORT // 12, new_stop_flag(), seed=seed)[0]
                for seed in range(SEEDS)
            ]
            values, errors, _ = np.array(runs)[:, :, 0].T
            mean, plain = values.mean(), win_rate(question, draws, PLAIN_GAMES)
            covered += list(abs(values - mean) <= errors)
            variance = values.var() / SEEDS + mean * (1 - mean) / PLAIN_GAMES
            scores.append(f"{(mean - plain) / variance**0.5:+.1f}")
        print(
            f"{seen} seen, {draws} draws: {np.mean(covered):.1%} of {len(covered)} cover; "
            f"standard errors from plain play: {' '.join(scores)}"
        )


def best() -> None:
    """The estimate less exact best play, for every discard of six hands."""
    for tiles, size, draws in ((FOUR_PLAYER, 14, 4), (ONE_SUIT, 8, 5), (ONE_SUIT, 14, 4)):
        hands, gaps, chances = dealt(size, int(size < 14 or tiles != ONE_SUIT), 0, tiles), [], []
        for _ in range(6):
            hand, _ = next(hands)
            exact, found = (
                {each.discard: each.win for each in mahjong.odds(hand, draws, exact=way).discards}
                for way in (True, False)
            )
            gaps += [100 * (found[tile] - exact[tile]) for tile in exact]
            chances += exact.values()
        print(
            f"{tiles.name}, {size} tiles, {draws} draws: mean chance {np.mean(chances):.1%}; "
            f"in points, mean {np.mean(gaps):+.2f}, worst {min(gaps):+.2f}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (table, coverage, best)}
    for name in sys.argv[1:] or parts:
        parts[name]()
