"""How often the rare method's 95% interval holds an exact answer, over 200 seeds.

Run it with `python -m benchmarks.rare_coverage`. Each answer comes from trying every deal, or
for the pile from a formula.
"""

from math import perm, prod

from tazlab.framework.experiments import run
from tazlab.solitaire import Layout
from tazlab.solitaire.dealing.rules import Rules
from tazlab.solitaire.experiments.rare.replicates import (
    LEAST_REPLICATES,
    AnnealedExperiment,
    RareExperiment,
)
from tests.solitaire.experiments.rare.exact import exact_rate, rows

SEEDS = 200
LAYOUTS = {
    "rows of 10 and 2": rows(10, 2),
    "rows of 7 and 5": rows(7, 5),
    "a row of 8 under one of 4": Layout(
        [(2 * x, 0, 0) for x in range(8)] + [(2 * x + 3, 0, 1) for x in range(4)]
    ),
}
# Tiny populations make these small layouts about as noisy as real ones.
POPULATIONS = [(RareExperiment.pairings, RareExperiment.deals), (10, 10)]


def main() -> None:
    for name, layout in LAYOUTS.items():
        exact = exact_rate(layout, [4, 4, 4])
        for sizes in POPULATIONS:
            experiment = RareExperiment(layout, Rules(), None, ceiling=1)
            experiment.pairings, experiment.deals = sizes
            found = [run(experiment, LEAST_REPLICATES, seed=s, workers=1) for s in range(SEEDS)]
            held = sum(result.low <= exact <= result.high for result in found)
            bias = sum(result.rate for result in found) / SEEDS / exact
            print(f"{name}, {exact:.4g}, populations {sizes}: held {held}, mean/exact {bias:.4f}")


def tall_pile(height: int = 16, loose: int = 20) -> None:
    """With two tiles of a face, a deal is won when each tile of the pile has a loose partner."""
    layout = Layout([(0, 0, z) for z in range(height)] + [(4 * x, 4, 0) for x in range(loose)])
    exact = perm(loose, height) / prod(range(loose - height + 1, loose + height, 2))
    experiment = AnnealedExperiment(layout, Rules(2), None, ceiling=1)
    found = [run(experiment, LEAST_REPLICATES, seed=s, workers=1) for s in range(SEEDS)]
    held = sum(result.low <= exact <= result.high for result in found)
    bias = sum(result.rate for result in found) / SEEDS / exact
    print(f"a pile of {height}, {exact:.4g}, annealed: held {held}, mean/exact {bias:.4f}")


if __name__ == "__main__":
    main()
    tall_pile()
