"""Turtle moves a second through the vector environment, beside the built-in random player."""

from functools import partial

import gymnasium
import numpy as np

import tazlab.solitaire.gym  # noqa: F401
from benchmarks.timing import side_by_side
from tazlab import solitaire

GAMES, STEPS, DEALS, TARGET = 1024, 200, 5000, 0.2


def random_actions(mask: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """A uniform choice among each row's legal actions, and any action for a row with none."""
    legal = np.append(np.flatnonzero(mask.view(bool)), 0)
    starts = np.searchsorted(legal[:-1], np.arange(len(mask) + 1) * mask.shape[1])
    drawn = starts[:-1] + (chance.random(len(mask)) * np.diff(starts)).astype(int)
    return legal[drawn] % mask.shape[1]


def random_play(games: gymnasium.vector.VectorEnv) -> int:
    """Return the moves made. A step that only deals a new game is none."""
    chance, moves, mask = np.random.default_rng(1), 0, games.reset(seed=1)[1]["action_mask"]
    for _ in range(STEPS):
        moves += np.count_nonzero(~games.unwrapped.batch.over)
        mask = games.step(random_actions(mask, chance))[-1]["action_mask"]
    return moves


def main() -> None:
    turtle = solitaire.load_layout("turtle")
    each = (solitaire.random_deal(turtle, 1, index) for index in range(DEALS))
    built_in = sum(len(solitaire.players.play(d, "random", 1, i)) for i, d in enumerate(each))
    games = gymnasium.make_vec("tazlab/Solitaire-v0", num_envs=GAMES, layout=turtle)
    peer, ours = side_by_side(
        partial(solitaire.win_rate, turtle, DEALS, player="random", seed=1, workers=1),
        partial(random_play, games),
        rounds=7,
    )
    peer, ours = built_in / peer, random_play(games) / ours
    verdict = "met" if ours / peer >= TARGET else "MISSED"
    print(f"peer: the random player {peer:12,.0f} moves/s")
    print(f"{GAMES:,} games, stepped    {ours:12,.0f} moves/s {ours / peer:6.2f}x", end="")
    print(f"  target {TARGET}x: {verdict}")
