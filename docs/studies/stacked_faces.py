"""Are turtle deals lost mostly because three tiles of one face lie in one stack?

Such a deal is always lost: two of the three must be paired, and one of those lies over the other.
Usage: python stacked_faces.py [DEALS]
"""

import sys
from collections import defaultdict
from itertools import combinations

import numpy as np

from tazlab import solitaire
from tazlab.framework.experiments import random_numbers, run

turtle = solitaire.load_layout("turtle")
stacks = defaultdict(list)
for tile, (x, y, _) in enumerate(turtle.positions):
    stacks[x, y].append(tile)
triples = np.array([three for stack in stacks.values() for three in combinations(stack, 3)])


def stacked_faces(seed, trials):
    faces = random_numbers(seed, trials, 144).argsort(axis=1) // 4
    lost = ~solitaire.winnable(turtle, faces)
    stacked = (np.ptp(faces[:, triples], axis=2) == 0).any(axis=1)
    return {
        "lost": lost,
        "lost, three in a stack": lost & stacked,
        "lost otherwise": lost & ~stacked,
    }


deals = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
print(run(stacked_faces, deals, seed=1, out="stacked-faces.json", csv="stacked-faces.csv"))
