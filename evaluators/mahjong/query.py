"""The input of shanten and acceptance: hands and tiles seen, checked and turned into arrays."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, whole_number
from ...framework.tiles.taz import Counts, Taz, checked_counts, counts_of, listed_tazs
from ...framework.tiles.tile_set import TileSet, listed_tiles
from .hand import Hand, parse
from .hand_list import HandList
from .rules import (
    MAX_GROUPS,
    MELDS_COUNTED,
    USUAL_GROUPS,
    RuleOptions,
    Rules,
    make_rules,
    refuse_wilds,
)

Tiles = str | Taz | Sequence[str | Taz] | ArrayLike


class Query(NamedTuple):
    """Hands to value. `limits` and `available` have one row for all hands, or one for each."""

    rules: Rules
    rows: Counts
    """Contiguous and writable. Counts and sizes are checked by whatever reads them first."""
    melds: NDArray[np.int64] | None
    """The number of melds of each hand; None when no hand has any."""
    limits: Counts
    """The most copies of each kind that the concealed part of a winning hand may hold."""
    available: Counts
    """The copies that are neither melded nor seen."""
    accurate: bool
    """Whether tiles seen rule out the winning hands that would need them."""
    single: bool
    """Whether the caller gave one hand, not a batch."""
    wilds: int = 0
    """The wild tiles of each hand besides those in `rows`."""
    melded: Counts | None = None
    """Kept only with wilds, which may stand for a tile that is seen but not for one melded."""

    @property
    def has_wilds(self) -> bool:
        return bool(self.wilds or self.rules.tile_set.wilds)

    def where(self, row: int) -> str:
        return "" if self.single else f"row {row}: "

    def sizes(self) -> NDArray[np.int64]:
        return self.rows.sum(axis=1, dtype=np.int64) + self.wilds

    def checked_groups(self) -> NDArray[np.int64]:
        """The groups that each row aims for. An error names the first row that is no hand."""
        tiles = self.rules.tile_set
        checked_counts(tiles, self.rows[0] if self.single else self.rows)
        if (excess := self.rows > self.available).any():
            row, kind = np.argwhere(excess)[0]
            left = np.broadcast_to(self.available, self.rows.shape)[row, kind]
            total = int(self.rows[row, kind]) + int(tiles.copies[kind]) - int(left)
            tiles.too_many(kind, total, f"{self.where(row)}with the tiles seen there are ")
        sizes = self.sizes()
        melds = np.zeros_like(sizes) if self.melds is None else self.melds
        _, firsts, shape_of = np.unique(sizes << 32 | melds, return_index=True, return_inverse=True)
        groups = {
            row: self._groups_of(row, int(sizes[row]), int(melds[row])) for row in sorted(firsts)
        }
        return np.array([groups[row] for row in firsts], np.int64)[shape_of]

    def _groups_of(self, row: int, size: int, melds: int) -> int:
        try:
            return self.rules.concealed_groups(size, melds, self.where(row))
        except TazlabError as error:
            tiles, quads = self.rules.tile_set, np.flatnonzero(self.rows[row] == 4)
            surplus = size + 3 * melds - (3 * USUAL_GROUPS + 2)
            if not 0 < surplus <= len(quads):
                raise
            declared = [Taz(tiles, tiles.labels[kind]) * 4 for kind in quads[-surplus:]]
            rest = Taz(tiles, self.rows[row] - sum(quad.counts for quad in declared))
            advice = f"a declared quad goes in brackets, as in {Hand(tiles, rest, declared)}"
            raise TazlabError(f"{error}; {advice}") from None

    def take(self, rows: NDArray[np.intp]) -> "Query":
        """A batch of some rows, which may repeat."""
        return self._replace(
            rows=self.rows[rows],
            melds=None if self.melds is None else self.melds[rows],
            limits=self.limits if self.limits.ndim == 1 else self.limits[rows],
            available=self.available if self.available.ndim == 1 else self.available[rows],
            melded=self.melded
            if self.melded is None or self.melded.ndim == 1
            else self.melded[rows],
            single=False,
        )


def rules_for(hands: Any, options: RuleOptions) -> Rules:
    """The rules that `options` choose. A taz brings its own tile set, unless one is named."""
    first = hands[0] if isinstance(hands, list | tuple) and hands else hands
    if isinstance(first, Taz) and options.get("tile_set") is None:
        options = {**options, "tile_set": first.tile_set}
    return make_rules(**options)


def make_query(
    hands: Tiles | HandList, seen: Tiles | None, options: RuleOptions, wilds: int | None = None
) -> Query:
    """A caller that knows nothing of wilds gives None for them."""
    rules = rules_for(hands, options)
    tiles = rules.tile_set
    if wilds is None:
        refuse_wilds(tiles)
    elif wilds != 0:
        wilds = whole_number(wilds, "the number of wilds", 0, 3 * MAX_GROUPS + 2)
    counts, melded, melds = _read(tiles, _as_one_hand(tiles, hands))
    rows = np.require(np.atleast_2d(counts), np.uint8, ["C", "W"])
    gone = melded
    if seen is not None:
        try:
            is_one_each = counts.ndim == 2 and len(listed_tazs(seen) or ()) == len(rows)
            shown, shown_melded, _ = _read(
                tiles, seen if is_one_each else _as_one_hand(tiles, seen)
            )
        except TazlabError as error:
            raise TazlabError(f"the tiles seen: {error}") from None
        is_river = shown.ndim > counts.ndim and listed_tazs(seen) is not None
        if is_river:
            shown = shown.sum(axis=0, dtype=int)
            shown_melded = None if shown_melded is None else shown_melded.sum(axis=0, dtype=int)
        if shown.ndim > counts.ndim:
            raise TazlabError("the tiles seen by one hand are one text, taz or row, not a batch")
        if shown.ndim == 2 and len(shown) != len(rows):
            raise TazlabError(f"{len(shown)} rows of seen tiles were given for {len(rows)} hands")
        wide = shown.astype(np.int16 if shown.dtype == np.uint8 else int)
        gone = sum((part for part in (melded, shown_melded) if part is not None), wide)
    available = tiles.copies if gone is None else _available(tiles, gone, counts.ndim == 1)
    counted = seen is not None or rules.meld_rule == MELDS_COUNTED
    limits = available if counted else tiles.copies
    plain = rules, rows, melds, limits, available, seen is not None, counts.ndim == 1
    return Query(*plain, wilds or 0, melded) if wilds or tiles.wilds else Query(*plain)


def _as_one_hand(tile_set: TileSet, tiles: Any) -> Any:
    """A list of single tiles is one hand, and not a batch. Anything else stays as it is."""
    labels = listed_tiles(tile_set, tiles)
    return parse(labels, tile_set) if labels else tiles


def _available(tile_set: TileSet, gone: NDArray[Any], single: bool) -> Counts:
    if (excess := gone > tile_set.copies).any():
        *row, kind = np.argwhere(excess)[0]
        where = f"row {row[0]}: " if row and not single else ""
        tile_set.too_many(kind, int(gone[*row, kind]), f"{where}with the tiles seen there are ")
    return (tile_set.copies - gone).astype(np.uint8)


def _read(tile_set: TileSet, tiles: Any) -> tuple[Counts, Counts | None, NDArray[np.int64] | None]:
    """The concealed counts; and if there are melds, their counts and their number."""
    if isinstance(tiles, str | Taz):
        hand = parse(tiles, tile_set) if isinstance(tiles, str) else tiles
        counts = counts_of(tile_set, hand)
        if isinstance(hand, Hand) and hand.melds:
            return counts, checked_counts(tile_set, hand.melded()), np.array([len(hand.melds)])
        return counts, None, None
    if isinstance(tiles, HandList):
        return _read_each(tile_set, tiles.counts.copy(), tiles.parsed.items())
    if not isinstance(tiles, list | tuple):
        tiles = np.asarray(tiles)
        if tiles.dtype.kind not in "OU" or tiles.ndim != 1:  # A column of a table may hold text.
            return _as_bytes(tile_set, tiles), None, None
        tiles = tiles.tolist()
    if tiles and not isinstance(tiles[0], str | Taz):
        return checked_counts(tile_set, tiles), None, None
    return _read_each(tile_set, np.zeros((len(tiles), tile_set.kinds), np.uint8), enumerate(tiles))


def _read_each(
    tile_set: TileSet, rows: Counts, hands: Iterable[tuple[int, Any]]
) -> tuple[Counts, Counts | None, NDArray[np.int64] | None]:
    """As `_read`, after each of the numbered hands is read into its row."""
    melded, melds = np.zeros_like(rows), np.zeros(len(rows), np.int64)
    for row, hand in hands:
        if type(hand) is Hand and hand.tile_set is tile_set and not hand.melds:
            rows[row] = hand.counts
            continue
        try:
            if not isinstance(hand, str | Taz):
                raise TazlabError(f"a hand here is text or a taz, not {type(hand).__name__}")
            rows[row], own, number = _read(tile_set, hand)
        except TazlabError as error:
            raise TazlabError(f"row {row}: {error}") from None
        if own is not None and number is not None:
            melded[row], melds[row] = own, number[0]
    return (rows, melded, melds) if melds.any() else (rows, None, None)


def _as_bytes(tile_set: TileSet, counts: NDArray[Any]) -> Counts:
    """Counts as bytes, without the cost of checking copies, which look-ups do for free."""
    shaped = counts.ndim in (1, 2) and counts.shape[-1] == tile_set.kinds and counts.size
    if shaped and counts.dtype == np.uint8:
        return counts
    whole = counts.dtype.kind in "iu" and counts.dtype.isnative
    if shaped and whole and counts.view(f"u{counts.itemsize}").max() < 128:
        return counts.astype(np.uint8)
    return checked_counts(tile_set, counts)
