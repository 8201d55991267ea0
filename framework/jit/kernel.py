"""The one decorator that compiles tazlab's kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba

from .cache import keep_on_disk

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
        private = {"_nrt": allocates, "no_cpython_wrapper": inner, "no_cfunc_wrapper": inner}
        known = {name: value for name, value in private.items() if _is_option(name)}
        compiled = njit(nogil=True, error_model="numpy", **known, **options)(function)
        if not inner:  # An inner kernel is cached inside its callers.
            keep_on_disk(compiled)
        return cast(Function, compiled)

    return compile_lazily if function is None else compile_lazily(function)


def _is_option(name: str) -> bool:
    """Whether this numba has a private option. Each only saves time, so it may be left out."""
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return False
    return hasattr(CPUTargetOptions, name)
