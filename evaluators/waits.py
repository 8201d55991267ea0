"""W(X) as an evaluator."""

from functools import cache
from typing import Any

import numpy as np

from ..framework.evaluation.evaluator import Context, Evaluator, Values
from ..framework.symmetry.families import symmetry_of
from ..framework.tiles.taz import Counts
from ..framework.tiles.tile_set import FOUR_PLAYER, TileSet
from ..framework.tiles.wait import is_literal, literal_wait, proof_wait, wait_counts


class Waits(Evaluator):
    """The wait W(X), on any tile set. By its definition, it takes no notice of context."""

    uses_unseen = False

    def __init__(self, tile_set: TileSet = FOUR_PLAYER, reading: str = "proof") -> None:
        self.name = "waits-literal" if is_literal(reading) else "waits"
        self.tile_set = tile_set
        self.reading = reading
        # Read literally, the range spans the colours, so one of them cannot be mirrored alone.
        self.symmetry = symmetry_of(tile_set, mirror=not is_literal(reading))

    def values(self, counts: Counts, context: Context) -> Values:
        return wait_counts(self.tile_set, counts, self.reading).astype(np.float64)

    def compiled(self) -> Any:
        return _compiled(self.tile_set, self.reading)

    def for_tile_set(self, tile_set: TileSet) -> Evaluator:
        return Waits(tile_set, self.reading)


@cache
def _compiled(tile_set: TileSet, reading: str) -> Any:
    from ..framework.evaluation.compiled import with_fixed_signature

    wait = literal_wait if is_literal(reading) else proof_wait
    copies = tile_set.copies.astype(np.int64)
    colours, numbers = len(tile_set.colours), tile_set.numbers
    return with_fixed_signature(
        lambda counts, unseen, hand_size: wait(counts, copies, colours, numbers)
    )
