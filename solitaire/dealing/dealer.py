"""The dealers' base class, and the `uniform` dealer."""

import sys
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import Stream
from ..deal import Faces
from ..layout import Layout

MAX_TRIES = 10_000

Dealt = NDArray[np.bool_]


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
        from .shuffle import shuffle_present

        shuffle_present(rows, streams, np.arange(len(rows)), np.empty(len(layout), np.int16))
        return np.ones(len(rows), np.bool_)

    def describe(self) -> None:
        return None  # Files from before there were dealers name none.
