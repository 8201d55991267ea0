"""What a player sees, and what each score means, written out from docs/solitaire/players.md."""

from collections import Counter
from itertools import combinations
from math import sqrt

from tests.solitaire.rules import free_rule


def free_tiles(layout, present):
    is_free = free_rule(layout)
    return {tile for tile in present if is_free(present, tile)}


def seen_tiles(layout, present, sees="showing"):
    if sees != "showing":
        return set(present) if sees == "all" else free_tiles(layout, present)
    places, top = layout.positions.tolist(), {}
    for tile in sorted(present, key=lambda tile: places[tile][2]):
        x, y, _ = places[tile]
        top.update({(x + dx, y + dy): tile for dx in (0, 1) for dy in (0, 1)})
    return set(top.values()) | free_tiles(layout, present)


def chain(relation, tile):
    nearest = set(relation[tile].nonzero()[0].tolist())
    return nearest.union(*(chain(relation, other) for other in nearest))


def scores(deal, present, move, sees):
    layout, faces, after = deal.layout, deal.faces, present - set(move)
    above, left, right = layout.blockers
    over, under, leftward, rightward = (
        {tile: chain(relation, tile) & present for tile in present}
        for relation in (above, above.T, left, right)
    )
    row = {tile: leftward[tile] | rightward[tile] for tile in present}
    depth = {t: len(over[t]) + min(len(leftward[t]), len(rightward[t])) for t in present}
    free, free_after = free_tiles(layout, present), free_tiles(layout, after)
    seen = seen_tiles(layout, present, sees)
    hidden = present - seen

    def matches(tiles):
        return sum(faces[a] == faces[b] for a, b in combinations(tiles & seen, 2))

    places = (layout.positions - layout.positions.min(axis=0)).tolist()
    grids = [x % 2 + y % 2 * 2 for x, y, _ in places]
    main_grid = max(range(4), key=Counter(grids).__getitem__)
    others = {tile for tile in after if faces[tile] == faces[move[0]]}
    found = {
        "spares": sum(grids[tile] != main_grid for tile in move),
        "upper": sum(places[tile][2] for tile in move),
        "unfinished": -len({frozenset(row[t] | {t}) for t in move if ends_row(row, t, move)}),
        "long-rows": sum(len(row[tile]) for tile in move),
        "row-root": sum(sqrt(len(row[tile])) for tile in move),
        "blockers": sum(bool((above | left | right)[o, t]) for t in move for o in present - free),
        "reveal": len(seen_tiles(layout, after, sees) - seen),
        "freed": len(free_after - free),
        "greedy": matches(free_after) - matches(free),
        "safe-next": sum(
            all(tile in free_after & seen for tile in after if faces[tile] == face)
            for face in {faces[tile] for tile in free_after & seen - free}
        ),
        "in-view": len(others & seen),
        **dict.fromkeys(("apart", "unstacked", "gap", "wait-under", "wait-row"), 0),
    }
    if len(others) != 2 or not others & seen:
        return found
    c, d = sorted(others, key=hidden.__contains__)
    if d in hidden:
        found["unstacked"] = -len((over[c] | under[c]) & hidden) / len(hidden)
        depth[d], under[d], row[d] = sum(depth[t] for t in hidden) / len(hidden), (), ()
    else:
        found["unstacked"], found["apart"] = -(d in over[c] | under[c]), -(d in row[c])
    found["gap"] = abs(depth[c] - depth[d])
    found["wait-under"] = -len(under[c]) * depth[d] - len(under[d]) * depth[c]
    found["wait-row"] = -found["gap"] * len(row[min(c, d, key=depth.__getitem__)])
    return found


def ends_row(row, tile, move):
    return not row[tile] or all(row[a] == {b} for a, b in (move, move[::-1]))
