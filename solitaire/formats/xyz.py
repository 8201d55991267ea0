"""Plain text: an `x y z` line for each tile of a layout, `x y z face` for a deal."""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from itertools import islice

from ...framework.errors import printable, quoted
from ...framework.io import tables
from ..deal import Deal, match_group
from ..layout import MAX_TILES, USUAL_COPIES, Layout
from .draft import (
    Draft,
    FormatError,
    described_by_comments,
    in_half_tiles,
    title_comments,
)
from .saved.game import Saved

AXES = ("x", "y", "z")
_LONGEST_LINE, _LONGEST_TEXT = 10_000, 250_000
# A quoted field, a bare word, or a comment. A last word such as C# keeps its sign.
_TOKEN = re.compile(r'"(?:[^"]|"")*"(?![^\s,;|#])|[^\s,;|#]+(?:(?<=[^\W\d])#$)?|#.*')
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
# Where commas, semicolons or tabs part the fields, a face may have spaces in it.
_SPACED_FACE = re.compile(r'(?:[^,;\t]+[,;\t]){3}([^,;\t#"]+)[,;\t]*')
_DECIMAL_COMMA = re.compile(r"(?<![^;\t])( *-?[0-9]+),([05]0* *)(?![^;\t])")
_ERROR_CELL = re.compile(r"#(?:N/A|[A-Z/0]+[!?])[,;\t]")

Row = tuple[int, list[str], str]
"""A line's number, fields and text."""


def _fields(line: str) -> list[str]:
    if line.lstrip().startswith('"#'):
        return []
    if _ERROR_CELL.match(line):  # A spreadsheet's error is no comment: a tile would vanish.
        return [line]
    if line.count(";") + line.count("\t") >= 2:
        line = _DECIMAL_COMMA.sub(r"\1.\2", line, count=len(AXES))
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


def _number(field: str) -> float:
    return float(field.replace(",", "."))


def _is_tile(fields: list[str]) -> bool:
    are_numbers = len(fields) >= 3 and all(map(_NUMBER.fullmatch, fields[:3]))
    return are_numbers and _number(fields[2]).is_integer()


def _names_axes(names: list[str]) -> bool:
    return all(names.count(axis) == 1 for axis in AXES)


def _header_and_rows(text: str) -> tuple[list[str], list[Row]]:
    """The names of the columns that matter, if a header gives them, and the rows of tiles."""
    if len(text) > _LONGEST_TEXT:
        raise FormatError(f"the text is longer than the limit of {_LONGEST_TEXT:,} characters")
    rows = list(islice(_rows(text), MAX_TILES + tables.MAX_TITLE_LINES + 1))
    header = tables.find_header(text, _names_axes, _starts_a_tile, f"{tables.DELIMITERS} ")
    if not header:
        return [], rows
    rows = [row for row in rows if row[0] > header.line]
    kept = [name for name in (*AXES, "face") if name in header.names]
    picked = []
    for number, fields, line in rows:
        # Among other columns an empty cell keeps its place, and a cell may hold spaces.
        if not len(kept) == len(header.names) == len(fields):
            fields = tables.cells(line[:_LONGEST_LINE], header.delimiter)
        row = dict(zip(header.names, fields, strict=False))
        extra = fields[len(header.names) :] if len(kept) == len(header.names) else []
        picked.append((number, [row[name] for name in kept if row.get(name)] + extra, line))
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


def _are_numbered(rows: list[Row]) -> bool:
    """Row numbers before x, y and z look like a deal whose faces are numbers."""
    firsts = [fields[0] for _, fields, _ in rows if _NUMBER.fullmatch(fields[-1])]
    counts = ([str(start + row) for row in range(len(rows))] for start in (0, 1))
    return len(rows) > 1 and firsts in counts


def _draft(text: str, wanted: tuple[str, ...]) -> Draft:
    draft, tiles = described_by_comments((), text), []
    header, rows = _header_and_rows(text)
    names = header or list(wanted)
    if not set(wanted) <= set(names):
        raise FormatError("the header names no column 'face'")
    if not header and "face" in wanted and _are_numbered(rows):
        raise FormatError("the first column may be x, or may number the rows; add a header row")
    for number, fields, line in rows:
        values = [fields[names.index(name)] for name in wanted] if len(fields) == len(names) else []
        if not _is_tile(values):
            raise FormatError(
                f"line {number}: expected {quoted(' '.join(names))}, found {quoted(line)}"
            )
        x, y, z = map(_number, values[:3])
        tiles.append((x, y, int(z), number, unicodedata.normalize("NFC", "".join(values[3:]))))
    return in_half_tiles(draft, tiles)


def parse(text: str) -> list[Draft]:
    return [_draft(text, AXES)]


def parse_deal(text: str) -> Saved:
    return Saved(_draft(text, (*AXES, "face")))


def _heading(layout: Layout) -> str:
    return f"{title_comments(layout)}# cover: {layout.cover}\n"


def write(layout: Layout) -> str:
    rows = "".join(f"{x} {y} {z}\n" for x, y, z in layout.positions.tolist())
    copies = "" if layout.copies == USUAL_COPIES else f"# copies: {layout.copies}\n"
    return f"# format: xyz\n{_heading(layout)}{copies}{rows}"


def _word(face: object) -> str:
    text = printable(face)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[\s,;|#"]|^$', text) else text


def format_deal(deal: Deal) -> str:
    tiles = zip(deal.layout.positions.tolist(), deal.faces, strict=True)
    text = _heading(deal.layout) + "".join(f"{x} {y} {z} {_word(f)}\n" for (x, y, z), f in tiles)
    check_matches(deal, [tile.face for tile in parse_deal(text).draft.tiles])
    return text


def check_matches(deal: Deal, words: list[Hashable]) -> None:
    """Faces such as 1 and "1" differ, but as text they match, and that is another game."""
    before, after = deal.face_numbers.tolist(), [match_group(word) for word in words]
    for tile, face in enumerate(deal.faces):
        firsts = {before.index(before[tile]), after.index(after[tile])}
        if len(firsts) > 1:
            raise FormatError(
                f"writing the faces {face!r} and {deal.faces[min(firsts)]!r} as text would change "
                "whether they match; give each face one plain word"
            )
