"""The decorator that turns a function of counts into an evaluator."""

import inspect
import reprlib
from collections.abc import Callable, Container
from typing import Any, overload

import numpy as np

from ..errors import TazlabError, quoted
from ..io.files import PathLike
from ..symmetry.families import declared_symmetry
from ..tiles.taz import Counts, trusted
from ..tiles.tile_set import FOUR_PLAYER, TileSet, load_tile_set
from .evaluator import Context, Evaluator, Values, checked_sizes, real_numbers

Function = Callable[..., Any]
_PARAMETERS = ("counts", "unseen", "hand_size")
_COUNTS, _UNSEEN, _HAND_SIZE = range(3)
_ROWS_A_CALL = 1024  # Ctrl-C is heard between calls.


class FunctionEvaluator(Evaluator):
    """A function of `counts`, and perhaps of `unseen`, `hand_size` or both."""

    def __init__(
        self,
        function: Function,
        tile_set: TileSet | None,
        sizes: Container[int],
        higher_is_better: bool,
        batch: bool,
        symmetric: bool | str,
    ) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "evaluator")
        self.__doc__ = function.__doc__
        self.tile_set = tile_set or FOUR_PLAYER
        self.sizes = sizes
        self.higher_is_better = higher_is_better
        self._suits_any_set = tile_set is None
        self._batch, self._symmetric = batch, symmetric
        self.symmetry = declared_symmetry(self.tile_set, symmetric)
        self._compiled: Any = None
        self._wanted = _wanted_arguments(self._python, self.name)
        self.uses_unseen = _UNSEEN in self._wanted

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
            answer = real_numbers(self, self._call(rows, unseen, hand_sizes))
            if answer.shape != (len(rows),):
                raise TazlabError(f"{self.name} gave shape {answer.shape} for {len(rows)} tazs")
            return answer
        if compiled := self.compiled():
            from .compiled import value_rows

            values = np.empty(len(rows))
            value_rows(compiled, rows, unseen, hand_sizes, values)
            return values
        return [self._value(*row) for row in zip(rows, unseen, hand_sizes.tolist(), strict=True)]

    def _call(self, *arguments: Any) -> Any:
        return self.function(*[arguments[place] for place in self._wanted])

    def _value(self, *arguments: Any) -> float:
        try:
            return float(self._call(*arguments))
        except (Exception, SystemExit) as error:
            taz = str(trusted(self.tile_set, arguments[0])) or "the empty taz"
            cause = f"{type(error).__name__}: {error}"
            raise TazlabError(f"{self.name} failed on {taz}: {cause}") from error

    def compiled(self) -> Any:
        if self._compiled is None and not self._batch and self._python is not self.function:
            from ..jit.user_functions import why_not_compiled
            from .compiled import with_fixed_signature

            function = self.function
            adapters = {
                (0,): lambda counts, unseen, hand_size: function(counts),
                (0, 1): lambda counts, unseen, hand_size: function(counts, unseen),
                (0, 2): lambda counts, unseen, hand_size: function(counts, hand_size),
                (0, 1, 2): lambda counts, unseen, hand_size: function(counts, unseen, hand_size),
                (0, 2, 1): lambda counts, unseen, hand_size: function(counts, hand_size, unseen),
            }
            try:
                self._compiled = with_fixed_signature(adapters[self._wanted])
            except Exception as error:
                cause = why_not_compiled(error) or error
                raise TazlabError(f"numba cannot compile {self.name}: {cause}") from error
        return self._compiled

    def for_tile_set(self, tile_set: TileSet) -> Evaluator:
        if not self._suits_any_set or tile_set == self.tile_set:
            return super().for_tile_set(tile_set)
        twin = self.__copy__()
        twin.tile_set, twin.symmetry = tile_set, declared_symmetry(tile_set, self._symmetric)
        return twin

    def describe(self) -> dict[str, Any]:
        own = {} if self._origin else {"source_sha256": self._fingerprint()}
        return {**own, **super().describe()}

    @reprlib.recursive_repr()  # The function may name its own evaluator.
    def _fingerprint(self) -> str:
        from ..user_code.fingerprint import fingerprint

        return fingerprint(self.function)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_compiled": None}


def _wanted_arguments(function: Any, name: str) -> tuple[int, ...]:
    """Which of `_PARAMETERS` a function takes, in its order: by name, or else by place."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        raise TazlabError(
            f"an evaluator needs a function of counts, not {quoted(function)}"
        ) from None
    parameters = [p for p in parameters if p.kind != p.VAR_KEYWORD]
    while parameters[1:] and _is_optional(parameters[-1]):
        parameters.pop()
    wanted = tuple(
        _PARAMETERS.index(p.name) if p.name in _PARAMETERS else place
        for place, p in enumerate(parameters)
    )
    in_place = not any(_is_optional(p) or p.kind == p.KEYWORD_ONLY for p in parameters[1:])
    is_whole = sorted(wanted[1:]) in ([], [_UNSEEN], [_HAND_SIZE], [_UNSEEN, _HAND_SIZE])
    if not (wanted[:1] == (_COUNTS,) and in_place and is_whole):
        raise TazlabError(
            f"{name} must take counts, and may then take unseen and hand_size by position; "
            "any other parameter comes after them and needs a default"
        )
    return wanted


def _is_optional(parameter: inspect.Parameter) -> bool:
    has_default = parameter.default is not parameter.empty
    is_star = parameter.kind == parameter.VAR_POSITIONAL
    return parameter.name not in _PARAMETERS and (has_default or is_star)


@overload
def evaluator(
    tile_set: "TileSet | PathLike | None" = None,
    *,
    sizes: int | Container[int] = ...,
    higher_is_better: bool = True,
    batch: bool = False,
    symmetric: bool | str = False,
) -> Callable[[Function], Evaluator]: ...
@overload
def evaluator(tile_set: Function) -> Evaluator: ...
def evaluator(
    tile_set: Any = None,
    *,
    sizes: int | Container[int] = Evaluator.sizes,
    higher_is_better: bool = True,
    batch: bool = False,
    symmetric: bool | str = False,
) -> Any:
    """Make an evaluator of a Python or numba function of one int64 count a kind.

    The function may also take `unseen`, `hand_size` or both. With `batch`, every argument has
    one row a taz. With no tile set, it serves whichever is asked for, and four-player by default.
    `symmetric` promises that exchanging like suits or honours, or mirroring a suit, changes no
    value; `"no-mirror"` promises just the exchanges.
    """
    if callable(tile_set):
        return evaluator(
            sizes=sizes, higher_is_better=higher_is_better, batch=batch, symmetric=symmetric
        )(tile_set)
    tiles = None if tile_set is None else load_tile_set(tile_set)
    defined = checked_sizes(sizes)
    return lambda function: FunctionEvaluator(
        function, tiles, defined, higher_is_better, batch, symmetric
    )
