"""Fits the weights of the `tuned` player: python -m benchmarks.tune_players

The player picks each move with odds of exp(total), and the weights climb the natural gradient of
its win rate: a regression of winning on how far the moves picked stood out in each score.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from tazlab import solitaire
from tazlab.framework.rng.seeds import PLAYER_STREAM
from tazlab.framework.rng.streams import Stream, new_stream, uniform
from tazlab.solitaire.deal import Faces
from tazlab.solitaire.env.links import Links
from tazlab.solitaire.env.referee import Position, make_move, new_position, start_game
from tazlab.solitaire.players.scores import SCORES, Scales, new_scales, weigh_moves

SEED = 1000  # Report win rates on any other.
# Games a round, and the length of its step in standard deviations of a game's log odds.
ROUNDS = [(3000, 1.5)] * 14 + [(10_000, 0.6)] * 14 + [(25_000, 0.3)] * 4


@numba.njit
def explore(
    position: Position, links: Links, scales: Scales, deals: Faces, stream: Stream
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each game, the gradient of the log odds of its moves, and whether it was won."""
    gradients, won = np.zeros((len(deals), len(scales.weights))), np.zeros(len(deals))
    for game in range(len(deals)):
        count, left = start_game(position, links, deals[game]), deals.shape[1]
        while count:
            move = position.safe
            if move < 0:
                weigh_moves(position, links, scales, count)
                odds = np.exp(scales.totals[:count] - scales.totals[:count].max())
                odds /= odds.sum()
                drawn = uniform(stream)
                for other in range(count):
                    move = other if drawn >= 0 else move
                    drawn -= odds[other]
                for other in range(count):
                    surprise = (other == move) - odds[other]
                    for score in range(len(scales.weights)):
                        gradients[game, score] += surprise * scales.scores[other, score]
            count, left = make_move(position, links, deals[game], move), left - 2
        won[game] = left == 0
    return gradients, won


def main() -> None:
    layout, stream, played = solitaire.load_layout("turtle"), new_stream(SEED, PLAYER_STREAM), 0
    position, links = new_position(layout, "showing")
    scales = new_scales(layout, dict.fromkeys(SCORES, 0.0))
    for games, step in ROUNDS:
        deals = solitaire.random_deals(layout, games, SEED, first=played)
        played += games
        gradients, won = explore(position, links, scales, deals, stream)
        direction = np.linalg.lstsq(gradients, won - won.mean())[0]
        scales["weights"] += step * direction / np.std(gradients @ direction)
        print(f"{played:,} games: {won.mean():.1%} won")
    for score, weight in zip(SCORES, scales["weights"], strict=True):
        print(f'"{score}": {weight:.2f},')


if __name__ == "__main__":
    main()
