"""Moves and tiles as the cells of a table."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...solitaire.deal import Deal, Move

MOVE_HEADER = ("tiles", "face", "at (x, y, z)", "and")


def place(deal: "Deal", tile: int) -> str:
    return str(tuple(deal.layout.positions[tile].tolist()))


def cells(deal: "Deal", move: "Move") -> tuple[object, ...]:
    """A move as a row under MOVE_HEADER."""
    first, second = move
    return f"{first}-{second}", deal.faces[first], place(deal, first), place(deal, second)
