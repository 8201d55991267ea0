"""The contract between tazlab and anything that puts a value on a taz."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import TazlabError, quoted, whole_number
from ..symmetry.families import Symmetry
from ..tiles.taz import Counts, Taz, counts_of, listed_tazs, stacked
from ..tiles.tile_set import TileSet

Values = NDArray[np.float64]


class Context(NamedTuple):
    """What an evaluator may know besides the taz."""

    unseen: Counts | None = None
    """The copies that can still be drawn; None means the set minus the taz."""
    hand_size: int | None = None
    """The size of the finished hand that the taz is part of; None means that it stands alone."""


def checked_context(tile_set: TileSet, context: Context | None) -> Context:
    """A context whose `unseen`, which may come as text or a taz, is one checked row of counts."""
    if context is None:
        return Context()
    if not isinstance(context, Context):
        raise TazlabError(f"a context is a Context(unseen, hand_size), not {quoted(context)}")
    unseen, hand_size = context
    if unseen is not None:
        unseen = np.array(counts_of(tile_set, unseen))
        if unseen.ndim != 1:
            raise TazlabError("the unseen tiles are one row of counts, not a batch")
    if hand_size is not None:
        hand_size = whole_number(hand_size, "the hand size", 0, tile_set.size)
    return Context(unseen, hand_size)


class Origin(NamedTuple):
    """How a found evaluator is found again in another process, and what identifies its code."""

    find: Callable[..., "Evaluator"]
    arguments: tuple[Any, ...]
    identity: dict[str, str]


class Evaluator(ABC):
    """Puts a value on a taz. A subclass sets the attributes and defines `values`."""

    name: str
    tile_set: TileSet
    higher_is_better: bool = True
    sizes: Container[int] = range(256)
    uses_unseen: bool = True
    """False lets tazs with different unseen tiles share a batch."""
    symmetry: Symmetry | None = None
    """The rearrangements of a taz that never change its value, if they are known."""
    _origin: Origin | None = None

    @abstractmethod
    def values(self, counts: Counts, context: Context) -> Values:
        """One value for each row of checked counts, all of defined sizes."""

    def defines(self, size: int, context: Context) -> bool:
        return size in self.sizes

    def parse(self, text: str) -> Taz:
        return Taz(self.tile_set, text)

    def counts(self, tiles: "str | Taz | ArrayLike") -> Counts:
        """Checked counts from text, a taz, a list of either, one row of counts or a batch."""
        if (listed := listed_tazs(tiles)) is not None:
            return stacked(self.tile_set, map(self.counts, listed))
        return counts_of(self.tile_set, self.parse(tiles) if isinstance(tiles, str) else tiles)

    def standard_errors(self, counts: Counts, context: Context) -> Values:
        """The sampling error of each of `values`. An evaluator that samples overrides this."""
        return np.zeros(len(counts))

    def fill(self, rack: Counts, slots: Values, context: Context) -> bool:
        """Optionally write every valid leave-map slot of `rack`, and return True."""
        return False

    def compiled(self) -> Any:
        """Optionally a function of (counts, unseen, hand_size) that kernels can call."""
        return None

    def for_draws_left(self, draws: int) -> "Evaluator":
        """The evaluator to play by, when a game has so many draws left."""
        return self

    def for_tile_set(self, tile_set: TileSet) -> "Evaluator":
        """This evaluator on another set. One that suits many sets overrides this."""
        if tile_set != self.tile_set:
            raise TazlabError(
                f"{self.name} values {self.tile_set.name} tiles, not {tile_set.name} tiles"
            )
        return self

    def describe(self) -> dict[str, Any]:
        """JSON values that identify this evaluator in a result file."""
        return {
            "name": self.name,
            "tile_set": self.tile_set.describe(),
            "higher_is_better": bool(self.higher_is_better),
            **(self._origin.identity if self._origin else self._own_code()),
        }

    def _own_code(self) -> dict[str, str]:
        from ..user_code.fingerprint import fingerprint

        if type(self).__module__.startswith("tazlab."):
            return {}
        return {"source_sha256": fingerprint(self)}

    def __call__(
        self, tiles: "str | Taz | ArrayLike", context: Context | None = None
    ) -> float | Values:
        """The value of one taz, or of each row of a batch. An undefined size is NaN."""
        counts = self.counts(tiles)
        values = evaluate(self, np.atleast_2d(counts), checked_context(self.tile_set, context))
        return float(values[0]) if counts.ndim == 1 else values

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self._origin[:2] if self._origin else super().__reduce_ex__(protocol)

    def __copy__(self) -> "Evaluator":
        """A copy may be changed, so it is no longer what its origin would find."""
        twin = object.__new__(type(self))
        for name, value in {**vars(self), "_origin": None}.items():
            object.__setattr__(twin, name, value)
        return twin

    def __repr__(self) -> str:
        return f"<Evaluator {self.name} on {self.tile_set.name} tiles>"


def checked_evaluator(evaluator: Any) -> Evaluator:
    if not isinstance(evaluator, Evaluator):
        raise TazlabError(
            f"{quoted(getattr(evaluator, '__name__', evaluator))} is no evaluator; get one by name "
            "from tazlab.evaluators.find_evaluator, or decorate a function with @evaluator"
        )
    return evaluator


def checked_sizes(sizes: Any) -> Container[int]:
    """One size or several, as something that can be asked more than once."""
    if isinstance(sizes, Container) and not isinstance(sizes, str):
        return sizes
    several = isinstance(sizes, Iterator)
    return tuple(whole_number(size, "a size") for size in (sizes if several else [sizes]))


def real_numbers(evaluator: Evaluator, answer: Any) -> Values:
    """An evaluator's answer as floats. numpy alone would read None as NaN, and 1j as 0."""
    if hasattr(type(answer), "filled"):  # A masked value is undefined.
        return np.where(answer.mask, np.nan, real_numbers(evaluator, answer.filled(0)))
    array = np.asarray(answer)
    if array.dtype.kind == "O":
        return np.array([float(value) for value in array.flat]).reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise TazlabError(f"{evaluator.name} gave {array.dtype.name} values, not real numbers")
    return np.asarray(array, np.float64)


