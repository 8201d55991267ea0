"""A hash of all that numba compiles into a kernel, and of nothing else.

It follows the names in a kernel's bytecode to other kernels, constants, tuples and intrinsics, in
whatever module they live. It reads what is in memory, which is what would be compiled, even if
the files have been upgraded since.
"""

import hashlib
import sys
from collections.abc import Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted

from .intrinsics import SOURCES

# The cache knows these by their versions, so their names are enough.
_LIBRARIES = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}


def hash_of_reach(*roots: Any) -> bytes:
    reach = _Reach()
    reach.add(roots)
    return hashlib.sha256(repr(reach.facts).encode()).digest()


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES


class _Reach:
    def __init__(self) -> None:
        self.facts: list[Any] = []
        self._place_of: dict[Any, int] = {}

    def add(self, value: Any) -> None:
        if isinstance(value, tuple | list):
            self.add(type(value))
            self.facts.append(len(value))
            for item in value:
                self.add(item)
        elif isinstance(value, Mapping):
            self.add(list(value.items()))
        elif isinstance(value, set | frozenset):
            self.add(sorted(value, key=repr))
        elif isinstance(value, np.ndarray):
            self.facts += value.dtype, value.shape, value.strides, value.tobytes()
        elif isinstance(value, numba.types.Type):
            self.facts.append(repr(value))
            self.add(value.key)  # The name of a named tuple's type omits its fields.
        elif is_jitted(value):
            self.add((value.targetoptions, value.locals, value.py_func))
        elif isinstance(value, type | FunctionType):
            self._add_definition(value)
        elif hasattr(value, "__wrapped__"):  # An intrinsic.
            self.add(value.__wrapped__)
        else:
            self.facts.append(repr(value))

    def _is_new(self, thing: Any) -> bool:
        is_new = thing not in self._place_of
        self.facts.append(self._place_of.setdefault(thing, len(self._place_of)))
        return is_new

    def _add_definition(self, thing: Any) -> None:
        if not self._is_new(thing):
            return
        self.facts += thing.__module__, thing.__qualname__, SOURCES.get(thing.__module__)
        if _is_library(thing.__module__):
            return
        if isinstance(thing, type):
            # Of a class, a kernel sees only a named tuple's fields or an enumeration's members.
            seen = ("_fields", "_field_defaults", "__members__")
            self.add([getattr(thing, name, None) for name in seen])
            return
        self.add([cell.cell_contents for cell in thing.__closure__ or ()])
        self.add((thing.__defaults__, thing.__kwdefaults__))
        self._add_names(thing.__globals__, self._add_code(thing.__code__))

    def _add_code(self, code: CodeType) -> tuple[str, ...]:
        """Return the global and attribute names that it uses. Line numbers do not count."""
        names = code.co_names
        self.facts += code.co_code, code.co_exceptiontable, code.co_flags, code.co_argcount
        self.facts += names, code.co_varnames
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                names += self._add_code(constant)
            else:
                self.add(constant)
        return names

    def _add_names(self, scope: dict[str, Any], names: tuple[str, ...]) -> None:
        for name in names:
            if name not in scope:
                continue
            self.facts.append(name)
            value = scope[name]
            if not isinstance(value, ModuleType):
                self.add(value)
                continue
            self.facts.append(value.__name__)
            if not _is_library(value.__name__) and self._is_new((value, names)):
                members = {part: getattr(value, part) for part in names if hasattr(value, part)}
                self._add_names(members, names)
