"""The hash by which release 0.1.0 knew a player given as an object, for its result files."""

import contextlib
import hashlib
import inspect
from functools import partial
from pathlib import Path
from typing import Any

from ...framework.jit.user_functions import pickled_by_numba

# A pickle names the modules of what a player calls, and these had other names then.
_MOVED = {
    "solver.solution": "solver.solving",
    "formats.reader": "formats.loading",
    "dealing.deals": "dealing",
    "players.game": "players.playing",
}
_FRAME_HEADER = 11  # The protocol, an opcode, and eight bytes of length.


def former_hash(player: Any) -> str:
    """A hash of the player's source file and of its pickle."""
    function = getattr(player, "py_func", player)
    code = function.func if isinstance(function, partial) else function
    source = b""
    with contextlib.suppress(OSError, TypeError):
        home = inspect.getmodule(code if hasattr(code, "__qualname__") else type(code))
        source = Path(getattr(home, "__file__", "")).read_bytes()
    return hashlib.sha256(source + _with_former_names(pickled_by_numba(function))).hexdigest()


def _with_former_names(pickle: bytes) -> bytes:
    renamed = pickle
    for now, then in _MOVED.items():
        renamed = renamed.replace(_pickled_name(now), _pickled_name(then))
    length = int.from_bytes(pickle[3:_FRAME_HEADER], "little") + len(renamed) - len(pickle)
    return renamed[:3] + length.to_bytes(8, "little") + renamed[_FRAME_HEADER:]


def _pickled_name(module: str) -> bytes:
    name = f"tazlab.solitaire.{module}".encode()
    return bytes([len(name)]) + name
