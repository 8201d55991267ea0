"""The built-in alphabets, and the alphabet files of macondo, MAGPIE and wolges."""

import os
import re
import unicodedata
from functools import cache
from pathlib import Path

from ...framework.errors import TazlabError, quoted
from ...framework.io import tables
from ...framework.io.files import MEGABYTE, PathLike, read_text
from ...framework.tiles.tile_set import TileSet
from .alphabet import Alphabet, Letter

# Letter, count/score, in id order after the blanks.
_BAGS = {
    "english": "A9/1 B2/3 C2/3 D4/2 E12/1 F2/4 G3/2 H2/4 I9/1 J1/8 K1/5 L4/1 M2/3 N6/1 O8/1 P2/3 "
    "Q1/10 R6/1 S4/1 T6/1 U4/1 V2/4 W2/4 X1/8 Y2/4 Z1/10",
    "french": "A9/1 B2/3 C2/3 D3/2 E15/1 F2/4 G2/2 H2/4 I8/1 J1/8 K1/10 L5/1 M3/2 N6/1 O6/1 P2/3 "
    "Q1/8 R6/1 S6/1 T6/1 U6/1 V2/4 W1/10 X1/10 Y1/10 Z1/10",
    "german": "A5/1 Ä1/6 B2/3 C2/4 D4/1 E15/1 F2/4 G3/2 H4/2 I6/1 J1/6 K2/4 L3/2 M4/3 N9/1 O3/2 "
    "Ö1/8 P1/4 Q1/10 R6/1 S7/1 T6/1 U6/1 Ü1/6 V1/6 W1/3 X1/8 Y1/10 Z1/3",
    "spanish": "A12/1 B2/3 C4/3 [CH]1/5 D5/2 E12/1 F1/4 G2/2 H2/4 I6/1 J1/8 L4/1 [LL]1/8 M2/3 "
    "N5/1 Ñ1/8 O9/1 P2/3 Q1/5 R5/1 [RR]1/8 S6/1 T4/1 U5/1 V1/4 X1/8 Y1/4 Z1/10",
    "catalan": "A12/1 B2/3 C3/2 Ç1/10 D3/2 E13/1 F1/4 G2/3 H1/8 I8/1 J1/8 L4/1 L·L1/10 M3/2 N6/1 "
    "NY1/10 O5/1 P2/3 QU1/8 R8/1 S8/1 T5/1 U4/1 V1/4 X1/10 Z1/8",
    "norwegian": "A7/1 B3/4 C1/10 D5/1 E9/1 F4/2 G4/2 H3/3 I5/1 J2/4 K4/2 L5/1 M3/2 N6/1 O4/2 P2/4 "
    "Q0/0 R6/1 S6/1 T6/1 U3/4 V3/4 W1/8 X0/0 Y1/6 Ü0/0 Z0/0 Æ1/6 Ä0/0 Ø2/5 Ö0/0 Å2/4",
    "polish": "A9/1 Ą1/5 B2/3 C3/2 Ć1/6 D3/2 E7/1 Ę1/5 F1/5 G2/3 H2/3 I8/1 J2/3 K3/2 L3/2 Ł2/3 "
    "M3/2 N5/1 Ń1/7 O6/1 Ó1/5 P3/2 R4/1 S4/1 Ś1/5 T3/2 U2/3 W4/1 Y4/2 Z5/1 Ź1/9 Ż1/5",
    "dutch": "A6/1 B2/3 C2/5 D5/2 E18/1 F2/4 G3/3 H2/4 I4/1 J2/4 K3/3 L3/3 M3/3 N10/1 O6/1 P2/3 "
    "Q1/10 R5/2 S5/2 T5/2 U3/4 V2/4 W2/5 X1/8 Y1/8 Z2/4",
    "slovene": "A10/1 B2/4 C1/8 Č1/5 D4/2 E11/1 F1/10 G2/4 H1/5 I9/1 J4/1 K3/3 L4/1 M2/3 N7/1 "
    "O8/1 P2/3 Q0/0 R6/1 S6/1 Š1/6 T4/1 U2/3 V4/2 W0/0 X0/0 Y0/0 Z2/4 Ž1/10",
    "swedish": "A8/1 B2/4 C1/8 D5/1 E7/1 F2/3 G3/2 H2/2 I5/1 J1/7 K3/2 L5/1 M3/2 N6/1 O5/2 P2/4 "
    "Q0/0 R8/1 S8/1 T8/1 U3/4 V2/3 W0/0 X1/8 Y1/7 Ü0/0 Z1/10 Å2/4 Ä2/3 Æ0/0 Ö2/4",
    "super-english": "A16/1 B4/3 C6/3 D8/2 E24/1 F4/4 G5/2 H5/4 I13/1 J2/8 K2/5 L7/1 M6/3 N13/1 "
    "O15/1 P4/3 Q2/10 R13/1 S10/1 T15/1 U7/1 V3/4 W4/4 X2/8 Y4/4 Z2/10",
    "super-catalan": "A25/1 B3/3 C5/2 Ç2/12 D5/2 E27/1 F2/4 G3/3 H2/8 I17/1 J2/8 L8/1 L·L1/15 "
    "M7/2 N12/1 NY2/10 O10/1 P3/3 QU2/8 R16/1 S19/1 T10/1 U6/1 V2/4 X2/10 Z2/8",
}
NAMES = tuple(_BAGS)
_Y_IS_A_VOWEL = ("french", "norwegian", "polish", "swedish")
_BLANKS = {"super-english": 4, "super-catalan": 5}
# wolges's ways to type a tile with one key.
_CATALAN_ALIASES = {"Ç": "K", "L·L": "W", "NY": "Y", "QU": "Q"}
_ALIASES = {
    "catalan": _CATALAN_ALIASES,
    "super-catalan": _CATALAN_ALIASES,
    "spanish": {"[CH]": "1", "[LL]": "2", "[RR]": "3"},
}


