"""The solver beside the published method on the same deals, and on two cores beside one."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from tazlab import solitaire

from .baseline import Baseline
from .timing import DATA, seconds

SEED = 20261225
BATCH = 1000
# Fewer deals where the baseline is slow.
DEALS = {"turtle": 10_000, "castle": 3000, "dragon": 3000}
DEALS |= dict.fromkeys(("fortress", "pawn", "pyramid", "stairs", "checkers"), 300)


def against_baseline(baseline: Baseline, layout: solitaire.Layout) -> float:
    faces = solitaire.random_deals(layout, DEALS[layout.name], SEED)
    solitaire.winnable(layout, faces[:1])
    won = ours = theirs = 0
    # They take turns, since a shared machine's speed drifts.
    for part in np.split(faces, range(BATCH, len(faces), BATCH)):
        expected, spent = baseline.solve(layout, part)
        ours += seconds(partial(solitaire.winnable, layout, part))
        if (solitaire.winnable(layout, part) != expected).any():
            raise SystemExit(f"the verdicts differ on {layout.name}")
        won, theirs = won + expected.sum(), theirs + spent
    print(
        f"{layout.name:9}{len(faces):6}{won / len(faces):10.1%}{1e6 * theirs / len(faces):13,.0f}"
        f"{1e6 * ours / len(faces):11,.1f}{theirs / ours:7.0f}",
        flush=True,
    )
    return theirs / ours


def two_cores_against_one(layout: solitaire.Layout, deals: int = 50_000) -> None:
    def wall_seconds(workers: int) -> float:
        began = time.perf_counter()
        solitaire.win_rate(layout, deals, seed=SEED, workers=workers)
        return time.perf_counter() - began

    one, two = np.median([(wall_seconds(1), wall_seconds(2)) for _ in range(5)], axis=0)
    print(
        f"win_rate: {deals / one:,.0f} deals/s on one core, {deals / two:,.0f} on two: "
        f"{one / two:.2f} times (target 1.8)"
    )


def main() -> None:
    turtle = solitaire.load_layout("turtle")
    files = [DATA / "deals" / "verdicts" / f"{name}.xyz" for name in DEALS if name != "turtle"]
    layouts = [turtle, *(solitaire.load_layout(file) for file in files if file.exists())]
    print("layout    deals  winnable  baseline µs  tazlab µs  ratio")
    with tempfile.TemporaryDirectory() as folder:
        baseline = Baseline(Path(folder))
        ratios = [against_baseline(baseline, layout) for layout in layouts]
    if len(layouts) == len(DEALS):
        mean = statistics.geometric_mean(ratios)
        print(f"geometric mean {mean:.0f} (target 40), least {min(ratios):.0f} (target 15)")
    else:
        print(f"the other seven layouts are not in {DATA}")
    solitaire.win_rate(turtle, 10, seed=SEED)
    two_cores_against_one(turtle)
