"""A disk cache for kernels that never serves stale or damaged code.

numba's own cache checks only the file that holds a kernel, and trusts what it reads. Here each
entry is one file, signed with a hash of its content and of all that the kernel reaches. With no
index, processes cannot race. The hooks are private to numba: without them, kernels run uncached.
"""

import contextlib
import hashlib
import logging
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np

from ..errors import TazlabError
from ..io.files import write_whole
from .reach import hash_of_reach

log = logging.getLogger("tazlab.compiling")


def keep_on_disk(compiled: Any) -> None:
    with _numba_hooks():
        # Whatever else numba asks of a cache is answered by its own, which keeps nothing.
        kind = _cache_class(type(compiled._cache))
        compiled._cache = kind(compiled)


@cache
def _cache_class(null_cache: type) -> Callable[[Any], Any]:
    return type("KernelCache", (_SignedFiles, null_cache), {})


@contextlib.contextmanager
def _numba_hooks() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, TazlabError):  # No entry, or no folder that can be written.
        pass
    except Exception:
        _warn_once()


@cache
def _warn_once() -> None:
    warnings.warn(
        f"tazlab cannot keep compiled code with numba {numba.__version__}, so each run compiles "
        "again; upgrade tazlab, or install an older numba",
        stacklevel=1,
    )


class _SignedFiles:
    def __init__(self, compiled: Any) -> None:
        self._compiled = compiled
        self._function = compiled.py_func

    @cached_property
    def _numbas(self) -> Any:
        """numba's own cache chooses the folder, and turns machine code into data and back."""
        from numba.core.caching import FunctionCache

        return FunctionCache(self._function)

    def _entry(self, signature: Any, codegen: Any) -> tuple[Path, bytes]:
        """The file for these arguments on this processor, and a hash of what it must come from."""
        from numba.core import config

        function, arguments = self._function, tuple(getattr(signature, "args", signature))
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        key = repr((function.__qualname__, arguments, closure, codegen.magic_tuple()))
        variant = hashlib.sha256(f"{key}{sys.version_info[:2]}".encode()).hexdigest()[:16]
        name = f"{Path(function.__code__.co_filename).stem}.{function.__name__}.{variant}.nbc"
        versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        settings = [getattr(config, name, None) for name in ("BOUNDSCHECK", "OPT")]
        origin = hash_of_reach(self._compiled, arguments, key, versions, settings)
        return Path(self._numbas.cache_path, name), origin

    def load_overload(self, signature: Any, context: Any) -> Any:
        with _numba_hooks():
            from numba.core.runtime.nrt import rtsys

            path, origin = self._entry(signature, context.codegen())
            data = path.read_bytes()
            seal, payload = data[:32], data[32:]
            if seal == hashlib.sha256(origin + payload).digest():
                # numba would import its whole compiler here, for 0.35 s. The runtime is enough.
                rtsys.initialize(context)
                return self._numbas._impl.rebuild(context, pickle.loads(payload))
        log.info("compiling %s", self._function.__qualname__)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with _numba_hooks():
            from numba.core.serialize import dumps

            if self._numbas._impl.check_cachable(result):
                path, origin = self._entry(signature, result.codegen)
                payload = dumps(self._numbas._impl.reduce(result))
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, hashlib.sha256(origin + payload).digest() + payload)
