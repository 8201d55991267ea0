import re
import sys

import numba

from tazlab.framework.jit.kernel import kernel
from tests.support import ROOT
from tests.test_imports import modules

PRIVATE = re.compile(
    r"numba\.(core|np|cpython|misc|_)|from numba import .*\bcore\b"
    r"|\b(_numba_type_|_nrt|targetoptions|no_c\w+_wrapper)\b|\._cache\b"
    r"|(extending\.|extending import .*)(overload|intrinsic)"  # The cache could not follow these.
)


def test_only_one_folder_uses_numbas_private_names():
    users = [path for path in modules() if PRIVATE.search(path.read_text(encoding="utf-8"))]
    folders = {path.parent for path in users}
    assert folders == {ROOT / "framework/jit"}


def test_without_numbas_private_names_a_kernel_is_plain_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "tazlab.framework.jit.callees", None)
    compiled = kernel(lambda x: x + 1)
    assert "_nrt" not in compiled.targetoptions and compiled(1) == 2


@kernel
def times(x, factor):
    return x * factor


def test_a_callee_compiles_once_for_any_constants_and_python_can_still_call_it():
    namespace = {"times": times}
    exec("def caller(x): return times(x, 2) + times(x, 3)", namespace)  # No file, so no cache.
    assert kernel(namespace["caller"])(10) == 50
    assert len(times._callee.signatures) == 1 and not times.signatures
    assert times(4, 5) == 20


def test_a_users_function_calls_the_cached_kernel():
    assert numba.njit(lambda x: times(x, 0.5))(3.0) == 1.5
    assert (numba.float64, numba.float64) in times.signatures
