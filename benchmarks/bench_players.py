"""Turtle games a second on one core, beside random play in plain Python."""

import random
from collections import defaultdict
from functools import partial
from itertools import combinations

import numba

from benchmarks.timing import best_seconds, side_by_side
from tazlab import solitaire
from tazlab.solitaire.players import View

TARGET = 20_000
SIMPLE = (
    *("random", "safe", "greedy", "safe,greedy", "safe,spares", "safe,long-rows"),
    *("safe,reveal", "safe,unstacked"),
)


def plain_python_games(layout: solitaire.Layout, games: int) -> None:
    tiles, chance = range(len(layout)), random.Random(1)
    above, left, right = ([set(row.nonzero()[0].tolist()) for row in b] for b in layout.blockers)
    for _ in range(games):
        faces, present = chance.sample([tile // 4 for tile in tiles], len(tiles)), set(tiles)
        while True:
            free = defaultdict(list)
            for t in present:
                if not (above[t] & present or (left[t] & present and right[t] & present)):
                    free[faces[t]].append(t)
            moves = [move for same in free.values() for move in combinations(same, 2)]
            if not moves:
                break
            present -= set(chance.choice(moves))


def by_luck(view: View) -> int:
    return view.luck % len(view.moves)


def main() -> None:
    turtle = solitaire.load_layout("turtle")
    peer = 200 / best_seconds(partial(plain_python_games, turtle, 200))
    print(f"{'peer: random, plain Python':28}{peer:10,.0f} games/s")
    players = [(name, name, 10_000) for name in SIMPLE] + [
        ("tuned", "tuned", 4000),
        ("own player in numba", numba.njit(by_luck), 10_000),
        ("own player in Python", by_luck, 400),
        ("playouts", "playouts", 16),
        ("lookahead", "lookahead", 16),
        ("strong", "strong", 4),
    ]
    for name, player, games in players:
        play = partial(solitaire.win_rate, turtle, games, player=player, seed=1, workers=1)
        speed = games / best_seconds(play, repeats=2)
        verdict = f"  target {TARGET:,}: {'met' if speed >= TARGET else 'MISSED'}"
        print(f"{name:28}{speed:10,.1f} games/s {speed / peer:8.3g}x{verdict * (name in SIMPLE)}")
    graded, tuned = side_by_side(  # A twentieth of each.
        partial(solitaire.graded_deals, turtle, 25, 1, player="casual", workers=1),
        partial(solitaire.win_rate, turtle, 15_000, player="tuned", seed=1, workers=1),
        rounds=9,
    )
    print(f"500 graded deals take {graded / tuned:.2f} of the time of 300,000 games of tuned")
