"""The census: how many hands of a size have each shanten, found by combining suits."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import comb
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError, whole_number
from ....framework.io.display import Tabular
from ....framework.tiles.taz import Taz
from ..engine import classes
from ..engine.classes import FAR, Block, Distances, automaton, blocks_of, empty_class, merged
from ..rules import (
    MAX_GROUPS,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    USUAL_GROUPS,
    RuleOptions,
    Rules,
    make_rules,
    or_none,
    orphan_kinds,
)
from .shanten import shanten

MAX_CLASS_PAIRS = 4_000_000
_PRODUCTS_AT_ONCE = 500_000

# A key packs all that shanten needs to know of some tiles. The fields below the class add up.
_SIZE, _PAIRS, _SINGLES, _ORPHANS, _ORPHAN_PAIRS, _CLASS = range(0, 48, 8)
_FIELDS = (1 << _CLASS) - 1

Keys = NDArray[np.int64]
Weights = NDArray[Any]
"""Exact counts: int64 where they are sure to fit, and otherwise Python's integers."""

_Merged = tuple[Distances, NDArray[np.intp]]
"""The classes of a merge, and which of them each left class makes with each right one."""
_MOST_EXCHANGES = 500


@dataclass(frozen=True)
class Census(Tabular):
    """`counts` maps each shanten that occurs to its number of hands; None is impossible."""

    tiles: int
    distinct: bool
    counts: dict[int | None, int]
    rules: Rules

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> Fraction | None:
        """The exact mean shanten; None if the set holds no winning hand."""
        if None in self.counts:
            return None
        return Fraction(sum((value or 0) * n for value, n in self.counts.items()), self.total)

    @cached_property
    def examples(self) -> dict[int | None, Taz]:
        """A hand for each shanten, found by exchanging tiles towards the values still lacking."""
        tile_set, random = self.rules.tile_set, np.random.default_rng(0)
        one, found = np.eye(tile_set.kinds, dtype=np.uint8), {}
        rows = random.multivariate_hypergeometric(tile_set.copies.astype(int), self.tiles, 1)
        for _ in range(_MOST_EXCHANGES):
            values = np.asarray(shanten(rows.astype(np.uint8), **self.rules.options()), np.int64)
            for value, row in zip(*np.unique(values, return_index=True), strict=True):
                found.setdefault(or_none(value), Taz(tile_set, rows[row]))
            if not (lacking := [value for value in self.counts if value not in found]):
                break
            hand = rows[(abs(values - (lacking[0] or 0)) + random.random(len(rows))).argmin()]
            rows = (hand - one[hand > 0][:, None] + one[hand < tile_set.copies]).reshape(
                -1, len(one)
            )
        return {value: found[value] for value in self.counts if value in found}

    def _records(self) -> Iterable[object]:
        return ({"shanten": shanten, "hands": hands} for shanten, hands in self.counts.items())


class _Tally(NamedTuple):
    """The holdings of some blocks: how many have each key, and the classes that keys name."""

    keys: Keys
    weights: Weights
    distances: Distances


