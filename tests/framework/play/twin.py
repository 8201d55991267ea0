"""The one-player game by plain recursion, with its own idea of a complete hand."""

from functools import cache
from itertools import combinations

from tazlab.evaluators import find_game
from tazlab.evaluators.melds import Melding
from tazlab.framework import TileSet


def melds_of(tiles, equal_sets):
    numbers, colours = tiles.numbers, len(tiles.colours)
    melds = [
        tuple(range(colour * numbers + first, colour * numbers + first + length))
        for colour in range(colours)
        for length in ([3] if equal_sets else range(3, numbers + 1))
        for first in range(numbers - length + 1)
    ]
    if equal_sets:
        return melds + [(kind,) * 3 for kind in range(tiles.kinds)]
    columns = [range(number, colours * numbers, numbers) for number in range(numbers)]
    return melds + [meld for column in columns for n in (3, 4) for meld in combinations(column, n)]


def without(hand, tiles):
    rest = list(hand)
    for tile in tiles:
        if tile not in rest:
            return None
        rest.remove(tile)
    return tuple(rest)


class Twin:
    """A hand is a sorted tuple of kinds."""

    def __init__(self, game):
        self.tiles, self.has_pair = game.tile_set, game.name == "mahjong"
        self.melds = melds_of(self.tiles, self.has_pair)
        self.is_complete, self.chance = cache(self.is_complete), cache(self.chance)

    def is_complete(self, hand):
        if len(hand) == 2 * self.has_pair:
            return len(set(hand)) < 2
        rests = (without(hand, meld) for meld in self.melds)
        return any(rest is not None and self.is_complete(rest) for rest in rests)

    def chance(self, hand, draws, choose=None):
        """Put back, under best play, or keeping what `choose` picks of the hands that could be."""
        if not draws:
            return 0
        total = 0
        for kind, copies in enumerate(self.tiles.copies.tolist()):
            if left := copies - hand.count(kind):
                full = tuple(sorted((*hand, kind)))
                kept = [without(full, [tile]) for tile in sorted(set(full))]
                if any(map(self.is_complete, [full] if self.has_pair else [full, *kept])):
                    total += left
                else:
                    kept = [choose(kept)] if choose else kept
                    total += left * max(self.chance(each, draws - 1, choose) for each in kept)
        return total / (self.tiles.size - len(hand))


GAMES = {
    "three suits": find_game("mahjong", size=4, draws=3, tile_set=TileSet("abc", 3, ["x", "y"], 3)),
    "unlike suits": find_game(
        "mahjong",
        size=4,
        draws=2,
        tile_set=TileSet("abc", 4, ["x"], {"default": 2, "1a": 0, "x": 4}),
    ),
    "one tile": find_game("mahjong", size=1, draws=3, tile_set=TileSet("a", 2, ["x"], 3)),
    "gin": find_game("gin", size=4, draws=3, tile_set=TileSet("cdhs", 4, copies=1)),
    "two decks": find_game(Melding(TileSet("abc", 3, copies=2)), size=5, draws=2),
}
