"""A disk cache for kernels that never serves stale or damaged code.

numba's own cache checks only the file that holds a kernel, and trusts what it reads. Here each
entry is one file, signed with a hash of its content and of all the source that it may contain.
"""

import contextlib
import hashlib
import logging
import pickle
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import config
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from ..errors import TazlabError
from ..files import write_whole

log = logging.getLogger("tazlab.compiling")

_RELATIVE_IMPORT = re.compile(rb"^ *from (\.+)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _read_module(file: Path) -> tuple[bytes, frozenset[Path]]:
    """The hash of a source file, and the files that its relative imports name."""
    source = file.read_bytes()
    imported: set[Path] = set()
    for dots, module, names in _RELATIVE_IMPORT.findall(source):
        base = file.parents[len(dots) - 1].joinpath(*module.decode().split("."))
        if module and base.with_suffix(".py").is_file():
            imported.add(base.with_suffix(".py"))
            continue
        for name in re.findall(r"\w+", names.decode()):
            homes = (base / f"{name}.py", base / name / "__init__.py", base / "__init__.py")
            imported.update([home for home in homes if home.is_file()][:1])
    return hashlib.sha256(source).digest(), frozenset(imported)


@cache
def source_hash(file: Path) -> bytes:
    """A hash of a module, all of the package that it imports, and the compiler's settings."""
    reached, waiting = {file}, [file]
    while waiting:
        new = _read_module(waiting.pop())[1] - reached
        reached |= new
        waiting += new
    settings = [getattr(config, name, None) for name in ("BOUNDSCHECK", "OPT")]
    compiler = (sys.version, numba.__version__, llvmlite.__version__, np.__version__, settings)
    sources = sorted(_read_module(path)[0] for path in reached)
    return hashlib.sha256(b"".join(sources) + repr(compiler).encode()).digest()


class _SignedFiles:
    """Stands in for numba's index and data files. With no index, processes cannot race."""

    def __init__(self, folder: str, function: Callable[..., Any]) -> None:
        source = Path(function.__code__.co_filename)
        self._folder = Path(folder)
        self._name = f"{source.stem}.{function.__name__}"
        # Hashed at import: the source may be upgraded before this process compiles it.
        self._source_hash = source_hash(source)

    def _path(self, key: Any) -> Path:
        variant = hashlib.sha256(repr((key, sys.version_info[:2])).encode()).hexdigest()
        return self._folder / f"{self._name}.{variant[:16]}.nbc"

    def _signature(self, key: Any, payload: bytes) -> bytes:
        return hashlib.sha256(self._source_hash + repr(key).encode() + payload).digest()

    def load(self, key: Any) -> Any:
        data = self._path(key).read_bytes()
        signature, payload = data[:32], data[32:]
        return pickle.loads(payload) if signature == self._signature(key, payload) else None

    def save(self, key: Any, entry: Any) -> None:
        payload = dumps(entry)
        with contextlib.suppress(TazlabError):
            write_whole(self._path(key), self._signature(key, payload) + payload)

    def flush(self) -> None:
        for path in self._folder.glob(f"{self._name}.*.nbc"):
            path.unlink(missing_ok=True)


class KernelCache(FunctionCache):
    """Keeps numba's choice of folder, including `NUMBA_CACHE_DIR`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _SignedFiles(self.cache_path, function)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        arguments = tuple(getattr(sig, "args", sig))
        closure = [cell.cell_contents for cell in self._py_func.__closure__ or ()]
        return self._py_func.__qualname__, arguments, codegen.magic_tuple(), closure

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # The base class imports all of numba's compiler here, which takes 0.35 s. Loading
            # needs only the runtime.
            rtsys.initialize(target_context)
            compiled = self._load_overload(sig, target_context)
        except Exception:  # Whatever is wrong with an entry, compiling again mends it.
            compiled = None
        if compiled is None:
            log.info("compiling %s", self._py_func.__qualname__)
        return compiled

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)
