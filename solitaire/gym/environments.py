"""Solitaire as a Gymnasium environment, and as a vector environment, each over a `GameBatch`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.rng.seeds import checked_seed
from ..env.batch import GameBatch
from ..env.referee import HIDDEN
from ..formats.reader import LayoutSource
from .frames import FRAMES

Arrays = dict[str, NDArray[Any]]
_METADATA = {"render_modes": list(FRAMES), "render_fps": 2}


class _Episodes:
    """What the two environments share. Until a seed is given, the batch draws one."""

    def __init__(
        self,
        layout: LayoutSource,
        count: int,
        render_mode: str | None,
        observation_keys: Sequence[str] | None,
        rules: dict[str, Any],
    ) -> None:
        if render_mode not in (None, *FRAMES):
            raise TazlabError(f"the render mode is ansi or rgb_array, not {quoted(render_mode)}")
        match observation_keys:
            case None:
                self._keys = None
            case [str(board), str(mask)] if board != mask:
                self._keys = board, mask
            case _:
                raise TazlabError(
                    "observation_keys names the board and then the mask, as in ('obs', 'mask'), "
                    f"not {quoted(observation_keys)}"
                )
        self.batch, self._frame = GameBatch(layout, count, **rules), FRAMES.get(render_mode or "")
        self._fresh = True

    def with_mask(self, board: Any, mask: Any) -> Any:
        """An observation, or its space: the board alone, or it and the mask under their keys."""
        return board if self._keys is None else dict(zip(self._keys, (board, mask), strict=True))

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        batch, seen = self.batch, self.batch.observe()
        tiles, copies = len(batch.layout), seen.remaining[0]
        allowed = int(seen.reshuffles[0] + batch.reshuffles_used[0])
        known = {
            "faces": spaces.Box(HIDDEN, len(copies) - 1, (tiles,), np.int16),
            "free": spaces.MultiBinary(tiles),
            "remaining": spaces.Box(0, copies, dtype=np.int16),
            "reshuffles": spaces.Discrete(allowed + 1),
        }
        whole = self.with_mask(spaces.Dict(known), spaces.MultiBinary(batch.actions))
        return spaces.Dict(dict(whole)), spaces.Discrete(batch.actions)

    def reset(self, seed: int | list[int] | None, options: dict[str, Any] | None) -> None:
        options = options or {}
        if unknown := options.keys() - {"first", "faces", "reset_mask"}:
            raise TazlabError(
                f"the options are first, faces and reset_mask, not {quoted(unknown.pop())}"
            )
        restarts = seed is not None or "first" in options
        if restarts and "reset_mask" in options:
            raise TazlabError("a seed or a first deal begins every game again; drop reset_mask")
        if restarts:
            self.batch.restart(self.batch.seed if seed is None else seed, options.get("first", 0))
        if "faces" in options or not (restarts or self._fresh):
            self.batch.reset(options.get("reset_mask"), faces=options.get("faces"))
        self._fresh = False

    def shown(self, illegal: NDArray[np.bool_] | None = None) -> tuple[Arrays, Arrays]:
        """The board and the info."""
        faces, free, remaining, reshuffles, mask, moves = self.batch.observe()
        known = {"faces": faces, "free": free.view(np.int8), "remaining": remaining}
        # Gymnasium samples only from a mask of int8.
        info = {"action_mask": mask.view(np.int8), "moves": moves}
        info["illegal"] = np.zeros(len(mask), np.bool_) if illegal is None else illegal
        return {**known, "reshuffles": reshuffles}, info

    def frames(self) -> tuple[Any, ...] | None:
        if self._frame is None:
            return None
        seen, layout, names = self.batch.observe(), self.batch.layout, self.batch.face_names
        games = zip(seen.faces, seen.free, strict=True)
        return tuple(self._frame(layout, names, faces, free) for faces, free in games)


def _only_row(arrays: Arrays) -> dict[str, Any]:
    return {name: array[0] if array.ndim > 1 else array.item() for name, array in arrays.items()}


class SolitaireEnv(gymnasium.Env[Any, Any]):
    """One game at a time. The other keywords are those of `GameBatch`.

    With `observation_keys`, an observation holds the board and the action mask under those keys.
    """

    metadata = _METADATA

    def __init__(
        self,
        layout: LayoutSource = "turtle",
        render_mode: str | None = None,
        observation_keys: Sequence[str] | None = None,
        **rules: Any,
    ) -> None:
        self._episodes = _Episodes(layout, 1, render_mode, observation_keys, rules)
        self.batch, self.render_mode = self._episodes.batch, render_mode
        self.observation_space, self.action_space = self._episodes.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.reset(seed, options)
        return self._shown()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        was_won = self.batch.won[0]
        observation, info = self._shown(self.batch.step(np.ravel(action)))
        reward = float(self.batch.won[0] and not was_won)
        return observation, reward, bool(self.batch.over[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib asks for them."""
        return self.batch.observe().action_mask[0]

    def _shown(self, illegal: NDArray[np.bool_] | None = None) -> tuple[Any, dict[str, Any]]:
        board, info = map(_only_row, self._episodes.shown(illegal))
        return self._episodes.with_mask(board, info["action_mask"]), info

    def render(self) -> Any:
        frames = self._episodes.frames()
        return frames and frames[0]


class SolitaireVectorEnv(VectorEnv[Any, Any, NDArray[Any]]):
    """Many games in one call. The step after a game's last ignores its action, and deals anew."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        layout: LayoutSource = "turtle",
        render_mode: str | None = None,
        observation_keys: Sequence[str] | None = None,
        max_episode_steps: int | None = None,
        **rules: Any,
    ) -> None:
        self._episodes = _Episodes(layout, num_envs, render_mode, observation_keys, rules)
        self.batch, self.num_envs, self.render_mode = self._episodes.batch, num_envs, render_mode
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._most_steps = np.inf
        if max_episode_steps is not None:
            self._most_steps = whole_number(max_episode_steps, "max_episode_steps", 1)
        self._ended, self._steps = np.zeros(num_envs, np.bool_), np.zeros(num_envs, np.int64)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`seed` is one for all the games, or a list with one for each."""
        if np.ndim(seed):
            seed = [checked_seed(each) for each in seed]
        self._episodes.reset(seed, options)
        super().reset(seed=seed if seed is None else int(np.array(seed, object).flat[0]))
        begun = (options or {}).get("reset_mask", ...)
        self._ended[begun], self._steps[begun] = False, 0
        return self._shown()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        playing = ~self._ended
        if np.shape(actions) == playing.shape:  # A truncated game would still check its action.
            actions = np.where(playing, actions, 0)
        illegal = self.batch.step(actions) & playing
        self._steps = (self._steps + 1) * playing
        rewards, over = (self.batch.won & playing).astype(np.float64), self.batch.over & playing
        truncated = self._steps >= self._most_steps
        if self._ended.any():
            self.batch.reset(self._ended)
        self._ended = over | truncated
        observation, info = self._shown(illegal)
        return observation, rewards, over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal: a row for each game."""
        return self.batch.observe().action_mask

    def _shown(self, illegal: NDArray[np.bool_] | None = None) -> tuple[Any, Arrays]:
        board, info = self._episodes.shown(illegal)
        # By Gymnasium's convention, "_key" says which games have a value for "key".
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return self._episodes.with_mask(board, info["action_mask"]), info

    def render(self) -> Any:
        return self._episodes.frames()
