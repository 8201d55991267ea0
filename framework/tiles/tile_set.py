"""Tile sets: colours × numbers, plus honours, with a copy count for each kind."""

import math
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, quoted, whole_number
from ..io.definitions import checked_fields, load_definition
from ..io.files import PathLike
from .mpsz import MahjongNotation
from .named_numbers import NamedNotation
from .notation import Notation, Reading, check_length, with_melds
from .tile_names import HONOURS, LABELS
from .tile_numbers import numbered_labels

MAX_KINDS = 256
MAX_COPIES = 255
MAX_POINTS = 1_000_000
FORMAT_VERSION = 1
_QUOTED_LIST = re.compile(r"""[\[(]((?:\s*+(?:'[^']*+'|"[^"]*+")\s*+,?)++)\s*[\])]""")


class TileSet:
    """The kinds of tile in a game: each colour by rising number, then the honours.

    `copies` is one count for all, one count a kind, or a mapping from labels to the counts that
    differ from its `"default"`, which is 4 unless given. A kind with no copies keeps its place,
    so the three-player set has 34 kinds.

    `numbers` is how many there are, or the name of each. `points` is given as `copies` is, with
    a default of 1; its mapping may also name a number, and `"number"` gives a tile its own.
    `wilds` names the wild tiles, and adds as an honour each that is no kind yet.
    """

    number_names: tuple[str, ...] = ()
    wilds: tuple[str, ...] = ()
    _points: tuple[int, ...] = ()

    def __init__(
        self,
        colours: Sequence[str] = (),
        numbers: int | Sequence[str] = 0,
        honours: Sequence[str] = (),
        copies: int | Sequence[int] | Mapping[str, int] = 4,
        name: str = "custom",
        *,
        points: int | str | Sequence[int] | Mapping[str, int | str] | None = None,
        wilds: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.colours = _names(colours, "colour", r"[^\W\d_]+", "letters only")
        if isinstance(numbers, list | tuple):
            spelt = [str(number) if type(number) is int else number for number in numbers]
            self.number_names = _names(spelt, "number", r"[^\W_]+", "letters and digits only")
            numbers = len(spelt)
        self.numbers = whole_number(numbers, "numbers", 1 if self.colours else 0, MAX_KINDS)
        self.honours = _names(honours, "honour", r"[^\s,]+", "no space or comma")
        numbered = [number + colour for colour in self.colours for number in self._spelt_numbers()]
        if wilds := _names(wilds, "wild", r"[^\s,]+", "no space or comma"):
            self.wilds = tuple(dict.fromkeys(wilds))
            known = {*numbered, *self.honours}
            self.honours += tuple(wild for wild in self.wilds if wild not in known)
        self.labels = (*numbered, *self.honours)
        self.kinds = whole_number(len(self.labels), "the number of kinds", 1, MAX_KINDS)
        self._kind_of = {label: kind for kind, label in enumerate(self.labels)}
        if len(self._kind_of) < self.kinds:
            twice = next(label for label in self.labels if self.labels.count(label) > 1)
            raise TazlabError(f"two kinds are called {quoted(twice)}; each needs its own name")
        self.copies: NDArray[np.uint8] = np.array(self._copies_of_each(copies), np.uint8)
        self.copies.flags.writeable = False
        if points is not None:
            self._points = self._points_of_each(points)

    def _spelt_numbers(self) -> tuple[str, ...]:
        return self.number_names or tuple(str(number + 1) for number in range(self.numbers))

    def _points_of_each(self, points: Any) -> tuple[int, ...]:
        numbered, spelt = len(self.colours) * self.numbers, self._spelt_numbers()
        if isinstance(points, Mapping):
            named = {str(label): value for label, value in points.items()}
            each = [named.pop("default", 1)] * self.kinds
            for number in named.keys() & set(spelt):
                kinds = slice(spelt.index(number), numbered, self.numbers)
                each[kinds] = [named.pop(number)] * len(self.colours)
            for label, value in named.items():
                each[self.kind(label)] = value
        else:
            several = isinstance(points, list | tuple | np.ndarray)
            each = list(points) if several else [points] * self.kinds
        if len(each) != self.kinds:
            raise TazlabError(f"{len(each)} point values were given for {self.kinds} kinds")
        return tuple(
            self._number_of(kind)
            if value == "number" and kind < numbered
            else whole_number(value, f"the points of {self.labels[kind]}", 0, MAX_POINTS)
            for kind, value in enumerate(each)
        )

    def _number_of(self, kind: int) -> int:
        """A name such as `A` has its place as its number, where the names in digits have theirs."""
        names, place = self._spelt_numbers(), kind % self.numbers
        if names[place].isdecimal():
            return whole_number(int(names[place][:20]), "a number's points", 0, MAX_POINTS)
        if any(name.isdecimal() and name != str(n) for n, name in enumerate(names, 1)):
            raise TazlabError(f"{names[place]} is not a number, so give its points by name")
        return place + 1

    @cached_property
    def points(self) -> NDArray[np.int64]:
        """What each kind counts when it is left over."""
        values = np.array(self._points or [1] * self.kinds, np.int64)
        values.flags.writeable = False
        return values

    def _copies_of_each(self, copies: Any) -> list[int]:
        if isinstance(copies, Mapping):
            named = {str(label): count for label, count in copies.items()}
            each = [4 if "default" in self.labels else named.pop("default", 4)] * self.kinds
            for label, count in named.items():
                each[self.kind(label)] = count
        elif isinstance(copies, Sequence | np.ndarray) and not isinstance(copies, str):
            each = list(copies)
        else:
            each = [copies] * self.kinds
        if len(each) != self.kinds:
            raise TazlabError(f"{len(each)} copy counts were given for {self.kinds} kinds")
        return [
            whole_number(count, f"the copies of {label}", 0, MAX_COPIES)
            for label, count in zip(self.labels, each, strict=True)
        ]

    @cached_property
    def _notation(self) -> Notation:
        if self.number_names and self.colours:
            return NamedNotation(self.labels, self.number_names, self.colours)
        has_suits = self.numbers == 9 and set(self.colours) <= set("mps") and self.colours
        if has_suits or set(self.labels) <= set(LABELS):
            return MahjongNotation(self.labels)
        aliases = {"j": "joker"} if "j" not in self.colours else {}
        if set(self.colours) == set("kbry"):  # Rummikub's yellow is also called orange.
            aliases |= {f"{number}o": f"{number}y" for number in self._spelt_numbers()}
        return Notation(self.labels, aliases)

    @property
    def size(self) -> int:
        """The number of physical tiles."""
        return int(self.copies.sum())

    def count_by_size(self, largest: int) -> list[int]:
        """The number of distinct tazs of each size from 0 to `largest`."""
        return ways_to_choose(self.copies.tolist(), largest, physical=False)[0]

    @cached_property
    def terminals(self) -> NDArray[np.bool_]:
        """Whether each kind has its colour's lowest or highest number."""
        return self._numbered(lambda number: number in (1, self.numbers))

    @cached_property
    def simples(self) -> NDArray[np.bool_]:
        """Whether each kind is neither a terminal nor an honour."""
        return self._numbered(lambda number: 1 < number < self.numbers)

    def _numbered(self, test: Callable[[int], bool]) -> NDArray[np.bool_]:
        suit = [test(number) for number in range(1, self.numbers + 1)]
        mask = np.array(suit * len(self.colours) + [False] * len(self.honours))
        mask.flags.writeable = False
        return mask

    def kind(self, label: str) -> int:
        """The position of one tile among the counts."""
        kind = self._kind_of.get(label)
        kind = self._notation.find(str(label)) if kind is None else kind
        if kind is None:
            is_bare = self.colours and str(label).isdigit()
            hint = "a number needs its colour" if is_bare else f"it has {self._tiles_in_words()}"
            raise TazlabError(f"{quoted(label)} is not a tile of the {self.name} set; {hint}")
        return kind

    def _tiles_in_words(self) -> str:
        numbers = ", ".join(self.number_names) or f"1 to {self.numbers}"
        numbered = [f"{numbers} in the colours {', '.join(self.colours)}"] * bool(self.colours)
        honours = [", ".join(self.honours)] * bool(self.honours)
        return textwrap.shorten(", and ".join(numbered + honours), 200, placeholder=" …")

    def read_kinds(self, text: str) -> list[int]:
        """The kind of each tile in `text`. A set with its own notation overrides this."""
        if not isinstance(self._notation, MahjongNotation):
            if listed := _QUOTED_LIST.fullmatch(text.strip()):  # As Python and JSON print one.
                text = re.sub("['\"]", " ", listed[1])
            return [self.kind(label) for label in self._notation.labels_in(text)]
        labels, melds = self._notation.read(text)
        if melds:
            raise TazlabError(
                f"{quoted(text)} has melds, which a plain taz cannot hold; "
                "leave the melds out, or write them as loose tiles"
            )
        return [self.kind(label) for label in labels]

    def write_kinds(self, kinds: Sequence[int]) -> str:
        """The inverse of `read_kinds`."""
        return self._notation.write(kinds)

    def too_many(self, kind: int, count: int, where: str = "") -> None:
        """Refuse more copies than the set holds. A set that allows them overrides this."""
        raise TazlabError(
            f"{where}{count} of {self.labels[kind]}, "
            f"but the {self.name} set holds {self.copies[kind] or 'none'}"
        )

    def describe(self) -> dict[str, object]:
        """All that defines the set, as JSON values."""
        extras = {"number_names": self.number_names, "points": self._points, "wilds": self.wilds}
        return {
            "colours": list(self.colours),
            "numbers": self.numbers,
            "honours": list(self.honours),
            "copies": self.copies.tolist(),
            **{key: list(value) for key, value in extras.items() if value},
        }

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        extras = (self._points, *sorted(self.wilds)) if self._points or self.wilds else ()
        return self.colours, self.labels, self.copies.tobytes(), *extras

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TileSet) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"<TileSet {self.name}: {self.kinds} kinds, {self.size} tiles>"


