"""The sweep that the search and the count share: one step a kind, and the moves at each.

A colour's *state* says how many runs of each length are open. A *move* uses some copies of the
step's kind: to carry runs on or begin them, for sets, and for pairs. Sets of different colours
are settled when their number ends, from the tiles that they took and the most of one colour.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, product
from math import comb
from typing import NamedTuple

from ...framework.errors import TazlabError
from .melding import COLOURS, MAX_TILES, Melding

MAX_MOVES = 400_000
MAX_STATES = 1000
MAX_USED = 15

OpenRuns = tuple[int, ...]
"""How many open runs have each length, from 1 up."""


class Move(NamedTuple):
    used: int
    after: int
    """The colour's next state."""
    in_runs: int
    in_sets: int
    """Copies for sets of different colours. Those in no other field make sets of equal tiles."""
    pairs: int
    origin: int
    """At a colour's first step: the runs that are taken to wrap round from its last."""


class Step(NamedTuple):
    kind: int
    colour: int
    """The honours count as one more colour."""
    moves: list[list[Move]]
    """For each state, from the fewest copies up."""
    ends_colour: bool
    ends_number: bool


class Sweep:
    def __init__(self, game: Melding) -> None:
        tiles = game.tile_set
        self.game, self.colours = game, len(tiles.colours)
        self.wild_kinds = [tiles.kind(wild) for wild in game.wilds]
        self.wild_copies = int(tiles.copies[self.wild_kinds].sum())
        natural = [n for kind, n in enumerate(tiles.copies.tolist()) if kind not in self.wild_kinds]
        self.most_used = max(natural, default=0) + self.wild_copies
        if not game.extra_copies:
            self.most_used = int(tiles.copies.max())
        self.mixes_colours = bool(game.sets) and game.sets_of == COLOURS
        self.wraps = game.wrap and bool(game.runs)
        self.shortest = game.runs[0] if game.runs else 1
        # If every longer run can be cut into runs, lengths past the shortest need no telling apart.
        self.open_ended = len(game.runs) >= self.shortest
        width = self.shortest if self.open_ended else max(game.runs, default=1) - 1
        self._check_size(width)
        self.states = list(_count_lists(width, self.most_used))
        self._number_of = {runs: state for state, runs in enumerate(self.states)}
        self.owed = [self._owed(runs) for runs in self.states]
        self.steps = self._steps()

    def _check_size(self, width: int) -> None:
        states = comb(width + self.most_used, width)
        if (
            self.most_used > MAX_USED
            or states > MAX_STATES
            or self.colours * states.bit_length() > 62
        ):
            self._refuse()

    def _refuse(self) -> None:
        raise TazlabError(
            f"{self.game.name} allows too many overlapping melds to be solved exactly; "
            "take fewer copies, wilds or colours, or shorter runs"
        )

    def _owed(self, runs: OpenRuns) -> tuple[int, ...]:
        """The copies that unfinished runs need of each coming number."""
        return tuple(accumulate(runs[: self.shortest - 1]))[::-1]

    def covers(self, state: int, other: int) -> bool:
        """Whether a state can go on in every way that another can."""
        if not self.open_ended:
            return state == other
        owes_less = all(a <= b for a, b in zip(self.owed[state], self.owed[other], strict=True))
        return owes_less and sum(self.states[state]) >= sum(self.states[other])

    def can_end(self, state: int, origin: int) -> bool:
        return self.covers(state, origin) if self.wraps else not any(self.owed[state])

    def makes_sets(self, most: int, total: int) -> bool:
        """Whether `total` tiles of one number, at most `most` of a colour, fall into sets."""
        sets = self.game.sets
        if not total or not self.mixes_colours:
            return not total
        return max(most, -(-total // sets[-1])) * sets[0] <= total

    def _after(self, runs: OpenRuns, copies: int) -> Iterator[OpenRuns]:
        """The open runs after some copies of the next number have joined or begun runs."""
        unfinished, finished = runs[: self.shortest - 1], runs[self.shortest - 1 :]
        spare = copies - sum(unfinished)
        if spare >= 0 and self.open_ended:  # To lengthen a run is never worse than to begin one.
            longer = min(spare, finished[0])
            yield spare - longer, *unfinished[:-1], unfinished[-1] + longer
        elif spare >= 0:
            for longer in product(*(range(count + 1) for count in finished)):
                if sum(longer) <= spare:
                    yield (spare - sum(longer), *unfinished, *longer)[: len(runs)]

    def _moves(self, state: int, numbered: bool, origin: int = 0) -> list[Move]:
        game, most, mixes = self.game, self.most_used, self.mixes_colours
        in_equal_sets = sums_of(range(0) if mixes else game.sets, most)
        moves = set()
        for in_runs in range(most + 1 if numbered and game.runs else 1):
            for runs in self._after(self.states[state], in_runs):
                for in_sets in range(most - in_runs + 1 if numbered and mixes else 1):
                    for pairs, equal in product(range(game.pairs + 1), in_equal_sets):
                        if (used := in_runs + in_sets + 2 * pairs + equal) <= most:
                            after = self._number_of[runs]
                            moves.add(Move(used, after, in_runs, in_sets, pairs, origin))
        self._moves_made += len(moves)
        if self._moves_made > MAX_MOVES:
            self._refuse()
        return sorted(moves)

    def _steps(self) -> list[Step]:
        numbers, every = self.game.tile_set.numbers, range(len(self.states))
        self._moves_made = 0
        usual, honour = [self._moves(state, True) for state in every], [self._moves(0, False)]
        first = usual
        if self.wraps:
            # Runs that end at the last number need be no part of an origin that `covers` judges.
            least = [sum(runs) * self.open_ended for runs in self.states]
            moves = (move._replace(origin=o) for o in every for move in usual[o])
            first = [sorted(move for move in moves if move.in_runs >= least[move.origin])]
        places = list(product(range(self.colours), range(numbers)))
        if self.mixes_colours:
            places.sort(key=lambda place: place[1])
        steps = [
            Step(
                colour * numbers + number,
                colour,
                usual if number else first,
                number == numbers - 1,
                colour == self.colours - 1 or not self.mixes_colours,
            )
            for colour, number in places
        ]
        honours = range(len(steps), self.game.tile_set.kinds)
        melded = [kind for kind in honours if kind not in self.wild_kinds]
        return steps + [Step(kind, self.colours, honour, False, True) for kind in melded]

    def complete_size(self, size: int) -> int | None:
        """The least size from `size` up that melds and the pairs can add up to."""
        return next((each for each in _complete_sizes(self.game) if each >= size), None)


@lru_cache(maxsize=32)
def _complete_sizes(game: Melding) -> list[int]:
    melded = sums_of({*game.runs, *game.sets}, 2 * MAX_TILES)
    return [size + 2 * game.pairs for size in melded]


def sums_of(lengths: "range | set[int]", most: int) -> list[int]:
    """Every total up to `most` of any of some lengths, each as often as wanted."""
    totals = [0]
    for total in range(1, most + 1):
        if any(total - length in totals for length in lengths):
            totals.append(total)
    return totals


def _count_lists(width: int, most: int) -> Iterator[OpenRuns]:
    """Every list of `width` counts with a sum of at most `most`, all zeros first."""
    if not width:
        yield ()
        return
    for count in range(most + 1):
        yield from ((count, *rest) for rest in _count_lists(width - 1, most - count))


sweep_of = lru_cache(maxsize=32)(Sweep)
