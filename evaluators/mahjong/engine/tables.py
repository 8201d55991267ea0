"""Building the shanten look-up tables for a tile set and its winning forms."""

import operator
from functools import lru_cache, reduce
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ..query import Query
from ..rules import (
    IMPOSSIBLE,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    USUAL_GROUPS,
    Rules,
    orphan_kinds,
)
from .classes import FAR, Block, automaton, blocks_of, distinct, empty_class, merged

KINDS, BLOCKS, WIDTH, GROUPS, CLASSES, HOLDINGS = 64, 8, 16, 5, 512, 1 << 23
"""The most that tables hold. Larger games use `nearest.py`."""
ROWS_WORTH_NEW_TABLES = 10_000

# Each count of each kind has a word. Adding up the words of a hand sums all these fields at once.
INDEX_MASK = (1 << 26) - 1  # Wide enough for the indices of all blocks together.
SIZE, PAIRS, SINGLES, ORPHAN_PAIRS, ORPHANS = 26, 39, 42, 46, 49
FORM_MASK = (1 << 7) - 1
"""Covers a special form's two fields. They overflow only in hands too large for the form."""
BOTH_FORMS_MASK = (1 << 14) - 1
SIZE_MASK = (1 << 13) - 1
TOO_MANY = 64
"""The size that stands for more copies than there are, so one test of size checks a hand."""
TRIO_BASE = 6
"""Three counts are the digits of a byte in this base, whose last digit is too many copies."""

# Every block is read through a window of the same width, so that one unrolled loop serves all.
# The words and steps of a kind outside the block are 0. A row has 8 more entries than a byte
# needs, which keeps the rows from competing for the same lines of the processor's cache.
_BY_SLOT_AND_COUNT = (BLOCKS, WIDTH, 256 + 8)

# One record, since each further array costs a call from Python as much as a whole look-up.
_RECORD = np.dtype(
    [
        ("words", np.int64, _BY_SLOT_AND_COUNT),
        ("steps", np.uint32, _BY_SLOT_AND_COUNT),  # What a draw adds to the index, if one is left.
        ("trio_words", np.int64, (4, 3, TRIO_BASE**3)),  # By block, and three slots at a time.
        ("usual_shape", np.bool_),  # Whether there are `trio_words`.
        ("starts", np.int64, BLOCKS),
        ("blocks", np.int64),
        ("width", np.uint8),
        ("windows", np.uint8, BLOCKS),
        ("orphans", np.uint8, 13),
        ("limits", np.uint8, KINDS),
        ("groups_of_size", np.int8, SIZE_MASK + 1),
        ("missing", np.uint8, (GROUPS + 1, CLASSES)),
        ("missing_pairs", np.uint8, (GROUPS + 1, FORM_MASK + 1)),
        ("missing_orphans", np.uint8, (GROUPS + 1, FORM_MASK + 1)),
        ("missing_special", np.uint8, (GROUPS + 1, BOTH_FORMS_MASK + 1)),  # The less of those two.
        ("shanten_of_less", np.int8, (FAR + 1, FAR + 1)),  # By two numbers of missing tiles.
        ("missing_beside", np.uint8, (GROUPS + 1, CLASSES, 256)),  # `missing` of `merged`.
        ("merged", np.uint16, (CLASSES, CLASSES + 32)),  # Padded for the cache, too.
        ("merged_bytes", np.uint8, (256, 256)),  # The same in half the cache, if `few_classes`.
        ("few_classes", np.bool_),
        ("classes", np.uint8, HOLDINGS),
    ],
    align=True,
)

Tables = NDArray[Any]
"""An array of one record."""


def tables_for(rules: Rules) -> Tables:
    """The tables of `rules`, built at first use in a twentieth of a second."""
    tables = tables_if_small(rules, rules.tile_set.copies.tobytes())
    if tables is None:
        raise TazlabError(
            f"this needs a game that fits in tables, such as one of up to {GROUPS} groups, "
            f"{BLOCKS - 1} suits of 9 ranks, 4 copies and {KINDS} kinds"
        )
    return tables


def tables_if_useful(query: Query) -> Tables | None:
    """Tables, where they apply and repay the time to build them."""
    rules, limits = query.rules, query.limits
    if (
        limits.ndim == 2
        or query.has_wilds
        or (query.melds is not None and rules.groups is not None)
    ):
        return None
    usual = limits.tobytes() == rules.tile_set.copies.tobytes()
    if not usual and len(query.rows) < ROWS_WORTH_NEW_TABLES:
        return None
    if query.melds is not None or query.available is not limits:
        query.checked_groups()  # Tables know nothing of melds.
    return tables_if_small(rules, limits.tobytes())


