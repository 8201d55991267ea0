"""Best play found by listing every deal, and grouping those that look alike to the player."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

from tazlab.solitaire import Layout
from tests.solitaire.rules import free_rule


def stacks(words):
    """Each word is a row of stacks that touch, and its digits are their heights."""
    rows = enumerate(words.split())
    return Layout(
        [(2 * x, 4 * y, z) for y, row in rows for x, h in enumerate(row) for z in range(int(h))]
    )


def all_deals(places, copies):
    """Every way to split the places into faces of equal size, as sets of sets."""
    if not places:
        yield frozenset()
        return
    for others in combinations(places[1:], copies - 1):
        face = frozenset((places[0], *others))
        for rest in all_deals([place for place in places if place not in face], copies):
            yield rest | {face}


def best_rate(layout, copies, sees):
    is_free, at = free_rule(layout), layout.positions.tolist()

    def shows(present, tile):
        x, y, z = at[tile]
        over = [at[other] for other in present if at[other][2] > z]
        quarters = [(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)]
        return any(
            all(not (0 <= a - u < 2 and 0 <= b - v < 2) for u, v, _ in over) for a, b in quarters
        )

    @cache
    def look(present):
        free = frozenset(tile for tile in present if is_free(present, tile))
        showing = {tile for tile in present if sees == "showing" and shows(present, tile)}
        return free, everything if sees == "all" else free | showing | (everything - present)

    @cache
    def wins(present, deals):
        if not present:
            return len(deals)
        (free, known), alike = look(present), defaultdict(list)
        for deal in deals:
            alike[frozenset(face & known for face in deal)].append(deal)
        total = 0
        for view, group in alike.items():
            best, group = 0, frozenset(group)
            for move in (move for face in view for move in combinations(face & free, 2)):
                if best < len(group):
                    best = max(best, wins(present.difference(move), group))
            total += best
        return total

    everything = frozenset(range(len(at)))
    deals = frozenset(all_deals(sorted(everything), copies))
    return Fraction(wins(everything, deals), len(deals))
