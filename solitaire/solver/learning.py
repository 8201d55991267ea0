"""Learning from a dead end: why it is one, and how far back to go."""

from typing import Any

from numpy.typing import NDArray

from .bits import FaceSet, Pairings, but_first, faces_of, just, pairings_at
from .relaxation import Position, open_pairings, relax, step
from .workspace import Levels, Trail


@step
def explain(
    lifts: NDArray[Any],
    trail: Trail,
    events: range,
    position: Position,
    allowed: Pairings,
    possible: Pairings,
) -> Pairings:
    """A clause that a stuck position breaks, over as few and as old faces as will do.

    Newest first, each face gets back all its `possible` pairings if the board stays stuck.
    """
    blamed = tried = faces_of(allowed ^ allowed)
    for event in range(events.stop - 1, events.start - 1, -1):
        face = just(trail.faces[event], allowed)
        if face & tried:
            continue
        tried |= face
        wider = allowed | possible & face
        # Moving a blamed face is already known to clear the board, so a trial can stop there.
        clears, further = relax(lifts, position, wider, blamed)
        if clears:
            blamed |= face
        else:
            position, allowed = further, wider
    return open_pairings(position) & possible


@step
def level_broken(levels: Levels, level: int, clause: Pairings) -> int:
    """The first level, up to `level`, that allows no pairing of a clause."""
    while level > 0 and not clause & pairings_at(levels.allowed, level - 1):
        level -= 1
    return level


@step
def resolve(
    trail: Trail, events: int, clause: Pairings, earlier: Pairings
) -> tuple[Pairings, FaceSet]:
    """Trade forced faces for their reasons, until just one face has narrowed since `earlier`.

    That face is the first unique implication point. Also returns every face met on the way.
    """
    involved = faces_of(clause)
    while but_first(faces_of(clause & earlier)):
        events -= 1
        face = just(trail.faces[events], clause)
        if clause & pairings_at(trail.before, events) & face:
            reason = pairings_at(trail.reasons, events)
            clause = (clause | reason) & ~face | clause & reason
            involved |= faces_of(clause)
    return clause, involved
