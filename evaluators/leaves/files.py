"""Leave files. The end of a file's name gives its format."""

from pathlib import Path

from ...framework.errors import TazlabError
from ...framework.io.files import MEGABYTE, PathLike, decode, read_bytes, write_whole
from ...framework.tiles.tile_set import TileSet
from . import klv, spreadsheet
from .built_in import load_alphabet
from .fit import alphabet_of_ids
from .table import LeaveTable

MAX_FILE = 128 * MEGABYTE


def read_table(
    path: PathLike, alphabet: "PathLike | TileSet | None" = None, *, column: str | int | None = None
) -> LeaveTable:
    """Read a `.klv2`, `.klv` or `.klv16` file; any other is read as CSV.

    With no alphabet, it is the built-in one whose bag fits the file, if that leaves no doubt.
    `column` chooses a CSV's values, by name or by number from 1.
    """
    letters = None if alphabet is None else load_alphabet(alphabet)
    data, suffix, name = read_bytes(path, MAX_FILE), Path(path).suffix.lower(), Path(path).name
    try:
        if suffix not in klv.FORMATS:
            return spreadsheet.decode(decode(data), letters, name, column)
        if column is not None:
            raise TazlabError("only a CSV file has columns")
        spelled, values = klv.decode(data, suffix)
        return LeaveTable(alphabet_of_ids(spelled, letters), spelled, values, name)
    except TazlabError as error:
        raise TazlabError(f"{path}: {error}") from None


def format_of(path: PathLike) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (*klv.FORMATS, ".csv"):
        raise TazlabError(f"cannot write {path}: the name must end in .klv2, .klv, .klv16 or .csv")
    return suffix


def write_table(table: LeaveTable, path: PathLike) -> None:
    """Write a `.klv2`, `.klv`, `.klv16` or `.csv` file, whole or not at all."""
    if not isinstance(table, LeaveTable):
        raise TazlabError("only a leave table can be written; tabulate(evaluator) makes one")
    if (suffix := format_of(path)) == ".csv":
        write_whole(path, spreadsheet.encode(table))
    else:
        write_whole(path, klv.encode(table, suffix))
