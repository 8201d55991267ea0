"""Slow, obvious versions of the analysis, on the plain rules."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

from tests.solitaire.rules import free_rule, legal_moves


def groups(deal):
    tiles = defaultdict(list)
    for tile, face in enumerate(deal.faces):
        tiles[face].append(tile)
    return tiles


def pairings(tiles):
    """Every way to split some tiles into pairs."""
    if not tiles:
        return [frozenset()]
    first, *others = tiles
    return [
        rest | {(first, partner)}
        for partner in others
        for rest in pairings([tile for tile in others if tile != partner])
    ]


def pairing_wins(deal, pairs):
    is_free, present = free_rule(deal.layout), set(range(len(deal.faces)))
    while ready := [p for p in pairs if all(t in present and is_free(present, t) for t in p)]:
        present.difference_update(*ready)
    return not present


def play_every_pairing(deal):
    """How many pairings there are, and how many win."""
    choices = product(*map(pairings, groups(deal).values()))
    wins = [pairing_wins(deal, frozenset().union(*choice)) for choice in choices]
    return len(wins), sum(wins)


def walk_the_tree(deal):
    """The nodes of the decision tree, visited one by one, with each face's pairings in a list."""
    is_free, tiles_of = free_rule(deal.layout), groups(deal)

    def forced(present, allowed):
        for face, ways in allowed.items():
            decided = frozenset.intersection(*ways)
            undecided = set(tiles_of[face]).difference(*decided)
            for tiles in (*map(set, decided), undecided):
                if tiles and all(tile in present and is_free(present, tile) for tile in tiles):
                    return tiles
        return None

    def nodes(present, allowed):
        while tiles := forced(present, allowed):
            present = present - tiles
        for pair in legal_moves(deal, present):
            face = deal.faces[pair[0]]
            using = [way for way in allowed[face] if pair in way]
            if using:
                forbidding = [way for way in allowed[face] if pair not in way]
                return 1 + sum(nodes(present, {**allowed, face: w}) for w in (using, forbidding))
        return 1

    every = {face: pairings(tiles) for face, tiles in tiles_of.items()}
    return nodes(frozenset(range(len(deal.faces))), every)


def fewest_by_every_move(deal):
    @cache
    def fewest(present):
        after = (fewest(present - set(move)) for move in legal_moves(deal, present))
        return min(after, default=len(present))

    return fewest(frozenset(range(len(deal.faces))))


def locked(deal, faces):
    """Whether the deal is lost even if the tiles of all other faces can leave alone."""
    is_free = free_rule(deal.layout)

    @cache
    def wins(present):
        free = [tile for tile in present if is_free(present, tile)]
        if alone := {tile for tile in free if deal.faces[tile] not in faces}:
            return wins(present - alone)
        moves = ({a, b} for a, b in combinations(free, 2) if deal.faces[a] == deal.faces[b])
        return not present or any(wins(present - move) for move in moves)

    return not wins(frozenset(range(len(deal.faces))))
