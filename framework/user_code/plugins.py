"""Finding a user's evaluator or player: by entry point, or as `my_file.py:name`."""

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import TazlabError, quoted
from ..files import read_bytes


@dataclass(frozen=True)
class Plugin:
    """Where an object comes from. It carries a file's source, so it can travel to a worker."""

    group: str
    name: str
    path: str | None = None
    source: bytes = b""

    def load(self) -> Any:
        try:
            if self.path is None:
                return metadata.entry_points(group=self.group)[self.name].load()
            names = vars(_run_file(self.path, self.source))
        except (Exception, SystemExit) as error:
            where = self.name if self.path is None else f"{self.path}:{self.name}"
            raise TazlabError(f"cannot load {where}: {type(error).__name__}: {error}") from error
        if self.name not in names:
            raise TazlabError(f"cannot load {self.path}:{self.name}: the file defines no such name")
        return names[self.name]

    def describe(self) -> dict[str, str]:
        """What identifies this plug-in in a result file."""
        return {"name": self.name, "source_sha256": hashlib.sha256(self.source).hexdigest()}


def find_plugin(name: str, group: str, built_in: Iterable[str]) -> Plugin:
    """Locate a name that is not among `built_in`, which serves only the error message."""
    path, _, attribute = name.rpartition(":")
    if path.endswith(".py"):
        return Plugin(group, attribute, path, read_bytes(path))
    if name.endswith(".py"):
        raise TazlabError(f"name the object in the file too, as in {name}:name")
    installed = metadata.entry_points(group=group)
    if name not in installed.names:
        known = ", ".join([*built_in, *sorted(installed.names)])
        raise TazlabError(f"{quoted(name)} is not one of {known}, or a my_file.py:name")
    Plugin(group, name).load()
    file = getattr(sys.modules[installed[name].module], "__file__", None)
    return Plugin(group, name, source=Path(file).read_bytes() if file else b"")


@cache
def _run_file(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"tazlab_plugin_{hashlib.sha256(source).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec"), module.__dict__)
    return module
