"""Compiling a kernel that another kernel calls only as far as that caller needs.

numba optimises every function, makes its machine code and a wrapper for Python, and then does it
all again inside each caller. Here a callee stops at LLVM's code, and only the outermost kernel is
finished and cached. The hooks are private to numba; one that it ignores only costs time.
"""

import contextlib
import gc
import importlib
from contextvars import ContextVar
from functools import cache, cached_property
from typing import Any

from llvmlite.binding import Linkage
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.cpu import CPUTargetOptions
from numba.core.registry import CPUDispatcher

_in_kernel = ContextVar("in_kernel", default=False)


def new_kernel(function: Any, allocates: bool, options: dict[str, Any]) -> Any:
    private = {"_nrt": allocates, "no_cfunc_wrapper": True}
    known = {name: value for name, value in private.items() if hasattr(CPUTargetOptions, name)}
    return _Kernel(function, {}, {"nopython": True, **known, **options}, _Compiler)


class _Kernel(CPUDispatcher):
    """A caller that is no kernel is not cached, so it gets the finished code from the disk."""

    def compile(self, sig: Any) -> Any:
        token, was_collecting = _in_kernel.set(True), gc.isenabled()
        gc.disable()  # The compiler's objects last, so looking for cycles among them is wasted.
        try:
            return super().compile(sig)
        finally:
            _in_kernel.reset(token)
            if was_collecting:
                gc.enable()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = tuple(map(types.unliteral, args))  # Each constant would compile another copy.
        return (self._callee if _in_kernel.get() else super()).get_call_template(plain, kws)

    def get_overload(self, sig: Any) -> Any:
        return (self._callee if _in_kernel.get() else super()).get_overload(sig)

    @cached_property
    def _callee(self) -> CPUDispatcher:
        options = {**self.targetoptions, "no_cpython_wrapper": True}
        return CPUDispatcher(self.py_func, self.locals, options, _Compiler)


@cache
def _load_array_functions() -> None:
    """numba would import scipy.linalg with them, for 0.4 s, only to learn that it is there."""
    with contextlib.suppress(ImportError, AttributeError):
        from numba.np import linalg

        check, linalg.ensure_blas = linalg.ensure_blas, lambda: None
        try:
            importlib.import_module("numba.np.arraymath")
        finally:
            linalg.ensure_blas = check


class _Compiler(Compiler):
    def __init__(self, *arguments: Any) -> None:
        _load_array_functions()
        super().__init__(*arguments)

    def define_pipelines(self) -> Any:
        state: Any = self.state
        library = _CalleeLibrary if state.flags.no_cpython_wrapper else _OutermostLibrary
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()


class _OutermostLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr and function.name.startswith("_ZN"):
                function.linkage = Linkage.internal  # LLVM may then fit a callee to its callers.
        super()._optimize_final_module()


class _CalleeLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # It keeps a copy for the callers.
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.available_externally  # LLVM emits no code for these.
        super()._finalize_final_module()