def evaluate(evaluator: Evaluator, rows: Counts, context: Context) -> Values:
    """The values of a batch that is already checked, with NaN for the undefined sizes."""
    sizes = rows.sum(axis=1, dtype=np.int64)
    present = np.bincount(sizes) > 0
    for size in np.flatnonzero(present).tolist():
        present[size] = evaluator.defines(size, context)
    defined = present[sizes]
    values = np.full(len(rows), np.nan)
    if not defined.any():
        return values
    asked = rows.compress(defined, axis=0)  # Three times as fast as indexing.
    try:
        answer = real_numbers(evaluator, evaluator.values(asked, context))
    except TazlabError:
        raise
    except (Exception, SystemExit) as error:
        raise TazlabError(f"{evaluator.name} failed: {type(error).__name__}: {error}") from error
    if answer.shape != (len(asked),):
        raise TazlabError(
            f"{evaluator.name} gave values of shape {answer.shape} for {len(asked)} tazs"
        )
    values[defined] = answer
    return values


def merits(evaluator: Evaluator, values: Values) -> Values:
    """Values turned so that higher is always better."""
    return values if evaluator.higher_is_better else -values


def check_defined(evaluator: Evaluator, size: int, context: Context) -> None:
    if not evaluator.defines(size, context):
        sizes = [str(n) for n in range(64) if evaluator.defines(n, context)]
        listed = textwrap.shorten(", ".join(sizes), 60, placeholder=" …") or "none here"
        raise TazlabError(f"{evaluator.name} does not value {size} tiles; its sizes are {listed}")
