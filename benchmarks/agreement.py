"""Checks the solver's verdicts against the baseline's, on fresh deals of many layouts.

    python -m benchmarks.agreement [DEALS]

Each round gives every layout about the same time, so the easy ones get more deals.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tazlab import solitaire

from .baseline import Baseline
from .timing import DATA

SEED = 8
SECONDS_A_ROUND = 0.4
TIMEOUT = 10
FILES = ("mah/boards.json", "pysolfc/layouts.txt", "gnome/mahjongg.map")


def main(wanted: int) -> None:
    layouts = [x for file in FILES for x in solitaire.read_layouts(DATA / "layouts" / file)]
    # The baseline knows only the usual rules, so each shape is played by those.
    batches = dict.fromkeys((solitaire.Layout(layout.positions) for layout in layouts), 4)
    compared: Counter[solitaire.Layout] = Counter()
    unwinnable = differences = abandoned = 0
    with tempfile.TemporaryDirectory() as folder:
        baseline = Baseline(Path(folder))
        while batches and compared.total() < wanted:
            for layout, size in list(batches.items()):
                indices = range(compared[layout], compared[layout] + size)
                faces = solitaire.random_deals(layout, len(indices), SEED, first=indices.start)
                try:
                    expected, seconds = baseline.solve(layout, faces, TIMEOUT)
                except subprocess.TimeoutExpired:
                    abandoned += size
                    del batches[layout]
                    continue
                differences += int((solitaire.winnable(layout, faces) != expected).sum())
                unwinnable += int((~expected).sum())
                compared[layout] += size
                fitting = int(size * SECONDS_A_ROUND / max(seconds, 1e-6))
                batches[layout] = max(1, min(fitting, 8 * size, 200))
            print(
                f"{compared.total():,} deals on {len(compared)} layouts, {unwinnable:,} unwinnable:"
                f" {differences} differences; the baseline ran out of time on {abandoned} more",
                flush=True,
            )
    sys.exit(differences > 0)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
