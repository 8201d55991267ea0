"""Mahjong tiles as the labels that games show, such as `3m`, with `0m` for a red five."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...framework.errors import TazlabError, quoted
from ...framework.tiles.taz import Counts, listed_tazs
from ...framework.tiles.tile_names import LABELS, RED_FIVES
from ...framework.tiles.tile_set import FOUR_PLAYER
from .hand import Hand, as_hand, grouped_by_suit, parse, with_red_fives

WINDS = ("East", "South", "West", "North")
KIND_OF = {label: kind for kind, label in enumerate(LABELS)}
KIND_OF |= {red: KIND_OF[five] for red, five in RED_FIVES.items()}


def without_red(label: str) -> str:
    return RED_FIVES.get(label, label)


def in_order(tiles: Iterable[str]) -> list[str]:
    """By kind, with a red five before the plain ones."""
    return sorted(tiles, key=lambda tile: (KIND_OF[tile], tile))


def with_triplets(hands: Counts, melds: int) -> Counts:
    """Whole hands for an evaluator that knows no melds: a triplet of an absent honour for each."""
    if not melds:
        return hands
    is_absent = hands[:, ::-1] == 0
    stands_in = is_absent & (is_absent.cumsum(axis=1, dtype=np.uint8) <= melds)
    return hands + 3 * stands_in.view(np.uint8)[:, ::-1]


def mpsz(tiles: Iterable[str]) -> str:
    return grouped_by_suit(in_order(tiles))


def labels_of(hand: Hand) -> list[str]:
    """The concealed tiles."""
    return with_red_fives(hand, hand.red_fives)


def held_tiles(hand: Hand) -> dict[str, str]:
    """A tile of each kind in a hand, red only if no other is."""
    return dict(zip(hand, labels_of(hand), strict=True))  # A plain five comes after the red one.


def every_tile(*groups: Any) -> list[str]:
    """The tiles of some hands, or of whatever names them, with those of their melds."""
    parts = (part for group in groups for part in listed_tazs(group) or [group])
    hands = [as_hand(part, FOUR_PLAYER) for part in parts]
    return [tile for hand in hands for part in (hand, *hand.melds) for tile in labels_of(part)]


def counts_of(tiles: Iterable[str]) -> Counts:
    return np.bincount([KIND_OF[tile] for tile in tiles], minlength=len(LABELS)).astype(np.uint8)


def tile_to_discard(typed: str, held: Iterable[str]) -> str:
    """The held tile that a person names, in any notation. A five may be red if no other is held."""
    try:
        named = parse(typed)
    except TazlabError:
        named = None
    if named is None or len(named) != 1 or named.melds:
        raise TazlabError(f"name one tile to discard, such as 3m, not {quoted(typed)}")
    label = str(named)
    copies = [tile for tile in held if KIND_OF[tile] == KIND_OF[label]]
    if not copies:
        raise TazlabError(f"{without_red(label)} is not in your hand")
    return label if label in copies else copies[0]
