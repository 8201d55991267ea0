"""Meld games: gin deadwood beside OpenSpiel, and Rummikub beside rummikub-solver."""

import numpy as np
from numpy.typing import NDArray
from pyspiel import gin_rummy
from rummikub_solver import RuleSet, SolverMode

from benchmarks.timing import best_seconds, side_by_side
from tazlab.evaluators import melds
from tazlab.framework import Taz, sample_tazs

GIN_HANDS = 100_000
RUMMIKUB_HANDS = 100


def rich_hands(count: int) -> NDArray[np.uint8]:
    """Ten cards from four to six neighbouring numbers, where runs and sets compete."""
    generator, numbers = np.random.default_rng(1), np.arange(52) % 13
    widths = generator.integers(4, 7, (count, 1))
    lowest = generator.integers(0, 14 - widths)
    outside = (numbers < lowest) | (numbers >= lowest + widths)
    places = (generator.random((count, 52)) + outside).argsort(axis=1).argsort(axis=1)
    return (places < 10).astype(np.uint8)


def gin() -> None:
    peer, half = gin_rummy.GinRummyUtils(13, 4, 10), GIN_HANDS // 2
    dealt, rich = sample_tazs("cards", 10, half, seed=1), rich_hands(half)
    for name, rows in (("dealt", dealt), ("rich in melds", rich)):
        # Both number the cards suit by suit, and no suit differs from another.
        cards = np.nonzero(rows)[1].reshape(-1, 10).tolist()
        theirs = np.array([peer.min_deadwood(hand) for hand in cards])
        differences = int((melds.deadwood(rows, "gin") != theirs).sum())
        ours, peers = side_by_side(
            lambda rows=rows: melds.deadwood(rows, "gin"),
            lambda cards=cards: list(map(peer.min_deadwood, cards)),
            rounds=3,
        )
        print(
            f"gin, {half:,} hands {name}: {half / ours:,.0f} a second, OpenSpiel "
            f"{half / peers:,.0f}; {peers / ours:.0f} times; {differences} differences"
        )


def rummikub() -> None:
    rules, rows = RuleSet(), sample_tazs("rummikub", 14, RUMMIKUB_HANDS, seed=1)
    hands, states = Taz.from_batch("rummikub", rows), []
    for hand in hands:
        states.append(rules.new_game())
        states[-1].add_rack(*(rules.tiles[kind] for kind in hand.kinds()))
    single, batch, peers = side_by_side(
        lambda: [melds.deadwood(hand, "rummikub") for hand in hands],
        lambda: melds.deadwood(rows, "rummikub"),
        lambda: [rules.solve(state, SolverMode.TOTAL_VALUE) for state in states],
        rounds=3,
    )
    print(f"Rummikub, 14 tiles: rummikub-solver {1e3 * peers / len(rows):.1f} ms a hand")
    for name, ours in (("one call a hand", single), ("in a batch", batch)):
        print(f"  {name}: {1e6 * ours / len(rows):.1f} µs; {peers / ours:,.0f} times")


def larger_questions() -> None:
    for size, jokers in ((14, 0), (14, 2), (40, 2)):
        rows = sample_tazs("rummikub", size - jokers, 60, seed=2)
        rows = rows[rows[:, -1] == 0][:10]
        rows[:, -1] = jokers
        times = (
            best_seconds(lambda rows=rows, ask=ask: ask(rows, "rummikub"), 1) / len(rows)
            for ask in (melds.deadwood, melds.distance, melds.draws)
        )
        shown = "deadwood {:.3f} ms, distance {:.3f} ms, draws {:.1f} ms"
        print(f"Rummikub, {size} tiles, {jokers} jokers:", shown.format(*(1e3 * t for t in times)))


def main() -> None:
    gin()
    rummikub()
    larger_questions()
