"""Acceptance: the draws that bring a hand nearer, before and after each discard."""

from dataclasses import dataclass
from typing import Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.taz import Taz, trusted
from .measuring import Measures, measure_acceptance, or_none
from .queries import Query, Tiles, make_query
from .rules import IMPOSSIBLE, RuleOptions, Rules


@dataclass(frozen=True)
class Acceptance:
    """A hand's shanten, one tile of each kind that lowers it, and those kinds' unseen copies."""

    shanten: int | None
    accepted: Taz
    count: int
    rules: Rules


@dataclass(frozen=True)
class Discard(Acceptance):
    """The acceptance that is left after a discard."""

    discard: str


@dataclass(frozen=True)
class Improvement(Discard):
    """A draw, its unseen copies, and the discard after it that widens acceptance the most."""

    draw: str
    copies: int


@dataclass(frozen=True, eq=False)
class Acceptances:
    """A batch: one entry for each hand. `accepted` has a column for each kind."""

    shanten: NDArray[np.int8]
    accepted: NDArray[np.bool_]
    count: NDArray[np.int32]
    rules: Rules


@dataclass(frozen=True, eq=False)
class Discards(Acceptances):
    """A batch: one entry for each kind that each hand can discard, by row and then by kind."""

    row: NDArray[np.intp]
    discard: NDArray[np.intp]


@overload
def acceptance(
    hand: str | Taz, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> Acceptance: ...
@overload
def acceptance(
    hand: Tiles, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> Acceptance | Acceptances: ...
def acceptance(
    hand: Tiles, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> Acceptance | Acceptances:
    """What a hand of 3n+1 tiles accepts. The arguments are those of `shanten`.

    >>> waits = acceptance("1112345678999m")
    >>> str(waits.accepted), waits.count
    ('123456789m', 23)
    """
    query = make_query(hand, seen, options)
    found = measure_acceptance(query)
    if query.single:
        return Acceptance(*_entry(query.rules, found, 0))
    return Acceptances(*found, query.rules)


@overload
def discards(
    hand: str | Taz, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> list[Discard]: ...
@overload
def discards(
    hand: Tiles, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> list[Discard] | Discards: ...
def discards(
    hand: Tiles, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> list[Discard] | Discards:
    """Every discard from 3n+2 tiles, the best first. The arguments are those of `shanten`.

    The discard never counts among the unseen copies. When `seen` is given, even empty, it also
    lowers its kind's limit like any tile seen.
    """
    query = make_query(hand, seen, options)
    query.checked_groups()
    sizes = query.sizes()
    for row in np.flatnonzero(sizes % 3 != 2 if query.rules.groups is None else sizes == 0)[:1]:
        raise TazlabError(
            f"{query.where(row)}{sizes[row]} tiles must draw before they discard; "
            "ask for their acceptance"
        )
    rows, kinds, found = after_discards(query)
    if not query.single:
        return Discards(*found, query.rules, rows, kinds)
    labels = query.rules.tile_set.labels
    order = np.lexsort((-found.copies, found.shanten))
    return [Discard(*_entry(query.rules, found, at), labels[kinds[at]]) for at in order]


def improvements(
    hand: Tiles, seen: Tiles | None = None, **options: Unpack[RuleOptions]
) -> list[Improvement]:
    """The draws that keep the shanten of one hand of 3n+1 tiles but let it accept more copies."""
    query = make_query(hand, seen, options)
    if not query.single:
        raise TazlabError("improving draws are found for one hand at a time, not for a batch")
    return improving_draws(query)


def improving_draws(query: Query) -> list[Improvement]:
    """The improvements of a query's only row, the widest first."""
    now = measure_acceptance(query)
    unseen = (query.available - query.rows)[0]
    draws = np.flatnonzero((unseen > 0) & ~now.accepted[0] & (now.shanten[0] != IMPOSSIBLE))
    drawn = query.take(np.zeros_like(draws))
    drawn.rows[np.arange(len(draws)), draws] += 1
    rows, kinds, after = after_discards(drawn)
    wider = np.flatnonzero((after.shanten == now.shanten[0]) & (after.copies > now.copies[0]))
    labels, best = query.rules.tile_set.labels, {}
    for at in wider[np.argsort(-after.copies[wider], kind="stable")]:
        best.setdefault(draws[rows[at]], at)
    return [
        Improvement(
            *_entry(query.rules, after, at), labels[kinds[at]], labels[draw], int(unseen[draw])
        )
        for draw, at in best.items()
    ]


def after_discards(query: Query) -> tuple[NDArray[np.intp], NDArray[np.intp], Measures]:
    """For each kind that each checked hand holds: the row, the kind, and what is left."""
    rows, kinds = np.nonzero(query.rows)
    kept, entries = query.take(rows), np.arange(len(rows))
    kept.rows[entries, kinds] -= 1
    if query.accurate:
        return rows, kinds, measure_acceptance(with_one_more_seen(kept, kinds))
    found = measure_acceptance(kept)
    found.copies[:] -= found.accepted[entries, kinds]
    return rows, kinds, found


def with_one_more_seen(query: Query, kinds: NDArray[np.intp]) -> Query:
    """The query after each row has seen a copy of its entry in `kinds`."""
    available = np.broadcast_to(query.available, query.rows.shape).copy()
    available[np.arange(len(kinds)), kinds] -= 1
    return query._replace(available=available, limits=available if query.accurate else query.limits)


def _entry(rules: Rules, found: Measures, at: int) -> tuple[int | None, Taz, int, Rules]:
    accepted = trusted(rules.tile_set, found.accepted[at])
    return or_none(found.shanten[at]), accepted, int(found.copies[at]), rules
