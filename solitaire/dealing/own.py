"""Users' own dealers: a function from a layout, its faces and a random number to a deal."""

from typing import Any

import numpy as np

from ...framework.errors import TazlabError, quoted
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, luck
from ...framework.user_code.failures import blamed_on
from ..deal import GONE, Faces
from ..layout import Layout, part_of
from ..own_code import OwnCode, unrepeatable
from .dealer import Dealer, Dealt


class OwnDealer(OwnCode, Dealer):
    role, takes = "dealer", "a layout, faces and luck"

    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        function, dealt = self.load(), np.zeros(len(rows), np.bool_)
        for number, (row, stream) in enumerate(zip(rows, streams, strict=True)):
            if stop[0]:
                break
            present = row != GONE
            left = layout if present.all() else part_of(layout, present)
            with blamed_on(f"dealer {self.name}"):
                given, chance = row[present], luck(stream)
                faces = _checked(function(left, given.copy(), chance), given)
                if self.is_check_due() and faces != _checked(
                    function(left, given.copy(), chance), given
                ):
                    raise unrepeatable("luck")
            if faces is not None:
                row[present], dealt[number] = faces, True
        return dealt


def _checked(returned: Any, given: Faces) -> list[int] | None:
    if returned is None:
        return None
    faces = np.asarray(returned)
    if faces.shape != given.shape or faces.dtype.kind not in "iu" or any(np.sort(faces) != given):
        raise TazlabError(
            f"it returned {quoted(returned)}, not the {len(given)} faces that it was given, "
            "in any order, or None"
        )
    return faces.tolist()
