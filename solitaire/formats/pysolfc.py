"""PySolFC layout strings: `0`, then three letters for each stack of tiles."""

import re
import string
from collections.abc import Iterator, Sequence

from ...framework.errors import quoted
from ..built_in import reading_order
from ..layout import Layout
from .draft import Draft, FormatError, Tile, fitted, one_line, warn_unplayable

LINE = re.compile(r"(?:([^\t]*)\t+)? *0([A-Za-z]+)")
_LETTERS = string.ascii_lowercase + string.ascii_uppercase
_STACK, _ONE_SET = 7, 144
_TOP_LEVEL = 12  # The top of a stack of seven that starts on level 6.


def copies_dealt(tiles: int) -> int:
    """PySolFC deals a double set on a layout that one set cannot fill."""
    return 8 if tiles > _ONE_SET else 4


def _tiles(letters: str, line: int) -> Iterator[Tile]:
    if len(letters) % 3:
        raise FormatError(f"line {line}: the string is cut short: its letters come in threes")
    for start in range(0, len(letters), 3):
        stack, x, y = map(_LETTERS.index, letters[start : start + 3])
        lowest, higher = divmod(stack, _STACK)
        yield from (Tile(x, y, z, line) for z in range(lowest, lowest + higher + 1))


def parse(text: str) -> list[Draft]:
    drafts = []
    for number, line in enumerate(text.split("\n"), start=1):
        if found := LINE.fullmatch(line.strip()):
            stacks = found[2][::3][: _ONE_SET + 1]
            copies = copies_dealt(sum(_LETTERS.index(stack) % _STACK + 1 for stack in stacks))
            drafts.append(Draft(_tiles(found[2], number), (found[1] or "").strip(), copies=copies))
        elif line.strip() and not line.lstrip().startswith("#"):
            raise FormatError(
                f"line {number}: expected a name, a tab, then 0 and letters, found {quoted(line)}"
            )
    return drafts


def _encoded(layout: Layout) -> str:
    last = len(_LETTERS) - 1
    left = set(fitted(layout, (last, last, _TOP_LEVEL)))
    triples = []
    # From the top down, since only a tall stack from a low level reaches the highest ones.
    for x, y, top in sorted(left, key=reading_order, reverse=True):
        if (x, y, top) not in left:
            continue
        lowest = top
        while (x, y, lowest - 1) in left and top - lowest + 1 < _STACK:
            lowest -= 1
        left -= {(x, y, z) for z in range(lowest, top + 1)}
        stack = _STACK * lowest + top - lowest
        if stack > last:
            raise FormatError(f"no letter stands for a stack from level {lowest} to level {top}")
        triples.append(_LETTERS[stack] + _LETTERS[x] + _LETTERS[y])
    return "0" + "".join(reversed(triples))


def write(layouts: Sequence[Layout]) -> str:
    lines = []
    for layout in layouts:
        lines.append(f"{one_line(layout.name) or 'Untitled'}\t{_encoded(layout)}\n")
        if len(layout) > 288 or len(layout) % copies_dealt(len(layout)):
            warn_unplayable(layout, "PySolFC", "a multiple of 4 tiles, or of 8 from 152 to 288")
    return "".join(lines)
