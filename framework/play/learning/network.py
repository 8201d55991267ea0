"""A small neural network from a hand to its chance of a win, for each number of draws.

The hand is cut into *views*: each suit, its mirror image, the honours, and, where melds span
colours, each number. Two layers turn a view's holding into an embedding. The embeddings are summed,
so exchanging suits changes nothing, and one more layer gives the chances. An embedding depends only
on its holding, so it is worked out once and kept, which is what makes a hand cheap to value.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...jit import lanes
from ...jit.kernel import kernel
from ...jit.lanes import LANES
from ...jit.shared_memory import is_written, mark_written
from ...symmetry.families import ANY_ORDER, MIRROR, Family, Symmetry
from ...symmetry.holdings import Numbers, code_terms
from ...symmetry.index import padded
from ...tiles.taz import Counts
from ...tiles.tile_set import TileSet
from ..rules import DrawGame

Matrix = NDArray[np.float32]


class Network(NamedTuple):
    """Weights, in the order of their use. A matrix has a row for each input, and a last for its
    bias. Its columns are a multiple of `LANES`."""

    holding: Matrix
    """An input for each copy of each slot of a view, and one that says which view it is."""
    hidden: Matrix
    embedding: Matrix
    hand: Matrix
    answers: Matrix
    """For each number of draws from 1, the log-odds of the square root of the chance."""


class Views(NamedTuple):
    """A row for each view. Views that are images of each other share their codes and inputs."""

    widths: Numbers
    kinds: Numbers
    terms: Numbers
    """Their sum is the code of a holding, as in `holdings.code_terms`."""
    first_code: Numbers
    first_input: Numbers
    """For each slot, the input of its first copy."""
    own_input: Numbers


class Memo(NamedTuple):
    """The embeddings, by code. Threads share it, and only the part that is used takes memory."""

    embeddings: Matrix
    is_known: NDArray[np.uint8]


def view_families(game: DrawGame) -> Symmetry:
    tiles = game.tile_set
    kinds = range(len(tiles.colours) * tiles.numbers)
    numbers = range(tiles.numbers * game.melds_span_colours)
    columns = [tuple(kinds[number :: tiles.numbers]) for number in numbers]
    return *game.symmetry, *(Family((column,), ANY_ORDER) for column in columns)


def views_of(tile_set: TileSet, families: Symmetry, size: int) -> tuple[Views, int, int]:
    """The views; and how many codes, and how many inputs, they have in all."""
    rows, codes, inputs = [], 0, 0
    for parts, order in families:
        copies = tuple(tile_set.copies[list(parts[0])].tolist())
        terms, own_codes = code_terms(copies, order, size)
        most = terms.shape[2] - 1
        firsts = inputs + 1 + np.arange(len(copies)) * (0 if order == ANY_ORDER else most)
        for kinds in (*parts, *(part[::-1] for part in parts if order == MIRROR)):
            rows.append((len(kinds), kinds, terms, codes, firsts, inputs))
        codes, inputs = codes + own_codes, int(firsts[-1]) + most
    columns = (padded(list(map(np.array, column))) for column in zip(*rows, strict=True))
    return Views(*columns), codes, inputs


@kernel(forceinline=True)
def code_of(views: Views, view: int, counts: Counts) -> int:
    code, before = views.first_code[view], np.uint64(0)
    for slot in range(np.uint64(views.widths[view])):
        count = np.uint64(counts[np.uint64(views.kinds[view, slot])])
        code += views.terms[view, slot, before, count]
        before += count
    return code


@kernel
def set_inputs(views: Views, view: int, counts: Counts, inputs: Matrix) -> None:
    for place in range(len(inputs)):
        inputs[place] = 0
    inputs[views.own_input[view]] = 1
    for slot in range(views.widths[view]):
        for copy in range(counts[views.kinds[view, slot]]):
            inputs[views.first_input[view, slot] + copy] += 1


@kernel(forceinline=True)
def _layer(inputs: Matrix, weights: Matrix, out: Matrix, is_rectified: bool) -> None:
    """BLAS would round differently from one processor to the next, and so change a seed's games."""
    rows, columns = weights.shape
    for column in range(0, columns, LANES):
        # Two sums in turn, since each addition waits for the one before.
        even, odd = lanes.load(weights, (rows - 1) * columns + column, LANES), lanes.zeros()
        for row in range(np.uint64(rows - 1)):
            weight = lanes.load(weights, np.int64(row) * columns + column, LANES)
            even, odd = odd, lanes.add_product(even, inputs[row], weight)
        total = lanes.add_product(even, np.float32(1), odd)
        lanes.store(
            out, column, LANES, lanes.maximum(total, lanes.zeros()) if is_rectified else total
        )


@kernel
def _embed(
    network: Network, views: Views, view: int, counts: Counts, work: Matrix, kept: Matrix
) -> None:
    set_inputs(views, view, counts, work[1])
    _layer(work[1], network.holding, work[2], True)
    _layer(work[2], network.hidden, work[1], True)
    _layer(work[1], network.embedding, work[2], False)
    for place in range(len(kept)):
        # Sums of whole numbers of this unit are exact, so the order of the suits cannot matter.
        kept[place] = np.rint(work[2, place] * np.float32(4096)) / np.float32(4096)


@kernel(forceinline=True)
def _find_log_odds(
    network: Network, views: Views, memo: Memo, counts: Counts, work: Matrix
) -> None:
    total, width = work[0], memo.embeddings.shape[1]
    for column in range(0, width, LANES):
        lanes.store(total, column, LANES, lanes.zeros())
    for view in range(len(views.widths)):
        code = code_of(views, view, counts)
        if not is_written(memo.is_known, code):
            _embed(network, views, view, counts, work, memo.embeddings[code])
            mark_written(memo.is_known, code)
        for column in range(0, width, LANES):
            own = lanes.load(memo.embeddings, code * width + column, LANES)
            lanes.store(
                total,
                column,
                LANES,
                lanes.add_product(lanes.load(total, column, LANES), np.float32(1), own),
            )
    for column in range(0, width, LANES):
        lanes.store(
            total, column, LANES, lanes.maximum(lanes.load(total, column, LANES), lanes.zeros())
        )
    _layer(total, network.hand, work[1], True)
    _layer(work[1], network.answers, total, False)


@kernel
def log_odds_of_rows(
    network: Network, views: Views, memo: Memo, rows: Counts, work: Matrix, first: int, out: Matrix
) -> None:
    """`out` gets as many answers as it has columns, from the `first` on."""
    for row in range(len(rows)):
        _find_log_odds(network, views, memo, rows[row], work)
        for column in range(np.uint64(out.shape[1])):
            out[row, column] = work[0, np.uint64(first) + column]


def work_shape(network: Network) -> tuple[int, int]:
    return 3, max(max(matrix.shape) for matrix in network)


def chance_from(log_odds: Any) -> Any:
    return (0.5 + 0.5 * np.tanh(0.5 * log_odds)) ** 2
