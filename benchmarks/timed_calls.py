"""What `versions.py` runs in each version's Python. It may use only the release's public names.

Each function prepares some work, and returns it to be timed.
"""

import pickle
import sys
import time
from collections.abc import Callable
from functools import cache

import numpy as np

from tazlab import solitaire
from tazlab.evaluators import mahjong

load_layout = cache(solitaire.load_layout)


def winnable(source: str, faces: np.ndarray) -> Callable[[], object]:
    layout = load_layout(source)
    return lambda: solitaire.winnable(layout, faces)


def shanten(hands: np.ndarray, seen: np.ndarray | None) -> Callable[[], object]:
    return lambda: mahjong.shanten(hands, seen)


def simulate(games: int, bot: str, seed: int) -> Callable[[], object]:
    def play() -> list[float]:
        played = mahjong.practice.simulate(games, bot, seed=seed, workers=1)
        return [*played.wins, played.exhaustive_draws, *played.bot.ready, *played.bot.deal_in]

    return play


def odds(hand: str, draws: int, score: bool) -> Callable[[], object]:
    return lambda: mahjong.odds(hand, draws, score=score, riichi=score).win


def points(hand: str, draws: int, options: dict) -> Callable[[], object]:
    return lambda: mahjong.odds(hand, draws, score=True, **options).score


def review(log: str) -> Callable[[], object]:
    return lambda: len(mahjong.review_log(log).decisions)


def serve() -> None:
    while sys.stdin.buffer.peek(1):
        name, arguments = pickle.load(sys.stdin.buffer)
        work = globals()[name](*arguments)
        began = time.process_time()
        answer = work()
        spent = time.process_time() - began
        pickle.dump((spent, np.asarray(answer).tobytes()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
