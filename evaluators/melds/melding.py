"""A game's rules of melding as one value: built in, made in Python, or read from TOML."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.io.definitions import checked_fields, load_definition
from ...framework.io.files import PathLike
from ...framework.symmetry.families import Symmetry, symmetry_of
from ...framework.tiles.tile_set import BUILT_IN as TILE_SETS
from ...framework.tiles.tile_set import TileSet, TileSetLike, load_tile_set, tile_set_from

FORMAT_VERSION = 1
MAX_TILES = 60
MAX_PAIRS = 15
COLOURS, EQUAL = SET_RULES = ("colours", "equal")

Lengths = int | str | Sequence[int] | None


class Melding:
    """What counts as a meld, and as a complete hand.

    `runs` and `sets` are lengths: one, `[shortest, longest]`, `"3+"`, or None for no such meld.
    A set is one number in different `"colours"`, or `"equal"` tiles, as `sets_of` says. With
    `wrap`, the lowest number follows the highest. A complete hand has exactly `pairs` pairs of
    equal tiles. `wilds` names the wild tiles, by default the tile set's. With `extra_copies`, a
    wild may stand for a tile whose copies are all in use.
    """

    def __init__(
        self,
        tiles: TileSetLike,
        *,
        runs: Lengths = "3+",
        sets: Lengths = "3+",
        sets_of: str = COLOURS,
        wrap: bool = False,
        pairs: int = 0,
        wilds: Sequence[str] | None = None,
        extra_copies: bool = True,
        name: str = "custom",
    ) -> None:
        self.name, self.tile_set = str(name), load_tile_set(tiles)
        tiles = self.tile_set
        self.sets_of = COLOURS if sets_of == "colors" else sets_of
        if self.sets_of not in SET_RULES:
            raise TazlabError(f"sets_of is colours or equal, not {quoted(sets_of)}")
        self.runs = _lengths(runs, "run", tiles.numbers if tiles.colours else 0, "numbers")
        most = len(tiles.colours) if self.sets_of == COLOURS else MAX_TILES
        self.sets = _lengths(sets, "set", most, "colours" if self.sets_of == COLOURS else "tiles")
        self._open_ended = [
            key for key, given in (("runs", runs), ("sets", sets)) if isinstance(given, str)
        ]
        self.wrap, self.extra_copies = _flag(wrap, "wrap"), _flag(extra_copies, "extra_copies")
        self.pairs = whole_number(pairs, "pairs", 0, MAX_PAIRS)
        if not (self.runs or self.sets or self.pairs):
            raise TazlabError("a game needs runs, sets or pairs")
        if wilds is not None and not isinstance(wilds, list | tuple):
            raise TazlabError(f"wilds must be a list of tiles, not {quoted(wilds)}")
        kinds = {tiles.kind(str(wild)) for wild in (tiles.wilds if wilds is None else wilds)}
        self.wilds = tuple(tiles.labels[kind] for kind in sorted(kinds))

    def describe(self) -> dict[str, Any]:
        """All that defines the game, as JSON values."""
        return {"tiles": self.tile_set.describe(), **self.rules()}

    def rules(self) -> dict[str, Any]:
        """The keywords that make this game on any tiles."""
        return {
            "runs": [self.runs[0], self.runs[-1]] if self.runs else None,
            "sets": [self.sets[0], self.sets[-1]] if self.sets else None,
            "sets_of": self.sets_of,
            "wrap": self.wrap,
            "pairs": self.pairs,
            "wilds": list(self.wilds),
            "extra_copies": self.extra_copies,
        }

    def on(self, tiles: TileSet) -> "Melding":
        """The same game with other tiles. A meld that had no longest length still has none."""
        if tiles == self.tile_set:
            return self
        rules = {
            **self.rules(),
            "wilds": None if set(self.wilds) == set(self.tile_set.wilds) else self.wilds,
        }
        for key, lengths in (("runs", self.runs), ("sets", self.sets)):
            if key in self._open_ended:
                rules[key] = f"{lengths[0]}+"
        return Melding(tiles, name=self.name, **rules)

    @property
    def spans_colours(self) -> bool:
        """Whether a meld can have tiles of several colours."""
        return bool(self.sets) and self.sets_of == COLOURS

    def symmetry(self, *traits: Sequence[Any]) -> Symmetry:
        """The rearrangements that keep melds, and each kind's other `traits`.

        Mirroring one colour alone would break a meld that spans colours.
        """
        is_wild = [label in self.wilds for label in self.tile_set.labels]
        return symmetry_of(self.tile_set, is_wild, *traits, mirror=not self.spans_colours)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.tile_set, repr(self.rules())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Melding) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity[1])

    def __repr__(self) -> str:
        return f"<Melding {self.name} on {self.tile_set.name} tiles>"


def _flag(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise TazlabError(f"{what} is true or false, not {quoted(value)}")
    return value


def _lengths(given: Any, meld: str, most: int, limited_by: str) -> range:
    if given is None or given is False:
        return range(0)
    if isinstance(given, str) and given[-1:] == "+" and given[:-1].isdecimal() and len(given) < 5:
        given = int(given[:-1]), max(most, int(given[:-1]))
    ends = given if isinstance(given, list | tuple) else [given]
    if len(ends) not in (1, 2) or isinstance(given, str):
        raise TazlabError(
            f'{meld}s must be a length, [shortest, longest], "3+" or false, not {quoted(given)}'
        )
    shortest = whole_number(ends[0], f"the shortest {meld}", 2)
    longest = whole_number(ends[-1], f"the longest {meld}", shortest)
    if shortest > most:
        raise TazlabError(f"a {meld} of {shortest} is impossible with {most} {limited_by}")
    return range(shortest, min(longest, most) + 1)


BUILT_IN = {
    "gin": Melding("cards", name="gin"),
    "rummikub": Melding("rummikub", name="rummikub"),
    "mahjong": Melding(
        "four-player", runs=3, sets=3, sets_of=EQUAL, pairs=1, extra_copies=False, name="mahjong"
    ),
}
Game = Melding | PathLike
_KEYS = ("name", "tiles", "runs", "sets", "sets_of", "wrap", "pairs", "wilds", "extra_copies")


def load_melding(game: Game) -> Melding:
    """`gin`, `rummikub` or `mahjong` (its standard form), or the game that a TOML file defines."""
    if isinstance(game, Melding):
        return game
    return load_definition(game, "game", BUILT_IN, _from_table)


def _from_table(table: dict[str, Any], path: Path) -> Melding:
    table = checked_fields(table, "game", _KEYS, FORMAT_VERSION)
    tiles = table.get("tiles")
    if not isinstance(tiles, str | dict):
        raise TazlabError('a game needs its tiles, as in tiles = "cards", or a [tiles] table')
    if isinstance(tiles, dict):
        tiles = tile_set_from(tiles, path)
    elif tiles not in TILE_SETS and (tiles.endswith(".toml") or (path.parent / tiles).is_file()):
        tiles = path.parent / tiles
    return Melding(**{"name": path.stem, **table, "tiles": tiles})
