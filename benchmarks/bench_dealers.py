"""The time to deal the turtle by each dealer, beside the time to solve a uniform deal."""

from functools import partial

from benchmarks.timing import side_by_side
from tazlab import solitaire
from tazlab.solitaire.dealing.rules import DEALERS

DEALS = 2000


def main() -> None:
    turtle = solitaire.load_layout("turtle")
    solving = partial(solitaire.winnable, turtle, solitaire.random_deals(turtle, DEALS, 1))
    dealing = [partial(solitaire.random_deals, turtle, DEALS, 1, dealer=name) for name in DEALERS]
    peer, *times = side_by_side(solving, *dealing, rounds=5)
    print(f"{'peer: solving':14}{1e6 * peer / DEALS:8.1f} µs a deal")
    for name, time in zip(DEALERS, times, strict=True):
        verdict = f"  target below 1: {'met' if time < peer else 'MISSED'}" * (name == "forward")
        print(
            f"{name:14}{1e6 * time / DEALS:8.1f} µs a deal {time / peer:6.2f} of the peer{verdict}"
        )