def read_hand(tile_set: TileSet, text: str, convention: str | None = None) -> Reading:
    """`read_kinds` for those who can hold melds and red fives."""
    if isinstance(tile_set._notation, MahjongNotation):
        return tile_set._notation.read(text, convention)
    check_length(text)
    return with_melds(text, lambda piece: [tile_set.labels[k] for k in tile_set.read_kinds(piece)])


def listed_tiles(tile_set: TileSet, tiles: Any) -> list[str] | None:
    """The labels of a list of single mahjong tiles, by name or number; None for anything else."""
    notation = tile_set._notation
    if not isinstance(notation, MahjongNotation):
        return None
    if getattr(tiles, "ndim", 0) == 1:  # An array, or a table's column.
        tiles = tiles.tolist()
    if not isinstance(tiles, list | tuple) or len(tiles) < 2:
        return None
    if all(isinstance(tile, str) and notation.find(tile) is not None for tile in tiles):
        return [notation.read(tile).concealed[0] for tile in tiles]
    may_be_counts = len(tiles) == tile_set.kinds
    if may_be_counts or not all(isinstance(tile, int | np.integer) for tile in tiles):
        return None
    return numbered_labels(tiles, None) if max(tiles) > 9 else None


def ways_to_choose(copies: Sequence[int], size: int, physical: bool) -> list[list[int]]:
    """`[kind][n]` is the number of ways to choose n tiles from that kind and those after it."""
    ways = [[1] + [0] * size]
    for most in reversed(copies):
        each = [math.comb(most, count) if physical else 1 for count in range(min(most, size) + 1)]
        product = np.convolve(np.array(ways[-1], object), np.array(each, object))
        ways.append(product[: size + 1].tolist())
    return ways[::-1]


