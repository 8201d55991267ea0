"""Gymnasium's two kinds of environment, each over a `GameBatch`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ...framework.errors import TazlabError, quoted
from ..env.batch import GameBatch
from ..env.referee import HIDDEN
from ..formats.reader import LayoutSource
from .frames import FRAMES

Arrays = dict[str, NDArray[Any]]
_METADATA = {"render_modes": list(FRAMES), "render_fps": 2}


class _Episodes:
    """What the two environments share. Until a seed is given, the batch draws one."""

    def __init__(
        self, layout: LayoutSource, count: int, render_mode: str | None, rules: dict[str, Any]
    ) -> None:
        if render_mode not in (None, *FRAMES):
            raise TazlabError(f"the render mode is ansi or rgb_array, not {quoted(render_mode)}")
        self.batch, self._frame = GameBatch(layout, count, **rules), FRAMES.get(render_mode or "")
        self._fresh = True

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
        return spaces.Dict(known), spaces.Discrete(batch.actions)

    def reset(self, seed: int | None, options: dict[str, Any] | None) -> None:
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
        """The observation and the info."""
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


class SolitaireEnv(gymnasium.Env[Arrays, Any]):
    """One game at a time. The keywords are those of `GameBatch`."""

    metadata = _METADATA

    def __init__(
        self, layout: LayoutSource = "turtle", render_mode: str | None = None, **rules: Any
    ) -> None:
        self._episodes, self.render_mode = _Episodes(layout, 1, render_mode, rules), render_mode
        self.batch = self._episodes.batch
        self.observation_space, self.action_space = self._episodes.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.reset(seed, options)
        observation, info = map(_only_row, self._episodes.shown())
        return observation, info

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        was_won = self.batch.won[0]
        observation, info = map(_only_row, self._episodes.shown(self.batch.step(np.ravel(action))))
        reward = float(self.batch.won[0] and not was_won)
        return observation, reward, bool(self.batch.over[0]), False, info

    def render(self) -> Any:
        frames = self._episodes.frames()
        return frames and frames[0]


class SolitaireVectorEnv(VectorEnv[Arrays, Any, NDArray[Any]]):
    """Many games in one call. The step after a game's last ignores its action, and deals anew."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        layout: LayoutSource = "turtle",
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self._episodes, self.render_mode = (
            _Episodes(layout, num_envs, render_mode, rules),
            render_mode,
        )
        self.batch, self.num_envs = self._episodes.batch, num_envs
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.reset(seed, options)
        self._ended[(options or {}).get("reset_mask", ...)] = False
        return self._shown()

    def step(self, actions: Any) -> tuple[Arrays, Any, Any, Any, dict[str, Any]]:
        illegal = self.batch.step(actions)
        rewards, ended = (self.batch.won & ~self._ended).astype(np.float64), self._ended
        self._ended = self.batch.over & ~ended
        if ended.any():
            self.batch.reset(ended)
        observation, info = self._shown(illegal)
        return observation, rewards, self._ended.copy(), np.zeros_like(ended), info

    def _shown(self, illegal: NDArray[np.bool_] | None = None) -> tuple[Arrays, Arrays]:
        observation, info = self._episodes.shown(illegal)
        # By Gymnasium's convention, "_key" says which games have a value for "key".
        return observation, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def render(self) -> Any:
        return self._episodes.frames()
