"""A deal as a formula for any SAT solver, in DIMACS form.

Each face gets a pairing, and each tile between two neighbours a side that opens. The choices say
which tiles must leave before which, and the deal is won when those arrows form no cycle.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, product

import numpy as np

from ...framework.errors import TazlabError
from ..deal import Deal, checked_deal
from ..free_rule import OPENINGS
from .checker import pairings

MAX_CLAUSES = 20_000_000
_HEADER = """\
c A deal of Mahjong solitaire, by tazlab. It can be won if and only if this is satisfiable.
c Tiles count from 0, in the order of the deal. Each line 'c pairing V A-B C-D ...' says that
c variable V splits one face into those pairs. To read a model, take one true V for each face,
c and remove any of its pairs whose two tiles are free, until the board is clear.
c The other variables say which side of a tile opens, and which tile leaves before which.
"""

Arrows = defaultdict[tuple[int, int], int]


def dimacs(deal: Deal) -> str:
    """A formula that is satisfiable exactly when the deal is winnable."""
    deal, variables = checked_deal(deal), count(1)
    faces = [np.flatnonzero(deal.face_numbers == face) for face in np.unique(deal.face_numbers)]
    ways = [{next(variables): way for way in pairings(tiles.tolist())} for tiles in faces]
    clauses = [list(face) for face in ways]
    paired: Arrows = defaultdict(variables.__next__)
    comments = []
    for variable, way in (item for face in ways for item in face.items()):
        comments.append(f"c pairing {variable} {' '.join(f'{a}-{b}' for a, b in way)}\n")
        clauses += [[-variable, paired[pair]] for pair in way]
    before: Arrows = defaultdict(variables.__next__)
    for tile, holder, unless in _holds(deal, variables):
        clauses.append([*unless, before[holder, tile]])
        for pair, together in paired.items():
            if tile in pair:
                clauses.append([*unless, -together, before[holder, sum(pair) - tile]])
    for clause in _no_cycle(before, len(deal.faces)):
        clauses.append(clause)
        if len(clauses) > MAX_CLAUSES:
            raise TazlabError(f"this deal needs more than the limit of {MAX_CLAUSES:,} clauses")
    lines = (f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
    return "".join([_HEADER, *comments, f"p cnf {next(variables) - 1} {len(clauses)}\n", *lines])


def _holds(deal: Deal, variables: Iterator[int]) -> Iterator[tuple[int, int, list[int]]]:
    """A tile, one that must leave before it, and the literals that would lift that need."""
    for tile, sides in enumerate(zip(*deal.layout.blockers, strict=True)):
        first, second = (sides[a] | sides[b] for a, b in OPENINGS)
        yield from ((tile, holder, []) for holder in np.flatnonzero(first & second).tolist())
        only_first = np.flatnonzero(first & ~second).tolist()
        only_second = np.flatnonzero(second & ~first).tolist()
        if only_first and only_second:
            opens_first = next(variables)
            yield from ((tile, holder, [-opens_first]) for holder in only_first)
            yield from ((tile, holder, [opens_first]) for holder in only_second)


def _no_cycle(before: Arrows, tiles: int) -> Iterator[list[int]]:
    """Take out one tile at a time, the least connected first, joining the arrows through it."""
    earlier: dict[int, set[int]] = {tile: set() for tile in range(tiles)}
    later: dict[int, set[int]] = {tile: set() for tile in range(tiles)}
    for (first, second), variable in before.items():
        if first == second:
            yield [-variable]
        else:
            earlier[second].add(first)
            later[first].add(second)
    while earlier:
        tile = min(earlier, key=lambda tile: len(earlier[tile]) * len(later[tile]))
        sources, targets = earlier.pop(tile), later.pop(tile)
        for first, last in product(sorted(sources), sorted(targets)):
            path = [-before[first, tile], -before[tile, last]]
            yield path if first == last else [*path, before[first, last]]
        for first in sources:
            later[first] = (later[first] | targets) - {tile, first}
        for last in targets:
            earlier[last] = (earlier[last] | sources) - {tile, last}
