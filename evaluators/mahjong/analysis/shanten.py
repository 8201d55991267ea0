"""Shanten (deficiency minus 1): how far a mahjong hand, or each of a batch, is from ready."""

from typing import Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ....framework.tiles.taz import Taz
from ..engine.lookup import NO_HAND, shanten_of
from ..engine.measures import measure_shanten, measure_wide_shanten
from ..engine.tables import Tables, tables_for
from ..query import Tiles, make_query
from ..rules import RuleOptions, make_rules, or_none

_BYTES = np.dtype(np.uint8)
_usual_tables: list[Tables] = []


@overload
def shanten(
    hand: str | Taz, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> int | None: ...
@overload
def shanten(
    hand: Tiles, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> int | None | NDArray[np.int8]: ...
def shanten(
    hand: Tiles, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> int | None | NDArray[np.int8]:
    """The fewest tiles that a hand lacks for a win, minus 1: ready is 0, and complete -1.

    `hand` is text, a taz or counts; or a batch of them, which gives an array. `seen` holds the
    tiles that can no longer be drawn. A hand that can never win gives None, or `IMPOSSIBLE` in
    a batch. `wilds` adds that many wild tiles to each hand. The options are `tile_set`, `forms`,
    `meld_rule` and `groups`.

    >>> shanten("123456789m1111p")
    1
    """
    # Loops in Python call this once a hand, so the usual case goes straight to the kernel.
    if type(hand) is np.ndarray and seen is None and not options and not wilds:  # noqa: SIM102
        if hand.dtype is _BYTES and hand.shape == (34,) and hand.flags.carray:
            if not _usual_tables:
                _usual_tables.append(tables_for(make_rules()))
            if (value := shanten_of(_usual_tables[0], hand)) != NO_HAND:
                return value
    is_wide = type(hand) is np.ndarray and hand.dtype == np.int64 and hand.ndim == 2
    is_wide = is_wide and seen is None and not wilds
    if is_wide and (values := measure_wide_shanten(hand, options)) is not None:
        return values
    query = make_query(hand, seen, options, wilds)
    values = measure_shanten(query)
    return or_none(values[0]) if query.single else values
