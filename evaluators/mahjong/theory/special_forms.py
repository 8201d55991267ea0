"""Rules of thumb for seven pairs and thirteen orphans, scored on every hand of 13 or 14 tiles.

Either form sees only how many kinds are held once, twice, three and four times; thirteen orphans
looks only at terminals and honours. So the hands are counted by those four numbers.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from ....framework.tiles.tile_set import FOUR_PLAYER
from ..analysis.shanten import shanten
from ..hand import Hand
from ..rules import SEVEN_PAIRS, orphan_kinds
from .formulas import Formula, checked_value, find_formula

COPIES = 4


class Tally(NamedTuple):
    """Of the kinds that count: those held at all, twice or more, just three times, and four."""

    k: int
    p: int
    t: int
    q: int

    def __str__(self) -> str:
        return ", ".join(f"{letter} = {count}" for letter, count in self._asdict().items())


class FormMiss(NamedTuple):
    hand: str
    tiles: int
    formula: int
    exact: int


def errors_in_form(formula: Formula, form: str, tiles: int) -> tuple[Counter[int], FormMiss | None]:
    """How many physical hands have each error; and a miss of the commonest sort."""
    function, errors, misses = find_formula(formula, form), Counter(), []
    tallies, hands, weights = zip(*_sorts(form, tiles), strict=True)
    truths = np.atleast_1d(np.asarray(shanten(np.array(hands), forms=form))).tolist()
    for tally, hand, weight, exact in zip(tallies, hands, weights, truths, strict=True):
        value = checked_value(function, tally)
        errors[value - exact] += weight
        if value != exact:
            misses.append((weight, FormMiss(str(Hand(FOUR_PLAYER, hand)), tiles, value, exact)))
    return errors, max(misses)[1] if misses else None


def _sorts(form: str, tiles: int) -> Iterator[tuple[Tally, list[int], int]]:
    """Each sort of hand: its tally, one such hand, and how many there are."""
    every = range(FOUR_PLAYER.kinds)
    counted = every if form == SEVEN_PAIRS else orphan_kinds(FOUR_PLAYER)
    others = [kind for kind in every if kind not in counted]
    for kinds_with in product(*(range(tiles // copies + 1) for copies in range(1, COPIES + 1))):
        held = [copies for copies, kinds in enumerate(kinds_with, 1) for _ in range(kinds)][::-1]
        rest = tiles - sum(held)
        if len(held) > len(counted) or not 0 <= rest <= len(others):
            continue
        ways = comb(len(counted), len(held)) * factorial(len(held))
        ways //= prod(map(factorial, kinds_with))
        ways *= prod(comb(COPIES, copies) for copies in held) * comb(COPIES * len(others), rest)
        count_of = dict(zip(counted, held, strict=False)) | dict.fromkeys(others[:rest], 1)
        tally = Tally(len(held), sum(kinds_with[1:]), *kinds_with[2:])
        yield tally, [count_of.get(kind, 0) for kind in every], ways
