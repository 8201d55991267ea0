"""Makes `chance`, the learned evaluator for mahjong, from the solved table of the whole game.

tazlab taz solve --game mahjong --size 13 --draws 18 --out mahjong.table
python -m benchmarks.train_chance mahjong.table evaluators/mahjong/chance.npz
"""

import argparse

from tazlab.evaluators import find_evaluator
from tazlab.framework.play.learning.learned import write_learned
from tazlab.framework.play.learning.self_play import train

SEED = 1000  # Published figures use seed 1.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("out")
    parser.add_argument("--decisions", type=int, default=1_500_000)
    asked = parser.parse_args()
    table = find_evaluator(asked.table)
    write_learned(train(table.game, asked.decisions, SEED, 1, table.for_every_draws), asked.out)


if __name__ == "__main__":
    main()
