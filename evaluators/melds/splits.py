"""The best split of one hand, as melds that a player could lay down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ...framework.errors import TazlabError
from ...framework.io.display import Tabular
from ...framework.tiles.taz import Taz
from .measures import Tiles, distance, draws, read_hands
from .melding import Game, Melding, load_melding
from .solver import Solver, solver_of
from .sweep import Move, sums_of

Kinds = tuple[int, ...]


class Meld(NamedTuple):
    type: str
    """run, set or pair."""
    tiles: tuple[str, ...]
    stands_for: tuple[str, ...]
    """The same, with each wild replaced by the tile that it supplies."""

    def __str__(self) -> str:
        both = zip(self.tiles, self.stands_for, strict=True)
        return " ".join(tile if tile == meant else f"{tile}={meant}" for tile, meant in both)


@dataclass(frozen=True)
class Split(Tabular):
    """A split with the least deadwood, and the hand's `distance` and `draws`."""

    hand: Taz
    melds: tuple[Meld, ...]
    left: Taz
    deadwood: int
    distance: int | None
    draws: Taz

    def _records(self) -> Iterable[object]:
        melds = ({"type": meld.type, "tiles": str(meld)} for meld in self.melds)
        return [*melds, {"type": "left over", "tiles": self.left}]


def best(
    hand: Tiles, game: Game = "gin", *, size: int | None = None, seen: Tiles | None = None
) -> Split:
    """One hand's best split. The arguments are those of `distance`.

    >>> [str(meld) for meld in best("1r 2r joker 9k 9b 9y 13b", game="rummikub").melds]
    ['1r 2r joker=3r', '9k 9b 9y']
    """
    melding = load_melding(game)
    solver, tiles = solver_of(melding), melding.tile_set
    rows, single = read_hands(solver, hand)
    if not single:
        raise TazlabError("hands are split one at a time, not as a batch")
    points = solver.deadwood(rows, by_bits=False).item()
    whole = Taz(tiles, rows[0])
    melds = tuple(_melds(solver, whole))
    left = whole - " ".join(tile for meld in melds for tile in meld.tiles)
    ahead = (measure(whole, melding, size=size, seen=seen) for measure in (distance, draws))
    return Split(whole, melds, left, points, *ahead)


def _melds(solver: Solver, hand: Taz) -> Iterator[Meld]:
    """The melds of the hand that was searched last, with the dearest wilds in their gaps."""
    tiles, moves, placed = hand.tile_set, {}, Counter()
    for step, frame in zip(solver.sweep.steps, solver.scratch.frames, strict=False):
        move = moves[step.kind] = Move(*solver.plan.moves[frame["best_move"]].item())
        placed[step.kind] = min(move.used, frame["held"]) - frame["best_swapped"]
    wilds = [kind for kind in hand.kinds() if kind in solver.sweep.wild_kinds]
    wilds.sort(key=lambda kind: tiles.points[kind])
    for name, kinds in _patterns(solver, moves):
        held = []
        for kind in kinds:
            placed[kind] -= 1
            held.append(kind if placed[kind] >= 0 else wilds.pop())
        yield Meld(name, *(tuple(tiles.labels[kind] for kind in each) for each in (held, kinds)))


def _patterns(solver: Solver, moves: dict[int, Move]) -> Iterator[tuple[str, Kinds]]:
    game, numbers = solver.game, solver.game.tile_set.numbers
    for first in range(0, solver.sweep.colours * numbers, numbers or 1):
        copies = tuple(moves[first + number].in_runs for number in range(numbers))
        for run in _runs(game, copies):
            yield "run", tuple(first + number for number in run)
    by_number = defaultdict(list)
    for kind, move in sorted(moves.items()):
        if move.in_sets:
            by_number[kind % numbers] += [kind] * move.in_sets
        equal = move.used - move.in_runs - move.in_sets - 2 * move.pairs
        while equal:
            rests = sums_of(game.sets, equal)
            length = max(length for length in game.sets if equal - length in rests)
            yield "set", (kind,) * length
            equal -= length
        yield from [("pair", (kind, kind))] * move.pairs
    for _, kinds in sorted(by_number.items()):
        sets = max(*Counter(kinds).values(), -(-len(kinds) // game.sets[-1]))
        yield from (("set", tuple(kinds[first::sets])) for first in range(sets))


def _runs(game: Melding, copies: Kinds) -> tuple[Kinds, ...]:
    """Runs, the longer the better, that use each number of a colour as often as `copies` says."""
    numbers = len(copies)

    @cache
    def cut(left: Kinds) -> tuple[Kinds, ...] | None:
        if not any(left):
            return ()
        lowest = next(number for number, count in enumerate(left) if count)
        for length in reversed(game.runs):
            for start in range(lowest, lowest - length if game.wrap else lowest - 1, -1):
                run = tuple(number % numbers for number in range(start, start + length))
                if (game.wrap or start + length <= numbers) and all(left[n] for n in run):
                    rest = cut(tuple(count - (n in run) for n, count in enumerate(left)))
                    if rest is not None:
                        return run, *rest
        return None

    runs = cut(copies)
    assert runs is not None
    return runs
