"""Acceptance (ukeire): the draws that lower a hand's shanten, before and after each discard."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError, quoted
from ....framework.io.display import Results, Tabular
from ....framework.tiles.taz import Taz, trusted
from ..engine.measures import Measures, measure_acceptance
from ..hand_list import HandList
from ..query import Query, Tiles, make_query
from ..rules import IMPOSSIBLE, RuleOptions, Rules, or_none

NO_DISCARD = -1


@dataclass(frozen=True)
class Acceptance(Tabular):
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
class Acceptances(Tabular):
    """A batch: one entry for each hand. `accepted` has a column for each kind."""

    shanten: NDArray[np.int8]
    accepted: NDArray[np.bool_]
    count: NDArray[np.int32]
    rules: Rules

    def _records(self) -> Iterable[object]:
        arrays = {name: array for name, array in vars(self).items() if name != "rules"}
        for place, accepted in enumerate(self.accepted):
            row = {name: array[place] for name, array in arrays.items()}
            yield {**row, "accepted": np.flatnonzero(accepted).tolist()}


@dataclass(frozen=True, eq=False)
class Discards(Acceptances):
    """A batch: one entry for each kind that each hand can discard, by row and then by kind."""

    row: NDArray[np.intp]
    discard: NDArray[np.intp]


@overload
def acceptance(
    hand: str | Taz, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> Acceptance: ...
@overload
def acceptance(
    hand: Tiles, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> Acceptance | Acceptances: ...
def acceptance(
    hand: Tiles, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> Acceptance | Acceptances:
    """What a hand of 3n+1 tiles accepts. The arguments are those of `shanten`.

    >>> waits = acceptance("1112345678999m")
    >>> str(waits.accepted), waits.count
    ('123456789m', 23)
    """
    query = make_query(hand, seen, options, wilds)
    found = measure_acceptance(query)
    if query.single:
        return Acceptance(*_entry(query.rules, found, 0))
    return Acceptances(*found, query.rules)


@overload
def discards(
    hand: str | Taz, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> Results[Discard]: ...
@overload
def discards(
    hand: Tiles, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> Results[Discard] | Discards: ...
def discards(
    hand: Tiles, seen: Tiles | None = None, *, wilds: int = 0, **options: Unpack[RuleOptions]
) -> Results[Discard] | Discards:
    """Every discard from 3n+2 tiles, the best first. The arguments are those of `shanten`.

    The discard never counts among the unseen copies. When `seen` is given, even empty, it also
    lowers its kind's limit like any tile seen.
    """
    query = make_query(hand, seen, options, wilds)
    query.checked_groups()
    sizes = query.sizes()
    must_draw = sizes % 3 != 2 if query.rules.groups is None else sizes == 0
    if must_draw.any():
        row = int(must_draw.argmax())
        raise TazlabError(
            f"{query.where(row)}{sizes[row]} tiles must draw before they discard; "
            "ask for their acceptance"
        )
    rows, kinds, found = after_discards(query)
    if not query.single:
        return Discards(*found, query.rules, rows, kinds)
    labels = query.rules.tile_set.labels
    order = np.lexsort((-found.copies, found.shanten))
    return Results(Discard(*_entry(query.rules, found, at), labels[kinds[at]]) for at in order)


def ranked_choices(
    hands: Taz | HandList,
    seen: str | None = None,
    *,
    wilds: int = 0,
    **options: Unpack[RuleOptions],
) -> Discards:
    """The discards of a hand, or of hands of any sizes, by row and then the best first.

    A hand of 3n+1 tiles has one entry, its own acceptance, whose discard is `NO_DISCARD`.
    """
    query = make_query(hands, seen, options, wilds)
    query.checked_groups()
    must_draw = query.sizes() % 3 == 1
    drawing, discarding = np.flatnonzero(must_draw), np.flatnonzero(~must_draw)
    own = measure_acceptance(query.take(drawing))
    rows, kinds, left = after_discards(query.take(discarding))
    found = Measures._make(map(np.concatenate, zip(own, left, strict=True)))
    rows = np.concatenate([drawing, discarding[rows]])
    kinds = np.concatenate([np.full(len(drawing), NO_DISCARD), kinds])
    order = np.lexsort((-found.copies, found.shanten, rows))
    return Discards(
        *Measures._make(part[order] for part in found), query.rules, rows[order], kinds[order]
    )


def improvements(
    hand: Tiles,
    seen: Tiles | None = None,
    *,
    discard: str | None = None,
    wilds: int = 0,
    **options: Unpack[RuleOptions],
) -> Results[Improvement]:
    """The draws that keep one hand's shanten but let it accept more copies, the widest first.

    A hand of 3n+2 tiles names its `discard`. The other arguments are those of `shanten`.
    """
    query = make_query(hand, seen, options, wilds)
    if not query.single:
        raise TazlabError("improving draws are found for one hand at a time, not for a batch")
    query.checked_groups()
    if discard is not None:
        kind = query.rules.tile_set.kind(discard)
        if not query.rows[0, kind]:
            raise TazlabError(f"cannot discard {quoted(discard)}: the hand holds none")
        query = after_discard(query, kind)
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
    return Results(
        Improvement(
            *_entry(query.rules, after, at), labels[kinds[at]], labels[draw], int(unseen[draw])
        )
        for draw, at in best.items()
    )


def after_discards(query: Query) -> tuple[NDArray[np.intp], NDArray[np.intp], Measures]:
    """For each kind that each checked hand holds: the row, the kind, and what is left."""
    rows, kinds = np.nonzero(query.rows)
    if query.accurate:
        return rows, kinds, measure_acceptance(after_discard(query.take(rows), kinds))
    # Plain limits stay as they are, which spares a row of available copies for each entry.
    kept, entries = query.take(rows), np.arange(len(rows))
    kept.rows[entries, kinds] -= 1
    found = measure_acceptance(kept)
    found.copies[:] -= found.accepted[entries, kinds]
    return rows, kinds, found


def after_discard(query: Query, kinds: NDArray[np.intp] | int) -> Query:
    """The query after each row has discarded its entry of `kinds`, and so has seen it."""
    rows, available = query.rows.copy(), np.broadcast_to(query.available, query.rows.shape).copy()
    for counts in (rows, available):
        counts[np.arange(len(rows)), kinds] -= 1
    limits = available if query.accurate else query.limits
    return query._replace(rows=rows, available=available, limits=limits)


def _entry(rules: Rules, found: Measures, at: int) -> tuple[int | None, Taz, int, Rules]:
    accepted = trusted(rules.tile_set, found.accepted[at])
    return or_none(found.shanten[at]), accepted, int(found.copies[at]), rules
