"""One English sentence that says how some faces block each other, and so lose a deal."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from ...framework.errors import quoted
from ..board import chained
from ..deal import Deal, match_group
from ..free_rule import has_opening
from ..layout import Layout
from ..shape import burial_depths

_MOST_TILES_EXPLAINED = 16
_MOST_CLAUSES = 6
_MOST_FACES_NAMED = 6
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_BONUS_FACES = ("flower", "season")


class _Hold(NamedTuple):
    """The tile cannot be free while all of its holders are there, whatever else has gone."""

    tile: int
    holders: tuple[int, ...]


def lock_sentence(deal: Deal, faces: Mapping[Hashable, Sequence[int]]) -> str:
    """Why faces that are known to lock do so. It has no capital and no full stop."""
    lock = _Lock(deal, faces)
    if len(lock.tiles) <= _MOST_TILES_EXPLAINED and (
        sentence := lock.as_a_stack() or lock.as_a_lid() or lock.as_a_row() or lock.hold_by_hold()
    ):
        return sentence
    return f"{lock.heading()}: no order of moves clears all {len(lock.tiles)} of their tiles"


def reachable(layout: Layout, staying: Collection[int]) -> set[int]:
    """The tiles that come free, if all but some leave alone as soon as they are free."""
    present, found = (1 << len(layout)) - 1, set[int]()
    while True:
        before = present
        for tile, sides in _blocker_bits(layout):
            if tile not in found and has_opening([not side & present for side in sides]):
                found.add(tile)
                present -= (tile not in staying) << tile
        if present == before:
            return found


@lru_cache(maxsize=8)
def _blocker_bits(layout: Layout) -> list[tuple[int, list[int]]]:
    """Each tile's blockers on each side. The least buried come first, so few passes are needed."""
    packed = np.packbits(np.stack(layout.blockers, axis=1), axis=2, bitorder="little")
    tiles = np.argsort(burial_depths(layout)).tolist()
    return [(tile, [int.from_bytes(side, "little") for side in packed[tile]]) for tile in tiles]


def _name(face: Hashable, count: int = 1) -> str:
    if face in _BONUS_FACES:
        return f"{face}{'s' * (count > 1)}"
    return str(face) if re.fullmatch(r"[1-9][mpsz]|[A-Z]|face\d+", str(face)) else quoted(face, 20)


def _counted(count: int, face: Hashable) -> str:
    return f"{_NUMBERS[count]} {_name(face, count)}"


