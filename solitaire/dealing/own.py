"""Users' own dealers: a function from a layout, its faces and a random number to a deal."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...framework.errors import TazlabError, quoted
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, luck
from ...framework.user_code.failures import blamed_on
from ...framework.user_code.fingerprint import fingerprint
from ...framework.user_code.plugins import Plugin
from ..deal import GONE, Faces
from ..layout import Layout, part_of
from .dealer import Dealer, Dealt


class OwnDealer(Dealer):
    def __init__(self, source: Plugin | Callable[..., Any], name: str) -> None:
        self._source, self.name = source, name
        if not callable(self._load()):
            raise TazlabError(f"dealer {name} is not a function of a layout, faces and luck")
        self._identity = (
            source.describe()
            if isinstance(source, Plugin)
            else {"name": name, "source_sha256": fingerprint(source)}
        )

    def _load(self) -> Any:
        return self._source.load() if isinstance(self._source, Plugin) else self._source

    def describe(self) -> dict[str, Any]:
        return self._identity

    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        function, dealt = self._load(), np.zeros(len(rows), np.bool_)
        for number, (row, stream) in enumerate(zip(rows, streams, strict=True)):
            if stop[0]:
                break
            present = row != GONE
            left = layout if present.all() else part_of(layout, present)
            with blamed_on(f"dealer {self.name}"):
                faces = function(left, row[present], luck(stream))
                if faces is not None:
                    row[present], dealt[number] = _checked(faces, row[present]), True
        return dealt


def _checked(returned: Any, given: Faces) -> Faces:
    faces = np.asarray(returned)
    if faces.shape != given.shape or faces.dtype.kind not in "iu" or any(np.sort(faces) != given):
        raise TazlabError(
            f"it returned {quoted(returned)}, not the {len(given)} faces that it was given, "
            "in any order, or None"
        )
    return faces
