"""Uniform random deals. Deal number i depends only on the seed and i, in every release."""

from collections.abc import Iterator

import numpy as np

from ..framework.errors import whole_number
from ..framework.rng.seeds import DEAL_STREAM, MAX_SEED
from ..framework.rng.streams import new_stream, shuffled_rows
from ..framework.tiles.tile_set import SOLITAIRE, TileSet
from .deal import MAX_COPIES, Deal, DealError, Faces
from .layout import Layout, checked_layout


def tile_set_for(layout: Layout, copies: int = 4) -> TileSet:
    """The solitaire set, cut or extended to fill a layout. The last face takes the remainder."""
    checked_layout(layout).check_playable()
    copies = whole_number(copies, "the copies of a face", 2, MAX_COPIES)
    if copies % 2:
        raise DealError(f"a face needs an even number of tiles, not {copies}")
    full, rest = divmod(len(layout), copies)
    counts = [copies] * full + ([rest] if rest else [])
    counts += [0] * (SOLITAIRE.kinds - len(counts))
    extra = [f"face{kind + 1}" for kind in range(SOLITAIRE.kinds, len(counts))]
    honours = (*SOLITAIRE.honours, *extra)
    return TileSet(SOLITAIRE.colours, SOLITAIRE.numbers, honours, counts, SOLITAIRE.name)


def _box(tile_set: TileSet) -> Faces:
    return np.repeat(np.arange(tile_set.kinds, dtype=np.int16), tile_set.copies)


def deal_faces(tile_set: TileSet, seed: int, indices: range) -> Faces:
    """One row of face numbers for each of a run of deals."""
    return shuffled_rows(new_stream(seed, DEAL_STREAM), _box(tile_set), len(indices), indices.start)


def checked_trial(seed: int, index: int) -> tuple[int, int]:
    seed = whole_number(seed, "the seed", 0, MAX_SEED)
    return seed, whole_number(index, "the index", 0, MAX_SEED - 1)


def redeals(tile_set: TileSet, seed: int, index: int) -> Iterator[Faces]:
    """Deal number `index`, and then endless fresh shuffles from the rest of its stream."""
    seed, index = checked_trial(seed, index)
    stream = new_stream(seed, DEAL_STREAM, index)
    box = _box(tile_set)
    while True:
        yield shuffled_rows(stream, box, 1)[0]


def named_deal(layout: Layout, tile_set: TileSet, faces: Faces) -> Deal:
    return Deal(layout, [tile_set.labels[face] for face in faces])


def random_deal(layout: Layout, seed: int, index: int = 0, *, copies: int = 4) -> Deal:
    """Deal number `index` of a seed: the same deal that `win_rate` plays."""
    seed, index = checked_trial(seed, index)
    tile_set = tile_set_for(layout, copies)
    return named_deal(layout, tile_set, deal_faces(tile_set, seed, range(index, index + 1))[0])
