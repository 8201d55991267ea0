import re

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


def test_private_options_that_numba_lacks_are_left_out(monkeypatch):
    monkeypatch.delattr("numba.core.cpu.CPUTargetOptions")
    compiled = kernel(inner=True)(lambda x: x + 1)
    monkeypatch.undo()
    assert "_nrt" not in compiled.targetoptions and compiled(1) == 2
