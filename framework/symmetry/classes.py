"""Going through all the hands of a size by one hand of each symmetry class, with its weight."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError
from ..io.progress import progress_bar
from ..jit.kernel import kernel
from ..jit.threads import worker_count
from ..tiles.enumeration import count_tazs, physical_weights
from ..tiles.taz import BATCH_ROWS, Counts
from ..tiles.tile_set import TileSet
from .families import Symmetry, group_order
from .holdings import Numbers
from .index import HandIndex, Sizes, padded

MAX_CELLS = 2_000_000_000

Result = TypeVar("Result")
Choice = Callable[[tuple[int, ...], Counts], NDArray[np.bool_]]
"""Given a part's kinds and holdings of it, which of those to take."""


class Classes(NamedTuple):
    """A batch of hands, each of which stands for its class."""

    rows: Counts
    tazs: Numbers
    """The distinct hands in the class."""
    weights: NDArray[Any]
    """The ways to be dealt any of them."""


class Product(NamedTuple):
    """Hands made of one chosen holding of each part. The first four have a row for each part."""

    kinds: Numbers
    widths: Numbers
    bounds: Numbers
    """Where the part's holdings begin and end in the last three."""
    is_tied: NDArray[np.bool_]
    """Whether the part can be exchanged with the one before it."""
    holdings: Counts
    members: Numbers
    deals: Numbers

    @property
    def hands(self) -> int:
        return math.prod(np.diff(self.bounds).ravel().tolist())


def product_of(index: HandIndex, sizes: Sizes, chosen: list[Any] | None = None) -> Product:
    """A block's hands, or those whose holding of each part is among the `chosen` classes."""
    widths, each = np.array(list(map(len, index.parts))), []
    for part, (holdings, size) in enumerate(zip(index.holdings, sizes, strict=True)):
        some = slice(None) if chosen is None else chosen[part]
        rows = np.pad(holdings.rows[size][some], ((0, 0), (0, widths.max() - widths[part])))
        each.append((rows, holdings.members[size][some], _deals(holdings, size)[some]))
    ends = np.cumsum([0, *(len(rows) for rows, _, _ in each)])
    return Product(
        padded(list(map(np.array, index.parts))),
        widths,
        np.column_stack([ends[:-1], ends[1:]]),
        np.array([index.ties(sizes, part)[0] < part for part in range(len(sizes))]),
        *map(np.concatenate, zip(*each, strict=True)),
    )


def _deals(holdings: Any, size: int) -> Numbers:
    deals = holdings.deals(size)
    return deals if deals.dtype == np.int64 else np.zeros(len(deals), np.int64)


def list_hands(index: HandIndex, product: Product, places: range, orders: int = 0) -> Classes:
    """The hands at some places of a product, in which the last part changes fastest.

    With the block's `orders`, hands that only exchange tied parts come once, with their weights.
    """
    rows = np.zeros((len(places), index.tile_set.kinds), np.uint8)
    tazs, weights = np.empty((2, len(places)), np.int64)
    lengths = np.diff(product.bounds).ravel()
    held = product.bounds[:, 0] + np.unravel_index(places.start, lengths)
    count = _list_hands(product, held, orders, rows, tazs, weights)
    return Classes(rows[:count], tazs[:count], weights[:count])


@kernel
def _list_hands(
    product: Product, held: Numbers, orders: int, rows: Counts, tazs: Numbers, weights: Numbers
) -> int:
    bounds, count = product.bounds, 0
    for _ in range(len(rows)):
        ways, members, deals, tied, equal = orders, 1, 1, 1, 1
        for part in range(len(held)):
            members *= product.members[held[part]]
            deals *= product.deals[held[part]]
            if not product.is_tied[part]:
                tied = equal = 1
                continue
            step = held[part] - bounds[part, 0] - (held[part - 1] - bounds[part - 1, 0])
            tied, equal = tied + 1, equal + 1 if step == 0 else 1
            ways = 0 if step > 0 else ways * tied // equal
        if ways or not orders:
            for part in range(len(held)):
                kinds, holding = product.kinds[part], product.holdings[held[part]]
                for slot in range(product.widths[part]):
                    rows[count, np.uint64(kinds[slot])] = holding[slot]
            tazs[count], weights[count] = ways * members, ways * deals
            count += 1
        for part in range(len(held) - 1, -1, -1):
            held[part] += 1
            if held[part] < bounds[part, 1]:
                break
            held[part] = bounds[part, 0]
    return count


def in_batches(count: int) -> Iterator[range]:
    return (range(count)[start : start + BATCH_ROWS] for start in range(0, count, BATCH_ROWS))


def index_within_limit(tile_set: TileSet, symmetry: Symmetry, size: int) -> HandIndex:
    """An index whose classes are few enough to go through, and can be counted in 64 bits."""
    tazs = count_tazs(tile_set, size)
    if tazs < 2**63 and tazs // group_order(symmetry) <= MAX_CELLS:
        index = HandIndex(tile_set, symmetry, size)
        if index.cells <= MAX_CELLS:
            return index
    raise TazlabError(
        f"even by symmetry, the {tile_set.name} set has more hands of {size} tiles than the limit "
        f"for trying them all, {MAX_CELLS:,}"
    )


def map_classes(
    index: HandIndex, work: Callable[[Classes], Result], workers: int | None = None
) -> Iterator[Result]:
    """`work` on each batch of classes, on threads, in a fixed order and under a progress bar."""
    tiles, workers = index.tile_set, worker_count(workers)
    fits = math.comb(tiles.size, min(index.size, tiles.size // 2)) < 2**63

    def batches() -> Iterator[tuple[Product, range, int]]:
        for sizes in index.starts:
            product, orders = product_of(index, sizes), index.orders(sizes)
            yield from ((product, places, orders) for places in in_batches(product.hands))

    def attempt(batch: tuple[Product, range, int]) -> list[Result]:
        rows, tazs, weights = list_hands(index, *batch)
        if not fits:
            weights = physical_weights(tiles.copies, rows).astype(object) * tazs
        return [work(Classes(rows, tazs, weights))] if len(rows) else []

    waiting, done = batches(), 0
    with ThreadPoolExecutor(workers) as pool, progress_bar("classes of hands") as advance:
        while some := list(islice(waiting, 8 * workers)):
            for results in (pool.map if workers > 1 else map)(attempt, some):
                yield from results
            done += sum(len(places) for _, places, _ in some)
            if advance:
                advance(done, index.cells)
