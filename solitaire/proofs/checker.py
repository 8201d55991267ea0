"""Checks a proof of a verdict on a deal. docs/solitaire/proofs.md describes the format.

This file stands alone, so that it can be read, copied and trusted: `python checker.py proof.json`.
A set of tiles, or of pairings, is an integer with one bit for each.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

FORMAT, VERSION = "tazlab-solitaire-proof", 1
MAX_TILES, MAX_COPIES, MAX_COORDINATE, MAX_STEPS = 512, 8, 10_000, 200_000

Pair = tuple[int, int]


class NotAProof(ValueError):
    """The file claims nothing that could be checked."""


def first_fault(proof: Any, follow: Callable[[Any], Iterable[Any]] = iter) -> str | None:
    """Why a proof is false, or None if it is true. `follow` may show progress over the steps."""
    _check_form(proof)
    deal = Deal(proof["tiles"], proof["cover"])
    if proof["winnable"]:
        return _fault_in_moves(deal, proof["moves"])
    return _fault_in_steps(deal, follow(proof["steps"]))


def blockers(places: list[list[int]], cover: str) -> list[tuple[int, int, int]]:
    """For each tile, the tiles that cover it, that touch it on the left, and on the right."""
    found = []
    for x, y, z in places:
        above = left = right = 0
        for other, (u, v, w) in enumerate(places):
            if abs(v - y) < 2:
                is_higher = w == z + 1 if cover == "adjacent" else w > z
                above |= (is_higher and abs(u - x) < 2) << other
                left |= (w == z and u == x - 2) << other
                right |= (w == z and u == x + 2) << other
        found.append((above, left, right))
    return found


def pairings(tiles: list[int]) -> Iterator[list[Pair]]:
    """Every way to split tiles into pairs."""
    if not tiles:
        yield []
    for partner in tiles[1:]:
        for rest in pairings([tile for tile in tiles[1:] if tile != partner]):
            yield [(tiles[0], partner), *rest]


class Deal:
    def __init__(self, tiles: list[list[Any]], cover: str) -> None:
        self.tiles = range(len(tiles))
        self.blockers = blockers([tile[:3] for tile in tiles], cover)
        self.using: list[dict[int, int]] = [{} for _ in tiles]
        """`using[a][b]`, for two matching tiles, is the set of the pairings that pair them."""
        self.face_of: list[int] = []
        """For each pairing, the set of all the pairings of its face."""
        for face in dict.fromkeys(tile[3] for tile in tiles):
            copies = [number for number, tile in enumerate(tiles) if tile[3] == face]
            if len(copies) % 2 or len(copies) > MAX_COPIES:
                raise NotAProof(f"face {face!r:.40} has {len(copies)} tiles, not 2, 4, 6 or 8")
            ways, first = list(pairings(copies)), len(self.face_of)
            for bit, pairing in enumerate(ways, first):
                for a, b in pairing:
                    self.using[a][b] = self.using[b][a] = self.using[a].get(b, 0) | 1 << bit
            self.face_of += [((1 << len(ways)) - 1) << first] * len(ways)

    def is_free(self, tile: int, board: int) -> bool:
        above, left, right = self.blockers[tile]
        return not above & board and not (left & board and right & board)


def _fault_in_moves(deal: Deal, moves: list[Pair]) -> str | None:
    board = (1 << len(deal.tiles)) - 1
    for number, (a, b) in enumerate(moves, 1):
        if b not in deal.using[a]:
            return f"move {number}: tiles {a} and {b} are not a matching pair"
        for tile in (a, b):
            if not board >> tile & 1:
                return f"move {number}: tile {tile} is already gone"
            if not deal.is_free(tile, board):
                return f"move {number}: tile {tile} is not free"
        board ^= 1 << a | 1 << b
    return f"the moves leave {board.bit_count()} tiles" if board else None


def _fault_in_steps(deal: Deal, steps: Iterable[list[Pair]]) -> str | None:
    """A step claims that every win uses one of its pairs, so the empty step denies any win."""
    proven: list[int] = []
    for number, pairs in enumerate(steps, 1):
        step = 0
        for a, b in pairs:
            if b not in deal.using[a]:
                return f"step {number}: tiles {a} and {b} are not a matching pair"
            step |= deal.using[a][b]
        # Suppose that some win uses none of the step's pairs.
        possible = _narrowed(deal, (1 << len(deal.face_of)) - 1 - step, proven)
        if all(possible & face for face in set(deal.face_of)) and _may_clear(deal, possible):
            return f"step {number} does not follow: a win without its pairs is not ruled out"
        proven.append(step)
    return None if proven[-1:] == [0] else "the last step is not the empty one, which denies a win"


def _narrowed(deal: Deal, possible: int, proven: list[int]) -> int:
    """A proven step that only one face can still meet decides for that face. 0 if none can."""
    before = None
    while possible != before:
        before = possible
        for step in reversed(proven):
            meeting = step & possible
            if not meeting:
                return 0
            face = deal.face_of[meeting.bit_length() - 1]
            if meeting & face == meeting:
                possible &= meeting | ~face
    return possible


def _may_clear(deal: Deal, possible: int) -> bool:
    """The relaxed game: a free tile leaves if a possible partner is free or gone."""
    board, before = (1 << len(deal.tiles)) - 1, None
    while board != before:
        before = board
        for tile in deal.tiles:
            if board >> tile & 1 and deal.is_free(tile, board):
                partners = [other for other, ways in deal.using[tile].items() if ways & possible]
                if any(deal.is_free(other, board) for other in partners):  # Gone tiles are free.
                    board ^= 1 << tile
    return not board


def _check_form(proof: Any) -> None:
    def need(condition: Any, otherwise: str) -> None:
        if not condition:
            raise NotAProof(otherwise)

    def is_list(value: Any, least: int, most: int) -> bool:
        return isinstance(value, list) and least <= len(value) <= most

    def are_whole(values: list[Any], least: int, most: int) -> bool:
        return all(type(value) is int and least <= value <= most for value in values)

    need(isinstance(proof, dict) and proof.get("format") == FORMAT, f'its format is not "{FORMAT}"')
    need(are_whole([proof.get("version")], 1, VERSION), f"its version is not {VERSION}")
    need(proof.get("cover") in ("adjacent", "any"), 'its cover is not "adjacent" or "any"')
    need(isinstance(proof.get("winnable"), bool), "its winnable is not true or false")
    need(is_list(proof.get("tiles"), 2, MAX_TILES), f"it needs 2 to {MAX_TILES} tiles")
    tiles = proof["tiles"]
    for number, tile in enumerate(tiles):
        need(
            is_list(tile, 4, 4) and type(tile[3]) in (str, int),
            f"tile {number} is not [x, y, z, face]",
        )
        need(
            are_whole(tile[:3], -MAX_COORDINATE, MAX_COORDINATE),
            f"tile {number} needs whole coordinates within {MAX_COORDINATE} of 0",
        )
        for other, (x, y, z, _) in enumerate(tiles[:number]):
            if z == tile[2] and abs(x - tile[0]) < 2 and abs(y - tile[1]) < 2:
                raise NotAProof(f"tile {number} overlaps tile {other}")
    key = "moves" if proof["winnable"] else "steps"
    need(is_list(proof.get(key), 0, MAX_STEPS), f"it needs a list of at most {MAX_STEPS:,} {key}")
    for number, item in enumerate(proof[key], 1):
        pairs = [item] if proof["winnable"] else item
        need(
            isinstance(pairs, list)
            and all(is_list(pair, 2, 2) and are_whole(pair, 0, len(tiles) - 1) for pair in pairs),
            f"{key[:-1]} {number} is not made of pairs of tile numbers, 0 to {len(tiles) - 1}",
        )


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        fault = first_fault(json.load(file))
    print(fault or "the proof is valid")
    sys.exit(fault is not None)
