"""Plain text: an `x y z` line for each tile of a layout, `x y z face` for a deal."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from ...framework.errors import printable, quoted
from ...framework.io import tables
from ..deal import Deal, match_group
from ..layout import COVER_RULES, MAX_TILES, Layout
from .draft import Draft, FormatError, Tile, comment_fields, title_comments, titled_by_comments
from .saved_game import Saved

AXES = ("x", "y", "z")
_LONGEST_LINE = 10_000
# A quoted field, a bare word, or a comment. A last word such as C# keeps its sign.
_TOKEN = re.compile(r'"(?:[^"]|"")*"(?![^\s,;|#])|[^\s,;|#]+(?:(?<=[^\W\d])#$)?|#.*')
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(?:\.[0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
# Where commas, semicolons or tabs part the fields, a face may have spaces in it.
_SPACED_FACE = re.compile(r'(?:[^,;\t]+[,;\t]){3}([^,;\t#"]+)[,;\t]*')
_ERROR_CELL = re.compile(r"#(?:N/A|[A-Z/0]+[!?])[,;\t]")

Row = tuple[int, list[str], str]
"""A line's number, fields and text."""


def _fields(line: str) -> list[str]:
    if line.lstrip().startswith('"#'):
        return []
    if _ERROR_CELL.match(line):  # A spreadsheet's error is no comment: a tile would vanish.
        return [line]
    tokens = [token for token in _TOKEN.findall(line.rstrip()) if token[0] != "#"]
    fields = [
        token[1:-1].replace('""', '"').strip() if token[0] == token[-1] == '"' != token else token
        for token in tokens
    ]
    if len(fields) > 4 and (spaced := _SPACED_FACE.fullmatch(line.strip())):
        words = spaced[1].split()
        if fields[3:] == words:
            fields[3:] = [" ".join(words)]
    # An empty face is written as "", but a row of nothing else is a spreadsheet's blank line.
    return fields if any(fields) else []


def _rows(text: str) -> Iterator[Row]:
    for number, line in tables.records(text):
        if fields := _fields(line[:_LONGEST_LINE]):
            yield number, fields, line


def _is_tile(fields: list[str]) -> bool:
    return len(fields) >= 3 and all(
        _NUMBER.fullmatch(field) and float(field).is_integer() for field in fields[:3]
    )


def _names_axes(names: list[str]) -> bool:
    return all(names.count(axis) == 1 for axis in AXES)


def _header_and_rows(text: str) -> tuple[list[str], list[Row]]:
    """The names of the columns that matter, if a header gives them, and the rows of tiles."""
    rows = list(islice(_rows(text), MAX_TILES + tables.MAX_TITLE_LINES + 1))
    header = tables.find_header(text, _names_axes, _starts_a_tile, f"{tables.DELIMITERS} ")
    if not header:
        return [], rows
    rows = [row for row in rows if row[0] > header.line]
    kept = [name for name in (*AXES, "face") if name in header.names]
    if len(kept) == len(header.names):
        return header.names, rows
    picked = []
    for number, _, line in rows:  # Among other columns, an empty cell keeps its place.
        cells = tables.cells(line[:_LONGEST_LINE], header.delimiter)
        row = dict(zip(header.names, cells, strict=False))
        picked.append((number, [row[name] for name in kept if row.get(name)], line))
    return kept, picked


def _starts_a_tile(line: str) -> bool:
    return _is_tile(_fields(line[:_LONGEST_LINE]))


def columns(text: str) -> tuple[int, bool]:
    """The fields of a tile (3, 4 with a face, or 0 for no tiles), and whether they are named."""
    header, rows = _header_and_rows(text)
    if header:
        return (4 if "face" in header else 3), True
    widths = [len(fields) for _, fields, _ in rows if _is_tile(fields)]
    if not widths:
        return 0, False
    return (3 if 2 * widths.count(3) >= len(widths) else 4), False


def _tiles(text: str, wanted: tuple[str, ...]) -> Iterator[Tile]:
    header, rows = _header_and_rows(text)
    names = header or list(wanted)
    if not set(wanted) <= set(names):
        raise FormatError("the header names no column 'face'")
    for number, fields, line in rows:
        values = [fields[names.index(name)] for name in wanted] if len(fields) == len(names) else []
        if not _is_tile(values):
            hint = "; coordinates are whole numbers of half tiles" if values else ""
            raise FormatError(
                f"line {number}: expected {quoted(' '.join(names))}, found {quoted(line)}{hint}"
            )
        x, y, z = (int(float(value)) for value in values[:3])
        yield Tile(x, y, z, number, *(unicodedata.normalize("NFC", face) for face in values[3:]))


def _draft(text: str, wanted: tuple[str, ...]) -> Draft:
    draft = titled_by_comments(_tiles(text, wanted), text)
    draft.keeps_order = True
    cover, line = comment_fields(text).get("cover", (draft.cover, 0))
    if cover.lower() not in COVER_RULES:
        raise FormatError(f"line {line}: the cover rule is adjacent or any, not {quoted(cover)}")
    draft.cover = cover.lower()
    return draft


def parse(text: str) -> list[Draft]:
    return [_draft(text, AXES)]


def parse_deal(text: str) -> Saved:
    return Saved(_draft(text, (*AXES, "face")))


def _heading(layout: Layout) -> str:
    return f"{title_comments(layout)}# cover: {layout.cover}\n"


def write(layout: Layout) -> str:
    rows = "".join(f"{x} {y} {z}\n" for x, y, z in layout.positions.tolist())
    return f"# format: xyz\n{_heading(layout)}{rows}"


def _word(face: object) -> str:
    text = printable(face)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[\s,;|#"]|^$', text) else text


def format_deal(deal: Deal) -> str:
    tiles = zip(deal.layout.positions.tolist(), deal.faces, strict=True)
    text = _heading(deal.layout) + "".join(f"{x} {y} {z} {_word(f)}\n" for (x, y, z), f in tiles)
    _check_matches(deal, [tile.face for tile in parse_deal(text).draft.tiles])
    return text


def _check_matches(deal: Deal, words: list[str]) -> None:
    """Faces such as 1 and "1" differ, but as text they match, and that is another game."""
    before, after = deal.face_numbers.tolist(), [match_group(word) for word in words]
    for tile, face in enumerate(deal.faces):
        firsts = {before.index(before[tile]), after.index(after[tile])}
        if len(firsts) > 1:
            raise FormatError(
                f"writing the faces {face!r} and {deal.faces[min(firsts)]!r} as text would change "
                "whether they match; give each face one plain word"
            )
