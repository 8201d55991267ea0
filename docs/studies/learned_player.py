"""Can a player be learned from wins alone? Policy gradient, in the Gymnasium environment.

The policy has a weight for taking each tile, and one for leaving each two tiles of a face behind.
Usage: python learned_player.py [DEALS]. It learns from 40 times as many games as it is tested on.
"""

import sys

import gymnasium
import numpy as np

import tazlab.solitaire.gym  # noqa: F401
from tazlab import solitaire
from tazlab.framework.experiments import Estimate

deals = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
GAMES, STEP = 1000, 0.03
pebble = solitaire.load_layout("pebble")
TILES = len(pebble)
weights = np.zeros(TILES + (TILES + 1) ** 2)


def features(faces, moves):
    """Three places in `weights` for each move, given a row of faces for each."""
    each = np.arange(len(moves))[:, None]
    same = faces == faces[each, moves[:, :1]]
    same[each, moves] = False
    left = np.sort(np.where(same, np.arange(TILES), TILES))  # TILES stands for one not seen.
    return np.column_stack((moves, TILES + left[:, 0] * (TILES + 1) + left[:, 1]))


def gradient(games, chance):
    """Play one episode in each game. Return how the weights should move, to win more."""
    observation, info = games.reset()
    going, won, turns = np.ones(GAMES, bool), np.zeros(GAMES), []
    while going.any():
        game, action = np.nonzero(info["action_mask"] & going[:, None])
        places = features(observation["faces"][game], info["moves"][game, action])
        scores = np.full(info["action_mask"].shape, -1e9)
        scores[game, action] = weights[places].sum(axis=1)
        chosen = (scores + chance.gumbel(size=scores.shape)).argmax(axis=1)
        odds = np.exp(scores[game, action])
        surprise = (action == chosen[game]) - odds / np.bincount(game, odds)[game]
        turns.append((game, places, surprise))
        observation, rewards, ended, _, info = games.step(chosen)
        won, going = won + rewards * going, going & ~ended
    game, places, surprise = map(np.concatenate, zip(*turns, strict=True))
    credit = surprise * (won[game] - won.mean())
    return np.bincount(places.ravel(), credit.repeat(3), len(weights))


def learned(view):
    faces = np.tile(view.faces, (len(view.moves), 1))
    return weights[features(faces, view.moves)].sum(axis=1).argmax()


games, chance = (
    gymnasium.make_vec("tazlab/Solitaire-v0", GAMES, layout=pebble),
    np.random.default_rng(2),
)
games.reset(seed=2)
for _ in range(max(1, 40 * deals // GAMES)):
    weights += STEP * gradient(games, chance)

result = solitaire.players.compare(pebble, ["random", "tuned", learned], deals, seed=1, workers=1)
for name, found in [*result.rates.items(), ("perfect", result.ceiling)]:
    print(f"{name:8} wins {Estimate(found.rate, found.low, found.high)}")
