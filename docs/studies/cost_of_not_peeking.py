"""How many winnable turtle deals does a player throw away by not seeing every face?

Usage: python cost_of_not_peeking.py [DEALS]. Run it again with more deals to extend the results.
"""

import sys

from tazlab import solitaire
from tazlab.framework.experiments import Estimate

deals = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
turtle = solitaire.load_layout("turtle")

for player in (None, "tuned", "safe", "random"):
    name = player or "solver"
    won = solitaire.win_rate(
        turtle, deals, player=player, seed=1, out=f"{name}.json", progress=True
    )
    print(f"{name:8} wins {Estimate(won.rate, won.low, won.high)}")

print("For a table: tazlab report solver.json tuned.json safe.json random.json --plot players.png")
