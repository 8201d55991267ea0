"""What one seat of a full riichi match can see when it must choose, and its legal moves.

Tiles are labels such as `3m`; a red five is `0m`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..labels import mpsz

CALLS = ("chi", "pon", "kan")
QUADS = ("closed kan", "added kan")
WINS = ("ron", "tsumo")

Event = dict[str, Any]


class Move(NamedTuple):
    """A legal move, or a meld that one has made."""

    action: str
    """discard, riichi (and then a discard), tsumo, ron, pass, chi, pon, kan, closed kan,
    added kan, or abort, for nine different terminals and honours."""
    tile: str | None = None
    """The tile that is discarded, claimed or added; in a meld, the one that was claimed."""
    using: tuple[str, ...] = ()
    """The seat's own tiles that join it in a meld."""

    @property
    def tiles(self) -> tuple[str, ...]:
        return (self.tile, *self.using) if self.tile else self.using

    def __str__(self) -> str:
        if self.action in CALLS:
            return f"{self.action} {self.tile} with {mpsz(self.using)}"
        return f"{self.action} {self.tile or mpsz(self.using)}".strip()


def written_melds(melds: Iterable[Move]) -> str:
    """Open ones in square brackets, and closed quads in round ones."""
    return " ".join(
        f"({mpsz(meld.tiles)})" if meld.action == "closed kan" else f"[{mpsz(meld.tiles)}]"
        for meld in melds
    )


class View(NamedTuple):
    """What a bot gets on its turn. Seats are 0 to 3 for the whole match, in the order of play."""

    moves: tuple[Move, ...]
    """The bot returns the number of one of these."""
    luck: int
    """A fresh random number below 2**63, from the seat's own stream."""
    seat: int
    dealer: int
    round_wind: int
    """0 is East."""
    hand: tuple[str, ...]
    """The concealed tiles, with the one just drawn."""
    drawn: str | None
    melds: tuple[tuple[Move, ...], ...]
    """By seat, as are the rivers, riichi and scores."""
    rivers: tuple[tuple[str, ...], ...]
    """With the tiles that were claimed."""
    riichi: tuple[bool, ...]
    scores: tuple[int, ...]
    dora_indicators: tuple[str, ...]
    tiles_left: int
    events: tuple[Event, ...]
    """This hand so far in mjai, with `?` for the tiles that the seat cannot see."""

    @property
    def seat_wind(self) -> int:
        return (self.seat - self.dealer) % 4

    @property
    def seen(self) -> list[str]:
        """Every tile that is face up, once each."""
        melded = [tile for melds in self.melds for meld in melds for tile in meld.using]
        return [*self.dora_indicators, *melded, *(t for row in self.rivers for t in row)]