def _listed(parts: Sequence[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


class _Lock:
    """Each wording checks its own claim on the layout, and is empty if that does not hold."""

    def __init__(self, deal: Deal, faces: Mapping[Hashable, Sequence[int]]) -> None:
        self._layout, self._faces = deal.layout, faces
        self._places = deal.layout.positions.tolist()
        self.tiles = sorted(tile for tiles in faces.values() for tile in tiles)
        self._face = {tile: match_group(deal.faces[tile]) for tile in self.tiles}
        buries = chained(deal.layout.blockers.above).T
        self._under = {tile: set(np.flatnonzero(buries[tile]).tolist()) for tile in self.tiles}

    def _stuck_behind(self, holders: Collection[int]) -> set[int]:
        """The lock's other tiles that stay when all but the holders leave alone."""
        return set(self.tiles) - reachable(self._layout, holders) - set(holders)

    def heading(self) -> str:
        names = [_name(face, 2) for face in self._faces]
        if len(names) == 1:
            return f"the {names[0]} block each other"
        who = _listed(names) if len(names) <= _MOST_FACES_NAMED else f"{len(names)} faces"
        return f"{who} block each other"

    def _is_stack(self, tiles: Iterable[int]) -> bool:
        downwards = sorted(tiles, key=lambda tile: -self._places[tile][2])
        upright = (np.ptp(self._layout.positions[downwards, :2], axis=0) < 2).all()
        return bool(upright) and all(low in self._under[high] for high, low in pairwise(downwards))

    def as_a_stack(self) -> str:
        """Over half of a face in one stack: each needs a partner from outside it."""
        for face, tiles in self._faces.items():
            for count in range(len(tiles), len(tiles) // 2, -1):
                if not any(map(self._is_stack, combinations(tiles, count))):
                    continue
                stack, rest = f"{_counted(count, face)} lie in one stack", len(tiles) - count
                if not rest:
                    return f"{'the' if count == 2 else 'all'} {stack}, so no two are free together"
                others = "is only one other" if rest == 1 else f"are only {_NUMBERS[rest]} others"
                return f"{stack}, so each needs a partner from elsewhere, and there {others}"
        return ""

    def as_a_lid(self) -> str:
        for face, tiles in self._faces.items():
            if any(len(self._under[top].intersection(tiles)) == len(tiles) - 1 for top in tiles):
                others = "the other" + f" {_NUMBERS[len(tiles) - 1]}" * (len(tiles) > 2)
                return f"one {_name(face)} buries {others}, so it never has a free partner"
        return ""

    def as_a_row(self) -> str:
        along = sorted(self.tiles, key=lambda tile: self._places[tile][0])
        (left, y, z), (right, *_) = self._places[along[0]], self._places[along[-1]]
        row = [[x, y, z] for x in range(left, right + 1, 2)]
        unbroken = all(place in self._places for place in row)
        if not unbroken or any(self._places[tile] not in row for tile in along):
            return ""
        order = " ".join(_name(self._face[tile]) for tile in along)
        return f"one row holds {order} in that order, which cannot be paired off from its ends"

    def _holds(self) -> list[_Hold]:
        alone = {tile: self._stuck_behind([tile]) for tile in self.tiles}
        holds = [_Hold(tile, (top,)) for top in self.tiles for tile in sorted(alone[top])]
        for a, b in combinations(self.tiles, 2):
            shut_in = self._stuck_behind([a, b]) - alone[a] - alone[b]
            holds += [_Hold(tile, (a, b)) for tile in sorted(shut_in)]
        return holds

    def _explained_by(self, holds: Iterable[_Hold]) -> bool:
        """Whether these holds, with no others, leave no way to pair off the lock's tiles."""
        holds = list(holds)
        pairs = [set(pair) for tiles in self._faces.values() for pair in combinations(tiles, 2)]

        @cache
        def clears(present: frozenset[int]) -> bool:
            free = present - {tile for tile, holders in holds if present.issuperset(holders)}
            return not present or any(clears(present - pair) for pair in pairs if pair <= free)

        return not clears(frozenset(self.tiles))

    def hold_by_hold(self) -> str:
        """Name holds that are enough to lock the faces, and of which none is spare."""
        kinds: dict[Hashable, list[_Hold]] = defaultdict(list)
        for hold in self._holds():
            holders = frozenset(self._face[tile] for tile in hold.holders)
            kinds[self._face[hold.tile], holders, self._is_burial(hold)].append(hold)
        kept = [hold for holds in kinds.values() for hold in holds]
        if not self._explained_by(kept):
            return ""
        # Whole clauses go first, and burials last, since they are the easiest to see.
        for spare in [*reversed(kinds.values()), *([hold] for hold in reversed(kept))]:
            rest = [hold for hold in kept if hold not in spare]
            if len(rest) < len(kept) and self._explained_by(rest):
                kept = rest
        needed = ([hold for hold in holds if hold in kept] for holds in kinds.values())
        clauses = [self._clause(holds) for holds in needed if holds]
        if len(clauses) > _MOST_CLAUSES:
            return ""
        return f"{self.heading()}, however they are paired: {_listed(clauses, ', and ')}"

    def _is_burial(self, hold: _Hold) -> bool:
        return hold.tile in self._under[hold.holders[0]]

    def _clause(self, holds: list[_Hold]) -> str:
        """Holds of one kind, on tiles of one face, by tiles of the same faces."""
        face, count = self._face[holds[0].tile], len({hold.tile for hold in holds})
        holders: dict[Hashable, int] = defaultdict(int)
        for tile in sorted({tile for hold in holds for tile in hold.holders}):
            holders[self._face[tile]] += 1
        by = [_counted(number, other) for other, number in holders.items() if other != face]
        if own := holders.get(face):
            by.append(f"{'another' if own == count == 1 else 'other'} {_name(face, own * count)}")
        verb = "is" if count == 1 else "are"
        how = "buried under" if self._is_burial(holds[0]) else "shut in by"
        return f"{_counted(count, face)} {verb} {how} {_listed(by)}"
