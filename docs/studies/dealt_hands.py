"""How much is the dealer's fourteenth tile worth? A simulation, checked against the exact census.

Usage: python dealt_hands.py [HANDS]
"""

import sys

import numpy as np

from tazlab.evaluators import mahjong
from tazlab.framework.experiments import random_numbers, run


def dealt_hands(seed, trials):
    kinds = random_numbers(seed, trials, 136).argsort(axis=1)[:, :14] // 4
    tiles = kinds[:, :, None] == np.arange(34)
    before, after = (mahjong.shanten(tiles[:, :size].sum(axis=1)) for size in (13, 14))
    return {"the draw helps": after < before, "13 tiles": before, "14 tiles": after}


hands = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
print(run(dealt_hands, hands, seed=1, out="dealt-hands.json", plot="dealt-hands.png"))

thirteen, fourteen = (float(mahjong.census(size).mean) for size in (13, 14))
print(f"exact: {thirteen - fourteen:.5f}, {thirteen:.5f} and {fourteen:.5f}")
