"""Why a hand has its shanten: its best splits, and its waits with their types."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from ....framework.display import Tabular
from ....framework.errors import TazlabError
from ....framework.tiles.taz import Taz, trusted
from ..engine.measures import shanten_by_form
from ..engine.nearest import run_starts
from ..query import Query, Tiles, make_query
from ..rules import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, RuleOptions, Rules, orphan_kinds
from .acceptance import after_discard
from .shanten import or_none
from .splits import Piece, Splitter


@dataclass(frozen=True)
class Split:
    """The concealed tiles, cut into pieces. Any tile that is in no other piece is a floater."""

    form: str
    groups: tuple[Taz, ...]
    pairs: tuple[Taz, ...]
    protoruns: tuple[Taz, ...]
    floaters: Taz

    @property
    def composition(self) -> tuple[int, int, int, int]:
        """The numbers of groups, pairs, protoruns and floaters."""
        return len(self.groups), len(self.pairs), len(self.protoruns), len(self.floaters)


@dataclass(frozen=True)
class Wait:
    """One way in which a tile wins."""

    tile: str
    type: str
    """open, closed, edge, double-pair, single or thirteen-sided."""
    form: str
    piece: Taz
    """The tiles that it joins."""
    copies: int
    """The unseen copies of the tile."""
    discard: str | None
    """What a hand of 3n+2 tiles discards first."""


@dataclass(frozen=True)
class Explanation(Tabular):
    shanten: int | None
    by_form: dict[str, int | None]
    splits: list[Split]
    waits: list[Wait]
    rules: Rules

    def _records(self) -> Iterable[object]:
        return ({"form": form, "form_shanten": value} for form, value in self.by_form.items())


def explain(hand: Tiles, seen: Tiles | None = None, **options: Unpack[RuleOptions]) -> Explanation:
    """Every best split of one hand, and each wait if it is ready. The arguments are `shanten`'s.

    A split is best when its pieces grow into a nearest winning hand, within the copies there are.

    >>> [(wait.tile, wait.type) for wait in explain("1222m").waits]
    [('1m', 'single'), ('3m', 'edge')]
    """
    query = make_query(hand, seen, options)
    if not query.single:
        raise TazlabError("hands are explained one at a time, not as a batch")
    by_form = {form: or_none(values[0]) for form, values in shanten_by_form(query).items()}
    best = min((value for value in by_form.values() if value is not None), default=None)
    if best is None:
        return Explanation(None, by_form, [], [], query.rules)
    forms = [form for form in by_form if by_form[form] == best]
    splits = [split for form in forms for split in _splits(query, form, best)]
    waits = list(_waits(query, splits)) if best == 0 else []
    kind = query.rules.tile_set.kind
    waits.sort(key=lambda wait: (kind(wait.discard or wait.tile), kind(wait.tile)))
    return Explanation(best, by_form, splits, list(dict.fromkeys(waits)), query.rules)


def _splits(query: Query, form: str, shanten: int) -> Iterator[Split]:
    tiles, counts = query.rules.tile_set, query.rows[0]
    doubled = [(kind, kind) for kind in np.flatnonzero(counts >= 2).tolist()]
    if form == STANDARD:
        groups, limits = int(query.checked_groups()[0]), query.limits.ravel().tolist()
        kept = 3 * groups + 1 - shanten
        starts_run = run_starts(query.rules)
        ways = Splitter(counts.tolist(), limits, starts_run, groups, kept).splits()
    elif form == SEVEN_PAIRS:
        ways = [doubled]
    else:
        ways = [[pair] for pair in doubled if pair[0] in orphan_kinds(tiles)] or [[]]

    def taz(piece: Piece) -> Taz:
        return trusted(tiles, np.bincount(np.array(piece, int), minlength=tiles.kinds))

    for blocks in ways:
        yield Split(
            form,
            tuple(taz(block) for block in blocks if len(block) == 3),
            tuple(taz(block) for block in blocks if len(block) == 2 and block[0] == block[1]),
            tuple(taz(block) for block in blocks if len(block) == 2 and block[0] != block[1]),
            trusted(tiles, counts - taz(sum(blocks, ())).counts),
        )


def _waits(query: Query, splits: list[Split]) -> Iterator[Wait]:
    """The waits of a ready hand, which has one tile to spare if it has just drawn."""
    tiles = query.rules.tile_set
    if query.sizes()[0] % 3 == 1:
        for split in splits:
            yield from _waits_of_split(query, split)
        return
    for spare in {kind for split in splits for kind in split.floaters.kinds()}:
        kept = after_discard(query, spare)
        ready = [form for form, values in shanten_by_form(kept).items() if values[0] == 0]
        for wait in _waits(kept, [split for form in ready for split in _splits(kept, form, 0)]):
            yield replace(wait, discard=tiles.labels[spare])


def _waits_of_split(query: Query, split: Split) -> Iterator[Wait]:
    tiles, counts = query.rules.tile_set, query.rows[0]
    if split.form == THIRTEEN_ORPHANS:
        whole = trusted(tiles, counts)
        absent = [(kind, "single", whole) for kind in orphan_kinds(tiles) if not counts[kind]]
        waits = absent or [(kind, "thirteen-sided", whole) for kind in whole.kinds()]
    elif split.floaters:
        waits = [(split.floaters.kinds()[0], "single", split.floaters)]
    elif split.protoruns:
        piece = split.protoruns[0]
        low, high = piece.kinds()
        ends = [low - 1] * (low % tiles.numbers > 0) + [high + 1] * ((high + 1) % tiles.numbers > 0)
        sides = [(kind, "open" if len(ends) == 2 else "edge", piece) for kind in ends]
        waits = [(low + 1, "closed", piece)] if high - low == 2 else sides
    else:
        waits = [(pair.kinds()[0], "double-pair", pair) for pair in split.pairs]
    for kind, name, piece in waits:
        if counts[kind] < query.limits.ravel()[kind]:
            copies = int(query.available.ravel()[kind] - counts[kind])
            yield Wait(tiles.labels[kind], name, split.form, piece, copies, None)
