"""The rules of the game, written out plainly and sharing no code with tazlab."""

from functools import cache, lru_cache
from itertools import combinations, permutations

from hypothesis import strategies as st

from tazlab.solitaire import Deal, Layout


@lru_cache(maxsize=8)
def free_rule(layout):
    """A function of the tiles present and a tile, which says whether that tile is free."""
    positions = layout.positions.tolist()
    above, left, right = ([set() for _ in positions] for _ in range(3))
    for (tile, (x, y, z)), (other, (x2, y2, z2)) in permutations(enumerate(positions), 2):
        if abs(y2 - y) > 1:
            continue
        if abs(x2 - x) <= 1 and (z2 == z + 1 or (z2 > z and layout.cover == "any")):
            above[tile].add(other)
        if z2 == z and abs(x2 - x) == 2:
            (left if x2 < x else right)[tile].add(other)
    return lambda present, t: not (above[t] & present or (left[t] & present and right[t] & present))


def replay(deal, moves):
    """Play the moves, asserting that each is legal, and return the tiles left."""
    is_free, present = free_rule(deal.layout), set(range(len(deal.faces)))
    for first, second in moves:
        assert first != second and {first, second} <= present
        assert deal.faces[first] == deal.faces[second]
        assert is_free(present, first) and is_free(present, second)
        present -= {first, second}
    return present


def legal_moves(deal, present):
    is_free, present = free_rule(deal.layout), set(present)
    free = [tile for tile in sorted(present) if is_free(present, tile)]
    return [(a, b) for a, b in combinations(free, 2) if deal.faces[a] == deal.faces[b]]


def try_every_move(deal, present=None):
    """Whether any order of moves clears the tiles present, by default all."""

    @cache
    def wins(present):
        return not present or any(wins(present - set(m)) for m in legal_moves(deal, present))

    return wins(frozenset(range(len(deal.faces)) if present is None else present))


def row(faces):
    """A deal of one row of tiles, such as row("ABAB")."""
    return Deal(Layout([(2 * place, 0, 0) for place in range(len(faces))]), faces)


def cramped_positions(chance, tiles):
    """Positions in a box so small that tiles straddle, bridge and float over one another."""
    width, depth, levels = chance.choice([(12, 2, 3), (8, 4, 3), (16, 3, 2), (5, 3, 6)])
    positions = []
    while len(positions) < tiles:
        x, y, z = chance.randrange(width), chance.randrange(depth), chance.randrange(levels)
        x -= x % 2 if chance.random() < 0.8 else 0
        if all(c != z or abs(a - x) > 1 or abs(b - y) > 1 for a, b, c in positions):
            positions.append((x, y, z))
        elif chance.random() < 0.03:
            width += 1
    return positions


@st.composite
def small_deals(draw, most_tiles=20, copies=(4, 4, 4, 2)):
    """Deals under either cover rule, with each face's size drawn from `copies`."""
    chance = draw(st.randoms(use_true_random=True))
    tiles, faces = 2 * draw(st.integers(1, most_tiles // 2)), []
    while len(faces) < tiles:
        faces += [len(faces)] * min(chance.choice(copies), tiles - len(faces))
    chance.shuffle(faces)
    cover = draw(st.sampled_from(["adjacent", "any"]))
    return Deal(Layout(cramped_positions(chance, tiles), cover), faces)
