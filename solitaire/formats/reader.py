"""From a name or a path to layouts, deals and games."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...framework.errors import TazlabError, quoted
from ...framework.io.files import MEGABYTE, PathLike, decode, read_bytes
from ..built_in import BUILT_IN
from ..deal import Deal, DealError
from ..layout import MAX_TILES, Layout, LayoutError, checked_cover, checked_layout
from . import gnome, kmahjongg, kyodai, mah, plain_json, pysolfc, xmahjongg, xyz
from .detection import AmbiguousError, checked_format, recognise
from .draft import Draft, FormatError, Tile, checked_path
from .saved import gnome as gnome_save
from .saved import kmahjongg as kmahjongg_save
from .saved.game import Game, Saved

MAX_FILE_BYTES = 4 * MEGABYTE
# Room for every layout of every known program in one file, which is 50,000 tiles.
MAX_LINES, MAX_FILE_TILES, MAX_LAYOUTS = 60_000, 60_000, 5000
BUILT_IN_FORMAT = "built-in"

LayoutSource = Layout | PathLike
"""A layout, a built-in name, or a file that holds one layout."""

_NO_FACES = "this is a layout, with no faces; `tazlab solitaire deal` makes a deal from it"
_HAS_FACES = (
    "this is a deal, with faces, and not a layout; `tazlab solitaire solve` decides it, and "
    "`tazlab solitaire convert` writes its layout alone"
)
_LAYOUT_PARSERS = {
    "xyz": xyz.parse,
    "kmahjongg": kmahjongg.parse,
    "gnome": gnome.parse,
    "kyodai": kyodai.parse,
    "xmahjongg": xmahjongg.parse,
    "mah": mah.parse,
    "pysolfc": pysolfc.parse,
}


@contextlib.contextmanager
def _blaming(place: object) -> Iterator[None]:
    try:
        yield
    except TazlabError as error:
        raise type(error)(f"{place}: {error}") from None


@dataclass(frozen=True)
class Reading:
    """A source, the format it was read in, and what it holds.

    A layout is checked only when it is asked for, so a bad one does not spoil the others.
    """

    source: str
    format: str
    drafts: list[Draft]
    saved: Saved | None = None
    _sizes: dict[int, int] = field(default_factory=dict)

    def without_faces(self) -> "Reading":
        """To take a deal for its layout would answer a question about other deals."""
        if self.saved is not None:
            raise LayoutError(f"{self.source}: {_HAS_FACES}")
        return self

    def layout(self, index: int, playable: bool = False) -> Layout:
        """A `playable` one is to be dealt: it has an even count, and no faces yet."""
        draft = (self.without_faces() if playable else self).drafts[index]
        place = f"{self.source}, {quoted(draft.name)}" if len(self.drafts) > 1 else self.source
        with _blaming(place):
            if sum(self._sizes.values()) > MAX_FILE_TILES:
                raise LayoutError(f"the file has more tiles than the limit of {MAX_FILE_TILES:,}")
            self._sizes[index] = MAX_TILES  # What a bad one may cost.
            layout = draft.layout()
            self._sizes[index] = len(layout)
            if playable:
                layout.check_playable()
        return layout

    def layouts(self) -> list[Layout]:
        return [self.layout(index) for index in range(len(self.drafts))]

    def find(self, name: str | None) -> int:
        """The index of the only layout, or of the one with this name or number."""
        names = [draft.name for draft in self.drafts]
        if name is None and len(names) == 1:
            return 0
        listed = ", ".join(map(quoted, names[:10])) + (", …" if len(names) > 10 else "")
        if name is None:
            raise LayoutError(
                f"{self.source} holds {len(names)} layouts; choose one with --name: {listed}"
            )
        name = str(name)
        found = [i for i, held in enumerate(names) if held == name]
        found = found or [i for i, held in enumerate(names) if held.casefold() == name.casefold()]
        found = found or [i for i in range(len(names)) if name in (str(i + 1), f"#{i + 1}")]
        if len(found) > 1:
            numbers = " or ".join(f"'#{index + 1}'" for index in found[:10])
            raise LayoutError(f"{self.source} has {quoted(name)} more than once; name {numbers}")
        if not found:
            raise LayoutError(f"{self.source} has no layout {quoted(name)}; it holds {listed}")
        return found[0]

    def game(self) -> Game:
        with _blaming(self.source):
            if self.saved is None:
                raise DealError(_NO_FACES)
            return self.saved.game()

    def position(self) -> Deal:
        game = self.game()
        with _blaming(self.source):
            return game.position()


def _parse(format: str, data: bytes, text: str, path: Path) -> Saved | list[Draft]:
    if format == "kmahjongg-save":
        return kmahjongg_save.parse(data, path.parent)
    if format == "gnome-save":
        return gnome_save.parse(text)
    if format == "json":
        return plain_json.parse(text)
    if format == "deal":
        return xyz.parse_deal(text)
    drafts = _LAYOUT_PARSERS[format](text)
    if format == "kmahjongg":
        keys = kmahjongg.read_companion(path.with_suffix(".desktop"))
        drafts[0].name = drafts[0].name or keys.get("Name", "")
        drafts[0].author = drafts[0].author or keys.get("Author", "")
    return drafts


def read_file(
    path: PathLike, cover: str | None = None, format: str | None = None, index: int | None = None
) -> Reading:
    cover = None if cover is None else checked_cover(cover)
    format = None if format is None else checked_format(format)
    file = Path(checked_path(path))
    has_lines = index is not None or file.suffix.lower() in plain_json.LINES_SUFFIXES
    data = read_bytes(path, plain_json.MAX_LINES_BYTES if has_lines else MAX_FILE_BYTES)
    text = decode(data).lstrip("\ufeff")
    with _blaming(path):
        if not text.strip():
            raise FormatError("the file is empty")
        if text.count("\n") > MAX_LINES:
            raise FormatError(f"the file has more lines than the limit of {MAX_LINES:,}")
        if has_lines:
            text = plain_json.chosen_line(text, index)
            if len(text) > MAX_FILE_BYTES:
                raise FormatError(f"a line is past the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
        format = format or recognise(data, text, file)
        if format == "xyz" and xyz.columns(text)[0] == 4:
            format = "deal"
        content = _parse(format, data, text, file)
        drafts = [content.draft] if isinstance(content, Saved) else content
        if not drafts:
            raise FormatError("the file holds no layout")
        if len(drafts) > MAX_LAYOUTS:
            raise FormatError(
                f"{len(drafts):,} layouts are past the limit of {MAX_LAYOUTS:,} a file"
            )
    for number, draft in enumerate(drafts, start=1):
        if cover:
            draft.cover, draft.bridge_cover = cover, None
        draft.name = draft.name or (file.stem if len(drafts) == 1 else f"{file.stem} {number}")
    return Reading(os.fspath(path), format, drafts, content if isinstance(content, Saved) else None)


def read_source(
    source: PathLike, cover: str | None = None, format: str | None = None, index: int | None = None
) -> Reading:
    """A built-in layout by name, or a file."""
    format = None if format is None else checked_format(format)
    exists = os.path.exists(checked_path(source))
    name = source if exists or not isinstance(source, str) else source.lower()
    if isinstance(name, str) and name in BUILT_IN:
        if index is not None:
            raise LayoutError(f"an index chooses among the deals in a file, and {name} is a layout")
        tiles = [Tile(*position) for position in BUILT_IN[name]]
        draft = Draft(tiles, name, cover=checked_cover("adjacent" if cover is None else cover))
        return Reading(name, BUILT_IN_FORMAT, [draft])
    if not exists and isinstance(source, str):  # A Path is always a file.
        known = ", ".join(BUILT_IN)
        raise LayoutError(
            f"{quoted(source, 200)} is neither a file nor a built-in layout ({known})"
        )
    return read_file(source, cover, format, index)


def read_faces(
    path: PathLike, cover: str | None = None, format: str | None = None, index: int | None = None
) -> Reading:
    """A file that should hold a deal or a saved game."""
    if str(path) in BUILT_IN and not os.path.exists(path):
        raise DealError(f"{path}: {_NO_FACES}")
    try:
        return read_file(path, cover, format, index)
    except AmbiguousError:
        raise DealError(f"{path}: {_NO_FACES}") from None


def read_layouts(
    path: PathLike, *, cover: str | None = None, format: str | None = None
) -> list[Layout]:
    """Every layout in a file. Without `format`, the content decides how it is read."""
    return read_file(path, cover, format).without_faces().layouts()


def load_layout(
    source: PathLike,
    *,
    cover: str | None = None,
    format: str | None = None,
    name: str | None = None,
) -> Layout:
    """A built-in layout, or the one in a file. `name` chooses among several."""
    reading = read_source(source, cover, format).without_faces()
    return reading.layout(reading.find(name))


def as_layout(source: LayoutSource) -> Layout:
    return load_layout(source) if isinstance(source, str | os.PathLike) else checked_layout(source)


def as_layouts(sources: LayoutSource | Iterable[LayoutSource]) -> list[Layout]:
    """One layout or several, as a list."""
    if isinstance(sources, Iterable) and not isinstance(sources, str):
        return list(map(as_layout, sources))
    return [as_layout(sources)]


def read_game(path: PathLike, *, cover: str | None = None, format: str | None = None) -> Game:
    """A saved game's deal and the moves played so far. A plain deal has no moves."""
    return read_faces(path, cover, format).game()


def read_deal(
    path: PathLike, *, cover: str | None = None, format: str | None = None, index: int | None = None
) -> Deal:
    """The deal in a file: a saved game's position as it stands, or the JSON line of an `index`."""
    return read_faces(path, cover, format, index).position()
