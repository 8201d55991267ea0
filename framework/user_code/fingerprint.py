"""A hash of the user's own code and values that an object reaches, and of nothing else.

A result file keeps it, and so notices when a player, an evaluator or an experiment has changed.
"""

import copyreg
import dataclasses
import functools
import hashlib
import sys
from collections.abc import Iterator, Mapping, MutableSequence
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from .functions import text_of, values_read
from .modules import is_library

_NEVER_USERS = {"tazlab", "numpy", "numba", "scipy", *sys.stdlib_module_names}


class Fingerprint(str):
    """A SHA-256 in hex. Within another fingerprint, it is the digest of what it stands for."""


def fingerprint(thing: Any) -> Fingerprint:
    return Fingerprint(hashlib.sha256(_Walk(thing).digest(thing).encode()).hexdigest())


class _Walk:
    def __init__(self, start: Any) -> None:
        while isinstance(start, functools.partial):
            start = start.func
        # The package that the walk starts in is the user's, even when it is installed.
        self._home = {_package_of(getattr(start, "function", start))} - _NEVER_USERS
        self._seen: dict[int, tuple[Any, str]] = {}

    def digest(self, value: Any) -> str:
        """Text that is the same for the same value in every process."""
        if type(value) is int:
            return hex(value)  # Decimal digits are limited.
        if value is None or type(value) in (bool, float, complex, str, bytes, range):
            return repr(value)
        if isinstance(value, Fingerprint):
            return value
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "itself"  # Holding the value keeps its id unique.
            try:
                parts = ",".join(map(self.digest, self._parts(value)))
            except RecursionError:
                parts = type(value).__name__
            self._seen[id(value)] = value, hashlib.sha256(parts.encode()).hexdigest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Any:
        kind = type(value)
        if kind in (list, tuple):
            return value
        if kind in (set, frozenset):
            return sorted(map(self.digest, value))
        match value:
            case np.ndarray() | np.generic() if not value.dtype.hasobject:
                data = hashlib.sha256(value.tobytes()).digest()
                return value.shape, value.dtype.descr, data, getattr(value, "mask", None)
            case CodeType():
                return value.co_code, value.co_names, value.co_varnames, value.co_consts
            case CellType():
                return [] if value == CellType() else [value.cell_contents]
            case MethodType():
                return value.__func__, value.__self__
            case property():
                return value.fget, value.fset
            case functools.cached_property():
                return [value.func]
            case FunctionType() if self._is_users(value):
                return self._function(value)
            case type() if self._is_users(value):
                return self._class(value)
            case ModuleType() if self._is_users(value):
                return [item for item in vars(value).items() if not item[0].startswith("__")]
            case ModuleType():
                return [value.__name__]
            case type():  # Libraries move their modules, so only the package counts.
                return _package_of(value), value.__name__
        return self._pickled(value) if self._is_users(kind) else self._library_object(value)

    def _is_users(self, thing: Any) -> bool:
        if isinstance(thing, type):
            thing = sys.modules.get(thing.__module__, ModuleType(thing.__module__))
        names = thing.__globals__ if isinstance(thing, FunctionType) else vars(thing)
        name, folders = names.get("__name__") or "", names.get("__path__") or [None]
        file = names.get("__file__") or next(iter(folders))
        return name.partition(".")[0] in self._home or not is_library(name, file)

    def _function(self, function: FunctionType) -> Any:
        code = text_of(function) or function.__code__
        carried = function.__closure__, function.__defaults__, function.__kwdefaults__
        return code, values_read(function, self._is_users), carried, vars(function)

    def _class(self, kind: type) -> Iterator[Any]:
        yield kind.__name__, kind.__bases__
        for name, member in vars(kind).items():
            # What Python adds to a class varies with its version, and is named like this.
            is_special = name.startswith("_") and name.endswith("_")
            if not is_special or _is_written_in(kind, member):
                yield name, member
        if dataclasses.is_dataclass(kind):
            yield [(field.name, field.default_factory) for field in dataclasses.fields(kind)]

    def _library_object(self, value: Any) -> Any:
        if _package_of(type(value)) == "tazlab" and hasattr(value, "describe"):
            return [value.describe()]
        # Compiled, cached and vectorised functions are the function inside.
        for inner in ("py_func", "__wrapped__"):
            if callable(getattr(value, inner, None)):
                return [getattr(value, inner)]
        if isinstance(value, FunctionType):
            return _package_of(value), value.__name__, value.__closure__
        if isinstance(value, Mapping):
            return *value.items(), getattr(value, "default_factory", None)
        return value if isinstance(value, MutableSequence) else self._pickled(value)

    def _pickled(self, value: Any) -> Any:
        """The parts that pickle would take."""
        try:
            reducer = copyreg.dispatch_table.get(type(value))
            parts = reducer(value) if reducer else value.__reduce_ex__(4)
        except Exception:
            if self._is_users(type(value)):
                return type(value), getattr(value, "__dict__", None)
            return [type(value).__name__]
        if isinstance(parts, str):
            return [parts]
        return type(value), [list(p) if isinstance(p, Iterator) else p for p in parts]


def _package_of(thing: Any) -> str:
    return str(getattr(thing, "__module__", "")).partition(".")[0]


def _is_written_in(kind: type, member: Any) -> bool:
    """Whether a special method is the user's, and not one that a dataclass or the like made."""
    function = getattr(member, "py_func", getattr(member, "__wrapped__", member))
    if not isinstance(function, FunctionType):
        return False
    is_generated = function.__code__.co_qualname.startswith("__create_fn__")
    return not is_generated and function.__globals__.get("__name__") in (kind.__module__, None)
