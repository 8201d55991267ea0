"""The `forward` and `reverse` dealers.

Published deals depend on every detail of these, and of the orders that they call.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ...framework.jit.intrinsics import stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, shuffle
from ..deal import GONE, Faces
from ..layout import Layout
from .dealer import MAX_TRIES, Dealer, Dealt
from .forward import DEAD_END, FOUND, ForwardState, Places, new_forward_state, try_forward
from .reverse import ReverseState, new_reverse_state, try_reverse

Memory = TypeVar("Memory")


class BuildingDealer(Dealer):
    """Finds an order that clears the blank places, and gives each pair of it one face."""

    def __init__(self, name: str) -> None:
        self.name = name

    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        dealt, scratch = np.zeros(len(rows), np.bool_), np.empty((3, len(layout)), np.int16)
        if self.name == "forward":
            _lay_forward(new_forward_state(layout), (rows, streams, scratch, stop, dealt))
        else:
            _lay_reverse(new_reverse_state(layout), (rows, streams, scratch, stop, dealt))
        return dealt

    def failure(self, layout: str) -> str:
        return (
            f"the {self.name} dealer cannot deal {layout}: it found no way to clear the blank "
            f"tiles in {MAX_TRIES:,} tries; the uniform dealer deals any shape"
        )


_Work = tuple[Faces, Stream, Places, StopFlag, Dealt]


@kernel(forceinline=True)
def _lay_in_order(
    attempt: Callable[[Memory, Places, Stream, Places], int], memory: Memory, work: _Work
) -> None:
    rows, streams, scratch, stop, dealt = work
    places, pairs, order = scratch[0], scratch[1], scratch[2]
    for row in range(len(rows)):
        faces, count = rows[row], 0
        for place in range(len(faces)):
            if faces[place] != GONE:
                places[count], pairs[count // 2] = place, faces[place]
                count += 1
        shuffle(streams[row], pairs[: count // 2])
        ending, tries = DEAD_END, 0
        while ending == DEAD_END and tries < MAX_TRIES and not stop_requested(stop):
            ending, tries = attempt(memory, places[:count], streams[row], order), tries + 1
        dealt[row] = ending == FOUND
        for step in range(count if dealt[row] else 0):
            faces[order[step]] = pairs[step // 2]


@kernel
def _lay_forward(state: ForwardState, work: _Work) -> None:
    _lay_in_order(try_forward, state, work)


@kernel
def _lay_reverse(state: ReverseState, work: _Work) -> None:
    _lay_in_order(try_reverse, state, work)
