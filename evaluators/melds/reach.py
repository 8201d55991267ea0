"""The sets of the sweep's positions that hands can reach, each worked out once."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from .sweep import Step, Sweep

_FIELD = 64

Positions = frozenset[int]
"""Positions go by their numbers, so that sets of them are joined and compared quickly."""
Advance = Callable[[Positions], tuple[Positions, int]]


class OutOfWork(Exception):
    """The work has passed `Reach.max_work`."""


class Position(NamedTuple):
    runs: tuple[tuple[int, int], ...]
    """The state and the origin of each colour."""
    pairs: int
    wilds: int
    most_in_sets: int
    in_sets: int


class Reach:
    """For hands with up to `natural` copies of each kind, and exactly `wilds` wilds."""

    def __init__(self, sweep: Sweep, natural: list[int], wilds: int, max_work: int) -> None:
        self._sweep, self._wilds, self._work = sweep, wilds, 0
        self.max_work = max_work
        """In steps of about a microsecond."""
        self._most_open = max(natural) + wilds
        self._positions: list[Position] = []
        self._owed: list[int] = []
        self._sets: dict[Positions, Positions] = {}
        self._advances: dict[object, Advance] = {}
        self._number, self._covered = cache(self._new_number), cache(self._covered_states)
        self._powers, self._signature = cache(self._powers_of), cache(self._signature_of)
        self._reordered = cache(lambda order: cache(partial(self._in_order, order)))
        copies, numbers = sweep.game.tile_set.copies.tolist(), sweep.game.tile_set.numbers
        suits = {
            (*natural[first : first + numbers], *copies[first : first + numbers])
            for first in range(0, sweep.colours * numbers, numbers or 1)
        }
        self._colours_alike = sweep.mixes_colours and len(suits) == 1
        self.start = frozenset(
            [self._number(Position(((0, 0),) * (sweep.colours + 1), 0, 0, 0, 0))]
        )

    def is_complete(self, positions: Positions) -> bool:
        ends = (self._positions[number] for number in positions)
        return any((end.pairs, end.wilds) == (self._sweep.game.pairs, self._wilds) for end in ends)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > self.max_work:
            raise OutOfWork

    def after(self, step: Step, held: int) -> Advance:
        """What gives the positions after `held` copies, and the fewest tiles that they owe."""
        sweep = self._sweep
        limit = (
            sweep.most_used if sweep.game.extra_copies else sweep.game.tile_set.copies[step.kind]
        )
        # Most numbers behave alike, so what one has worked out serves the others.
        key = id(step.moves), step.colour, step.ends_colour, limit, held
        if key not in self._advances:
            successors = cache(partial(self._successors, step, held, int(limit)))
            self._advances[key] = cache(partial(self._advance, successors, step.ends_number))
        return self._advances[key]

    def _advance(
        self, successors: Callable[[int], list[int]], ends_number: bool, positions: Positions
    ) -> tuple[Positions, int]:
        found = frozenset().union(*map(successors, positions))
        self.spend(8 + len(found))
        if ends_number and found:
            found = self._simplified(found)
        return self._sets.setdefault(found, found), min(
            map(self._owed.__getitem__, found), default=0
        )

    def _successors(self, step: Step, held: int, limit: int, number: int) -> list[int]:
        sweep, colour, found = self._sweep, step.colour, []
        runs, pairs, wilds, most, in_sets = self._positions[number]
        state, origin = runs[colour]
        for move in step.moves[state]:
            if move.used > min(limit, held + self._wilds - wilds):
                break
            own = move.after, origin or move.origin
            sets = max(most, move.in_sets), in_sets + move.in_sets
            if (
                move.used < held
                or pairs + move.pairs > sweep.game.pairs
                or sum(sweep.states[move.origin]) > self._most_open
                or (step.ends_colour and not sweep.can_end(*own))
                or (step.ends_number and not sweep.makes_sets(*sets))
                or self._sets_lack(*sets) > sets[0] * max(sweep.colours - 1 - colour, 0)
            ):
                continue
            after = (*runs[:colour], (0, 0) if step.ends_colour else own, *runs[colour + 1 :])
            spent = pairs + move.pairs, wilds + move.used - held
            found.append(
                self._number(Position(after, *spent, *((0, 0) if step.ends_number else sets)))
            )
        self.spend(10 + 20 * len(found))
        return found

    def _sets_lack(self, most: int, total: int) -> int:
        return most and max(most * self._sweep.game.sets[0] - total, 0)

    def _new_number(self, position: Position) -> int:
        owed, states = self._sweep.owed, self._sweep.states
        ahead = 1 if self._sweep.wraps else None  # The tiles past the last number are counted.
        runs = position.runs
        tiles = sum(max(sum(owed[state][:ahead]), sum(states[origin])) for state, origin in runs)
        tiles += self._sets_lack(position.most_in_sets, position.in_sets)
        self._owed.append(tiles - (self._wilds - position.wilds))
        self._positions.append(position)
        return len(self._positions) - 1

    def _simplified(self, positions: Positions) -> Positions:
        """Drop each position that another can do all of, and put like colours in one order."""
        kept, strongest = [], []
        for powers, number in sorted(
            zip(map(self._powers, positions), positions, strict=True), reverse=True
        ):
            if not any(powers & other == powers for other in strongest):
                kept.append(number)
                strongest.append(powers)
        self.spend(len(positions) * len(kept) // 16)
        if not self._colours_alike:
            return frozenset(kept)
        signature = sum(map(self._signature, kept))
        colours = range(self._sweep.colours)
        order = sorted(colours, key=lambda colour: signature >> _FIELD * colour & (1 << _FIELD) - 1)
        return frozenset(map(self._reordered((*order, len(order))), kept))

    def _covered_states(self, state: int, origin: int) -> int:
        """A bit for each state that this one covers, and for each that could end at its origin."""
        covers, every = self._sweep.covers, range(len(self._sweep.states))
        flags = [covers(state, other) for other in every] + [covers(end, origin) for end in every]
        return sum(flag << place for place, flag in enumerate(flags))

    def _powers_of(self, number: int) -> int:
        """Bits, all of which a position has too if it can go on in every way that this one can."""
        position, powers = self._positions[number], 0
        for own in position.runs:
            powers = powers << 2 * len(self._sweep.states) | self._covered(*own)
        spent = position.pairs * (self._wilds + 1) + position.wilds
        return powers << (self._sweep.game.pairs + 1) * (self._wilds + 1) | 1 << spent

    def _signature_of(self, number: int) -> int:
        """A field for each colour, which does not depend on the order of the others."""
        runs = self._positions[number].runs
        among = tuple(sorted(runs))
        return sum(hash((own, among)) % (1 << 40) << _FIELD * c for c, own in enumerate(runs))

    def _in_order(self, order: tuple[int, ...], number: int) -> int:
        runs, *rest = self._positions[number]
        return self._number(Position(tuple(runs[colour] for colour in order), *rest))
