"""The decorator that turns a function of counts into an evaluator."""

import contextlib
import hashlib
import inspect
import re
from collections.abc import Callable, Container
from typing import Any, overload

import numpy as np

from .contract import Context, Evaluator, Values
from .errors import TazlabError
from .files import PathLike
from .taz import Counts, trusted
from .tile_set import FOUR_PLAYER, TileSet, load_tile_set

Function = Callable[..., Any]
_PARAMETERS = ("counts", "unseen", "hand_size")
_ROWS_A_CALL = 1024  # Ctrl-C is heard between calls.


class FunctionEvaluator(Evaluator):
    """A function of `(counts)`, `(counts, unseen)` or `(counts, unseen, hand_size)`."""

    def __init__(
        self,
        function: Function,
        tile_set: TileSet | None,
        sizes: Container[int],
        higher_is_better: bool,
        batch: bool,
    ) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "evaluator")
        self.__doc__ = function.__doc__
        self.tile_set = tile_set or FOUR_PLAYER
        self.sizes = sizes
        self.higher_is_better = higher_is_better
        self._suits_any_set = tile_set is None
        self._batch = batch
        self._compiled: Any = None
        parameters = inspect.signature(self._python).parameters.values()
        self._arity = sum(p.default is p.empty or p.name in _PARAMETERS for p in parameters)
        if not 1 <= self._arity <= len(_PARAMETERS):
            raise TazlabError(f"{self.name} must take counts, and may take unseen and hand_size")
        self.uses_unseen = self._arity > 1

    @property
    def _python(self) -> Function:
        return getattr(self.function, "py_func", self.function)

    def values(self, counts: Counts, context: Context) -> Values:
        values = np.empty(len(counts))
        for start in range(0, len(counts), _ROWS_A_CALL):
            part = slice(start, start + _ROWS_A_CALL)
            values[part] = self._some_values(counts[part].astype(np.int64), context)
        return values

    def _some_values(self, rows: Any, context: Context) -> Any:
        if context.unseen is None:
            unseen = np.maximum(self.tile_set.copies - rows, 0)
        else:
            unseen = np.tile(context.unseen.astype(np.int64), (len(rows), 1))
        hand_sizes = rows.sum(axis=1)
        if context.hand_size is not None:
            hand_sizes[:] = context.hand_size
        if self._batch:
            answer = np.asarray(self.function(*(rows, unseen, hand_sizes)[: self._arity]))
            if answer.shape != (len(rows),):
                raise TazlabError(f"{self.name} gave shape {answer.shape} for {len(rows)} tazs")
            return answer
        if compiled := self.compiled():
            from .compiled import value_rows

            values = np.empty(len(rows))
            value_rows(compiled, rows, unseen, hand_sizes, values)
            return values
        return [self._value(*row) for row in zip(rows, unseen, hand_sizes.tolist(), strict=True)]

    def _value(self, *arguments: Any) -> float:
        try:
            return float(self.function(*arguments[: self._arity]))
        except Exception as error:
            taz = str(trusted(self.tile_set, arguments[0])) or "the empty taz"
            cause = f"{type(error).__name__}: {error}"
            raise TazlabError(f"{self.name} failed on {taz}: {cause}") from error

    def compiled(self) -> Any:
        if self._compiled is None and not self._batch and self._python is not self.function:
            from .compiled import with_fixed_signature

            function = self.function
            adapters = (
                lambda counts, unseen, hand_size: function(counts),
                lambda counts, unseen, hand_size: function(counts, unseen),
                lambda counts, unseen, hand_size: function(counts, unseen, hand_size),
            )
            try:
                self._compiled = with_fixed_signature(adapters[self._arity - 1])
            except Exception as error:
                lines = re.sub(r"\x1b\[\d*m", "", str(error)).splitlines()
                cause = next((s for s in lines if s and not s.startswith("Failed in")), "")
                raise TazlabError(f"numba cannot compile {self.name}: {cause}") from error
        return self._compiled

    def for_tile_set(self, tile_set: TileSet) -> Evaluator:
        if not self._suits_any_set or tile_set == self.tile_set:
            return super().for_tile_set(tile_set)
        twin = self.__copy__()
        twin.tile_set = tile_set
        return twin

    def describe(self) -> dict[str, Any]:
        code = getattr(self._python, "__code__", None)
        text = repr((code.co_code, code.co_names)) if code else type(self.function).__qualname__
        with contextlib.suppress(OSError, TypeError):
            text = "" if self._origin else inspect.getsource(self._python)
        return {"source_sha256": hashlib.sha256(text.encode()).hexdigest(), **super().describe()}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_compiled": None}


@overload
def evaluator(
    tile_set: "TileSet | PathLike | None" = None,
    *,
    sizes: int | Container[int] = ...,
    higher_is_better: bool = True,
    batch: bool = False,
) -> Callable[[Function], Evaluator]: ...
@overload
def evaluator(tile_set: Function) -> Evaluator: ...
def evaluator(
    tile_set: Any = None,
    *,
    sizes: int | Container[int] = Evaluator.sizes,
    higher_is_better: bool = True,
    batch: bool = False,
) -> Any:
    """Make an evaluator of a Python or numba function of one int64 count a kind.

    The function may also take `unseen`, and then `hand_size`. With `batch`, every argument has
    one row a taz. With no tile set, it serves whichever is asked for, and four-player by default.
    """
    if callable(tile_set):
        return evaluator(sizes=sizes, higher_is_better=higher_is_better, batch=batch)(tile_set)
    tiles = None if tile_set is None else load_tile_set(tile_set)
    defined = (sizes,) if isinstance(sizes, int) else sizes
    return lambda function: FunctionEvaluator(function, tiles, defined, higher_is_better, batch)
