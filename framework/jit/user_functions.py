"""Users' numba functions, made fit for cached kernels to call."""

import re
from collections.abc import Callable
from typing import Any

import numba


def typed_by_signature(function: Callable[..., Any], signature: Any) -> Any:
    """Compile a Python function so that, as an argument, it is typed by its signature alone.

    One cached kernel then serves every such function. A `cfunc` is typed in the same way, but
    would swallow exceptions. If numba ignores the hook, the kernel compiles for each function.
    """
    compiled: Any = numba.njit(signature, nogil=True)(function)
    hook = {"_numba_type_": numba.types.FunctionType(signature)}
    compiled.__class__ = type("FixedSignature", (type(compiled),), hook)
    return compiled


def with_bounds_checked(function: Any, signature: Any) -> Any:
    """A copy of a numba function that checks its indices, compiled for one signature."""
    options = {**function.targetoptions, "locals": function.locals, "boundscheck": True}
    return numba.jit([signature], **options)(function.py_func)


def why_not_compiled(error: BaseException) -> str | None:
    """The cause and place in one of numba's long errors, or None for any other error."""
    if not isinstance(error, numba.NumbaError):
        return None
    lines = [line for line in re.sub(r"\x1b\[\d*m", "", str(error)).splitlines() if line.strip()]
    causes = [line for line in lines if not line.startswith("Failed in")]
    places = [line.rstrip(":") for line in lines if line.startswith("File ")]
    return "; ".join(causes[:1] + places[:1])
