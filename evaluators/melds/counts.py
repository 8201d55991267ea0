"""How many hands of a size are complete, counted without listing them.

A hand may split in many ways, so the count follows *sets* of the sweep's positions: all that the
tiles so far could have led to. Hands that lead to the same set are carried on together.
"""

from dataclasses import dataclass
from math import comb

from ...framework.errors import TazlabError, whole_number
from ...framework.io.display import Tabular
from ...framework.tiles.tile_set import ways_to_choose
from .melding import MAX_TILES, Game, load_melding
from .reach import OutOfWork, Positions, Reach
from .sweep import Sweep, sweep_of

MAX_TRIAL_WORK, MAX_WORK = 4_000_000, 200_000_000


@dataclass(frozen=True)
class Count(Tabular):
    """`complete` of all `hands` are complete. The weighted counts tell a kind's copies apart."""

    game: str
    size: int
    wilds: int
    complete: int
    hands: int
    weighted_complete: int
    weighted_hands: int

    @property
    def chance(self) -> float:
        """That a dealt hand of this size, with this many wilds, is complete."""
        return self.weighted_complete / self.weighted_hands


def count(game: Game, size: int, *, wilds: int = 0) -> Count:
    """Count the complete hands of `size` tiles, of which exactly `wilds` are wild.

    >>> count("gin", 10).complete
    136694
    """
    return counts_up_to(game, size, wilds)[-1]


def counts_up_to(game: Game, size: int, wilds: int = 0) -> list[Count]:
    """The count of every size from `wilds` to `size`, for the work of the last."""
    melding = load_melding(game)
    sweep, copies = sweep_of(melding), melding.tile_set.copies.tolist()
    wilds = whole_number(wilds, "the number of wilds", 0, sweep.wild_copies)
    natural = [0 if kind in sweep.wild_kinds else most for kind, most in enumerate(copies)]
    size = whole_number(size, "the size", wilds, min(MAX_TILES, sum(natural) + wilds))
    columns = []
    complete = _within_limits(sweep, natural, wilds, size)
    for physical, found in zip((False, True), complete, strict=True):
        ways = ways_to_choose([copies[k] for k in sweep.wild_kinds], wilds, physical)[0][wilds]
        every = ways_to_choose(natural, size - wilds, physical)[0]
        columns += [[ways * hands for hands in column] for column in (found, every)]
    rows = enumerate(zip(*columns, strict=True), wilds)
    return [Count(melding.name, tiles, wilds, *row) for tiles, row in rows]


def _within_limits(sweep: Sweep, natural: list[int], wilds: int, size: int) -> list[list[int]]:
    """Count half the size first, so that a hopeless count is refused in seconds.

    The work grows about as the fifth power of the size, and little once a hand is half the set.
    The second count reuses what the first has worked out.
    """
    half = max(min(size, (sum(natural) + wilds) // 2) // 2, wilds)
    reach = Reach(sweep, natural, wilds, MAX_TRIAL_WORK)
    which = f"a trial with {half} tiles"
    try:
        _complete_hands(sweep, natural, reach, half - wilds)
        which, reach.max_work = "it", MAX_WORK
        return _complete_hands(sweep, natural, reach, size - wilds)
    except OutOfWork:
        raise TazlabError(
            f"this count is too large: {which} takes over {reach.max_work:,} steps, the limit; "
            "try fewer tiles or wilds"
        ) from None


def _complete_hands(sweep: Sweep, natural: list[int], reach: Reach, size: int) -> list[list[int]]:
    """The distinct and the weighted counts, by the number of tiles that are not wild."""
    # One integer holds the counts of all sizes, `width` bits each, so a shift adds a tile.
    tiles = sum(natural)
    width = comb(tiles, min(size, tiles // 2)).bit_length()
    mask = (1 << width * (size + 1)) - 1
    layer = {reach.start: [0, 1, 1]}  # The fewest tiles that lead there, and the two counts.
    for step in sweep.steps:
        following: dict[Positions, list[int]] = {}
        most = natural[step.kind]
        for held in range(min(most, size) + 1):
            ways, shift, advance = comb(most, held), width * held, reach.after(step, held)
            for positions, (fewest, distinct, weighted) in layer.items():
                if fewest + held > size:
                    continue
                after, owed = advance(positions)
                if after and fewest + held + owed <= size:
                    totals = following.setdefault(after, [size, 0, 0])
                    totals[0] = min(totals[0], fewest + held)
                    totals[1] += distinct << shift & mask
                    totals[2] += ways * (weighted << shift & mask)
            reach.spend(len(layer))
        layer = following
    won = [totals for positions, totals in layer.items() if reach.is_complete(positions)]
    packed = [sum(totals[column] for totals in won) for column in (1, 2)]
    return [[each >> width * n & (1 << width) - 1 for n in range(size + 1)] for each in packed]
