"""The tiles that are dealt: the usual set made to fit a layout, or the user's own."""

from functools import lru_cache

import numpy as np

from ...framework.errors import quoted
from ...framework.tiles.taz import Taz
from ...framework.tiles.tile_set import SOLITAIRE, TileSet, TileSetLike, load_tile_set
from ..deal import MAX_COPIES, DealError, Faces, match_group

TilesSource = Taz | TileSetLike


@lru_cache(maxsize=256)
def usual_tiles(size: int, copies: int) -> TileSet:
    """The solitaire set, cut or extended to a size. The last face takes the remainder."""
    full, rest = divmod(size, copies)
    counts = [copies] * full + ([rest] if rest else [])
    counts += [0] * (SOLITAIRE.kinds - len(counts))
    extra = [f"face{kind + 1}" for kind in range(SOLITAIRE.kinds, len(counts))]
    honours = (*SOLITAIRE.honours, *extra)
    return TileSet(SOLITAIRE.colours, SOLITAIRE.numbers, honours, counts, SOLITAIRE.name)


def own_tiles(source: TilesSource) -> TileSet:
    """A whole tile set, or the part of one that a taz holds."""
    if isinstance(source, Taz):
        whole = source.tile_set
        tiles = TileSet(whole.colours, whole.numbers, whole.honours, source.counts.tolist())
    else:
        tiles = load_tile_set(source)
    for label, copies in zip(tiles.labels, tiles.copies.tolist(), strict=True):
        if copies and (group := match_group(label)) != label:
            raise DealError(f"{quoted(label)} matches every {group}; make them one kind, {group}")
        if copies % 2 or copies > MAX_COPIES:
            raise DealError(
                f"the tiles hold {copies} of {quoted(label)}; "
                f"a face needs an even number of tiles, at most {MAX_COPIES}"
            )
    return tiles


def face_names(tiles: TileSet) -> list[str]:
    """The name of each face number. A kind with no copies gets no number."""
    return [label for label, copies in zip(tiles.labels, tiles.copies, strict=True) if copies]


def box_of(tiles: TileSet) -> Faces:
    """The face number of each tile, in rising order."""
    copies = tiles.copies[tiles.copies > 0]
    return np.repeat(np.arange(len(copies), dtype=np.int16), copies)
