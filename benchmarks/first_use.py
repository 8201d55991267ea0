"""The first minute: commands run from an empty kernel cache, start-up and compiling included."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from .race import Race, report
from .versions import Timed, Version

ROUNDS = 3
COMMANDS = (
    "solitaire winrate turtle --deals 2000 --seed 1",
    "solitaire solve {lost}",
    "solitaire compare turtle random greedy --deals 2000 --seed 1",
    "mahjong discards 123m456p5789s1123z",
    "mahjong odds 33m123345p3478s17z --draws 12",
    "taz keep 1239m2458p337s15z --evaluator shanten --give 3",
    "melds best 1r 2r joker 9k 9b 9y 13b --game rummikub",
)
DEAL = ("solitaire", "deal", "turtle", "--seed", "1", "--index", "5")  # Its deal is lost.


def from_empty_cache(words: list[str], version: Version) -> Timed:
    """With no answer, since a release may word it differently."""
    with tempfile.TemporaryDirectory() as cache:
        return Timed(version.command(*words, NUMBA_CACHE_DIR=cache).seconds, None)


def first_use(race: Race) -> None:
    total = np.zeros(2)
    with tempfile.TemporaryDirectory() as folder:
        lost = Path(folder, "lost.txt")
        lost.write_bytes(race.release.command(*DEAL).answer)
        for command in COMMANDS:
            words = [word.format(lost=lost) for word in command.split()]
            turns = [partial(from_empty_cache, words)] * race.scaled(ROUNDS)
            seconds = np.median(race.run(command, turns), axis=0)
            report(f"  {' '.join(words[:2])}", seconds, "a run")
            total += seconds
    report("First use, in sum", total, "in all", 2)
    warm = race.run("deal", [lambda version: version.command(*DEAL)] * (1 + race.scaled(15)))
    report("`deal`, warm", np.median(warm[1:], axis=0), "a run")
