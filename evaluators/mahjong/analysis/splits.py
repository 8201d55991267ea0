"""Every way to split a hand that grows into one of its nearest standard winning hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from ....framework.errors import TazlabError

MAX_STEPS = 300_000

Piece = tuple[int, ...]
"""The kinds of a few tiles, ascending."""
Pieces = tuple[Piece, ...]


class Splitter:
    """Splits `counts`, given that a nearest winning hand within `limits` keeps `kept` tiles."""

    def __init__(
        self,
        counts: Sequence[int],
        limits: Sequence[int],
        starts_run: Sequence[bool],
        groups: int,
        kept: int,
        gone: Sequence[int] = (),
        wilds: int = 0,
    ) -> None:
        """Up to `wilds` tiles may lie beyond the limits, among those `gone` of each kind."""
        self._gone, self._wilds = gone, wilds
        self._hand = Counter({kind: count for kind, count in enumerate(counts) if count})
        self._limits, self._groups, self._kept, self._steps = limits, groups, kept, 0
        kinds = range(len(counts))
        wholes = [(kind, kind + 1, kind + 2) for kind in kinds if starts_run[kind]]
        wholes += [(kind,) * size for kind in kinds for size in (2, 3)]
        # What each piece can grow into: a group, or the winning hand's pair.
        self._wholes: dict[Piece, list[Piece]] = {}
        for whole in filter(self._fits, wholes):
            parts = {(), whole, whole[:2], whole[1:], whole[::2], *((kind,) for kind in whole)}
            for part in parts:
                self._wholes.setdefault(part, []).append(whole)
        held = [part for part in self._wholes if len(part) > 1 and Counter(part) <= self._hand]
        self._blocks = sorted(held, key=lambda block: (-len(block), block))
        self._grows = cache(self._can_grow)

    def splits(self) -> Iterator[tuple[Pieces, Pieces]]:
        """The pieces of two or three tiles in each best split, and a winning hand that it grows
        into. The other tiles are floaters."""
        return self._extend((), 0, self._hand, self._kept)

    def _extend(
        self, blocks: tuple[Piece, ...], first: int, rest: Counter[int], wanted: int
    ) -> Iterator[tuple[Pieces, Pieces]]:
        self._step()
        places = self._groups + 1 - len(blocks)
        if wanted <= places:  # One floater in each of `wanted` places keeps enough tiles.
            floaters = tuple(sorted(rest.elements()))
            if won := self._grows(blocks, floaters, wanted, ()):
                yield blocks, won
        for place in range(first, len(self._blocks)):
            block = self._blocks[place]
            if len(block) * places < wanted:
                break
            if len(block) <= wanted and all(rest[kind] >= block.count(kind) for kind in block):
                left = rest - Counter(block)
                yield from self._extend((*blocks, block), place, left, wanted - len(block))

    def _can_grow(
        self, blocks: tuple[Piece, ...], floaters: Piece, seeds: int, built: tuple[Piece, ...]
    ) -> Pieces:
        """A winning hand that `built` becomes with all `blocks` and `seeds` floaters, or none."""
        self._step()
        pairs = sum(len(whole) == 2 for whole in built)
        if pairs > 1 or len(built) - pairs > self._groups or not self._fits(sum(built, ())):
            return ()
        if len(built) > self._groups:
            return built
        if blocks:
            choices = [(blocks[0], floaters)]
        elif seeds:
            choices = [((kind,), floaters[at + 1 :]) for at, kind in enumerate(floaters)]
        else:
            choices = [((), ())]
        seeds_left = seeds if blocks else max(seeds - 1, 0)
        grown = (
            self._grows(blocks[1:], later, seeds_left, tuple(sorted((*built, whole))))
            for part, later in choices
            for whole in self._wholes.get(part, ())
        )
        return next(filter(None, grown), ())

    def _fits(self, kinds: Piece) -> bool:
        if not self._wilds:
            return all(kinds.count(kind) <= self._limits[kind] for kind in set(kinds))
        beyond = {kind: max(kinds.count(kind) - self._limits[kind], 0) for kind in set(kinds)}
        return sum(beyond.values()) <= self._wilds and all(
            beyond[k] <= self._gone[k] for k in beyond
        )

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise TazlabError(f"this hand takes over {MAX_STEPS:,} steps to explain, the limit")
