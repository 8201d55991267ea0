"""Grading every discard of a hand."""

from dataclasses import dataclass

from ....framework.display import Results, Tabular
from ....framework.tiles.taz import Taz
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..analysis.acceptance import discards
from ..hand import Hand, as_hand
from ..query import Tiles

BEST, MEH, BAD = GRADES = ("best", "meh", "bad")


@dataclass(frozen=True)
class Choice(Tabular):
    """A discard, the accurate shanten after it, and the unseen copies of each accepted kind."""

    discard: str
    grade: str
    shanten: int | None
    accepted: dict[str, int]
    count: int
    furiten: bool


def grade_discards(hand: Tiles, river: Tiles = "", seen: Tiles = "") -> Results[Choice]:
    """Every discard from 3n+2 tiles, the best first.

    `river` holds the player's own discards, and `seen` any other tiles that cannot be drawn.
    """
    tiles = as_hand(hand, FOUR_PLAYER)
    own, others = as_hand(river, tiles.tile_set), as_hand(seen, tiles.tile_set)
    gone = _with_melds(own) + _with_melds(others)
    options = discards(tiles, gone)
    unseen = (tiles.tile_set.copies - gone.counts - _with_melds(tiles).counts).tolist()
    top, furiten = options[0], set()
    if top.shanten == 0:
        # A winning kind makes a wait furiten even when no copy of it is left to draw.
        for option in discards(tiles):
            if option.shanten == 0 and {option.discard, *own} & {*option.accepted}:
                furiten.add(option.discard)
    return Results(
        Choice(
            option.discard,
            BAD if option.shanten != top.shanten else MEH if option.count < top.count else BEST,
            option.shanten,
            {tile: unseen[tiles.tile_set.kind(tile)] for tile in option.accepted},
            option.count,
            option.shanten == 0 and option.discard in furiten,
        )
        for option in options
    )


def _with_melds(hand: Hand) -> Taz:
    return Taz(hand.tile_set, hand.counts + hand.melded())
