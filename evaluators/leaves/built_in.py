"""The seven built-in alphabets, and the alphabet files of macondo, MAGPIE and wolges."""

import os
import re
import unicodedata
from functools import cache
from pathlib import Path

from ...framework import tables
from ...framework.errors import TazlabError, quoted
from ...framework.files import MEGABYTE, PathLike, read_text
from ...framework.tiles.tile_set import TileSet
from .alphabet import Alphabet, Letter

# Letter, count/score, in id order after the two blanks.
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
}
NAMES = tuple(_BAGS)
_Y_IS_A_VOWEL = ("french", "norwegian", "polish")


@cache
def _built_in(name: str) -> Alphabet:
    vowels = "AEIOUÆØY" if name in _Y_IS_A_VOWEL else "AEIOUÆØ"
    letters = [
        Letter(text, int(count), int(score), unicodedata.normalize("NFD", text)[0] in vowels)
        for text, count, score in re.findall(r"(\D+)(\d+)/(\d+) ?", "?2/0 " + _BAGS[name])
    ]
    return Alphabet(letters, name)


def load_alphabet(source: "PathLike | TileSet") -> Alphabet:
    """A built-in alphabet by name, or the one in a file of macondo, MAGPIE or wolges."""
    if isinstance(source, Alphabet):
        return source
    if isinstance(source, TileSet):
        raise TazlabError(f"a leave table needs an alphabet, and the {source.name} set is not one")
    if isinstance(source, str) and source.lower() in NAMES:
        return _built_in(source.lower())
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


def _read_letter(cells: list[str]) -> Letter:
    # macondo has no column for the lower case.
    names, rest = (cells[:1], cells[1:]) if len(cells) == 4 else (cells[:2], cells[2:])
    if len(rest) < 3 or not all(re.fullmatch(r"-?[0-9]{1,9}(\.0*)?", cell) for cell in rest[:3]):
        raise TazlabError(
            "expected letter,count,score,vowel, with or without the lower case after the letter"
        )
    if tables.is_summary(names[0]):
        raise TazlabError(f"{quoted(names[0])} looks like a summary; remove the line")
    count, score, vowel = (int(float(cell)) for cell in rest[:3])
    aliases = rest[3:]
    if aliases and aliases[0].isdecimal():  # wolges: a number of aliases, those, and both again.
        upper = int(aliases[0][:9])
        aliases = aliases[1 : 1 + upper] + aliases[2 + upper :]
    return Letter(names[0], count, score, vowel == 1, (*names[1:], *aliases))
