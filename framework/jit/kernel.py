"""The one decorator that compiles tazlab's kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba

from .cache import keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, allocates: bool = False, **options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, allocates: bool = False, **options: Any) -> Any:
    """Compile a function with numba on first use, cached on disk and free of the GIL.

    Reference counting is off, since it costs more than a small kernel's work. A kernel that
    makes or returns an array, or copies with `a[:] = b`, must say `allocates=True`.
    """

    def compile_lazily(function: Function) -> Function:
        settings = {"nogil": True, "error_model": "numpy", **options}
        try:
            from .callees import new_kernel

            compiled = new_kernel(function, allocates, settings)
        except ImportError:  # numba's private names only save time.
            compiled = numba.njit(**settings)(function)
        keep_on_disk(compiled)
        return cast(Function, compiled)

    return compile_lazily if function is None else compile_lazily(function)
