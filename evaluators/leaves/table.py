"""A table of leave values, as an evaluator."""

import hashlib
import math
import warnings
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.evaluation.evaluator import Context, Evaluator, Values
from ...framework.evaluation.leave_map import counts_at, valid_indices
from ...framework.io.files import PathLike
from ...framework.tiles.taz import Counts, Taz, checked_counts
from ...framework.tiles.tile_set import TileSet
from . import spelling
from .alphabet import Alphabet
from .built_in import load_alphabet
from .spelling import FULL_RACK, MAX_LEAVE, BadLeave, Spelled

if TYPE_CHECKING:
    from .dense_table import DenseTable

MAX_LEAVES = 20_000_000
MAX_DENSE = 1 << 24


class LeaveTable(Evaluator):
    """Leave values in points. `table["QU"]` refuses a missing leave.

    As an evaluator, and so in a leave map, the table gives NaN for it. It defines the sizes up to
    that of its longest leave. The empty leave and a full rack are worth 0, as in the engines.
    """

    tile_set: Alphabet  # pyright: ignore[reportIncompatibleVariableOverride]
    uses_unseen = False

    def __init__(self, alphabet: Alphabet, spelled: Spelled, values: Values, name: str) -> None:
        """For the readers. Others use `read_table`, `tabulate`, `from_dict` or `from_arrays`."""
        self.name = name
        self.tile_set = alphabet  # pyright: ignore[reportIncompatibleVariableOverride]
        sizes = spelling.lengths(spelled)
        order = np.argsort(spelled, kind="stable")
        repeats = order[1:][spelled[order[1:]] == spelled[order[:-1]]]
        for rows, fault in (
            (np.flatnonzero(~np.isfinite(values)), "has no finite value"),
            (np.flatnonzero(sizes > MAX_LEAVE), f"has more than {MAX_LEAVE} tiles"),
            (np.flatnonzero((sizes == 0) & (values != 0)), "must be worth 0"),
            (repeats, "is given twice"),
        ):
            if len(rows):
                row = int(rows.min())
                raise BadLeave(f"{self._called(spelled[row : row + 1])} {fault}", row)
        order = order[sizes[order] > 0]
        self.longest = int(sizes.max(initial=0))
        self.sizes = range(self.longest + 1)
        self._spelled = spelled[order].astype(f"S{max(self.longest, 1)}")
        self._values = values[order]
        beyond = self._spelled[spelling.beyond_the_bag(self._spelled, alphabet)]
        if len(beyond):
            warnings.warn(
                f"{name}: the {alphabet.name} bag cannot supply {len(beyond):,} of its leaves, "
                f"such as {self._called(beyond[:1])}",
                stacklevel=2,
            )

    def _called(self, leave: Spelled) -> str:
        return spelling.to_texts(leave, self.tile_set)[0] or "the empty leave"

    @classmethod
    def from_dict(
        cls, values: Mapping[str, float], alphabet: "PathLike | TileSet" = "english"
    ) -> "LeaveTable":
        letters = load_alphabet(alphabet)
        spelled = spelling.from_texts(list(map(str, values)), letters)
        return cls(letters, spelled, _numbers(list(values.values()), len(spelled)), "table")

    @classmethod
    def from_arrays(
        cls, counts: ArrayLike, values: ArrayLike, alphabet: "PathLike | TileSet" = "english"
    ) -> "LeaveTable":
        """A table from one row of counts and one value for each leave."""
        letters = load_alphabet(alphabet)
        # Checked against a bottomless bag: the table gives one warning for all its leaves.
        bottomless = TileSet(honours=letters.labels, copies=MAX_LEAVE, name="largest")
        rows = np.atleast_2d(checked_counts(bottomless, counts))
        return cls(letters, spelling.from_counts(rows), _numbers(values, len(rows)), "table")

    def to_arrays(self) -> tuple[Counts, Values]:
        """The counts and the value of each leave, in the order of a KLV file."""
        return spelling.to_counts(self._spelled, self.tile_set.kinds), self._values.copy()

    def up_to(self, longest: int) -> "LeaveTable":
        """The table of the leaves with at most that many tiles."""
        short = spelling.lengths(self._spelled) <= whole_number(longest, "the longest leave", 1)
        return LeaveTable(self.tile_set, self._spelled[short], self._values[short], self.name)

    def _find(self, counts: Counts) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Where each leave would be, and whether it is there."""
        spelled = spelling.from_counts(counts)
        if not len(self):
            return np.zeros(len(spelled), np.intp), np.zeros(len(spelled), bool)
        # Longer strings would make numpy widen a copy of the whole table.
        places = np.searchsorted(self._spelled, spelled.astype(self._spelled.dtype))
        places = np.minimum(places, len(self) - 1)
        return places, self._spelled[places] == spelled

    def values(self, counts: Counts, context: Context) -> Values:
        places, found = self._find(counts)
        values = np.where(counts.any(axis=1), np.nan, 0.0)
        values[found] = self._values[places[found]]
        return values

    def __call__(
        self, tiles: "str | Taz | ArrayLike", context: Context | None = None
    ) -> float | Values:
        counts = self.counts(tiles)
        values = super().__call__(np.atleast_2d(counts), context)
        values = np.where(np.isnan(values) & (counts.sum(axis=-1) == FULL_RACK), 0.0, values)
        return values.item() if counts.ndim == 1 else values

    def _one(self, leave: str | Taz) -> Counts:
        counts = self.counts(leave)
        if counts.ndim != 1:
            raise TazlabError("a look-up takes one leave; call the table to value a batch")
        return counts[None]

    def __contains__(self, leave: str | Taz) -> bool:
        counts = self._one(leave)
        return not counts.any() or bool(self._find(counts)[1][0])

    def __getitem__(self, leave: str | Taz) -> float:
        counts = self._one(leave)
        (place,), (found,) = self._find(counts)
        if not found and counts.any():
            where = self.name
            if counts.sum() > self.longest:
                where += f", whose leaves have at most {self.longest} tiles"
            raise TazlabError(f"the leave {quoted(leave)} is not in {where}")
        return float(self._values[place]) if found else 0.0

    def synergy(self, leave: str | Taz) -> float:
        """A leave's value minus the values of its single tiles."""
        kinds = np.repeat(np.arange(self.tile_set.kinds), self._one(leave)[0])
        return self[leave] - math.fsum(self[self.tile_set.labels[kind]] for kind in kinds)

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[str]:
        return iter(spelling.to_texts(self._spelled, self.tile_set))

    def items(self) -> Iterator[tuple[str, float]]:
        return zip(self, self._values.tolist(), strict=True)

    @property
    def _fits_densely(self) -> bool:
        return math.comb(self.tile_set.kinds + self.longest, self.longest) <= MAX_DENSE

    @cached_property
    def dense(self) -> "DenseTable":
        """The arrays that `fill_map` reads inside a kernel."""
        from .dense_table import dense_table

        if not self._fits_densely:
            raise TazlabError(f"leaves of {self.longest} tiles are too long for a dense table")
        return dense_table(self._spelled, self._values, self.tile_set.kinds)

    def fill(self, rack: Counts, slots: Values, context: Context) -> bool:
        from .dense_table import fill_slots

        if self._fits_densely:
            tiles = np.repeat(np.arange(len(rack), dtype=np.int64), rack)
            fill_slots(*self.dense, tiles, len(tiles), slots)
        else:
            indices = valid_indices(rack)
            slots[indices] = self.values(counts_at(rack, indices), context)
            if rack.sum() == FULL_RACK and np.isnan(slots[-1]):
                slots[-1] = 0
        return True

    def compiled(self) -> Any:
        return self._compiled if self._fits_densely else None

    @cached_property
    def _compiled(self) -> Any:
        from ...framework.evaluation.compiled import with_fixed_signature
        from .dense_table import leave_value

        dense = self.dense
        return with_fixed_signature(lambda counts, unseen, hand_size: leave_value(dense, counts))

    def describe(self) -> dict[str, Any]:
        """The content identifies a table, whatever its file is called."""
        content = self._spelled.tobytes() + self._values.astype("<f8").tobytes()
        digest = hashlib.sha256(content).hexdigest()
        return {**super().describe(), "name": "leave table", "leaves": len(self), "sha256": digest}

    def __getstate__(self) -> dict[str, Any]:
        return {
            key: value for key, value in self.__dict__.items() if key not in ("dense", "_compiled")
        }

    def __repr__(self) -> str:
        return f"<LeaveTable {self.name}: {len(self):,} {self.tile_set.name} leaves>"


def _numbers(values: ArrayLike, leaves: int) -> Values:
    try:
        numbers = np.array(values, np.float64, ndmin=1)
    except (TypeError, ValueError) as error:
        raise TazlabError(f"leave values must be numbers: {error}") from None
    if np.ma.is_masked(values):
        raise TazlabError("some leave values are masked; leave those leaves out")
    if numbers.shape != (leaves,):
        raise TazlabError(f"{leaves:,} leaves need as many values, not the shape {numbers.shape}")
    return numbers
