"""One thread's memory for solving deals of one layout.

It is one record, so a kernel gets one pointer and knows every size. As a tuple of arrays, it was
slower both to run and to compile.
"""

from functools import cache
from typing import Any

import numpy as np

from ....framework.jit import wide
from ....framework.jit.records import new_record
from ...layout import Layout
from .geometry import geometry_of
from .holds import FACE_CLASSES, plane_width, row_bytes

MAX_CLAUSES = 16_384
BLOCK, COUNTER_BITS = 64 * wide.WORDS, 4
_MOST_HOLDERS = 8

Workspace = Any
"""Opaque outside the solver. A face has four slots, and a slot's number is `4 * face + copy`."""


@cache
def _record(faces: int) -> np.dtype[Any]:
    width, slots, levels, events = plane_width(faces), 4 * faces, faces + 2, 2 * faces + 1
    pairings, blocks = (3, width // 8), MAX_CLAUSES // BLOCK
    fields = [
        # With a bit for each clause of a block: whether it names a pairing of a face, and the
        # digits of its counter at a level. Spare blocks keep the rows in different cache sets.
        ("naming", np.uint64, (faces, 3, blocks + 2, wide.WORDS)),
        ("counters", np.uint64, (levels, blocks + 1, COUNTER_BITS, wide.WORDS)),
        # By slot, the holds that lifting its tile releases; past the last face, zeros.
        ("lifts", np.uint8, (4 * (width + 1), row_bytes(faces))),
        # The state before each decision, to jump back to.
        ("level_holds", np.uint8, (levels, row_bytes(faces))),
        ("level_waiting", np.uint8, (levels, 4, width // 8)),
        # The score of each pairing, and of each face for its part in recent dead ends.
        ("merit", np.int32, (3, faces)),
        ("activity", np.int32, (1, faces)),
        ("level_allowed", np.uint8, (levels, *pairings)),
        ("level_events", np.uint64, levels),
        ("level_counted", np.int64, levels),  # The clauses that its counters cover.
        # Each event that narrowed a face, with the pairings allowed before it and its clause.
        ("event_faces", np.uint64, events),
        ("event_before", np.uint8, (events, *pairings)),
        ("event_reasons", np.uint8, (events, *pairings)),
        # The deal: by copy and face, its tile or GONE.
        ("tiles", np.int32, (4, faces)),
        # By tile: its slot, and its byte of any holds.
        ("slots", np.uint16, slots),
        ("columns", np.uint16, slots),
        # By the deal's own face number, plus 1: its count of tiles, and then its next slot.
        ("next_slots", np.uint32, 2 * faces + 1),
        # The layout's geometry.
        ("link_count", np.int64),
        ("links", np.uint16, (_MOST_HOLDERS * slots, 3)),
        ("full_holds", np.uint8, slots),
        ("costs", np.uint16, (slots, slots)),
        # Learned sets of pairings, of which every win uses at least one.
        ("clauses", np.uint8, (MAX_CLAUSES, *pairings)),
        # Pairings known to clear the board in the relaxed game; none at first.
        ("clearing", np.uint8, (1, *pairings)),
        # The entries of the proof log. It goes on counting when there is no room for them.
        ("logged", np.int64),
    ]
    return np.dtype(fields, align=True)


def new_workspace(layout: Layout) -> Workspace:
    tiles, (links, full_holds, costs) = len(layout), geometry_of(layout)
    work = new_record(_record(next(most for most in FACE_CLASSES if tiles <= 4 * most)))
    work["link_count"], work["links"][: len(links)] = len(links), links
    work["full_holds"][:tiles], work["costs"][:tiles, :tiles] = full_holds, costs
    return work
