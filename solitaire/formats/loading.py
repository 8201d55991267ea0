"""From a name or a path to layouts and deals."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...framework.errors import TazlabError, quoted
from ...framework.files import PathLike, read_text
from ..built_in import BUILT_IN
from ..deal import Deal
from ..layout import Layout, LayoutError
from . import xyz

Parsed = TypeVar("Parsed")


def _read(parse: Callable[[str, str, str], Parsed], path: PathLike, cover: str | None) -> Parsed:
    text = read_text(path)
    try:
        return parse(text, cover or "adjacent", Path(path).stem)
    except TazlabError as error:
        raise type(error)(f"{path}: {error}") from None


def read_layouts(path: PathLike, *, cover: str | None = None) -> list[Layout]:
    """Every layout in a file."""
    return [_read(xyz.parse_layout, path, cover)]


def read_deal(path: PathLike, *, cover: str | None = None) -> Deal:
    return _read(xyz.parse_deal, path, cover)


def load_layout(source: PathLike, *, cover: str | None = None) -> Layout:
    """A built-in layout by name, or the layout in a file."""
    if isinstance(source, str) and source in BUILT_IN:
        return Layout(BUILT_IN[source](), cover or "adjacent", source)
    if not Path(source).exists():
        known = ", ".join(BUILT_IN)
        raise LayoutError(
            f"{quoted(source, 200)} is neither a file nor a built-in layout ({known})"
        )
    return read_layouts(source, cover=cover)[0]
