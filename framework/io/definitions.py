"""What users name or define in TOML, such as a tile set or a game."""

import os
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ..errors import TazlabError, quoted, whole_number
from .files import PathLike, read_text

Defined = TypeVar("Defined")
Table = dict[str, Any]

MAX_BYTES = 64 * 1024
MAX_DOTS = 300  # The memory that tomllib needs grows as the square of a dotted key's parts.


def load_definition(
    source: PathLike,
    noun: str,
    built_in: Mapping[str, Defined],
    from_table: Callable[[Table, Path], Defined],
) -> Defined:
    """The built-in `noun` of that name, or what `from_table` makes of a TOML file."""
    if isinstance(source, str) and source in built_in:
        return built_in[source]
    is_path = isinstance(source, str | os.PathLike)
    if not (is_path and (os.path.exists(source) or Path(source).suffix.lower() == ".toml")):
        known = ", ".join(built_in)
        raise TazlabError(f"no {noun} {quoted(source)}; give one of {known}, or a TOML file")
    text = read_text(source, MAX_BYTES)
    if any(line.count(".") > MAX_DOTS for line in text.split("\n")):
        raise TazlabError(f"{source}: a line has more than {MAX_DOTS} dots, which is the limit")
    try:
        return from_table(tomllib.loads(text), Path(source))
    except (ValueError, RecursionError) as error:
        raise TazlabError(f"{source}: {error}") from None


def checked_fields(table: Table, noun: str, keys: Sequence[str], version: int) -> Table:
    """A table without its `version`, which may be no later than the one given."""
    if whole_number(table.get("version", 1), "the version", 1) > version:
        raise TazlabError(f"this {noun} needs a later release of tazlab")
    fields = {key: value for key, value in table.items() if key != "version"}
    if unknown := [key for key in fields if key not in keys]:
        known = ", ".join([*keys, "version"])
        raise TazlabError(f"unknown key {quoted(unknown[0])}; the keys are {known}")
    return fields
