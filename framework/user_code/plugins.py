"""Finding a user's evaluator or player: by entry point, or as `my_file.py:name`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any

from ..errors import TazlabError, quoted
from .modules import plug_ins_loaded
from .siblings import SiblingImporter, Source, gather

_importer = cache(SiblingImporter)
_first_fingerprints: dict["Plugin", str] = {}


@dataclass(frozen=True)
class Plugin:
    """Where an object comes from. It carries its files' source, so it can travel to a worker."""

    group: str
    name: str
    sources: tuple[Source, ...] = ()
    """A file and its siblings; none for an entry point."""

    def load(self) -> Any:
        where = f"{self.sources[0].path}:{self.name}" if self.sources else self.name
        plug_ins_loaded.add(where)
        try:
            if not self.sources:
                return metadata.entry_points(group=self.group)[self.name].load()
            names = vars(_importer(self.sources).run())
        except (Exception, SystemExit) as error:
            raise TazlabError(f"cannot load {where}: {type(error).__name__}: {error}") from error
        if self.name not in names:
            raise TazlabError(f"cannot load {where}: the file defines no such name")
        return names[self.name]

    def describe(self) -> dict[str, str]:
        """What identifies this plug-in in a result file."""
        return {"name": self.name, "source_sha256": self._fingerprint()}

    def _fingerprint(self) -> str:
        from .fingerprint import fingerprint

        return fingerprint(self.load())


def find_plugin(name: str, group: str, built_in: Iterable[str]) -> Plugin:
    """Locate a name that is not among `built_in`, which serves only the error message."""
    path, _, attribute = name.rpartition(":")
    if path.endswith(".py"):
        plugin = Plugin(group, attribute, gather(path))
        now = plugin._fingerprint()
        if _first_fingerprints.setdefault(plugin, now) != now:
            _importer(plugin.sources).forget()  # An earlier run has left its state there.
        return plugin
    if name.endswith(".py"):
        raise TazlabError(f"name the object in the file too, as in {name}:name")
    installed = metadata.entry_points(group=group)
    if name not in installed.names:
        known = ", ".join([*built_in, *sorted(installed.names)])
        raise TazlabError(f"{quoted(name)} is not one of {known}, or a my_file.py:name")
    return Plugin(group, name)
