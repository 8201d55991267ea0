"""A run that checks every verdict by its proof, beside one that does not."""

from functools import partial

import numpy as np

from tazlab import solitaire

from .agreement import FILES, SEED
from .timing import DATA, seconds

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
    if DATA.is_dir():
        many_layouts()


def many_layouts(deals: int = 550) -> None:
    layouts = [each for file in FILES for each in solitaire.read_layouts(DATA / "layouts" / file)]
    rates = [
        solitaire.win_rate(layout, deals, seed=SEED, verify=True, effort=20_000, workers=1)
        for layout in dict.fromkeys(layouts)
    ]
    verified, won = (sum(getattr(rate, n) for rate in rates) for n in ("verified", "successes"))
    print(
        f"{len(rates)} layouts: {verified:,} verdicts verified, {verified - won:,} of them losses; "
        f"{deals * len(rates) - verified} undecided"
    )
