"""A solved game as an evaluator: each hand's best chance of a win, in one look-up."""

from pathlib import Path
from typing import Any

import numpy as np

from ...errors import TazlabError
from ...evaluation.compiled import with_fixed_signature
from ...evaluation.evaluator import Context, Origin, Values
from ...io.files import PathLike
from ...symmetry.families import symmetry_from
from ...symmetry.index import HandIndex, cell_of
from ...tiles.taz import Counts
from ..chances import ChanceEvaluator
from ..rules import GameReader
from .table_file import CHANCE_OF, TableFile


class SolvedTable(ChanceEvaluator):
    def __init__(self, path: PathLike, read_game: GameReader) -> None:
        self._file = TableFile(path)
        footer = self._file.footer
        super().__init__(Path(path).name, read_game(footer.game), footer.layers)
        self.symmetry = symmetry_from(footer.symmetry)
        self._index = HandIndex(self.tile_set, self.symmetry, self.game.size)
        if self._index.cells != footer.cells:
            raise TazlabError(f"{path} is damaged: its layers do not fit its game")
        self._origin = Origin(SolvedTable, (Path(path).resolve(), read_game), {})
        self._compiled: dict[int, Any] = {}

    def values(self, counts: Counts, context: Context) -> Values:
        cells = self._index.cells_of(counts)
        return CHANCE_OF[self._file.layer(self.draws, cells)[cells]]

    def for_every_draws(self, counts: Counts) -> Values:
        """A column for each of the known numbers of draws."""
        cells = self._index.cells_of(counts)
        layers = (self._file.layer(draws, cells) for draws in self.known_draws)
        return CHANCE_OF[np.column_stack([layer[cells] for layer in layers])]

    def compiled(self) -> Any:
        if self.draws not in self._compiled:
            # A kernel cannot test a checksum as it goes, so the whole layer is checked now.
            layer, lookup = self._file.layer(self.draws), self._index.lookup

            def value(counts: Any, unseen: Any, hand_size: int) -> Any:
                keys = np.empty(len(lookup.widths), np.int64)
                return CHANCE_OF[layer[cell_of(lookup, counts, keys)]]

            self._compiled[self.draws] = with_fixed_signature(value)
        return self._compiled[self.draws]

    def _content_hash(self) -> str:
        return self._file.sha256
