"""The relaxation: remove a tile when it is free and an allowed partner is free or gone.

Pairing 0, 1 or 2 of a face matches its copy 0 with copy 1, 2 or 3, and the other two together.
If the relaxation leaves tiles, no choice among the allowed pairings wins. With one pairing a
face, it is the real game.
"""

from typing import NamedTuple

from ....framework.jit.kernel import kernel
from .bits import (
    FaceSet,
    Pairings,
    Tiles,
    but_first,
    empty,
    faces_of,
    first_face,
    join,
    set_at,
    split,
    store,
)
from .holds import Holds, free_tiles, holds_at, released
from .workspace import Workspace

step = kernel(forceinline=True)


class Relaxed(NamedTuple):
    """A position of the relaxed game."""

    holds: Holds
    free: Tiles
    """Includes the tiles that are gone."""
    waiting: Tiles
    """The tiles still on the board."""


@step
def removable(position: Relaxed, allowed: Pairings, undecided: FaceSet) -> Tiles:
    """Four free tiles go under any pairing, so those of an `undecided` face need none allowed."""
    a, b, c, d = split(position.free)
    first, second, third = split(allowed | a & b & c & d & undecided)
    ab, cd = a & b & first, c & d & first
    ac, bd = a & c & second, b & d & second
    ad, bc = a & d & third, b & c & third
    return position.waiting & join((ab | ac | ad, ab | bc | bd, ac | bc | cd, ad | bd | cd))


@step
def open_pairings(position: Relaxed) -> Pairings:
    """The pairings that would remove a tile now, if they were allowed."""
    a, b, c, d = split(position.free)
    on_a, on_b, on_c, on_d = split(position.waiting)
    return join(
        (
            a & b & (on_a | on_b) | c & d & (on_c | on_d),
            a & c & (on_a | on_c) | b & d & (on_b | on_d),
            a & d & (on_a | on_d) | b & c & (on_b | on_c),
        )
    )


@step
def _lifted(work: Workspace, position: Relaxed, ready: Tiles) -> Relaxed:
    """One round. A tile of each plane needs no branch: an empty plane lifts a row of zeros."""
    a, b, c, d = split(ready)
    holds = released(position.holds, holds_at(work.lifts, 4 * first_face(a)))
    holds = released(holds, holds_at(work.lifts, 4 * first_face(b) + 1))
    holds = released(holds, holds_at(work.lifts, 4 * first_face(c) + 2))
    holds = released(holds, holds_at(work.lifts, 4 * first_face(d) + 3))
    return Relaxed(holds, free_tiles(holds), position.waiting ^ ready ^ but_first(ready))


@step
def relax(
    work: Workspace, position: Relaxed, allowed: Pairings, undecided: FaceSet, goal: FaceSet
) -> tuple[bool, Relaxed]:
    """Remove tiles until none can go. True if that clears the board or moves a face of `goal`."""
    while True:
        ready = removable(position, allowed, undecided)
        if not ready:
            return not bool(position.waiting), position
        if ready & goal:
            return True, position
        position = _lifted(work, position, ready)


@step
def relax_until_sure(work: Workspace, position: Relaxed, allowed: Pairings) -> tuple[bool, Relaxed]:
    """`relax` with no goal, but it stops once the board is sure to clear.

    The last pairings that cleared it will do so again, once each face that has lost one of them
    has all its tiles free. That saves nearly half the rounds.
    """
    clearing = set_at(work.clearing, 0)
    in_doubt = faces_of(position.waiting) & (faces_of(clearing & ~allowed) | ~faces_of(clearing))
    while True:
        a, b, c, d = split(position.free)
        if not in_doubt & ~(a & b & c & d):
            break
        ready = removable(position, allowed, empty(in_doubt))
        if not ready:
            if position.waiting:
                return False, position
            break
        position = _lifted(work, position, ready)
    store(work.clearing, 0, allowed)
    return True, position
