"""A layout or a deal as plain JSON: an object for each tile, or what `deal --json` prints.

`deal --count` writes JSON lines, with a deal on each.
"""

import json
import re
from collections.abc import Hashable
from typing import Any

from ...framework.errors import quoted, whole_number
from ...framework.io.files import MEGABYTE
from ..deal import Deal
from ..layout import MAX_COORDINATE, MAX_TILES, checked_copies, checked_cover
from .draft import Draft, FormatError, in_half_tiles
from .saved.game import Saved
from .xyz import AXES, check_matches

MAX_LISTS = 150_000
"""Room for a thousand boards of mah. Each takes memory before anything can be checked."""
LINES_SUFFIXES, MAX_LINES_BYTES = (".jsonl", ".ndjson"), 80 * MEGABYTE
_INDEX = re.compile(r'"index"\s*:\s*([0-9]{1,20})')


def chosen_line(text: str, index: int | None) -> str:
    """The line with this `index`, or the only one. A line without that key goes by its place."""
    lines = list(filter(str.strip, text.split("\n")))
    if not all(line.lstrip().startswith("{") for line in lines):
        raise FormatError("an index chooses among JSON lines, with a whole deal on each line")
    if index is None:
        if len(lines) > 1:
            raise FormatError(f"the file holds {len(lines):,} deals; choose one with --index")
        return lines[0]
    index = whole_number(index, "the index", 0)
    indices = [int(own[1]) if (own := _INDEX.search(line)) else n for n, line in enumerate(lines)]
    if index not in indices:
        raise FormatError(f"no deal has index {index}; they run {min(indices)} to {max(indices)}")
    if indices.count(index) > 1:
        raise FormatError(f"several deals have index {index}; keep each seed in a file of its own")
    return lines[indices.index(index)]


def _real(text: str) -> int | float:
    value = float(text)
    return int(value) if value.is_integer() else value


def loaded(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_LISTS:
        raise FormatError(f"the JSON has more lists and objects than the limit of {MAX_LISTS:,}")
    try:
        return json.loads(text, parse_float=_real)
    except json.JSONDecodeError as error:
        early = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short: its JSON ends early" if early else f"bad JSON: {error.msg}"
        if error.msg == "Extra data" and text[error.pos] == "{":
            cause = "a second JSON object begins; choose among JSON lines with --index"
        raise FormatError(f"line {error.lineno}: {cause}") from None
    except (ValueError, RecursionError):
        raise FormatError("the JSON is nested too deeply, or holds a huge number") from None


def _records(content: Any) -> list[Any]:
    """A dictionary for each tile, from a list of them or from a deal's document."""
    if isinstance(content, dict) and isinstance(positions := content.get("positions"), list):
        faces = content.get("faces", [None] * len(positions))
        if not isinstance(faces, list) or len(faces) != len(positions):
            raise FormatError("the JSON needs one of its 'faces' for each of its 'positions'")
        return [
            {**dict(zip(AXES, place, strict=True)), "face": face}
            if isinstance(place, list) and len(place) == len(AXES)
            else place
            for place, face in zip(positions[: MAX_TILES + 1], faces, strict=False)
        ]
    if isinstance(content, dict) and isinstance(tiles := content.get("tiles"), list):
        return tiles
    if not isinstance(content, list):
        raise FormatError(
            "this JSON is no layout: it needs a list of tiles, each with 'x', 'y' and 'z', "
            "or mah's list of boards, each with a 'map'"
        )
    return content


def _tile(record: Any, number: int) -> tuple[float, float, int, int, Hashable]:
    fields = {key.lower(): value for key, value in record.items()} if type(record) is dict else {}
    values: list[Any] = [fields.get(key) for key in (*AXES, "face")]
    x, y, z, face = values
    if not (type(x) in (int, float) and type(y) in (int, float) and type(z) is int):
        found = quoted(json.dumps(record))
        raise FormatError(f"tile {number}: expected numbers named x, y and z, found {found}")
    if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
        raise FormatError(f"tile {number}: a coordinate is past the limit of ±{MAX_COORDINATE:,}")
    if face is not None and type(face) not in (str, int):
        raise FormatError(f"tile {number}: a face is a word or a whole number, not {quoted(face)}")
    return x, y, z, 0, face


def parse(text: str) -> Saved | list[Draft]:
    content = loaded(text)
    records = _records(content)[: MAX_TILES + 1]
    tiles = [_tile(record, number) for number, record in enumerate(records)]
    given = content if isinstance(content, dict) else {}
    cover = checked_cover(given.get("cover", Draft.cover))
    copies = checked_copies(given.get("copies", Draft.copies))
    draft = in_half_tiles(Draft((), str(given.get("name") or ""), "", cover, copies), tiles)
    faceless = [number for number, (*_, face) in enumerate(tiles) if face is None]
    if len(faceless) == len(tiles):
        return [draft] if tiles else []
    if faceless:
        raise FormatError(f"tile {faceless[0]} has no face, though others have")
    return Saved(draft)


def document(deal: Deal) -> dict[str, Any]:
    """A deal as JSON's own values, which `parse` reads back."""
    faces: list[Hashable] = [face if type(face) is int else str(face) for face in deal.faces]
    check_matches(deal, faces)
    layout = deal.layout
    tiles = {"positions": layout.positions.tolist(), "faces": faces}
    return {"name": layout.name, "cover": layout.cover, **tiles}
