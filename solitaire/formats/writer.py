"""Writing layouts and deals, whole or not at all."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...framework.errors import quoted
from ...framework.io.files import PathLike, write_whole
from ..built_in import reading_order
from ..deal import Deal, checked_deal
from ..layout import Layout
from . import gnome, kmahjongg, kyodai, mah, plain_json, pysolfc, xmahjongg, xyz
from .detection import LAYOUT_FORMATS, checked_format
from .draft import Draft, FormatError, checked_path
from .reader import LayoutSource, as_layouts

_SINGLE_WRITERS = {
    "xyz": xyz.write,
    "kmahjongg": kmahjongg.write,
    "kyodai": kyodai.write,
    "xmahjongg": xmahjongg.write,
}
_COLLECTION_WRITERS = {"gnome": gnome.write, "mah": mah.write, "pysolfc": pysolfc.write}
_EXTENSIONS = {
    ".xyz": "xyz",
    ".layout": "kmahjongg",
    ".map": "gnome",
    ".lay": "kyodai",
    ".mah": "mah",
    ".json": "mah",
}


def format_for(path: PathLike, format: str | None) -> str:
    """The format to write: the one given, or else the one that the extension names."""
    if format is not None:
        return checked_format(format, LAYOUT_FORMATS)
    extension = Path(path).suffix.lower()
    if extension not in _EXTENSIONS:
        raise FormatError(
            f"the name {quoted(path, 200)} does not say which format to write; "
            f"give one with --to: {', '.join(LAYOUT_FORMATS)}"
        )
    return _EXTENSIONS[extension]


def _encoded(layouts: Sequence[Layout], format: str) -> str | bytes:
    if not layouts:
        raise FormatError("there is no layout to write")
    if format not in _COLLECTION_WRITERS and len(layouts) > 1:
        raise FormatError(
            f"the {format} format holds one layout, not {len(layouts)}; choose one with --name"
        )
    try:
        if format in _COLLECTION_WRITERS:
            return _COLLECTION_WRITERS[format](layouts)
        return _SINGLE_WRITERS[format](layouts[0])
    except FormatError as error:
        if len(layouts) > 1:
            for layout in layouts:  # The one at fault raises, with its name.
                _encoded([layout], format)
        name = quoted(layouts[0].name) if layouts[0].name else "this layout"
        raise FormatError(f"the {format} format cannot hold {name}: {error}") from None


def losses(layouts: Sequence[Layout], format: str) -> list[str]:
    """What would be different after writing the layouts and reading them back."""
    if format == "xyz":
        return []
    lost, cover = [], gnome.COVER if format == "gnome" else Draft.cover
    for layout in layouts:
        copies = pysolfc.copies_dealt(len(layout)) if format == "pysolfc" else Draft.copies
        if layout.cover != cover and layout.cover_rules_differ():
            lost.append(f"{format} has the cover rule {cover}; read it with --cover {layout.cover}")
        if layout.copies != copies:
            lost.append(f"{format} has {copies} of a face; play it with --copies {layout.copies}")
    orders = (layout.positions.tolist() for layout in layouts)
    if any(order != sorted(order, key=reading_order) for order in orders):
        lost.append(f"the {format} format keeps no tile order, so a seed will give other deals")
    return list(dict.fromkeys(lost))


def write_layouts(
    path: PathLike, layouts: LayoutSource | Iterable[LayoutSource], *, format: str | None = None
) -> list[Path]:
    """Write one layout or several, and return the files written.

    A `.layout` file gets the `.desktop` companion that KMahjongg needs, unless it has one.
    """
    format, target = format_for(checked_path(path), format), Path(path)
    listed = as_layouts(layouts)
    write_whole(target, _encoded(listed, format))
    if format == "kmahjongg" and target.suffix == ".layout":
        companion = target.with_suffix(".desktop")
        if not os.path.lexists(companion):
            write_whole(companion, kmahjongg.companion(listed[0], target))
            return [target, companion]
    return [target]


def write_deal(path: PathLike, deal: Deal) -> None:
    """Write a deal with its cover rule: as JSON if the name ends in .json, else a line a tile."""
    is_json, deal = Path(checked_path(path)).suffix.lower() == ".json", checked_deal(deal)
    write_whole(path, json.dumps(plain_json.document(deal)) if is_json else xyz.format_deal(deal))
