"""Drawing tiles. Each suit has its own frame and name, so colour is never the only sign."""

from collections.abc import Iterable, Sequence

from rich.text import Text

TILE_WIDTH = 5
COLOURS = {"m": "#ff8a80", "p": "#82b1ff", "s": "#7fdb8f", "z": "#ffd866"}
_FRAMES = {"m": "╭─╮│╰─╯", "p": "╔═╗║╚═╝", "s": "┏━┓┃┗━┛", "z": "▛▀▜▌▙▄▟"}
_SUITS = {"m": "man", "p": "pin", "s": "sou"}
_HONOURS = ("E", "S", "W", "N", "Wht", "Grn", "Red")


def small_tile(tile: str, style: str = "") -> Text:
    return Text(tile, f"{COLOURS[tile[-1]]} {style}")


def small_tiles(tiles: Iterable[str]) -> Text:
    return Text(" ").join(map(small_tile, tiles))


def tile_columns(tiles: int, drawn: bool) -> list[int]:
    """The first column of each large tile. A drawn tile comes last, and stands apart."""
    return [TILE_WIDTH * place + 2 * (drawn and place == tiles - 1) for place in range(tiles)]


def large_tiles(tiles: Sequence[str], drawn: bool, cursor: int | None) -> Text:
    """Four lines of framed tiles, and one for the cursor."""
    lines = [Text() for _ in range(5)]
    for place, column in enumerate(tile_columns(len(tiles), drawn)):
        colour = COLOURS[tiles[place][-1]]
        face = f"bold {colour}" + " reverse" * (place == cursor)
        top, name, bottom, left, right = _parts(tiles[place])
        for line in lines:
            line.pad_right(column - len(line))
        lines[0].append(top, colour)
        for line, words in ((lines[1], f" {tiles[place]}"), (lines[2], name)):
            line.append(left, colour).append(words, face).append(right, colour)
        lines[3].append(bottom, colour)
        lines[4].append("  ▲" if place == cursor else "", "bold")
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _parts(tile: str) -> tuple[str, str, str, str, str]:
    rank, suit = tile
    frame = _FRAMES[suit]
    name = _SUITS.get(suit) or _HONOURS[int(rank) - 1].center(3)
    top, bottom = (edge[0] + edge[1] * 3 + edge[2] for edge in (frame[:3], frame[4:]))
    return top, name, bottom, frame[3], "▐" if suit == "z" else frame[3]