@lru_cache(maxsize=16)
def tables_if_small(rules: Rules, limits: bytes) -> Tables | None:
    """The tables for winning hands within `limits`, or None if they would be too large."""
    depth = max(rules.groups or 0, USUAL_GROUPS)
    blocks = [
        block._replace(copies=tuple(limits[block.first :][: len(block.copies)]))
        for block in blocks_of(rules.tile_set)
    ]
    shapes = list(dict.fromkeys(block._replace(first=0) for block in blocks))
    sizes = [prod(limit + 1 for limit in shape.copies) for shape in shapes]
    needed = len(limits), len(blocks), rules.tile_set.numbers, depth, sum(sizes)
    if any(map(operator.gt, needed, (KINDS, BLOCKS, WIDTH, GROUPS, HOLDINGS))):
        return None
    tables = np.zeros(1, _RECORD)
    if not _fill_classes(tables[0], shapes, depth):
        return None
    for number, block in enumerate(blocks):
        tables[0]["starts"][number] = sum(sizes[: shapes.index(block._replace(first=0))])
    orphans = orphan_kinds(rules.tile_set) if THIRTEEN_ORPHANS in rules.forms else ()
    _fill_rules(tables[0], rules, limits, orphans)
    _fill_words(tables[0], blocks, len(limits), orphans)
    if [len(block.copies) for block in blocks] == [9, 9, 9, 7] and max(limits) < TRIO_BASE - 1:
        _fill_trio_words(tables[0])
    return tables


def _fill_classes(table: Any, shapes: list[Block], depth: int) -> bool:
    """Write the class of every holding, and of every two classes together, if they fit."""
    try:
        automata = [automaton(shape.copies, shape.runs, depth) for shape in shapes]
    except TazlabError:
        return False
    classes, numbers = distinct(
        np.concatenate([empty_class(depth), *(each.distances for each in automata)])
    )
    if len(classes) > 256:
        return False
    start, numbers = 0, numbers[1:]
    for steps, distances in automata:
        states = np.zeros(1, np.intp)
        for step in steps[:-1]:
            states = step.take(states, axis=0).ravel()
        holdings = numbers.astype(np.uint8)[steps[-1]].take(states, axis=0).ravel()
        table["classes"][start : start + len(holdings)] = holdings
        start, numbers = start + len(holdings), numbers[len(distances) :]
    while len(classes) <= CLASSES:
        known = len(classes)  # Class 0 is empty, so the known classes keep their numbers.
        classes, numbers = distinct(merged(classes, classes))
        if len(classes) == known:
            table["merged"][:known, :known] = numbers.reshape(known, known)
            table["merged_bytes"], table["few_classes"] = table["merged"][:256, :256], known <= 256
            table["missing"][: depth + 1, :known] = classes[:, :, 1].T
            together = table["merged"][:known, :256]
            table["missing_beside"][:, :known] = table["missing"][:, together]
            return True
    return False


def _fill_rules(table: Any, rules: Rules, limits: bytes, orphans: tuple[int, ...]) -> None:
    if STANDARD not in rules.forms:
        table["missing"] = FAR
    table["missing_pairs"] = table["missing_orphans"] = FAR
    singles, pairs = np.divmod(np.arange(FORM_MASK + 1), 1 << SINGLES - PAIRS)
    if SEVEN_PAIRS in rules.forms and sum(n >= 2 for n in limits) >= 7:
        table["missing_pairs"][USUAL_GROUPS] = 14 - 2 * pairs - np.minimum(singles, 7 - pairs)
    held, paired = np.divmod(np.arange(FORM_MASK + 1), 1 << ORPHANS - ORPHAN_PAIRS)
    orphan_limits = [limits[kind] for kind in orphans] or [0]
    if min(orphan_limits) >= 1 and max(orphan_limits) >= 2:
        table["missing_orphans"][USUAL_GROUPS] = np.maximum(14 - held - (paired > 0), 0)
    less = np.minimum(table["missing_orphans"][:, :, None], table["missing_pairs"][:, None, :])
    table["missing_special"] = less.reshape(GROUPS + 1, -1)
    less = np.indices((FAR + 1, FAR + 1)).min(axis=0)
    table["shanten_of_less"] = np.where(less < FAR, less - 1, IMPOSSIBLE)
    table["orphans"][: len(orphans)] = orphans
    table["limits"][: len(limits)] = list(limits)
    table["groups_of_size"][:] = -1
    if rules.groups is None:
        for size in range(3 * USUAL_GROUPS + 3):
            table["groups_of_size"][size] = size // 3 if size % 3 else -1
    else:
        table["groups_of_size"][: 3 * rules.groups + 3] = rules.groups


def _fill_words(table: Any, blocks: list[Block], kinds: int, orphans: tuple[int, ...]) -> None:
    width = max(len(block.copies) for block in blocks)
    table["blocks"], table["width"] = len(blocks), width
    for number, block in enumerate(blocks):
        table["windows"][number] = window = min(block.first, kinds - width)
        for rank, limit in enumerate(block.copies):
            kind, step = block.first + rank, prod(n + 1 for n in block.copies[rank + 1 :])
            words = table["words"][number, kind - window]
            words[:] = TOO_MANY << SIZE
            for held in range(min(limit + 1, TOO_MANY)):
                words[held] = held * step | held << SIZE | (held >= 2) << PAIRS
                words[held] |= (held == 1 and limit >= 2) << SINGLES
                if kind in orphans:
                    words[held] |= (held >= 1) << ORPHANS | (held >= 2) << ORPHAN_PAIRS
            table["steps"][number, kind - window, :limit] = step


def _fill_trio_words(table: Any) -> None:
    table["usual_shape"] = True
    for block, trio in np.ndindex(table["trio_words"].shape[:2]):
        words = table["words"][block, 3 * trio : 3 * trio + 3, :TRIO_BASE]
        sums = reduce(np.add.outer, words).ravel() + table["starts"][block] * (trio == 0)
        table["trio_words"][block, trio] = sums
