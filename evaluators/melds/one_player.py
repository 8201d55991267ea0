"""A meld game, such as gin rummy, as a one-player game: meld the whole hand."""

from typing import Any

import numpy as np

from ...framework.errors import TazlabError, plural
from ...framework.evaluation.evaluator import Evaluator
from ...framework.jit.kernel import kernel
from ...framework.play.rules import DrawGame, Flags
from ...framework.tiles.taz import Counts
from .evaluators import Distance
from .melding import Melding
from .solver import solver_of


class OnePlayerMelds(DrawGame):
    def __init__(self, melding: Melding, size: int, draws: int) -> None:
        super().__init__(melding.name, melding.tile_set, size, draws)
        self._melding, self.symmetry = melding, melding.symmetry()
        self.melds_span_colours = melding.spans_colours
        self._company = _company_of(melding)
        complete_sizes = solver_of(melding).complete_sizes
        self.wins_after_discard = not melding.pairs and bool(complete_sizes[size] == size)
        if not self.wins_after_discard and complete_sizes[size + 1] != size + 1:
            tiles = plural(size, "tile")
            raise TazlabError(f"in {self.name}, a hand of {tiles} and a draw is never complete")

    def winning_rules(self) -> dict[str, Any]:
        return self._melding.rules()

    def distance(self) -> Evaluator:
        return Distance(self._melding, None)

    def is_complete(self, rows: Counts) -> Flags:
        solver, complete = solver_of(self._melding), np.empty(len(rows), np.bool_)
        _have_company(rows, *self._company, complete)
        rows = rows[complete]
        if not self._melding.pairs and self.tile_set.points.all():  # Deadwood is much faster.
            complete[complete] = solver.deadwood(rows) == 0
        else:
            pools, sizes = np.tile(self.tile_set.copies, (len(rows), 1)), rows.sum(1, np.int64)
            complete[complete] = solver.lacking(rows, pools, sizes, below=1) == 0
        return complete


def _company_of(melding: Melding) -> tuple[Counts, int]:
    """A matrix of the kinds that can share a shortest meld or a pair; and the smallest of those."""
    tiles, kinds = melding.tile_set, np.arange(melding.tile_set.kinds)
    colours, numbers = np.divmod(kinds, tiles.numbers or 1)
    is_suited, is_wild = (
        colours < len(tiles.colours) * bool(tiles.numbers),
        np.isin(tiles.labels, melding.wilds),
    )
    apart = abs(numbers[:, None] - numbers)
    apart = np.minimum(apart, tiles.numbers - apart) if melding.wrap else apart
    in_a_run = (colours[:, None] == colours) & (apart < min(melding.runs, default=0))
    in_a_set = (apart == 0) & melding.spans_colours
    company = (in_a_run | in_a_set) & is_suited & is_suited[:, None] | (kinds[:, None] == kinds)
    smallest = min([*melding.runs[:1], *melding.sets[:1], *[2] * melding.pairs])
    return (company | is_wild | is_wild[:, None]).astype(np.uint8), smallest


@kernel
def _have_company(rows: Counts, company: Counts, smallest: int, passes: Flags) -> None:
    """A quick test that few hands pass, and every complete one does: no tile is too much alone."""
    for row in range(len(rows)):
        passes[row] = True
        for kind in range(rows.shape[1]):
            if rows[row, kind]:
                together = 0
                for other in range(np.uint64(rows.shape[1])):
                    together += rows[row, other] * company[kind, other]
                if together < smallest:
                    passes[row] = False
                    break
