"""The hash by which release 0.1.0 knew a function. Its result files need it, so it is frozen."""

import functools
import hashlib
import inspect
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from .modules import is_users_script


def former_hash(function: Any) -> str:
    inner = function
    while isinstance(inner, functools.partial):
        inner = inner.func
    home = getattr(inner, "__module__", None)
    return hashlib.sha256(repr(_Describer(home).describe(function)).encode()).hexdigest()


class _Describer:
    def __init__(self, home: str | None) -> None:
        self._home = home
        self._open: list[int] = []

    def describe(self, value: Any) -> Any:
        """Plain values whose `repr` is the same in every process."""
        value = getattr(value, "former", value) if isinstance(value, str) else value
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, int | float | complex | str | bytes | range):
            return value
        if id(value) in self._open:
            return "itself"
        self._open.append(id(value))
        try:
            return self._parts(getattr(value, "py_func", value))  # A numba function is its source.
        finally:
            self._open.pop()

    def _parts(self, value: Any) -> Any:
        match value:
            case list() | tuple():
                return [self.describe(item) for item in value]
            case set() | frozenset():
                return sorted(repr(self.describe(item)) for item in value)
            case dict():
                kept = [item for item in value.items() if getattr(item[1], "former", 0) is not None]
                return self.describe(kept)
            case np.ndarray() if not value.dtype.hasobject:
                return value.shape, value.dtype.str, hashlib.sha256(value.tobytes()).hexdigest()
            case functools.partial():
                return self.describe([value.func, value.args, sorted(value.keywords.items())])
            case MethodType():
                return self.describe([value.__func__, value.__self__])
            case CodeType():
                return value.co_code, value.co_names, self.describe(value.co_consts)
            case FunctionType() if self._is_users(value):
                return self._function(value)
            case type() if self._is_users(value):
                members = vars(value).items()
                return self.describe({k: v for k, v in members if callable(v) or k[0] != "_"})
            case FunctionType() | type() | ModuleType():
                return value.__name__
        if hasattr(value, "__wrapped__"):
            return self.describe(value.__wrapped__)
        if self._is_users(type(value)):
            return self.describe([type(value), getattr(value, "__dict__", None)])
        if type(value).__module__.startswith("tazlab.") and hasattr(value, "describe"):
            return self.describe(value.describe())
        # What is inside a library's object may be a cache, so go by how it presents itself.
        text = repr(value)
        return type(value).__name__ if " at 0x" in text else text

    def _is_users(self, value: Any) -> bool:
        module = value.__module__
        return module in (self._home, "__main__") or is_users_script(sys.modules.get(module))

    def _function(self, function: FunctionType) -> Any:
        code, names = function.__code__, sorted(set(_names(function.__code__)))
        try:
            # A lambda's source is its whole line. Bytecode will do, but varies with Python.
            source = code if code.co_name == "<lambda>" else inspect.getsource(code)
        except OSError:
            source = code
        named = {name: function.__globals__[name] for name in names if name in function.__globals__}
        for module in [v for v in named.values() if type(v) is ModuleType and is_users_script(v)]:
            named[module.__name__] = {n: vars(module)[n] for n in names if n in vars(module)}
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        defaults = function.__defaults__, function.__kwdefaults__
        return self.describe([source, named, enclosed, defaults])


def _names(code: CodeType) -> Iterator[str]:
    """The global and attribute names in a function, with those of the functions inside it."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
