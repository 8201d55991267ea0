"""Makes `chance`, the learned evaluator for mahjong, from the solved table of the whole game.

tazlab taz solve --game mahjong --size 13 --draws 18 --out mahjong.table
python -m benchmarks.train_chance mahjong.table evaluators/mahjong/chance.npz
"""

import argparse

import numpy as np

from tazlab.evaluators import find_evaluator
from tazlab.evaluators.mahjong.chances.guides import ORPHANS
from tazlab.framework.play.learning.learned import write_learned
from tazlab.framework.play.learning.self_play import train
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

SEED = 1000  # Published figures use seed 1.
ONE_SUIT, HONOURS = range(9), range(27, 34)
RARE_HANDS = 32, 64, 8, 16
"""How many of each sort join a round's 1,024 hands from play."""


def rare_hands(random: np.random.Generator) -> np.ndarray:
    """Hands of 14 tiles that favour one of each orphan, one suit, the honours, or a few kinds."""
    favoured = np.zeros((4, FOUR_PLAYER.kinds, 4))
    favoured[0, ORPHANS, 0] = favoured[1, ONE_SUIT] = favoured[2, HONOURS] = 1
    favoured[3, random.choice(FOUR_PLAYER.kinds, 5, replace=False)] = 1
    favoured = favoured.repeat(RARE_HANDS, axis=0).reshape(-1, FOUR_PLAYER.size)
    weights = np.exp(favoured * random.uniform(2, 6.5, (len(favoured), 1)))
    tiles = np.argsort(random.exponential(1 / weights), axis=1)[:, :14]
    return np.eye(FOUR_PLAYER.kinds, dtype=np.uint8)[tiles // 4].sum(axis=1, dtype=np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("out")
    parser.add_argument("--decisions", type=int, default=4_000_000)
    asked = parser.parse_args()
    table = find_evaluator(asked.table)
    learned = train(table.game, asked.decisions, SEED, 1, table.for_every_draws, rare_hands)
    write_learned(learned, asked.out)


if __name__ == "__main__":
    main()
