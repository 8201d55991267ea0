"""Every layout in some files and folders, going on past those that cannot be read."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...framework.errors import TazlabError
from ...framework.io.files import PathLike
from ...framework.io.progress import counted
from ..built_in import BUILT_IN
from ..layout import Layout, LayoutError, checked_cover
from .detection import checked_format
from .reader import MAX_LAYOUTS, read_source

MAX_FILES = 20_000


class Found(NamedTuple):
    layout: Layout
    path: str
    file: str
    """Its path within the folder that was asked for, or else the source as it was given."""
    format: str
    assumption: str


class Skipped(NamedTuple):
    file: str
    problem: str


@dataclass
class Harvest:
    found: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def _files(folder: PathLike, harvest: Harvest) -> Iterator[str]:
    def unreadable(error: OSError) -> None:
        problem = f"cannot read {error.filename}: {error.strerror}"
        harvest.skipped.append(Skipped(error.filename, problem))

    count = 0
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            path = os.path.join(parent, name)
            special = os.path.exists(path) and not os.path.isfile(path)  # A pipe would block.
            if not (name.startswith(".") or name.endswith(".desktop") or special):
                yield path
        count += len(names)
        if count > MAX_FILES:
            raise TazlabError(f"{folder} holds more files than the limit of {MAX_FILES:,}")


def _paths(sources: Sequence[PathLike], harvest: Harvest) -> Iterator[tuple[PathLike, str]]:
    for source in sources:
        if os.path.isdir(source) and source not in BUILT_IN:
            base = source if len(sources) == 1 else Path(source).parent
            names = {
                Path(path).relative_to(base).as_posix(): path for path in _files(source, harvest)
            }
            yield from ((names[name], name) for name in sorted(names))
        else:
            yield source, os.fspath(source)


def gather(
    sources: Sequence[PathLike],
    cover: str | None = None,
    format: str | None = None,
    playable: bool = False,
) -> Harvest:
    """Read built-in names, files, and folders at any depth. At least one layout must be good."""
    cover = None if cover is None else checked_cover(cover)
    format = None if format is None else checked_format(format)
    harvest = Harvest()
    paths = list(_paths(sources, harvest))
    # A lone file leaves the progress bar to its layouts.
    for path, file in counted(paths, "files read") if len(paths) > 1 else paths:
        try:
            reading = read_source(path, cover, format)
        except TazlabError as error:
            harvest.skipped.append(Skipped(file, str(error)))
            continue
        if len(harvest.found) + len(reading.drafts) > MAX_LAYOUTS:
            raise LayoutError(f"there are more layouts than the limit of {MAX_LAYOUTS:,}")
        for index in counted(range(len(reading.drafts)), "layouts read"):
            try:
                layout = reading.layout(index, playable)
                assumption = reading.drafts[index].assumption
                harvest.found.append(
                    Found(layout, reading.source, file, reading.format, assumption)
                )
            except TazlabError as error:
                harvest.skipped.append(Skipped(file, str(error)))
    if not harvest.found:
        problems = [problem for _, problem in harvest.skipped]
        if not problems:
            raise LayoutError(f"there is no layout file in {', '.join(map(str, sources))}")
        more = f" (and {len(problems) - 1:,} more problems)" if len(problems) > 1 else ""
        raise LayoutError(problems[0] + more)
    return harvest
