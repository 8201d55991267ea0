"""Tile sets: colours × numbers, plus honours, with a copy count for each kind."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .errors import TazlabError, quoted, whole_number

MAX_KINDS = 256
MAX_COPIES = 255


class TileSet:
    """The kinds of tile in a game: each colour by rising number, then the honours.

    `copies` is one count for all, one count a kind, or a mapping from labels to the counts that
    differ from 4. A kind with no copies keeps its place, so the three-player set has 34 kinds.
    """

    def __init__(
        self,
        colours: Sequence[str] = (),
        numbers: int = 0,
        honours: Sequence[str] = (),
        copies: int | Sequence[int] | Mapping[str, int] = 4,
        name: str = "custom",
    ) -> None:
        self.name = name
        self.colours = tuple(colours)
        self.numbers = whole_number(numbers, "numbers", 1 if self.colours else 0, MAX_KINDS)
        self.honours = tuple(honours)
        numbered = [f"{n + 1}{colour}" for colour in self.colours for n in range(self.numbers)]
        self.labels = (*numbered, *self.honours)
        self.kinds = whole_number(len(self.labels), "the number of kinds", 1, MAX_KINDS)
        self._kind_of = {label: kind for kind, label in enumerate(self.labels)}
        if len(self._kind_of) < self.kinds:
            twice = next(label for label in self.labels if self.labels.count(label) > 1)
            raise TazlabError(f"two kinds are called {quoted(twice)}; each needs its own name")
        if isinstance(copies, Mapping):
            listed = {self.kind(label): count for label, count in copies.items()}
            copies = [listed.get(kind, 4) for kind in range(self.kinds)]
        each = np.full(self.kinds, copies) if np.ndim(copies) == 0 else np.asarray(copies)
        if each.shape != (self.kinds,):
            raise TazlabError(f"{each.size} copy counts were given for {self.kinds} kinds")
        for label, count in zip(self.labels, each.tolist(), strict=True):
            whole_number(count, f"the copies of {label}", 0, MAX_COPIES)
        self.copies: NDArray[np.uint8] = each.astype(np.uint8)
        self.copies.flags.writeable = False

    @property
    def size(self) -> int:
        """The number of physical tiles."""
        return int(self.copies.sum())

    def kind(self, label: str) -> int:
        if label not in self._kind_of:
            raise TazlabError(f"{quoted(label)} is not a tile of the {self.name} set")
        return self._kind_of[label]

    def read_kinds(self, text: str) -> list[int]:
        """The kind of each tile in `text`. A set with its own notation overrides this."""
        return [self.kind(label) for label in re.findall(r"[^\s,]+", text)]

    def write_kinds(self, kinds: Sequence[int]) -> str:
        """The inverse of `read_kinds`."""
        return " ".join(self.labels[kind] for kind in kinds)

    def too_many(self, kind: int, count: int, where: str = "") -> None:
        """Refuse more copies than the set holds. A set that allows them overrides this."""
        raise TazlabError(
            f"{where}{count} of {self.labels[kind]}, "
            f"but the {self.name} set holds {self.copies[kind] or 'none'}"
        )

    def describe(self) -> dict[str, object]:
        """All that defines the set, as JSON values."""
        return {
            "colours": list(self.colours),
            "numbers": self.numbers,
            "honours": list(self.honours),
            "copies": self.copies.tolist(),
        }

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.colours, self.labels, self.copies.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TileSet) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"<TileSet {self.name}: {self.kinds} kinds, {self.size} tiles>"


_HONOURS = tuple(f"{number}z" for number in range(1, 8))
FOUR_PLAYER = TileSet("mps", 9, _HONOURS, name="four-player")
THREE_PLAYER = TileSet("mps", 9, _HONOURS, {f"{n}m": 0 for n in range(2, 9)}, name="three-player")
ONE_SUIT = TileSet("m", 9, name="one-suit")
# The four flowers match one another, so they are one kind; so are the seasons.
SOLITAIRE = TileSet("mps", 9, (*_HONOURS, "flower", "season"), name="solitaire")
BUILT_IN = {tiles.name: tiles for tiles in (FOUR_PLAYER, THREE_PLAYER, ONE_SUIT, SOLITAIRE)}


def load_tile_set(source: "str | TileSet") -> TileSet:
    """A built-in set by name."""
    if isinstance(source, TileSet):
        return source
    if source not in BUILT_IN:
        raise TazlabError(f"no tile set {quoted(source)}; built in: {', '.join(BUILT_IN)}")
    return BUILT_IN[source]
