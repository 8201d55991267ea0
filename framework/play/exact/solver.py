"""`solve`: the best chance of every hand of a put-back game, within this machine's means."""

import contextlib
import json
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from ...errors import TazlabError
from ...io.display import Tabular
from ...io.files import PathLike, size_text
from ...io.progress import progress_bar
from ...jit.threads import worker_count
from ...symmetry.families import group_order
from ...symmetry.index import HandIndex
from ...tiles.enumeration import count_tazs
from ..rules import DrawGame, checked_game
from .induction import Induction
from .plan import Plan
from .table_file import Footer
from .table_writer import TableWriter

_OTHER_MEMORY = 400 << 20  # Python, the compiler and the index.
_LEARN = "; such a game can be learned instead"


class Needs(NamedTuple):
    """What solving a game takes, in bytes."""

    memory: int
    table: int
    disk: int
    """The table, and two checkpoints while one replaces the other."""


@dataclass(frozen=True)
class Solved(Tabular):
    game: DrawGame
    mean: tuple[float, ...]
    """The best chance of a dealt hand, by the number of draws from 1."""

    def _records(self) -> Iterable[object]:
        return ({"draws": draws, "mean": mean} for draws, mean in enumerate(self.mean, 1))


def solve(
    game: DrawGame,
    out: PathLike | None = None,
    *,
    last_only: bool = False,
    workers: int | None = None,
    announce: Callable[[Needs], None] | None = None,
) -> Solved:
    """Find every hand's best chance of a win, when each draw is from the set less the hand.

    `out` names a `.table` file, which is then an evaluator. It holds every number of draws, or with
    `last_only` just the game's. A solve that was cut short goes on from its last checkpoint.
    `announce` is told the memory and disk needed, before the work.
    """
    if last_only and out is None:
        raise TazlabError("keeping only the last number of draws needs a file to keep it in")
    index, workers = _index_that_fits(checked_game(game)), worker_count(workers)
    layers = [] if out is None else list(range(game.draws if last_only else 1, game.draws + 1))
    stored = json.loads(json.dumps([game.describe(), game.symmetry]))
    footer = Footer(stored[0], stored[1], index.cells, layers, mean=[], checksums=[])
    with TableWriter(Path(out), footer) if out is not None else contextlib.nullcontext() as writer:
        if writer and (done := writer.finished()):
            return Solved(game, tuple(done.mean))
        plan = Plan(index, workers)
        needs = _needs(plan, len(layers))
        _refuse_beyond(needs.memory, psutil.virtual_memory().available, "memory", _LEARN)
        if writer:
            advice = "; keeping only the last number of draws needs less" * (len(layers) > 1)
            _refuse_beyond(needs.disk, writer.room(), "disk", advice)
        if announce:
            announce(needs)
        with ThreadPoolExecutor(workers) as pool:
            _induce(Induction(game, plan, pool), game.draws, footer.mean, writer)
    return Solved(game, tuple(footer.mean))


def _induce(
    induction: Induction, draws: int, mean: list[float], writer: TableWriter | None
) -> None:
    if not (writer and writer.resume(induction)):
        induction.start()
    done = len(mean) * induction.full_cells
    with progress_bar("hands after a draw") as show:

        def advance(cells: int) -> None:
            nonlocal done
            done += cells
            if show:
                show(done, draws * induction.full_cells)

        advance(0)
        while len(mean) < draws:
            induction.step(advance)
            mean.append(induction.dealt_mean())
            if writer:
                writer.add(induction)


def _index_that_fits(game: DrawGame) -> HandIndex:
    """A game that is far too large is refused before its index is built."""
    classes = count_tazs(game.tile_set, game.size) // group_order(game.symmetry)
    _refuse_beyond(4 * classes, psutil.virtual_memory().total, "memory at the least", _LEARN)
    return HandIndex(game.tile_set, game.symmetry, game.size)


def _needs(plan: Plan, layers: int) -> Needs:
    table, checkpoints = 2 * plan.index.cells * layers, 8 * plan.index.cells * bool(layers)
    moves = sum(array.nbytes for array in plan.moves)
    memory = max(4 * plan.cells + moves, 6 * moves)  # In a long suit, listing them takes the most.
    return Needs(memory + _OTHER_MEMORY, table, table + checkpoints)


def _refuse_beyond(needed: int, free: int, what: str, advice: str) -> None:
    if needed > free:
        raise TazlabError(
            f"this needs {size_text(needed)} of {what}, and there is {size_text(free)}{advice}"
        )
