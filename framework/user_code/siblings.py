"""Importing a `my_file.py:name` plug-in, and the files beside it, from source held in memory.

They run inside a package of their own. With plain importlib, two plug-ins that each have a
`weights.py` would share one, and a worker without the files could import neither.
"""

import ast
import builtins
import contextlib
import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..io.files import read_bytes
from .modules import PLUG_IN_PREFIX, is_library


class Source(NamedTuple):
    module: str
    path: str
    code: bytes
    is_package: bool = False


def gather(path: str) -> tuple[Source, ...]:
    """A file, and then every file in its folder that it imports, directly or not."""
    first = Source(Path(path).stem.replace(".", "_"), path, read_bytes(path))
    found, waiting = {first.module: first}, [first]
    while waiting:
        for name in _imported_names(waiting.pop()):
            if name not in found and (source := _sibling(Path(path).parent, name)):
                found[name] = source
                waiting.append(source)
    return tuple(found.values())


def _imported_names(source: Source) -> Iterator[str]:
    try:
        tree = ast.parse(source.code)
    except (SyntaxError, ValueError):  # Running the file reports it.
        return
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        start = []
        if isinstance(node, ast.ImportFrom):
            here = source.module.split(".") + ["__init__"] * source.is_package
            start = here[: -node.level] + (node.module.split(".") if node.module else [])
        for alias in node.names:
            parts = start + alias.name.split(".")
            yield from (".".join(parts[: end + 1]) for end in range(len(parts)))


def _sibling(folder: Path, name: str) -> Source | None:
    place = folder.joinpath(*name.split("."))
    files = [file for file in (place / "__init__.py", place.with_suffix(".py")) if file.is_file()]
    if not (files or place.is_dir()) or _is_installed(name.partition(".")[0]):
        return None
    if not files:
        return Source(name, str(place), b"", is_package=True)
    return Source(name, str(files[0]), read_bytes(files[0]), files[0].parent == place)


def _is_installed(package: str) -> bool:
    with contextlib.suppress(ValueError):
        spec = importlib.util.find_spec(package)
        return spec is not None and is_library(package, spec.origin)
    return False


class SiblingImporter(MetaPathFinder, Loader):
    def __init__(self, sources: tuple[Source, ...]) -> None:
        self._package = PLUG_IN_PREFIX + hashlib.sha256(repr(sources).encode()).hexdigest()[:12]
        self._sources = {f"{self._package}.{source.module}": source for source in sources}
        self._plug_in = next(iter(self._sources))

    def run(self) -> ModuleType:
        """The plug-in's module. Its file runs only the first time."""
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        return importlib.import_module(self._plug_in)

    def forget(self) -> None:
        for name in (self._package, *self._sources):
            sys.modules.pop(name, None)

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if source := self._sources.get(fullname):
            return ModuleSpec(fullname, self, is_package=source.is_package)
        return ModuleSpec(fullname, self, is_package=True) if fullname == self._package else None

    def exec_module(self, module: ModuleType) -> None:
        if source := self._sources.get(module.__name__):
            own_builtins = {**vars(builtins), "__import__": self._import}
            vars(module).update(__file__=source.path, __builtins__=own_builtins)
            exec(compile(source.code, source.path, "exec", dont_inherit=True), vars(module))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if level or not self._serves(top := name.partition(".")[0]):
            return __import__(name, globals, locals, fromlist, level)
        inner = __import__(f"{self._package}.{name}", fromlist=fromlist or ["__name__"])
        return inner if fromlist else sys.modules[f"{self._package}.{top}"]

    def _serves(self, top: str) -> bool:
        """A sibling that the user's program has imported itself is shared with that program."""
        source = self._sources.get(f"{self._package}.{top}")
        if source is None or _is_installed(top):
            return False
        imported = getattr(sys.modules.get(top), "__file__", None)
        return imported is None or Path(imported).resolve() != Path(source.path).resolve()
