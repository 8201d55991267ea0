"""The one decorator that compiles tazlab's kernels."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba

from .cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(
    *, allocates: bool = False, inner: bool = False, **options: Any
) -> Callable[[Function], Function]: ...
def kernel(
    function: Any = None, /, *, allocates: bool = False, inner: bool = False, **options: Any
) -> Any:
    """Compile a function with numba on first use, cached on disk and free of the GIL.

    Reference counting is off, since it costs more than a small kernel's work. A kernel that
    makes or returns an array, or copies with `a[:] = b`, must say `allocates=True`.
    An `inner` kernel compiles faster, but only other kernels may call it, never Python.
    """

    def compile_lazily(function: Function) -> Function:
        njit: Any = numba.njit
        compiled = njit(
            nogil=True,
            error_model="numpy",
            _nrt=allocates,
            no_cpython_wrapper=inner,
            no_cfunc_wrapper=inner,
            **options,
        )(function)
        if not inner:  # An inner kernel is cached inside its callers.
            with contextlib.suppress(RuntimeError, OSError):  # No folder is writable.
                compiled._cache = KernelCache(function)
        return cast(Function, compiled)

    return compile_lazily if function is None else compile_lazily(function)
