"""A fast, compiled check of the steps that prove a loss. It shares no code with the solvers.

It works from the last step backwards, and checks only the steps that the last one rests on. That
also trims a proof. A set of one face's pairings, of which there are up to 105, is two words.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import as_int, stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ..deal import MAX_COPIES, Faces
from .checker import pairings
from .win_checker import Holding, is_free

Numbers = NDArray[np.int64]
Words = NDArray[np.int64]

ALL_HOLD = -1
_ASSUMED = _NONE = -1
_NOTHING = -2
_FIRST_WINDOW = 64
_FACE, _REASON, _FROM = range(3)


class _Sheet(NamedTuple):
    """A deal, a proof, and the state of checking one step."""

    faces: Faces
    copies: Numbers
    """By face, its tiles; and then their number."""
    using: Words
    """By a tile and the copy of its partner, the pairings that pair them."""
    starts: Numbers
    """Step s has the parts from `starts[s]` to `starts[s + 1]`."""
    part_faces: Numbers
    parts: Words
    """The pairings of one face that would meet a step."""
    possible: Words
    events: Numbers
    """Each striking: its face, the step that forced it, and the first step that may use it."""
    struck: Words
    wanted: Words
    """By face, the pairings whose striking the contradiction rests on."""
    holds: NDArray[np.int16]
    free: Numbers
    gone: NDArray[np.bool_]


@cache
def _pairings_using() -> Words:
    """By the size of a face and two of its copies."""
    table = np.zeros((MAX_COPIES + 1, MAX_COPIES, MAX_COPIES, 2), np.int64)
    for size in range(2, MAX_COPIES + 1, 2):
        for bit, pairing in enumerate(pairings(list(range(size)))):
            for a, b in pairing:
                table[size, [a, b], [b, a], bit // 63] |= 1 << bit % 63
    return table


@kernel(forceinline=True)
def _meet(one: Words, row: int, other: Words, other_row: int) -> bool:
    return (one[row, 0] & other[other_row, 0] | one[row, 1] & other[other_row, 1]) != 0


@kernel
def _strike(sheet: _Sheet, events: int, part: int, reason: int) -> int:
    """Strike a part's own pairings if it is assumed false, and otherwise the face's others."""
    face = sheet.part_faces[part]
    for word in range(2):
        named = sheet.parts[part, word]
        lost = sheet.possible[face, word] & (named if reason == _ASSUMED else ~named)
        sheet.struck[events, word] = lost
        sheet.possible[face, word] ^= lost
    sheet.events[events, _FACE], sheet.events[events, _REASON] = face, reason
    return events + _meet(sheet.struck, events, sheet.struck, events)


@kernel
def _propagate(sheet: _Sheet, events: int, first: int, end: int) -> tuple[int, int]:
    """Apply the steps from `first` to `end`. Return the events, and a step that no face meets."""
    before = -1
    while before != events:
        before = events
        for step in range(end - 1, first - 1, -1):
            able = last = 0
            for part in range(sheet.starts[step], sheet.starts[step + 1]):
                if _meet(sheet.parts, part, sheet.possible, sheet.part_faces[part]):
                    able, last = able + 1, part
                    if able == 2:
                        break
            if able == 0:
                return events, step
            if able == 1:
                events = _strike(sheet, events, last, step)
    return events, _NONE


@kernel
def _is_stuck(sheet: _Sheet, holding: Holding) -> bool:
    """Play the kinder game, and want each pair that would have let it go on."""
    holds, count, left = sheet.holds, 0, len(sheet.faces)
    for tile in range(len(sheet.faces)):
        sheet.gone[tile] = False
        for side in range(3):
            holds[tile, side] = holding.counts[tile, side]
        sheet.free[count] = tile
        count += is_free(holds, tile)
    while count:
        count -= 1
        face = sheet.faces[sheet.free[count]]
        for tile in sheet.copies[face, : sheet.copies[face, MAX_COPIES]]:
            if not sheet.gone[tile] and is_free(holds, tile) and _has_partner(sheet, tile):
                sheet.gone[tile], left = True, left - 1
                for link in range(holding.starts[tile], holding.starts[tile + 1]):
                    held = as_int(holding.links[link, 0])
                    was_free = is_free(holds, held)
                    holds[held, holding.links[link, 1]] -= 1
                    sheet.free[count] = held
                    count += is_free(holds, held) and not was_free
    for tile in range(len(sheet.faces) if left else 0):
        face = sheet.faces[tile]
        for copy in range(sheet.copies[face, MAX_COPIES]):
            if is_free(holds, tile) and is_free(holds, sheet.copies[face, copy]):
                for word in range(0 if sheet.gone[tile] else 2):
                    sheet.wanted[face, word] |= sheet.using[MAX_COPIES * tile + copy, word]
    return left > 0


@kernel(forceinline=True)
def _has_partner(sheet: _Sheet, tile: int) -> bool:
    face = sheet.faces[tile]
    for copy in range(sheet.copies[face, MAX_COPIES]):
        is_possible = _meet(sheet.using, MAX_COPIES * tile + copy, sheet.possible, face)
        if is_possible and is_free(sheet.holds, sheet.copies[face, copy]):
            return True
    return False


@kernel
def _want(sheet: _Sheet, step: int, but_face: int) -> None:
    for part in range(sheet.starts[step], sheet.starts[step + 1]):
        for word in range(0 if sheet.part_faces[part] == but_face else 2):
            sheet.wanted[sheet.part_faces[part], word] |= sheet.parts[part, word]


@kernel
def _contradiction(sheet: _Sheet, holding: Holding, step: int, events: int) -> tuple[int, int]:
    """Suppose that a step is false. Return the events, and the earlier step that is then broken;
    or _NONE if play is stuck, or _NOTHING. The latest steps usually do, so they are tried first."""
    for part in range(sheet.starts[step], sheet.starts[step + 1]):
        events = _strike(sheet, events, part, _ASSUMED)
    first, window, played = step, _FIRST_WINDOW, -1
    while True:
        # A face with no pairing left has no partners, so that too leaves play stuck.
        if events != played and _is_stuck(sheet, holding):
            return events, _NONE
        if first == 0:
            return events, _NOTHING
        first, window, played = max(step - window, 0), 8 * window, events
        events, broken = _propagate(sheet, events, first, step)
        if broken != _NONE:
            return events, broken


@kernel
def _mark_reasons(sheet: _Sheet, events: int, needed: NDArray[np.bool_]) -> None:
    for event in range(events - 1, -1, -1):
        face, reason = sheet.events[event, _FACE], sheet.events[event, _REASON]
        if reason != _ASSUMED and _meet(sheet.struck, event, sheet.wanted, face):
            needed[reason] = True
            _want(sheet, reason, face)


@kernel
def _undo(sheet: _Sheet, events: int, keep: int) -> None:
    for event in range(keep, events):
        for word in range(2):
            sheet.possible[sheet.events[event, _FACE], word] |= sheet.struck[event, word]


@kernel
def _settle(sheet: _Sheet, steps: int) -> tuple[int, int]:
    """Strike what the steps force with nothing supposed. Return the events, and the number of
    steps that it takes to leave one that no face can meet; or 0 if they never do."""
    events = 0
    for step in range(steps):
        before = events
        events, broken = _propagate(sheet, events, step, step + 1)
        if events != before:
            events, broken = _propagate(sheet, events, 0, step + 1)
        for event in range(before, events):
            sheet.events[event, _FROM] = step + 1
        if broken != _NONE:
            _want(sheet, broken, _NONE)
            return events, broken + 1
    return events, 0


@kernel
def _first_false(sheet: _Sheet, holding: Holding, needed: NDArray[np.bool_], stop: StopFlag) -> int:
    settled, last = _settle(sheet, len(needed))
    if not last:
        return len(needed)
    needed[last - 1] = True
    _mark_reasons(sheet, settled, needed)
    for step in range(len(needed) - 1, -1, -1):
        if not needed[step]:
            continue
        while settled and sheet.events[settled - 1, _FROM] > step:
            _undo(sheet, settled, settled - 1)
            settled -= 1
        for face in range(len(sheet.wanted)):
            sheet.wanted[face, 0] = sheet.wanted[face, 1] = 0
        events, broken = _contradiction(sheet, holding, step, settled)
        if broken == _NOTHING or stop_requested(stop):
            return step
        if broken != _NONE:
            needed[broken] = True
            _want(sheet, broken, _NONE)
        _mark_reasons(sheet, events, needed)
        _undo(sheet, events, settled)
    return ALL_HOLD


@kernel
def _fill_in(sheet: _Sheet, table: Words, pairs: Numbers) -> int:
    """Read the deal, and rows of a step and two tiles. Return a step with a false pair, if any."""
    copies, faces = sheet.copies, sheet.faces
    place = sheet.free
    for tile, face in enumerate(faces):
        place[tile] = copies[face, MAX_COPIES]
        copies[face, place[tile]] = tile
        copies[face, MAX_COPIES] += 1
    for tile, face in enumerate(faces):
        for copy in range(MAX_COPIES):
            for word in range(2):
                ways = table[copies[face, MAX_COPIES], place[tile], copy, word]
                sheet.using[MAX_COPIES * tile + copy, word] = ways
                sheet.possible[face, word] |= ways
    row = 0
    for step in range(len(sheet.starts) - 1):
        end = sheet.starts[step]
        while row < len(pairs) and pairs[row, 0] == step:
            a, b, part = pairs[row, 1], pairs[row, 2], sheet.starts[step]
            if a == b or min(a, b) < 0 or max(a, b) >= len(faces) or faces[a] != faces[b]:
                return step
            while part < end and sheet.part_faces[part] != faces[a]:
                part += 1
            sheet.part_faces[part], end, row = faces[a], max(end, part + 1), row + 1
            for word in range(2):
                sheet.parts[part, word] |= sheet.using[MAX_COPIES * a + place[b], word]
        sheet.starts[step + 1] = end
    return ALL_HOLD


def check_steps(
    holding: Holding, faces: Faces, pairs: Numbers, steps: int, stop: StopFlag
) -> tuple[int, NDArray[np.bool_]]:
    """A step that fails, or ALL_HOLD; and the steps that a last, empty one would rest on.

    `pairs` has rows of a step and two tiles, in the order of the steps. The last step is empty.
    """

    def zeros(*shape: int, kind: Any = np.int64) -> NDArray[Any]:
        return np.zeros(shape, kind)

    tiles, kinds, most_events = len(faces), int(faces.max()) + 1, 14 * len(faces)
    sheet = _Sheet(
        faces=faces,
        copies=zeros(kinds, MAX_COPIES + 1),
        using=zeros(MAX_COPIES * tiles, 2),
        starts=zeros(steps + 1),
        part_faces=zeros(len(pairs)),
        parts=zeros(len(pairs), 2),
        possible=zeros(kinds, 2),
        events=zeros(most_events, 3),  # Each strikes a pairing, and eight tiles have 105.
        struck=zeros(most_events, 2),
        wanted=zeros(kinds, 2),
        holds=zeros(tiles, 3, kind=np.int16),
        free=zeros(tiles + 1),
        gone=zeros(tiles, kind=np.bool_),
    )
    needed = zeros(steps, kind=np.bool_)
    failing = _fill_in(sheet, _pairings_using(), pairs)
    return _first_false(sheet, holding, needed, stop) if failing == ALL_HOLD else failing, needed
