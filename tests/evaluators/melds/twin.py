"""Melding by brute force: every meld is listed, and every choice of them tried."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

from tazlab.evaluators.melds import Melding
from tazlab.framework import TileSet

SMALL = TileSet(
    "abc",
    5,
    ["x"],
    {"default": 2, "j": 2},
    points={"default": "number", "x": 4, "j": 9},
    wilds=["j"],
)
THIN = TileSet("ab", 6, copies=1, points="number")
GAMES = [
    Melding(SMALL, name="open"),
    Melding(SMALL, runs=[3, 4], sets=2, name="bounded"),
    Melding(THIN, runs=[3, 4], sets=None, wrap=True, name="bounded-wrap"),
    Melding(SMALL, runs=3, sets=3, sets_of="equal", pairs=1, name="equal"),
    Melding(SMALL, runs=[2, 3], sets=None, pairs=2, extra_copies=False, name="no-extras"),
    Melding(THIN, sets=2, wrap=True, wilds=["2a", "5b"], name="wild-numbers"),
    Melding(SMALL, runs=None, sets=[2, 3], name="sets"),
]


@cache
def all_melds(game):
    tiles, melds = game.tile_set, set()
    numbers, colours = tiles.numbers, range(len(tiles.colours))
    for length in game.runs:
        for start in range(numbers if game.wrap else numbers - length + 1):
            run = [(start + step) % numbers for step in range(length)]
            melds |= {tuple(sorted(c * numbers + n for n in run)) for c in colours}
    for length in game.sets:
        if game.sets_of == "equal":
            melds |= {(kind,) * length for kind in range(tiles.kinds)}
        else:
            for some in combinations(colours, length):
                melds |= {tuple(c * numbers + n for c in some) for n in range(numbers)}
    return melds


def wild_kinds(game):
    return [game.tile_set.kind(wild) for wild in game.wilds]


@cache
def _uses(game, wilds):
    """By their lowest kind: the held tiles of a meld or pair, and the wilds that finish it."""
    uses = {}
    for meld in all_melds(game):
        for gaps in range(min(wilds, len(meld)) + 1):
            for held in combinations(meld, len(meld) - gaps):
                uses.setdefault(held[:1], set()).add((held, gaps, 0))
    for kind in range(game.tile_set.kinds if game.pairs else 0):
        for gaps in range(3):
            held = (kind,) * (2 - gaps)
            uses.setdefault(held[:1], set()).add((held, gaps, 1))
    return uses


def deadwood(game, kinds):
    """For games with extra copies."""
    points, is_wild = game.tile_set.points.tolist(), wild_kinds(game)
    wilds = sorted(points[kind] for kind in kinds if kind in is_wild)
    uses = _uses(game, len(wilds))

    @cache
    def least(rest, spare, pairs):
        options = [points[rest[0]] + least(rest[1:], spare, pairs) if rest else sum(wilds[:spare])]
        for held, gaps, pair in uses.get(rest[:1], ()):
            if (
                gaps <= spare
                and pair <= pairs
                and all(rest.count(k) >= held.count(k) for k in held)
            ):
                left = tuple((Counter(rest) - Counter(held)).elements())
                options.append(least(left, spare - gaps, pairs - pair))
        return min(options)

    return least(tuple(sorted(k for k in kinds if k not in is_wild)), len(wilds), game.pairs)


@cache
def complete_hands(game, size):
    """Each as its sorted kinds."""
    tiles, is_wild = game.tile_set, wild_kinds(game)
    meldable = [
        k for k in range(tiles.kinds) if k < len(tiles.colours) * tiles.numbers or k not in is_wild
    ]
    pairs = {tuple(sorted(two * 2)) for two in combinations_with_replacement(meldable, game.pairs)}
    patterns = {2 * game.pairs: pairs}
    for total in range(2 * game.pairs + 1, size + 1):
        patterns[total] = {
            tuple(sorted(rest + meld))
            for meld in all_melds(game)
            for rest in patterns.get(total - len(meld), ())
            if meld[0] in meldable
        }
    every_wild = [kind for kind in is_wild for _ in range(tiles.copies[kind])]
    copies, hands = tiles.copies.tolist(), set()

    def fits(kinds):
        return all(kinds.count(kind) <= copies[kind] for kind in kinds)

    for pattern in patterns.get(size, ()):
        for gaps in range(
            min(len(every_wild), size) + 1 if game.extra_copies or fits(pattern) else 0
        ):
            for held in set(combinations(pattern, size - gaps)):
                if fits(held) and not set(held) & set(is_wild):
                    hands |= {tuple(sorted(held + w)) for w in combinations(every_wild, gaps)}
    return hands