def census(tiles: int = 14, *, distinct: bool = False, **options: Unpack[RuleOptions]) -> Census:
    """Count all hands of `tiles` tiles by shanten: physical hands, or distinct multisets.

    >>> census(14, distinct=True, tile_set="one-suit", forms="standard").counts
    {-1: 13259, 0: 91065, 1: 14386, 2: 90}
    """
    rules, groups = rules_for_size(tiles, options)
    blocks, tile_set = blocks_of(rules.tile_set), rules.tile_set
    special = {SEVEN_PAIRS, THIRTEEN_ORPHANS} & set(rules.forms) if groups == USUAL_GROUPS else ()
    orphans = orphan_kinds(tile_set) if THIRTEEN_ORPHANS in special else ()
    # No count along the way exceeds that of all physical hands of its size.
    largest = comb(tile_set.size, min(tiles, tile_set.size // 2))
    one = np.ones(1, np.int64 if largest < 2**63 else object)

    @cache
    def tally(shape: Block, is_orphan: tuple[bool, ...]) -> _Tally:
        return _tally_block(shape, is_orphan, SEVEN_PAIRS in special, tiles, groups, distinct, one)

    whole = _Tally(np.zeros(1, np.int64), one, empty_class(groups))
    blocks.reverse()  # Honours first: they have the fewest keys.
    for block, together in zip(blocks, _merged_classes(blocks, groups), strict=True):
        is_orphan = tuple(block.first + rank in orphans for rank in range(len(block.copies)))
        part = tally(block._replace(first=0), is_orphan)
        whole = _combine(whole, part, together, tiles, exactly=block is blocks[-1])
    missing, weights = _summed(_missing(whole, rules, groups), whole.weights)
    values = [value - 1 if value < FAR else None for value in missing.tolist()]
    return Census(tiles, bool(distinct), dict(zip(values, weights.tolist(), strict=True)), rules)


def rules_for_size(tiles: int, options: RuleOptions) -> tuple[Rules, int]:
    """The rules and the groups for all hands of a size, which may imply more than four groups."""
    tiles = whole_number(tiles, "the number of tiles", 1, 3 * MAX_GROUPS + 2)
    if options.get("groups") is None and tiles > 3 * USUAL_GROUPS + 2:
        if tiles % 3 == 0:
            raise TazlabError(f"{tiles} tiles are not a hand, which has 3n+1 or 3n+2")
        options = {**options, "groups": tiles // 3}
    rules = make_rules(**options)
    if tiles > rules.tile_set.size:
        raise TazlabError(
            f"the {rules.tile_set.name} set has {rules.tile_set.size} tiles, fewer than {tiles}"
        )
    return rules, rules.concealed_groups(tiles)


def _tally_block(
    block: Block,
    is_orphan: tuple[bool, ...],
    seven_pairs: bool,
    tiles: int,
    groups: int,
    distinct: bool,
    weights: Weights,
) -> _Tally:
    steps, distances = automaton(block.copies, block.runs, groups)
    keys = np.zeros(1, np.int64)
    for step, limit, orphan in zip(steps, block.copies, is_orphan, strict=True):
        new_keys, new_weights = [], []
        for held in range(min(limit, tiles) + 1):
            added = held << _SIZE
            added |= seven_pairs * ((held >= 2) << _PAIRS | (held == 1 < limit) << _SINGLES)
            added |= orphan * ((held >= 1) << _ORPHANS | (held >= 2) << _ORPHAN_PAIRS)
            fits = _field(keys, _SIZE) + held <= tiles
            states = step[keys[fits] >> _CLASS, held].astype(np.int64)
            new_keys.append(states << _CLASS | (keys[fits] & _FIELDS) + added)
            new_weights.append(weights[fits] * (1 if distinct else comb(limit, held)))
        keys, weights = _summed(_capped(np.concatenate(new_keys)), np.concatenate(new_weights))
    return _Tally(keys, weights, distances)


def _merged_classes(blocks: list[Block], groups: int) -> list[_Merged]:
    """The classes as each block joins. Finding them before any counting makes a refusal quick."""
    parts = [automaton(block.copies, block.runs, groups).distances for block in blocks]
    whole, merges = empty_class(groups), []
    for part, following in zip(parts, [*parts[1:], ()], strict=True):
        # A sixteenth of a merge has most of its classes, and so shows if the next is too large.
        _merge_within_limit(whole[::16], part, len(following))
        merge = _merge_within_limit(whole, part, len(following))
        merges.append(merge)
        whole = merge[0]
    return merges


def _merge_within_limit(left: Distances, right: Distances, following: int) -> _Merged:
    distances, numbers = classes.distinct(merged(left, right))
    if len(distances) * following > MAX_CLASS_PAIRS:
        raise TazlabError(
            f"this census would merge over {MAX_CLASS_PAIRS:,} pairs of classes, the limit; "
            "try fewer tiles"
        )
    return distances, numbers


def _combine(left: _Tally, right: _Tally, together: _Merged, tiles: int, exactly: bool) -> _Tally:
    """Every left holding with every right one, up to `tiles` tiles or with exactly so many."""
    distances, numbers = together
    class_of = numbers.astype(np.int64).reshape(len(left.distances), -1) << _CLASS
    keys, weights = left.keys[:0], left.weights[:0]
    left_sizes, right_sizes = _field(left.keys, _SIZE), _field(right.keys, _SIZE)
    for size in range(tiles + 1):
        fits = right_sizes == tiles - size if exactly else right_sizes <= tiles - size
        others, other_weights = right.keys[fits], right.weights[fits]
        rows = np.flatnonzero(left_sizes == size)
        for part in np.array_split(rows, len(rows) * len(others) // _PRODUCTS_AT_ONCE + 1):
            own = left.keys[part, None]
            both = class_of[own >> _CLASS, others >> _CLASS] | (own & _FIELDS) + (others & _FIELDS)
            products = left.weights[part, None] * other_weights
            keys, weights = _summed(
                np.append(keys, _capped(both.ravel())), np.append(weights, products)
            )
    return _Tally(keys, weights, distances)


def _missing(hands: _Tally, rules: Rules, groups: int) -> Keys:
    keys, copies = hands.keys, rules.tile_set.copies
    by_form = [np.full(len(keys), FAR)]
    if STANDARD in rules.forms:
        by_form.append(hands.distances[keys >> _CLASS, groups, 1])
    if groups == USUAL_GROUPS and SEVEN_PAIRS in rules.forms and (copies >= 2).sum() >= 7:
        by_form.append(14 - 2 * _field(keys, _PAIRS) - _field(keys, _SINGLES))
    can_double = (copies[list(orphan_kinds(rules.tile_set))] >= 2).any()
    if groups == USUAL_GROUPS and THIRTEEN_ORPHANS in rules.forms and can_double:
        by_form.append(14 - _field(keys, _ORPHANS) - _field(keys, _ORPHAN_PAIRS))
    return np.min(by_form, axis=0)


def _field(keys: Keys, place: int) -> Keys:
    return keys >> place & 255


def _capped(keys: Keys) -> Keys:
    """Forget singles past the seventh kind and orphan pairs past the first: no form uses them."""
    spare_singles = np.maximum(_field(keys, _SINGLES) + _field(keys, _PAIRS) - 7, 0)
    spare_pairs = np.maximum(_field(keys, _ORPHAN_PAIRS) - 1, 0)
    return keys - (spare_singles << _SINGLES) - (spare_pairs << _ORPHAN_PAIRS)


def _summed(keys: Keys, weights: Weights) -> tuple[Keys, Weights]:
    """Each different key, ascending, with the sum of its weights."""
    order = np.argsort(keys)
    keys = keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], np.add.reduceat(weights[order], starts)
