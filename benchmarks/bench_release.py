"""The checkout beside the last release, on the same inputs, wherever users wait.

`python -m benchmarks.bench_release turtle bot --scale 0.1` picks rows, and cuts their inputs down.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from operator import methodcaller
from pathlib import Path

import numpy as np

from tazlab import solitaire
from tazlab.evaluators import mahjong
from tazlab.framework.tiles.taz import Counts
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

from .bench_environment import speeds
from .bench_solver import DEALS, SEED
from .first_use import first_use
from .race import Race, Work, report, show
from .timing import DATA
from .versions import Timed, Unavailable, Version, release_python

HARD_SEED, HARD_DEALS = 1, 26
TURNS = 40  # Many short turns cancel the machine's drift, where a few long ones do not.


def shared(path: Path) -> str:
    if not path.exists():
        raise Unavailable(f"there is no {path}")
    return str(path)


def solving(race: Race, source: str, deals: int, seed: int = SEED) -> np.ndarray:
    """The release's seconds a deal, and the checkout's by the median ratio of the turns."""
    faces = solitaire.random_deals(solitaire.load_layout(source), race.scaled(deals), seed)
    parts = [faces[:1], *np.array_split(faces, min(TURNS, len(faces)))]  # The first one compiles.
    seconds = race.run(source, [methodcaller("call", "winnable", source, part) for part in parts])
    old, new = seconds[1:].T
    # A turn of one hard deal says little about the mean, so those are added up instead.
    ratio = np.median(old / new) if len(faces) > TURNS else old.sum() / new.sum()
    return np.array([old.sum(), old.sum() / ratio]) / len(faces)


def turtle(race: Race) -> None:
    report("Turtle deals", solving(race, "turtle", 50_000), "a deal", 1.5)


def layouts(race: Race) -> None:
    folder, ratios = DATA / "deals" / "verdicts", []
    sources = {name: shared(folder / f"{name}.xyz") for name in DEALS if name != "turtle"}
    for name, deals in DEALS.items():
        seconds = solving(race, sources.get(name, name), 3 * deals)
        ratios.append(report(f"  {name}", seconds, "a deal", 1))
    show("Eight layouts, geometric mean", "", "", statistics.geometric_mean(ratios), 1.5)


def hard(race: Race) -> None:
    source = shared(DATA / "faults" / "hard-288.xyz")
    report("hard-288.xyz", solving(race, source, HARD_DEALS, HARD_SEED), "a deal", 3)


def dealt(hands: int, *sizes: int) -> list[Counts]:
    """For each size, the counts of that many further tiles from each of some shuffled walls."""
    walls = np.tile(np.arange(136, dtype=np.uint8) // 4, (hands, 1))
    walls = np.random.default_rng(SEED).permuted(walls, axis=1)
    counts = np.zeros((len(sizes), hands, 34), np.uint8)
    for own, kinds in zip(counts, np.split(walls, np.cumsum(sizes), axis=1), strict=False):
        np.add.at(own, (np.arange(hands)[:, None], kinds), 1)
    return list(counts)


def median_seconds(race: Race, name: str, work: Work, turns: int) -> np.ndarray:
    return np.median(race.run(name, [work] * (1 + turns))[1:], axis=0)


def batch(race: Race) -> None:
    (hands,) = dealt(race.scaled(200_000), 14)
    seconds = median_seconds(race, "batch", methodcaller("call", "shanten", hands, None), 41)
    report("Batch shanten", seconds / len(hands), "a hand")


def seen(race: Race) -> None:
    hands, rivers = dealt(race.scaled(20_000), 14, 30)
    seconds = median_seconds(race, "seen", methodcaller("call", "shanten", hands, rivers), 9)
    report("Shanten, 30 seen tiles for each hand", seconds / len(hands), "a hand")


def on_file(race: Race, command: str, lines: int) -> None:
    (hands,) = dealt(race.scaled(lines), 14)
    texts = [f"{mahjong.Hand(FOUR_PLAYER, hand)}\n" for hand in hands]
    with tempfile.TemporaryDirectory() as folder:
        few, whole = Path(folder, "few.txt"), Path(folder, "whole.txt")
        few.write_text("".join(texts[:10]))
        whole.write_text("".join(texts))
        race.checkout.command("mahjong", command, whole)  # A long file may need other kernels.
        race.release.call("shanten", hands, None)
        turns = [methodcaller("command", "mahjong", command, file) for file in (few, whole)]
        seconds = race.run(command, turns)[1]
    report(f"`{command}`, a file of {len(hands):,} hands", seconds / len(hands), "a line")


def shanten(race: Race) -> None:
    on_file(race, "shanten", 100_000)


def discards(race: Race) -> None:
    on_file(race, "discards", 100_000)


def bot(race: Race) -> None:
    games = race.scaled(500)
    turns = [methodcaller("call", "simulate", games, "efficiency", n) for n in range(1 + TURNS)]
    report("The `efficiency` bot", race.run("bot", turns)[1:].mean(axis=0) / games, "a game")


def atlas(race: Race) -> None:
    """One turn of some minutes. The answers may differ, since layouts' rules were corrected."""
    words = ["solitaire", "rank", shared(DATA / "layouts"), "--unique", "--seed", 1, "--json"]
    undecided = []

    def rank(version: Version) -> Timed:
        version.command(*words, "--deals", 1)  # Compiles the solver for every size.
        seconds, printed = version.command(*words, "--precision", 0.02, "--relative", 0.5)
        undecided.append(sum(row["undecided"] > 0 for row in json.loads(printed)["layouts"]))
        return Timed(seconds, None)

    report("The atlas", race.run("atlas", [rank])[0], "a run", 1)
    print(f"{'  shapes with undecided deals':38}{undecided[0]:18}{undecided[1]:11}{0:14}")


def environment(race: Race) -> None:
    """Its peer is the checkout's own `random`, and the aim is for the environment alone."""
    peer, alone, with_choices = speeds()
    show("Vector environment, share of `random`", "", "", alone / peer, 0.25)
    show("  with moves drawn in numpy", "", "", with_choices / peer, None)


SOLITAIRE = turtle, layouts, hard, atlas, environment, first_use
ROWS = {row.__name__: row for row in (*SOLITAIRE, batch, seen, shanten, discards, bot)}


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"some of {', '.join(ROWS)}; by default all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies each input's size")
    asked = parser.parse_args(arguments)
    if unknown := set(asked.rows) - set(ROWS):
        parser.error(f"no row {min(unknown)!r}; there are: {', '.join(ROWS)}")
    try:
        python = release_python()
    except Unavailable as reason:
        return print(f"skipped: {reason}")
    with closing(Version(python)) as old, closing(Version(Path(sys.executable))) as new:
        print(f"{'work':38}{'release':>18}{'now':>11}{'ratio':>8}{'aim':>6}")
        for name in asked.rows or ROWS:
            try:
                ROWS[name](Race(old, new, asked.scale))
            except Unavailable as reason:
                print(f"{name}: skipped, since {reason}")
    return print("Both gave the same answers.")


if __name__ == "__main__":
    main(sys.argv[1:])