def _names(names: Any, what: str, pattern: str, rule: str) -> tuple[str, ...]:
    if not isinstance(names, Sequence):
        raise TazlabError(f"the {what}s must be a list of names, not {quoted(names)}")
    for name in names:
        if not (isinstance(name, str) and name.isprintable() and re.fullmatch(pattern, name)):
            raise TazlabError(f"{quoted(name)} is no {what} name: use text with {rule}")
    return tuple(names)


FOUR_PLAYER = TileSet("mps", 9, HONOURS, name="four-player")
THREE_PLAYER = TileSet("mps", 9, HONOURS, {f"{n}m": 0 for n in range(2, 9)}, name="three-player")
ONE_SUIT = TileSet("m", 9, name="one-suit")
# The four flowers match one another, so they are one kind; so are the seasons.
SOLITAIRE = TileSet("mps", 9, (*HONOURS, "flower", "season"), name="solitaire")
CARDS = TileSet(
    "cdhs",
    list("A23456789TJQK"),
    copies=1,
    name="cards",
    points={"default": "number", "J": 10, "Q": 10, "K": 10},
)
RUMMIKUB = TileSet(
    "kbry",
    13,
    copies=2,
    name="rummikub",
    points={"default": "number", "joker": 30},
    wilds=["joker"],
)
BUILT_IN = {
    tiles.name: tiles for tiles in (FOUR_PLAYER, THREE_PLAYER, ONE_SUIT, SOLITAIRE, CARDS, RUMMIKUB)
}


TileSetLike = TileSet | PathLike


def load_tile_set(source: TileSetLike) -> TileSet:
    """A built-in set by name, or the set that a TOML file defines."""
    if isinstance(source, TileSet):
        return source
    return load_definition(source, "tile set", BUILT_IN, tile_set_from)


_KEYS = ("name", "colours", "numbers", "honours", "copies", "points", "wilds")
_SPELLINGS = {"colors": "colours", "honors": "honours"}


def tile_set_from(table: dict[str, Any], path: Path) -> TileSet:
    """The set that a table of a TOML file defines."""
    fields = {_SPELLINGS.get(key, key): value for key, value in table.items()}
    if len(fields) < len(table):
        raise TazlabError("a key is given in both of its spellings")
    fields = checked_fields(fields, "tile set", _KEYS, FORMAT_VERSION)
    for key, value in fields.items():
        if key in ("honours", "wilds") and isinstance(value, str):
            raise TazlabError(f'{key} must be a list, as in ["{value[:40]}"]')
    if not fields.get("colours") and not fields.get("honours"):
        raise TazlabError("a tile set needs colours and numbers, or honours")
    return TileSet(**{**fields, "name": str(fields.get("name", path.stem))})


def described_set(described: dict[str, Any]) -> TileSet:
    """The inverse of `TileSet.describe`."""
    fields = dict(described)
    fields["numbers"] = fields.pop("number_names", fields["numbers"])
    return TileSet(**fields)