@cache
def _built_in(name: str) -> Alphabet:
    vowels = "AEIOUÆØY" if name in _Y_IS_A_VOWEL else "AEIOUÆØ"
    letters = [Letter("?", _BLANKS.get(name, 2), 0, False)]
    for text, count, score in re.findall(r"(\D+)(\d+)/(\d+) ?", _BAGS[name]):
        is_vowel = unicodedata.normalize("NFD", text)[0] in vowels
        aliases = tuple(_ALIASES.get(name, {}).get(text, ""))
        letters.append(Letter(text, int(count), int(score), is_vowel, aliases))
    return Alphabet(letters, name)


def built_in_name(source: object) -> str | None:
    name = re.sub("[_ ]", "-", source.lower()) if isinstance(source, str) else None
    return name if name in NAMES else None


def load_alphabet(source: "PathLike | TileSet") -> Alphabet:
    """A built-in alphabet by name, or the one in a file of macondo, MAGPIE or wolges."""
    if isinstance(source, Alphabet):
        return source
    if isinstance(source, TileSet):
        raise TazlabError(f"a leave table needs an alphabet, and the {source.name} set is not one")
    if name := built_in_name(source):
        return _built_in(name)
    if not os.path.exists(source):
        raise TazlabError(f"no alphabet {quoted(source)}; give one of {', '.join(NAMES)} or a file")
    text = read_text(source, MEGABYTE)
    try:
        return Alphabet(_read_letters(text), Path(source).stem)
    except TazlabError as error:
        raise TazlabError(f"{source}: {error}") from None


def _read_letters(text: str) -> list[Letter]:
    """Lines before the blank's are titles or a header, unless they describe a letter."""
    letters: list[Letter] = []
    for number, line in tables.records(text):
        cells = [cell for cell in tables.cells(line, tables.delimiter_of(line)) if cell]
        if len(cells) < 4 or "\t" in line:  # wolges separates by any white space.
            cells = [word.strip('"') for word in line.split()] if cells else []
        if not cells or cells[0].startswith("#"):
            continue
        try:
            letters.append(_read_letter(cells))
        except TazlabError as error:
            if letters or cells[0].startswith("?"):
                raise TazlabError(f"line {number}: {error}") from None
    if not letters:
        raise TazlabError("found no line of an alphabet, such as ?,2,0,0")
    return letters


def _whole(cell: str) -> int:
    is_number = re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]*)?([eE]\+?0?[0-9])?", cell)
    if not (is_number and float(cell).is_integer()):
        raise TazlabError(f"a count, score or vowel mark is a whole number, not {quoted(cell)}")
    return int(float(cell))


def _read_letter(cells: list[str]) -> Letter:
    # macondo has no column for the lower case.
    names, rest = (cells[:1], cells[1:]) if len(cells) == 4 else (cells[:2], cells[2:])
    if len(rest) < 3:
        raise TazlabError(
            "expected letter,count,score,vowel, with or without the lower case after the letter"
        )
    if tables.is_summary(names[0]):
        raise TazlabError(f"{quoted(names[0])} looks like a summary; remove the line")
    count, score, vowel = map(_whole, rest[:3])
    aliases = rest[3:]
    if aliases and aliases[0].isdecimal():  # wolges: a number of aliases, those, and both again.
        upper, lower = aliases[1 : 1 + _whole(aliases[0])], aliases[1 + _whole(aliases[0]) :]
        if not lower or _whole(lower[0]) != len(lower) - 1:
            raise TazlabError("a number is missing, or the aliases are not as many as it says")
        aliases = upper + lower[1:]
    return Letter(names[0], count, score, vowel == 1, (*names[1:], *aliases))
