"""Leave files. The end of a file's name gives its format."""

from functools import cache
from pathlib import Path

from ...framework.errors import TazlabError
from ...framework.files import MEGABYTE, PathLike, decode, read_bytes, write_whole
from ...framework.tiles.tile_set import TileSet
from . import klv, spelling, spreadsheet
from .alphabet import Alphabet
from .built_in import NAMES, load_alphabet
from .table import LeaveTable

MAX_FILE = 256 * MEGABYTE
FULL_LEAVE = 6


def read_table(
    path: PathLike, alphabet: "PathLike | TileSet | None" = None, *, column: str | int | None = None
) -> LeaveTable:
    """Read a `.klv2`, `.klv` or `.klv16` file; any other is read as CSV.

    With no alphabet, a complete KLV file shows its own by its number of leaves, and any other
    file is English. `column` chooses a CSV's values, by name or by number from 1.
    """
    letters = None if alphabet is None else load_alphabet(alphabet)
    data, suffix, name = read_bytes(path, MAX_FILE), Path(path).suffix.lower(), Path(path).name
    try:
        if suffix not in klv.FORMATS:
            letters = letters or load_alphabet("english")
            return spreadsheet.decode(decode(data), letters, name, column)
        if column is not None:
            raise TazlabError("only a CSV file has columns")
        spelled, values = klv.decode(data, suffix)
        return LeaveTable(_fitting_alphabet(spelled, letters), spelled, values, name)
    except TazlabError as error:
        raise TazlabError(f"{path}: {error}") from None


@cache
def _complete_sizes() -> dict[int, Alphabet]:
    """Each built-in alphabet, by the number of leaves of 1 to 6 tiles that its bag supplies."""
    alphabets = [load_alphabet(name) for name in NAMES]
    return {sum(tiles.count_by_size(FULL_LEAVE)[1:]): tiles for tiles in alphabets}


def _fitting_alphabet(spelled: spelling.Spelled, asked: Alphabet | None) -> Alphabet:
    """A KLV file does not name its alphabet, so its content must show a wrong one."""
    own = _complete_sizes().get(len(spelled))
    if own and not _supplies(own, spelled):
        own = None
    letters = asked or own or load_alphabet("english")
    built_in = letters in _complete_sizes().values()
    if own and letters != own and (built_in or not _supplies(letters, spelled)):
        raise TazlabError(
            f"wrong alphabet: it holds the {len(spelled):,} {own.name} leaves, not {letters.name}"
        )
    if (ids := int(spelling.to_grid(spelled).max(initial=0))) > letters.kinds:
        raise TazlabError(
            f"wrong alphabet: it uses {ids} tile ids, and {letters.name} has {letters.kinds}"
        )
    return letters


def _supplies(alphabet: Alphabet, spelled: spelling.Spelled) -> bool:
    fits = spelling.to_grid(spelled).max(initial=0) <= alphabet.kinds
    return bool(fits) and not spelling.beyond_the_bag(spelled, alphabet).any()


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
        write_whole(path, klv.encode(table._spelled, table._values, suffix))
