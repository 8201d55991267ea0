"""The record of what a search learns, which is the proof of a loss."""

import numpy as np

from ...deal import GONE, Faces
from ..verdict import Steps
from .bits import Pairings, store
from .relaxation import step
from .workspace import Diary, Workspace


@step
def note(diary: Diary, pairings: Pairings) -> None:
    if diary.length[0] < len(diary.entries):
        store(diary.entries, diary.length[0], pairings)
    diary.length[0] += 1


def read_steps(work: Workspace, faces: Faces) -> Steps:
    """After LOST. A pairing is named by its pair that holds the face's first tile."""
    entries, tiles = work.diary.entries[: work.diary.length[0]], work.seating.tiles.reshape(-1, 4)
    bits = np.unpackbits(entries.view(np.uint8), bitorder="little").reshape(len(entries), 3, -1)
    allowed, clauses = bits[0, :, : len(tiles)], bits[1:, :, : len(tiles)]
    has_four = (tiles[:, 0] != GONE) & (faces[tiles[:, 0]] == faces[tiles[:, 2]])
    # Where geometry bans a pairing, the step is that the face takes one of its other two.
    banned, owners = np.nonzero(has_four & (allowed == 0))
    bans = np.zeros((len(banned), 3, len(tiles)), np.uint8)
    bans[np.arange(len(banned)), :, owners] = banned[:, None] != np.arange(3)
    number, pairing, face = np.nonzero(np.concatenate((bans, clauses)))
    pairs = np.column_stack((number, tiles[face, 0], tiles[face, pairing + 1]))
    return Steps(pairs.astype(np.int64), len(bans) + len(clauses) + 1)
