"""The log of the clauses that the four-tile solver learns, which is its proof of a loss."""

import numpy as np
from numpy.typing import NDArray

from ...deal import GONE, Faces
from ..verdict import Steps
from .bits import Pairings, store
from .relaxation import step
from .workspace import Workspace

ProofLog = NDArray[np.uint8]
"""Room for the pairings that geometry allows, and then for every clause that is learned."""


def new_log(work: Workspace, entries: int) -> ProofLog:
    return np.zeros((entries, *work["clauses"].shape[1:]), np.uint8)


@step
def log_clause(work: Workspace, log: ProofLog, pairings: Pairings) -> None:
    if work.logged < len(log):
        store(log, work.logged, pairings)
    work.logged += 1


def read_steps(work: Workspace, log: ProofLog, faces: Faces) -> Steps:
    """After LOST. A pairing is named by its pair that holds the face's first tile."""
    bits, tiles = np.unpackbits(log[: work["logged"]], axis=2, bitorder="little"), work["tiles"].T
    allowed, clauses = bits[0, :, : len(tiles)], bits[1:, :, : len(tiles)]
    has_four = (tiles[:, 0] != GONE) & (faces[tiles[:, 0]] == faces[tiles[:, 2]])
    # Where geometry bans a pairing, the step is that the face takes one of its other two.
    banned, owners = np.nonzero(has_four & (allowed == 0))
    bans = np.zeros((len(banned), 3, len(tiles)), np.uint8)
    bans[np.arange(len(banned)), :, owners] = banned[:, None] != np.arange(3)
    number, pairing, face = np.nonzero(np.concatenate((bans, clauses)))
    pairs = np.column_stack((number, tiles[face, 0], tiles[face, pairing + 1]))
    return Steps(pairs.astype(np.int64), len(bans) + len(clauses) + 1)
