"""Why a hand has its shanten: its best splits, and its waits with their types."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Unpack

import numpy as np

from ....framework.errors import TazlabError
from ....framework.io.display import Tabular
from ....framework.tiles.taz import Taz, trusted
from ..engine.forms import shanten_by_form
from ..engine.measures import measure_nearest
from ..engine.nearest import run_starts
from ..engine.wilds import wild_limits, without_wilds
from ..query import Query, Tiles, make_query
from ..rules import (
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    RuleOptions,
    Rules,
    or_none,
    orphan_kinds,
)
from .acceptance import after_discard
from .splits import Piece, Splitter


@dataclass(frozen=True)
class Split:
    """The concealed tiles, cut into pieces. Any tile that is in no other piece is a floater."""

    form: str
    groups: tuple[Taz, ...]
    pairs: tuple[Taz, ...]
    protoruns: tuple[Taz, ...]
    floaters: Taz
    lacking: Taz | None = None
    """With wilds: one set of tiles that completes the split. The wilds supply any of them."""

    @property
    def composition(self) -> tuple[int, int, int, int]:
        """The numbers of groups, pairs, protoruns and floaters."""
        return len(self.groups), len(self.pairs), len(self.protoruns), len(self.floaters)


@dataclass(frozen=True)
class Wait:
    """One way in which a tile wins."""

    tile: str
    type: str
    """open, closed, edge, double-pair, single or thirteen-sided; or wild, with no piece."""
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
    worse_splits: list[Split] = field(default_factory=list)
    """If asked for, those that are one step worse than the best."""

    def _records(self) -> Iterable[object]:
        return ({"form": form, "form_shanten": value} for form, value in self.by_form.items())


def explain(
    hand: Tiles,
    seen: Tiles | None = None,
    *,
    wilds: int = 0,
    worse: bool = False,
    **options: Unpack[RuleOptions],
) -> Explanation:
    """Every best split of one hand, and each wait if it is ready. The arguments are `shanten`'s.

    A split is best when its pieces grow into a nearest winning hand, within the copies there are.
    With `worse`, the splits that lack one more tile are listed too.

    >>> [(wait.tile, wait.type) for wait in explain("1222m").waits]
    [('1m', 'single'), ('3m', 'edge')]
    """
    query = make_query(hand, seen, options, wilds)
    if not query.single:
        raise TazlabError("hands are explained one at a time, not as a batch")
    by_form = {form: or_none(values[0]) for form, values in shanten_by_form(query).items()}
    best = min((value for value in by_form.values() if value is not None), default=None)
    if best is None:
        return Explanation(None, by_form, [], [], query.rules)
    forms = [form for form in by_form if by_form[form] == best]
    splits = [split for form in forms for split in _splits(query, form, best)]
    waits = []
    if best == 0:
        waits = list(_wild_waits(query) if query.has_wilds else _waits(query, splits))
    kind = query.rules.tile_set.kind
    waits.sort(key=lambda wait: (kind(wait.discard or wait.tile), kind(wait.tile)))
    others = list(_worse_splits(query, by_form, best)) if worse else []
    return Explanation(best, by_form, splits, list(dict.fromkeys(waits)), query.rules, others)


def _worse_splits(query: Query, by_form: dict[str, int | None], best: int) -> Iterator[Split]:
    for form, value in by_form.items():
        if value == best + 1 or (value == best and form == STANDARD):
            better = _splits(query, form, best) if value == best else ()
            pieces = {replace(split, lacking=None) for split in better}
            found = _splits(query, form, best + 1)
            yield from (split for split in found if replace(split, lacking=None) not in pieces)


def _splits(query: Query, form: str, shanten: int) -> Iterator[Split]:
    tiles, (rest, wilds, within_reach) = query.rules.tile_set, without_wilds(query)
    counts, limits, most = rest.rows[0], rest.limits[0], wild_limits(query)[0]
    doubled = tuple((kind, kind) for kind in np.flatnonzero(counts >= 2).tolist())
    # The kinds that a special form takes first: those held, and then those that can be drawn.
    likeliest = np.lexsort((-limits.astype(int), -counts.astype(int))).tolist()
    likeliest = [kind for kind in likeliest if most[kind] >= 2]
    if form == STANDARD:
        groups = int(query.checked_groups()[0])
        kept, supplied = 3 * groups + 1 - shanten - int(wilds[0]), (most - limits).tolist()
        rules = run_starts(query.rules), groups, kept, supplied, int(within_reach[0])
        ways = Splitter(counts.tolist(), limits.tolist(), *rules).splits() if kept >= 0 else ()
    elif form == SEVEN_PAIRS:
        ways = [(doubled, [(kind, kind) for kind in likeliest[:7]])]
    else:
        orphans = orphan_kinds(tiles)
        pairs = [(pair,) for pair in doubled if pair[0] in orphans] or [()]
        second = tuple(kind for kind in likeliest if kind in orphans)[:1]
        ways = [(pair, [orphans, pair[0][:1] if pair else second]) for pair in pairs]

    def taz(piece: Piece) -> Taz:
        return trusted(tiles, np.bincount(np.array(piece, int), minlength=tiles.kinds))

    for blocks, won in ways:
        lacking = np.maximum(taz(sum(won, ())).counts, counts) - counts
        yield Split(
            form,
            tuple(taz(block) for block in blocks if len(block) == 3),
            tuple(taz(block) for block in blocks if len(block) == 2 and block[0] == block[1]),
            tuple(taz(block) for block in blocks if len(block) == 2 and block[0] != block[1]),
            trusted(tiles, counts - taz(sum(blocks, ())).counts),
            trusted(tiles, lacking) if wilds[0] else None,
        )


def _wild_waits(query: Query, discard: str | None = None) -> Iterator[Wait]:
    """A wild changes its part to suit the winning tile, so these waits have no one shape."""
    tiles = query.rules.tile_set
    if discard is None and query.sizes()[0] % 3 != 1:
        for spare in np.flatnonzero(query.rows[0]).tolist():
            yield from _wild_waits(after_discard(query, spare), tiles.labels[spare])
        return
    unseen, groups = (query.available - query.rows)[0].tolist(), query.checked_groups()
    for form in query.rules.forms:
        found = measure_nearest(query._replace(rules=replace(query.rules, forms=(form,))), groups)
        for kind in np.flatnonzero(found.accepted[0] & (found.shanten[0] == 0)).tolist():
            yield Wait(tiles.labels[kind], "wild", form, Taz(tiles), unseen[kind], discard)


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
