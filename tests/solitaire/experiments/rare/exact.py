"""Exact win rates of small layouts, by trying every move of every deal."""

from itertools import combinations
from math import factorial

from tazlab.solitaire import Deal, Layout
from tests.solitaire.rules import try_every_move


def rows(*lengths):
    return Layout([(2 * x, 4 * y, 0) for y, length in enumerate(lengths) for x in range(length)])


def row_rate(faces):
    """Only a palindrome can be won."""
    return (factorial(2 * faces) // 2**faces) / (factorial(4 * faces) // 24**faces)


def splits(tiles, sizes):
    """Each way to split the tiles into faces of these sizes, once."""
    if not tiles:
        yield []
    for size in set(sizes):
        left = list(sizes)
        left.remove(size)
        for others in combinations(tiles[1:], size - 1):
            rest = [tile for tile in tiles[1:] if tile not in others]
            yield from ([(tiles[0], *others), *more] for more in splits(rest, left))


def exact_rate(layout, sizes):
    wins = []
    for faces in splits(list(range(len(layout))), sizes):
        face_of = {tile: face for face, tiles in enumerate(faces) for tile in tiles}
        wins.append(try_every_move(Deal(layout, [face_of[tile] for tile in sorted(face_of)])))
    return sum(wins) / len(wins)
