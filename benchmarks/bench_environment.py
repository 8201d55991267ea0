"""Turtle moves a second through the vector environment, beside the built-in random player."""

from functools import partial

import gymnasium
import numpy as np

import tazlab.solitaire.gym  # noqa: F401
from benchmarks.timing import side_by_side
from tazlab import solitaire

GAMES, STEPS, DEALS = 1024, 200, 5000


def random_actions(mask: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """A uniform choice among each row's legal actions, and any action for a row with none."""
    legal = np.append(np.flatnonzero(mask.view(bool)), 0)
    starts = np.searchsorted(legal[:-1], np.arange(len(mask) + 1) * mask.shape[1])
    drawn = starts[:-1] + (chance.random(len(mask)) * np.diff(starts)).astype(int)
    return legal[drawn] % mask.shape[1]


def random_play(games: gymnasium.vector.VectorEnv) -> tuple[list[np.ndarray], int]:
    """The actions of each step, and the moves made. A step that only deals a new game is none."""
    chance, mask = np.random.default_rng(1), games.reset(seed=1)[1]["action_mask"]
    steps, moves = [], 0
    for _ in range(STEPS):
        moves += np.count_nonzero(~games.unwrapped.batch.over)
        steps.append(random_actions(mask, chance))
        mask = games.step(steps[-1])[-1]["action_mask"]
    return steps, moves


def replay(games: gymnasium.vector.VectorEnv, steps: list[np.ndarray]) -> None:
    games.reset(seed=1)
    for actions in steps:
        games.step(actions)


def speeds() -> tuple[float, float, float]:
    """Moves a second of the random player, the environment, and that with moves drawn in numpy."""
    turtle = solitaire.load_layout("turtle")
    each = (solitaire.random_deal(turtle, 1, index) for index in range(DEALS))
    built_in = sum(len(solitaire.players.play(d, "random", 1, i)) for i, d in enumerate(each))
    games = gymnasium.make_vec("tazlab/Solitaire-v0", num_envs=GAMES, layout=turtle)
    steps, moves = random_play(games)
    peer, alone, with_choices = side_by_side(
        partial(solitaire.win_rate, turtle, DEALS, player="random", seed=1, workers=1),
        partial(replay, games, steps),
        partial(random_play, games),
        rounds=15,
    )
    return built_in / peer, moves / alone, moves / with_choices


def main() -> None:
    peer, *own = speeds()
    print(f"{'peer: the random player':36}{peer:12,.0f} moves/s")
    for name, speed in zip((f"{GAMES:,} games", "with moves drawn in numpy"), own, strict=True):
        print(f"{name:36}{speed:12,.0f} moves/s {speed / peer:6.2f}x")
