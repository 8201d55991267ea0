"""Release 0.1.0 wrote the result files beside this script by running it, so it must not change."""

import sys
from functools import partial

from tazlab import solitaire
from tazlab.evaluators import find_evaluator
from tazlab.framework import Evaluator, compare, evaluator, load_tile_set
from tazlab.framework.experiments import random_numbers, run

WEIGHT = 3
waits = find_evaluator("waits")


def nth(view, n=WEIGHT):
    return n % len(view.moves)


@evaluator
def weighted(counts):
    return WEIGHT * counts[0] + waits(counts)


class Most(Evaluator):
    name, tile_set = "most", load_tile_set("four-player")

    def values(self, counts, context):
        return counts.max(axis=1)


def outcome(seed, trials):
    return weighted("1m") * random_numbers(seed, trials, 1)[:, 0]


def run_all(trials):
    turtle = solitaire.load_layout("turtle")
    players = {"object": partial(nth, n=1), "file": "study.py:nth"}
    solitaire.players.compare(turtle, players, trials, seed=1, out="players.json")
    compare(weighted, Most(), 3, samples=trials, seed=1, out="evaluators.json")
    run(outcome, trials, seed=1, out="function.json")


if __name__ == "__main__":
    import study

    study.run_all(int(sys.argv[1]))
