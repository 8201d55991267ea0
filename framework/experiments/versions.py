"""The versions of tazlab, Python and the libraries, as a result file records them."""

import hashlib
import platform
from functools import cache
from importlib import metadata
from pathlib import Path

_COMPUTING_FOLDERS = ("framework", "evaluators", "solitaire")


@cache
def release() -> str:
    """tazlab's version and a hash of its source, since every commit between releases shares one."""
    root, digest = Path(__file__).parents[2], hashlib.sha256()
    files = (file for folder in _COMPUTING_FOLDERS for file in (root / folder).rglob("*.py"))
    for name in sorted(file.relative_to(root).as_posix() for file in files):
        digest.update(name.encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"{metadata.version('tazlab')}+{digest.hexdigest()[:12]}"


@cache
def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in ("numpy", "numba", "scipy")}
    return {"tazlab": release(), "python": platform.python_version(), **libraries}
