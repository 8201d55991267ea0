"""A run that checks every verdict by its proof, beside one that does not."""

from functools import partial

import numpy as np

from tazlab import solitaire

from .timing import seconds

DEALS, TURNS = 50_000, 20


def main() -> None:
    rate = partial(solitaire.win_rate, solitaire.load_layout("turtle"), workers=1)
    rate(200, seed=1, verify=True)
    turns = [
        [seconds(partial(rate, DEALS, seed=seed, verify=verify)) for verify in (False, True)]
        for seed in range(1, TURNS + 1)
    ]
    plain, verified = np.sum(turns, axis=0)
    print(
        f"{DEALS * TURNS:,} turtle deals: {plain:.0f} s, and {verified:.0f} s with every verdict "
        f"verified: {verified / plain:.2f} times (target 3)"
    )
