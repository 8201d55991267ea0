"""The error of estimated mahjong odds: against the solved table's play, plain play and best play.

`python -m benchmarks.odds_error coverage` runs one part.
"""

import csv
import sys
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong.chances.estimates import USUAL_EFFORT, estimate
from tazlab.evaluators.mahjong.chances.payoffs import Payoffs
from tazlab.evaluators.mahjong.chances.question import READY, WIN, read_question
from tazlab.evaluators.mahjong.scoring.scorer import Situation
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, ONE_SUIT, TileSet

from .plain_play import plain_games
from .timing import DATA
from .versions import Version, release_python

PLAIN_GAMES, SEEDS = 40_000, 25
SEEN_AND_DRAWS = (0, 18), (30, 12), (60, 6)


def dealt(size: int, shanten: int, seen: int = 0, tiles: TileSet = FOUR_PLAYER) -> Iterator[tuple]:
    """Hands of one shanten, each with some other tiles of its wall."""
    rng = np.random.default_rng([shanten, seen])
    wall = np.repeat(range(tiles.kinds), tiles.copies)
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
            f"from {100 * gaps.min():+.2f} to {100 * gaps.max():+.2f}; "
            f"{(abs(gaps) > limits).sum()} of {len(rows)} are too far"
        )


def coverage() -> None:
    """How often the 95% intervals of many seeds cover the mean of plain games.

    That mean has an error of its own, so each interval is widened by it.
    """
    for name, goal in (("win", WIN), ("ready", READY), ("points", WIN)):
        for seen, draws in SEEN_AND_DRAWS:
            own, covered, scores = [], [], []
            # A short game is seldom won, so it needs more plain games, and a nearer hand.
            for shanten in (1, 2, 3, 4)[: draws // 2]:
                question = read_question(*next(dealt(13, shanten, seen)), {})
                situation = Situation(seat=1, riichi=True)
                payoffs = Payoffs(question, [], situation) if name == "points" else None
                runs = [
                    estimate(question, draws, goal, USUAL_EFFORT // 10, payoffs, seed)[goal]
                    for seed in range(SEEDS)
                ]
                values, errors, _ = np.array(runs)[:, :, 0].T
                plain = np.ravel(
                    [
                        plain_games(question, draws, PLAIN_GAMES, goal, payoffs, seed)
                        for seed in range(1, 5 if draws > 6 else 21)
                    ]
                )
                noise = plain.std() / len(plain) ** 0.5
                own += list(abs(values - values.mean()) <= errors + 1e-12)
                covered += list(abs(values - plain.mean()) <= np.hypot(errors, 1.96 * noise))
                apart = (values.mean() - plain.mean()) / np.hypot(noise, values.std() / SEEDS**0.5)
                scores.append(f"{apart:+.1f}")
            print(
                f"{name}, {seen} seen, {draws} draws: of {len(own)}, {np.mean(covered):.0%} cover "
                f"plain play, and {np.mean(own):.0%} the seeds' mean, which lies "
                f"{' '.join(scores)} standard errors from it",
                flush=True,
            )


def discards() -> None:
    """How often a discard's interval covers a far longer run's figure, and how often it is told
    apart from the first although that run finds it no worse."""
    for seen, draws in SEEN_AND_DRAWS:
        covered, blamed = [], []
        for shanten in (1, 2, 3, 4):
            question = read_question(*next(dealt(14, shanten, seen)), {})
            truth, noise, _ = np.array(estimate(question, draws, WIN, 10 * USUAL_EFFORT)[WIN])
            for seed in range(1, SEEDS // 2):
                found = estimate(question, draws, WIN, USUAL_EFFORT // 2, seed=seed)[WIN]
                values, errors, margins = np.array(found)
                covered += list(abs(values - truth) <= np.hypot(errors, noise) + 1e-12)
                is_behind = values.max() - values > margins + 1e-12
                blamed.append(any(is_behind & (truth >= truth[values.argmax()])))
        print(
            f"{seen} seen, {draws} draws: {np.mean(covered):.1%} of {len(covered)} cover; "
            f"{sum(blamed)} of {len(blamed)} answers put a discard behind wrongly",
            flush=True,
        )


def best() -> None:
    """The estimate less exact best play, for every discard of six hands."""
    cases = (FOUR_PLAYER, 14, 1, 0, 4), (FOUR_PLAYER, 14, 1, 60, 4)
    for tiles, size, shanten, seen, draws in (
        *cases,
        (ONE_SUIT, 8, 1, 0, 5),
        (ONE_SUIT, 14, 0, 0, 4),
    ):
        hands, pairs = dealt(size, shanten, seen, tiles), []
        for _ in range(6):
            hand, shown = next(hands)
            exact, found = (
                sorted((each.discard, each.win, each.ready) for each in answer.discards)
                for answer in (mahjong.odds(hand, draws, shown, exact=way) for way in (True, False))
            )
            pairs += [(one[1:], other[1:]) for one, other in zip(exact, found, strict=True)]
        exact, found = 100 * np.array(pairs).transpose(1, 2, 0)
        print(f"{tiles.name}, {size} tiles, {seen} seen, {draws} draws, in points:")
        for goal, truth, gaps in zip((WIN, READY), exact, found - exact, strict=True):
            print(f"  {goal} {truth.mean():.1f}: mean {gaps.mean():+.2f}, worst {gaps.min():+.2f}")


def points() -> None:
    """Expected points, over those of ten times the effort, here and in the release."""
    with closing(Version(release_python())) as release:
        for seen, draws in SEEN_AND_DRAWS:
            ratios = []
            for shanten in (1, 2, 3):
                hands = dealt(14, shanten, seen + 1)
                for _ in range(2):
                    hand, shown = next(hands)
                    dora, *rest = np.random.default_rng(0).permutation(list(shown))
                    asked = {"seen": " ".join(rest), "dora": str(dora), "riichi": True, "seat": "S"}
                    usual = mahjong.odds(hand, draws, score=True, **asked)
                    asked["effort"] = 10 * USUAL_EFFORT
                    longer = mahjong.odds(hand, draws, score=True, **asked).score
                    old = release.call("points", str(hand), draws, asked).answer
                    others = longer, np.frombuffer(old)[0], usual.score_error
                    ratios.append(usual.score / np.maximum(others, 1e-9))
            longer, old, errors = np.transpose(ratios)
            print(
                f"{seen} seen, {draws} draws, {len(old)} hands: over more effort, mean "
                f"{longer.mean():.3f}, from {longer.min():.3f} to {longer.max():.3f}; over the "
                f"release's, {old.mean():.2f}, least {old.min():.2f}; "
                f"errors to {1 / errors.min():.1%}",
                flush=True,
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (table, coverage, discards, best, points)}
    for name in sys.argv[1:] or parts:
        parts[name]()
