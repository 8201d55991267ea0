"""The dealers' base class, and the `uniform`, `forward` and `reverse` dealers.

Published deals depend on every detail of these, and of the orders that they call.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, shuffle
from ..deal import GONE, Faces
from ..layout import Layout
from .forward import DEAD_END, FOUND, ForwardState, Places, new_forward_state, try_forward
from .reverse import ReverseState, new_reverse_state, try_reverse

MAX_TRIES = 10_000

Dealt = NDArray[np.bool_]
Memory = TypeVar("Memory")


class Dealer(ABC):
    """Survives pickling, and keeps nothing from one deal to the next."""

    name: str
    first_batch = 2
    """The deals that go first, so that a shape that cannot be dealt fails quickly."""

    @abstractmethod
    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        """Rearrange each row with its own stream, and return which rows were not given up.

        A row comes with its faces in rising order. Its GONE places stay as they are.
        """

    def describe(self) -> Any:
        """What identifies the dealer in a result file."""
        return self.name

    def failure(self, layout: str) -> str:
        """Why a full layout, of this name, was given up."""
        return f"the dealer {self.name} gave up on {layout}"


class UniformDealer(Dealer):
    name = "uniform"
    first_batch = sys.maxsize  # It never fails.

    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        shuffle_present(rows, streams, np.arange(len(rows)), np.empty(len(layout), np.int16))
        return np.ones(len(rows), np.bool_)

    def describe(self) -> None:
        return None  # Files from before there were dealers name none.


@kernel
def shuffle_present(rows: Faces, streams: Stream, owners: NDArray[np.intp], box: Faces) -> None:
    """Shuffle each row's tiles among their places, by the stream of the row's owner."""
    for row in range(len(rows)):
        faces, count = rows[row], 0
        for face in faces:
            box[count] = face
            count += face != GONE
        shuffle(streams[owners[row]], box[:count])
        count = 0
        for place in range(len(faces)):
            if faces[place] != GONE:
                faces[place] = box[count]
                count += 1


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
